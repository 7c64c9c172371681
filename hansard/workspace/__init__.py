"""What is loaded, its revisions, and the last good output. docs/workspace.md gives the layout."""

import hashlib
import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import msgspec

from hansard.parliaments import find_profile, is_a_path, profile_named, read_profile
from hansard.parliaments.profile import Profile
from hansard.record.errors import HansardError, UsageError
from hansard.workspace.catalog import FORMAT, Day, Transcript
from hansard.workspace.code import JOB_CODE, code_version
from hansard.workspace.files import RAN, is_read_only, lock_on, replacing, stand_in
from hansard.workspace.packs import Packs
from hansard.workspace.recovery import read_catalog

Say = Callable[[str], None]


class Workspace:
    """Readers need no lock: files are only ever added, or replaced whole."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._catalog_file = path / "catalog.json"
        self.packs = Packs(path)
        self._profiles: dict[str, Profile] = {}
        self._read(lambda _: None)

    def _read(self, say: Say) -> None:
        self._profiles.clear()
        self.catalog, self._catalog_fault = read_catalog(self._catalog_file, self.packs)
        if self.catalog.format < FORMAT and is_read_only(self.path):
            from hansard.workspace.upgrade import bring_back

            bring_back(self, say)

    @contextmanager
    def locked(self, say: Say = lambda _: None) -> Iterator[None]:
        """Hold the workspace against other writers. It is created if it is new, and upgraded if it is old."""
        self._refuse_foreign_folder()
        read_only = is_read_only(self.path)
        folder = stand_in(self.path) if read_only else self.path
        folder.mkdir(0o700 if read_only else 0o777, parents=True, exist_ok=True)
        with lock_on(folder, lambda: say(f"Waiting for another command that is using {self.path}.")):
            self._read(say)
            if read_only:
                (folder / RAN).touch()
                say(f"{self.path} is read-only, so what is made from it is kept in {folder}.")
            else:
                self._put_right(say)
            yield

    @contextmanager
    def changing(self, say: Say = lambda _: None) -> Iterator[None]:
        """Keep all that the block does to the catalog and the packs or, unless it ends well, none of it."""
        if is_read_only(self.path):
            raise HansardError(f"{self.path} is read-only. Make it writable, or work on a copy.")
        with self.locked(say):
            before = set(map(msgspec.json.encode, self.catalog.transcripts))
            profiles = dict(self.catalog.profiles)
            try:
                yield
                changed = [one for one in self.catalog.transcripts if msgspec.json.encode(one) not in before]
                if changed or profiles != self.catalog.profiles:
                    self._save(changed)
            finally:
                self.packs.abandon()

    def _put_right(self, say: Say) -> None:
        self.packs.abandon()
        if self.catalog.format < FORMAT:
            from hansard.workspace.upgrade import upgrade

            upgrade(self, say)
            self._save(self.catalog.transcripts)
            say(f"Upgraded {self.path} to workspace format {FORMAT}.")
        elif self._catalog_fault:
            self._write_catalog()
            if self.catalog.transcripts:
                say(f"{self._catalog_file} was {self._catalog_fault}, and has been made again from the packs.")

    def _save(self, changed: list[Transcript]) -> None:
        """Sealing the pack is what counts. The catalog's file only spares later commands from reading every pack."""
        self.packs.seal(changed, self.catalog)
        self._write_catalog()

    def _write_catalog(self) -> None:
        with replacing(self._catalog_file) as aside:
            aside.write_bytes(msgspec.json.encode(self.catalog))

    def _refuse_foreign_folder(self) -> None:
        """The workspace clears out these folders, so they must be its own."""
        taken = any(
            (self.path / name).exists() for name in ("output", "scratch", "transcripts", "profiles", "contents")
        )
        if self.path.is_file() or (taken and not self._catalog_file.exists() and not self.catalog.transcripts):
            raise UsageError(f"{self.path} is in use for something else. Give --workspace a new or empty folder.")

    def parliaments(self) -> list[str]:
        """Those with a transcript that counts."""
        return sorted({one.parliament for one in self.catalog.transcripts if one.state == "current"})

    def adopt_profile(self, parliament: str) -> Profile:
        """The profile that --parliament names. A copy of a user's own is kept, in case the file goes."""
        if parliament.lower() in self.catalog.profiles:
            return self.profile(parliament.lower())
        profile = find_profile(parliament, [*self.parliaments(), *self.catalog.profiles])
        if is_a_path(parliament):
            self.catalog.profiles[profile.name] = str(Path(parliament).resolve())
            self._profiles[profile.name] = profile
            self.copy_profiles()
        return self.profile(profile.name)

    def copy_profiles(self) -> None:
        for name, origin in () if is_read_only(self.path) else self.catalog.profiles.items():
            if os.access(origin, os.R_OK) and self.profile(name):
                self._profile_copy(name).parent.mkdir(exist_ok=True)
                with replacing(self._profile_copy(name)) as aside:
                    shutil.copyfile(origin, aside)

    def _profile_copy(self, name: str) -> Path:
        return self.path / "profiles" / f"{name}.toml"

    def profile(self, name: str) -> Profile:
        if name not in self._profiles:
            if origin := self.catalog.profiles.get(name):
                file = Path(origin) if os.access(origin, os.R_OK) else self._profile_copy(name)
                self._profiles[name] = read_profile(file, name)
            else:
                self._profiles[name] = profile_named(name)
        return self._profiles[name]

    def days(self) -> list[Day]:
        """The days that count, by date and then parliament."""
        grouped: dict[tuple[date, str], list[Transcript]] = defaultdict(list)
        for transcript in self.catalog.transcripts:
            if transcript.state == "current":
                grouped[transcript.date, transcript.parliament].append(transcript)
        rules = {
            name: code_version(*JOB_CODE) + hashlib.sha256(msgspec.json.encode(self.profile(name))).hexdigest()
            for name in {parliament for _, parliament in grouped}
        }
        days = []
        for (day, parliament), transcripts in sorted(grouped.items()):
            transcripts.sort(key=lambda transcript: transcript.digest)
            inputs = rules[parliament] + "".join(transcript.digest + transcript.source for transcript in transcripts)
            days.append(Day(parliament, day, transcripts, hashlib.sha256(inputs.encode()).hexdigest()[:16]))
        return days
