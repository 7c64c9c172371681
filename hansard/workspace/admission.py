"""What becomes of one loaded transcript, and what the user is told of it."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import msgspec

from hansard.readers.records import Record
from hansard.workspace import Workspace
from hansard.workspace.catalog import Transcript, digests
from hansard.workspace.contents import Contents
from hansard.workspace.packs import Damaged
from hansard.workspace.revisions import Revisions
from hansard.workspace.revisions.decision import Decision, by_edition

Outcome = Literal["new", "revised", "unchanged", "extract", "left out", "moved", "mended"]


class Admission:
    def __init__(self, workspace: Workspace, note: Callable[[str], None], may_move: bool) -> None:
        self._workspace, self._say, self._may_move = workspace, note, may_move
        self._revisions = Revisions(workspace)
        self._by_digest: dict[str, Transcript] = {}
        self._by_text: dict[tuple[str, datetime.date], Transcript] = {}
        self._first_with_text: dict[str, Transcript] = {}
        for transcript in sorted(workspace.catalog.transcripts, key=lambda one: one.state == "current"):
            self._remember(transcript)

    def _remember(self, transcript: Transcript) -> None:
        self._by_digest[transcript.digest] = self._by_text[transcript.of_text, transcript.date] = transcript
        self._first_with_text.setdefault(transcript.of_text, transcript)

    def add(self, record: Record) -> Outcome:
        """Raises Damaged, with nothing changed, if a transcript that it must be compared with cannot be read."""
        new = _described(record)
        known = self._by_digest.get(new.digest) or self._by_text.get((new.of_text, new.date))
        if known is None:
            self._revisions.hold(new, record.content)
            known = self._revisions.read_the_same(new)
        if known is None:
            decision = self._revisions.decide(new)
            self._store(record, new)
            return self._admit(record, new, decision)
        if not self._workspace.packs.is_whole(known):
            self._again(record, self._mended(record, known, new), new)
            return "mended"
        if known.digest == new.digest:
            Contents(self._workspace.path).keep(known, record.content)
        return self._again(record, known, new)

    def parliament_holding(self, record: Record, among: list[str]) -> str | None:
        """The one that has this debate already, in another format or version."""
        new, holders = _described(record), []
        self._revisions.hold(new, record.content)
        for name in among:
            with suppress(Damaged):
                if self._revisions.meets_its_debate(msgspec.structs.replace(new, parliament=name)):
                    holders.append(name)
        return holders[0] if len(holders) == 1 else None

    def _store(self, record: Record, transcript: Transcript) -> None:
        catalog = self._workspace.catalog
        transcript.pack, transcript.offset = self._workspace.packs.add(record.raw, catalog)
        catalog.transcripts.append(transcript)
        self._remember(transcript)
        self._revisions.add(transcript)
        Contents(self._workspace.path).keep(transcript, record.content)

    def _mended(self, record: Record, damaged: Transcript, new: Transcript) -> Transcript:
        self._note(record, f"mends {damaged}, which was damaged.")
        if damaged.digest == new.digest:
            damaged.pack, damaged.offset = self._workspace.packs.add(record.raw, self._workspace.catalog)
            damaged.of_text, damaged.of_bytes = new.of_text, new.of_bytes
            return damaged
        new.parliament, new.state, damaged.state = damaged.parliament, damaged.state, "replaced"
        self._store(record, new)
        return new

    def _again(self, record: Record, known: Transcript, new: Transcript) -> Outcome:
        if new.has_address and not known.has_address:
            known.source, known.has_address = new.source, True
            self._revisions.add(known)
        copies = [known, *(twin for twin in self._revisions.twins(known) if twin.state == "current")]
        if self._may_move and any(one.parliament != new.parliament for one in copies):
            self._move(record, known)
            return "moved"
        if by_edition(new, known) > 0 and known.state != "removed":  # a later edition can go back to an earlier text
            known.edition = new.edition
            if known.state != "current":
                return self._admit(record, known, self._revisions.decide(known))
        if known.state == "current":
            return "unchanged"
        was = "set aside as an extract" if known.state == "extract" else known.state
        self._note(record, f"was {was} before, and stays out. To bring it back: hansard restore {known.id}")
        return "left out"

    def _move(self, record: Record, known: Transcript) -> None:
        was, known.parliament = known.parliament, record.parliament
        try:
            decision = self._revisions.decide(known)
        except Damaged:
            known.parliament = was
            raise
        self._revisions.add(known)
        if was != known.parliament:
            self._note(record, f"moved {known} from {was} to {known.parliament}.")
        # What set it aside may have been another house's sitting. It counts here unless it would displace something.
        displaces = any(one.parliament == known.parliament or record.dated_by_name for one in decision.replaces)
        if known.state == "current" or (known.state != "removed" and not displaces):
            self._revisions.admit(known, decision)
            self._tell(record, known, decision)

    def _admit(self, record: Record, transcript: Transcript, decision: Decision) -> Outcome:
        self._revisions.admit(transcript, decision)
        if record.printed_date not in (None, record.date):
            self._note(
                record, f"its date field says {record.date} and its title {record.printed_date}. The field stands."
            )
        self._tell(record, transcript, decision)
        if decision.yields_to:
            return "extract" if transcript.state == "extract" else "left out"
        if decision.replaces:
            return "revised"
        if self._revisions.shares_its_day(transcript):
            self._note(record, f"is another part of {record.date}, and both count.")
        copy = self._first_with_text[transcript.of_text]
        if copy is not transcript and copy.state == "current":
            self._note(record, f"has the text of {copy}, and both count. If that is a slip: hansard remove {copy.id}")
        return "new"

    def _tell(self, record: Record, transcript: Transcript, decision: Decision) -> None:
        if decision.yields_to:
            what = "adds nothing to" if transcript.state == "extract" else "is an earlier edition of"
            others = " and ".join(map(str, decision.yields_to[:3]))
            self._note(record, f"{what} {others}, and is set aside. To prefer it: hansard restore {transcript.id}")
        for other in decision.replaces:
            dated = "" if other.date == transcript.date else f"is now dated {transcript.date}, and "
            self._note(record, f"{dated}replaces {other}. To undo that: hansard restore {other.id}")

    def _note(self, record: Record, note: str) -> None:
        self._say(f"{record.place}: {note}")


def _described(record: Record) -> Transcript:
    """Its entry in the catalog, but for its place in a pack and its state."""
    digest, of_bytes = digests(record.raw, record.date)
    return Transcript(
        digest=digest,
        of_bytes=of_bytes,
        of_text=record.content.digest,
        parliament=record.parliament,
        recognised=record.recognised or "",
        edition=record.edition,
        date=record.date,
        printed_date=record.printed_date,
        source=record.source,
        has_address=record.has_address,
        format=record.format,
        field=record.field,
        pack=0,
        offset=0,
        length=len(record.raw),
    )
