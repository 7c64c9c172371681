"""What is loaded, its revisions, and the last good output. docs/workspace.md gives the layout."""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from pathlib import Path

import msgspec

from hansard.parliaments import find_profile, read_profile
from hansard.parliaments.profile import Profile
from hansard.record.errors import HansardError, UsageError
from hansard.workspace.catalog import FORMAT, Catalog, Day, Transcript
from hansard.workspace.files import replacing
from hansard.workspace.packs import Packs

# All the code that a transcript passes through on its way to the job's output.
_JOB_CODE = (
    *(f"hansard/{package}" for package in ("record", "parliaments", "parser", "readers", "people", "job")),
    "pipeline",
)


class _Format(msgspec.Struct):
    format: int


class Workspace:
    """Readers need no lock: files are only ever added, or replaced whole."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._catalog_file = path / "catalog.json"
        self.packs = Packs(path)
        self._profiles: dict[str, Profile] = {}
        self.catalog = self._read_catalog()

    def _read_catalog(self) -> Catalog:
        if not self._catalog_file.exists():
            if any(self.path.glob("transcripts/*.pack")):
                raise HansardError(f"{self._catalog_file} is missing. Restore it, or load into a new --workspace.")
            return Catalog()
        try:
            content = self._catalog_file.read_bytes()
            found = msgspec.json.decode(content, type=_Format).format
            if found > FORMAT:
                raise HansardError(
                    f"{self.path} has workspace format {found}, and this release reads only up to {FORMAT}. "
                    "Nothing was changed. Upgrade hansard-pipeline to open it."
                )
            return msgspec.json.decode(content, type=Catalog)
        except msgspec.DecodeError as error:
            raise HansardError(f"{self._catalog_file} is damaged ({error}). Restore it from a backup.") from None

    @contextmanager
    def locked(self, say: Callable[[str], None] = lambda _: None) -> Iterator[None]:
        """Hold the workspace for writing, and create it if it is new."""
        from filelock import FileLock, Timeout

        self._refuse_foreign_folder()
        self.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            say(f"Waiting for another command that is using {self.path}.")
            lock.acquire()
        try:
            self.catalog = self._read_catalog()
            self._profiles.clear()
            if not self._catalog_file.exists():
                self.save()
            yield
        finally:
            lock.release()

    def _refuse_foreign_folder(self) -> None:
        """The workspace clears out these folders, so they must be its own."""
        taken = any((self.path / name).exists() for name in ("output", "scratch", "transcripts", "profiles"))
        if self.path.is_file() or (taken and not self._catalog_file.exists()):
            raise UsageError(f"{self.path} is in use for something else. Give --workspace a new or empty folder.")

    def save(self) -> None:
        with replacing(self._catalog_file) as aside:
            aside.write_bytes(msgspec.json.encode(self.catalog))

    def adopt_profile(self, parliament: str) -> Profile:
        """The profile that --parliament names. A copy of a user's own is kept, in case the file goes."""
        if parliament in self.catalog.profiles:
            return self.profile(parliament)
        profile = find_profile(parliament)
        if Path(parliament).is_file() and parliament.lower() != profile.name:
            self.catalog.profiles[profile.name] = str(Path(parliament).resolve())
            self._profiles[profile.name] = profile
            self.copy_profiles()
        return profile

    def copy_profiles(self) -> None:
        for name, origin in self.catalog.profiles.items():
            if Path(origin).is_file() and self.profile(name):
                self._profile_copy(name).parent.mkdir(exist_ok=True)
                with replacing(self._profile_copy(name)) as aside:
                    shutil.copyfile(origin, aside)

    def _profile_copy(self, name: str) -> Path:
        return self.path / "profiles" / f"{name}.toml"

    def profile(self, name: str) -> Profile:
        if name not in self._profiles:
            if origin := self.catalog.profiles.get(name):
                own = read_profile(Path(origin) if Path(origin).is_file() else self._profile_copy(name))
                self._profiles[name] = msgspec.structs.replace(own, name=name)
            else:
                self._profiles[name] = find_profile(name)
        return self._profiles[name]

    def days(self) -> list[Day]:
        """The days that count, by date and then parliament."""
        grouped: dict[tuple[date, str], list[Transcript]] = defaultdict(list)
        for transcript in self.catalog.transcripts:
            if transcript.state == "current":
                grouped[transcript.date, transcript.parliament].append(transcript)
        rules = {
            name: _code_version() + hashlib.sha256(msgspec.json.encode(self.profile(name))).hexdigest()
            for name in {parliament for _, parliament in grouped}
        }
        days = []
        for (day, parliament), transcripts in sorted(grouped.items()):
            transcripts.sort(key=lambda transcript: transcript.digest)
            inputs = rules[parliament] + "".join(transcript.digest + transcript.source for transcript in transcripts)
            days.append(Day(parliament, day, transcripts, hashlib.sha256(inputs.encode()).hexdigest()[:16]))
        return days


@cache
def _code_version() -> str:
    """A digest of the job's source, so that no release can forget to make old output stale."""
    root = Path(__file__).parents[2]
    files = (file for folder in _JOB_CODE for file in sorted((root / folder).rglob("*.py")))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
