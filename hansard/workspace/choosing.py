"""Which parliament each transcript of a load belongs to."""

from collections import Counter, defaultdict
from io import BytesIO

import msgspec

from hansard.parliaments.profile import Profile
from hansard.readers.files import stream_source
from hansard.readers.records import Record, read_records
from hansard.readers.registry import Content
from hansard.workspace import Workspace
from hansard.workspace.catalog import Transcript, digests

_GENERIC = "generic"


class Chooser:
    def __init__(self, workspace: Workspace, given: str | None) -> None:
        self._workspace = workspace
        self.given = None if given is None else workspace.adopt_profile(given)
        self._before = set(workspace.parliaments())
        self._by_digest: dict[str, str] = {}
        self._by_address: dict[tuple[str, str], set[str]] = defaultdict(set)
        for transcript in workspace.catalog.transcripts:
            self._remember(transcript)
        self._by_file: dict[str, set[str]] = defaultdict(set)
        self._guessed, self._overruled = Counter[str](), Counter[str]()

    def _remember(self, transcript: Transcript) -> None:
        self._by_digest[transcript.of_text] = self._by_digest[transcript.of_bytes] = transcript.parliament
        for recognised in {transcript.recognised, ""} if transcript.has_address else ():
            self._by_address[transcript.source, recognised].add(transcript.parliament)

    def profile_for(self, recognised: str | None, content: Content) -> Profile:
        """The profile to date a transcript by, from what is known before the rest of it is read."""
        if self.given:
            return self.given
        name = self._by_digest.get(content.digest) or recognised or _sole(self._before) or _GENERIC
        return self._workspace.profile(name)

    def choose(self, record: Record, file: str) -> str | None:
        """None if that has to wait until the rest of the load is known."""
        if self.given:
            if record.recognised and not _goes_by(self.given, self._workspace.profile(record.recognised)):
                self._overruled[record.recognised] += 1
            return self.given.name
        known = self._by_digest.get(record.content.digest) or self._by_digest.get(digests(record.raw, record.date)[1])
        revised = _sole(self._by_address[record.source, record.recognised or ""]) if record.has_address else None
        if name := known or revised or record.recognised:
            self._by_file[file].add(name)
            return name
        return self.guess(file) if len(self._before) == 1 else None

    def guess(self, file: str) -> str | None:
        """For one that does not say: the rest of its file's, else the workspace's. None if it has several."""
        among = self._before or set().union(*self._by_file.values())
        name = _sole(self._by_file[file]) or _sole(among)
        if name := name or (_GENERIC if _GENERIC in self._before or not self._before else None):
            self._guessed[name] += 1
        return name

    def under(self, record: Record, parliament: str) -> Record:
        """The record as that parliament's profile dates it."""
        was, profile = self._workspace.profile(record.parliament), self._workspace.profile(parliament)
        if (was.day_first, was.time_zone) != (profile.day_first, profile.time_zone):
            name = record.place.partition(", line ")[0]
            for again in read_records(stream_source(name, BytesIO(record.raw)), lambda recognised, content: profile):
                if isinstance(again, Record) and again.content == record.content:
                    record = msgspec.structs.replace(record, date=again.date, printed_date=again.printed_date)
        return msgspec.structs.replace(record, parliament=parliament)

    def notes(self) -> list[str]:
        given = self.given.name if self.given else ""
        return [
            f"{count:,} transcript(s) do not say which parliament they are from, and were taken for {name}. "
            "To move them, load them again with --parliament NAME."
            for name, count in self._guessed.items()
        ] + [
            f"{count:,} transcript(s) look like {name}'s, and were loaded for {given} as asked. "
            f"To move them, load them again with --parliament {name}."
            for name, count in self._overruled.items()
        ]


def _sole(names: set[str]) -> str | None:
    return next(iter(names)) if len(names) == 1 else None


def _goes_by(given: Profile, recognised: Profile) -> bool:
    """It is that parliament's profile, or a user's own that extends it."""
    marks = set(recognised.identifies)
    return given.name == recognised.name or (bool(marks) and marks <= set(given.identifies))
