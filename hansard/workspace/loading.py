"""Loading transcripts into a workspace. Loading again never counts twice."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from typing import BinaryIO

import msgspec

from hansard.parliaments.profile import Profile
from hansard.readers.files import Source
from hansard.readers.records import PassedOver, Record, Refusal, read_records
from hansard.workspace import Workspace
from hansard.workspace.catalog import Transcript
from hansard.workspace.revisions import Revisions


class Loaded(msgspec.Struct):
    """What a load did."""

    parliament: str
    outcomes: Counter[str] = msgspec.field(default_factory=Counter)  # new, revised, moved, extract or unchanged
    notes: list[str] = []
    refusals: list[str] = []

    def __str__(self) -> str:
        count = self.outcomes.total()
        parts = [f"{number:,} {outcome}" for outcome, number in self.outcomes.items()]
        refused = f" Refused {len(self.refusals):,}." if self.refusals else ""
        detail = f": {', '.join(parts)}" if parts else ""
        return f"Loaded {count:,} transcript{'' if count == 1 else 's'} for {self.parliament}{detail}.{refused}"


def load(
    workspace: Workspace,
    sources: Iterable[Source],
    parliament: str,
    say: Callable[[str], None] = lambda _: None,
    progress: Callable[[str, float], None] = lambda stage, done: None,
) -> Loaded:
    """Add the sources' transcripts. The workspace has all that were accepted or, if this is cut short, none."""
    sources = list(sources)
    total, done = sum(source.size for source in sources) or 1, 0
    with workspace.locked(say):
        profile = workspace.adopt_profile(parliament)
        with workspace.packs.new(workspace.catalog) as (number, pack):
            loader = _Loader(workspace, profile, number, pack, say)
            for source in sources:
                for read in loader.take(source):
                    progress("Loading", (done + min(read, source.size)) / total)
                done += source.size
        workspace.save()
    return loader.loaded


def _digests(raw: bytes) -> Callable[[date], str]:
    """The digest of a transcript with these bytes, for any date."""
    of_bytes = hashlib.sha256(raw)

    def digest_on(day: date) -> str:
        digest = of_bytes.copy()
        digest.update(str(day).encode())
        return digest.hexdigest()

    return digest_on


class _Loader:
    def __init__(
        self, workspace: Workspace, profile: Profile, pack_number: int, pack: BinaryIO, say: Callable[[str], None]
    ) -> None:
        self.workspace, self.profile, self.pack_number, self.pack, self.say = workspace, profile, pack_number, pack, say
        self.revisions = Revisions(workspace)
        self.loaded = Loaded(profile.name)
        # The same bytes give another date under a profile that orders day and month the other way.
        self.earlier_by_length: dict[int, list[Transcript]] = defaultdict(list)
        for transcript in workspace.catalog.transcripts:
            self.earlier_by_length[transcript.length].append(transcript)

    def take(self, source: Source) -> Iterable[int]:
        """Load a source, yielding the bytes read so far."""
        for record in read_records(source, lambda recognised, content: self.profile):
            if isinstance(record, Refusal):
                self.refuse(record)
            elif isinstance(record, PassedOver):
                self.say(f"Passed over {record}")
            else:
                self.loaded.outcomes[self.add(record)] += 1
                yield record.bytes_read

    def refuse(self, refusal: Refusal) -> None:
        self.loaded.refusals.append(str(refusal))
        self.say(f"Refused {refusal}")

    def note(self, record: Record, note: str) -> None:
        self.loaded.notes.append(f"{record.place}: {note}")
        self.say(self.loaded.notes[-1])

    def add(self, record: Record) -> str:
        digest_on = _digests(record.raw)
        digest = digest_on(record.date)
        transcript = self.revisions.known.get(digest) or self.stored(record, digest)
        for other in () if record.dated_by_name else self.earlier_by_length[len(record.raw)]:
            if other.state == "current" and other.date != record.date and other.digest == digest_on(other.date):
                other.state = "replaced"
                self.note(record, f"is now dated {record.date}, and replaces {other}.")
        if transcript.state == "current":
            was, transcript.parliament = transcript.parliament, self.profile.name
            if was == self.profile.name:
                return "unchanged"
            self.note(record, f"moved {transcript} from {was} to {self.profile.name}.")
            return "moved"
        transcript.parliament = self.profile.name
        if record.printed_date not in (None, record.date):
            self.note(
                record, f"its date field says {record.date} and its title {record.printed_date}. The field stands."
            )
        others = self.revisions.admit(transcript)
        if transcript.state == "extract":
            self.note(record, f"is only an extract or a cut-off copy of {others[0]}, which stands.")
            return "extract"
        for other in others:
            moved = "" if other.parliament == transcript.parliament else f", and moves it from {other.parliament}"
            self.note(record, f"replaces {other}{moved}. To undo that: hansard restore {other.id}")
        if not others and self.revisions.shares_its_day(transcript):
            self.note(record, f"is another part of {record.date}, and both count.")
        return "revised" if others else "new"

    def stored(self, record: Record, digest: str) -> Transcript:
        transcript = Transcript(
            digest=digest,
            parliament=self.profile.name,
            date=record.date,
            printed_date=record.printed_date,
            source=record.source,
            has_address=record.has_address,
            format=record.format,
            field=record.field,
            encoding=record.encoding,
            pack=self.pack_number,
            offset=self.pack.tell(),
            length=len(record.raw),
            state="removed",  # until it is admitted
        )
        self.pack.write(record.raw)
        self.pack.flush()
        self.workspace.catalog.transcripts.append(transcript)
        return transcript
