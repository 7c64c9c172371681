"""Loading files into a workspace. It then has all the transcripts that were accepted or, if this is cut short, none."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from tempfile import TemporaryFile
from typing import IO

import msgspec

from hansard.readers.files import Source
from hansard.readers.records import PassedOver, Record, Refusal, read_records
from hansard.workspace import Workspace
from hansard.workspace.addresses import Address
from hansard.workspace.admission import Admission
from hansard.workspace.choosing import Chooser
from hansard.workspace.documents import LoadedDocuments
from hansard.workspace.packs import Damaged


class Loaded(msgspec.Struct):
    """What a load did."""

    parliaments: Counter[str] = msgspec.field(default_factory=Counter)
    outcomes: Counter[str] = msgspec.field(default_factory=Counter)  # as docs/revisions.md names them
    notes: list[str] = []
    refusals: list[str] = []
    passed_over: list[str] = []

    @property
    def failed(self) -> bool:
        """Some input was refused, or none of it was a transcript."""
        return bool(self.refusals or (self.passed_over and not self.outcomes))

    def __str__(self) -> str:
        count = self.outcomes.total()
        several = len(self.parliaments) > 1
        names = ", ".join(f"{name} ({number:,})" if several else name for name, number in self.parliaments.items())
        parts = ", ".join(f"{number:,} {outcome}" for outcome, number in self.outcomes.items())
        detail = f" for {names}: {parts}" if count else ""
        refused = f" Refused {len(self.refusals):,}." if self.refusals else ""
        return f"Loaded {count:,} transcript{'' if count == 1 else 's'}{detail}.{refused}"


def load(
    workspace: Workspace,
    sources: Iterable[Source],
    parliament: str | None = None,
    say: Callable[[str], None] = lambda _: None,
    progress: Callable[[str, float], None] = lambda stage, done: None,
    address: Address | None = None,
) -> Loaded:
    sources = list(sources)
    total, done = sum(source.size for source in sources) or 1, 0
    with workspace.changing(say), TemporaryFile(dir=workspace.path) as waiting:
        loader = _Loader(workspace, Chooser(workspace, parliament), address, waiting, say)
        for source in sources:
            for read in loader.take(source):
                progress("Loading", (done + min(read, source.size)) / total)
            done += source.size
        loader.finish()
    return loader.loaded


class _Loader:
    def __init__(
        self,
        workspace: Workspace,
        chooser: Chooser,
        address: Address | None,
        waiting: IO[bytes],
        say: Callable[[str], None],
    ) -> None:
        self._workspace, self._chooser, self._address, self._say = workspace, chooser, address, say
        self._admission = Admission(workspace, self._note, may_move=chooser.given is not None)
        self._documents = LoadedDocuments(workspace)
        self._waiting = waiting  # the records whose parliament is not known yet
        self._waiting_for: list[tuple[str, int]] = []  # the file and the length of each
        self.loaded = Loaded()

    def take(self, source: Source) -> Iterator[int]:
        """Load a source, yielding the bytes read so far."""
        for found in self._documents.records_of(source) or read_records(source, self._chooser.profile_for):
            if isinstance(found, Refusal):
                self._refuse(found)
            elif isinstance(found, PassedOver):
                self.loaded.passed_over.append(str(found))
                self._say(f"Passed over {found}")
            else:
                if parliament := self._chooser.choose(found, source.name):
                    self._add(found, parliament, source.name)
                else:
                    self._waiting_for.append((source.name, self._waiting.write(_spooled(found))))
                yield found.bytes_read

    def finish(self) -> None:
        self._waiting.seek(0)
        known = self._workspace.parliaments()
        for file, length in self._waiting_for:
            record = msgspec.msgpack.decode(self._waiting.read(length), type=Record)
            if parliament := self._admission.parliament_holding(record, known) or self._chooser.guess(file):
                self._add(record, parliament, file)
            else:
                names = f"{', '.join(known)} or a new one"
                cause = f"it does not say which parliament it is from. Name one with --parliament: {names}"
                self._refuse(Refusal(record.place, cause))
        for note in self._chooser.notes():
            self._note(note)

    def _add(self, record: Record, parliament: str, file: str) -> None:
        record = self._chooser.under(record, parliament)
        try:
            outcome = self._admission.add(self._address.given_to(record, file) if self._address else record)
        except Damaged as damage:
            self._refuse(Refusal(record.place, f"it cannot be compared with what is loaded. {damage}"))
            return
        self.loaded.outcomes[outcome] += 1
        self.loaded.parliaments[parliament] += 1

    def _refuse(self, refusal: Refusal) -> None:
        self.loaded.refusals.append(str(refusal))
        self._say(f"Refused {refusal}")

    def _note(self, note: str) -> None:
        self.loaded.notes.append(note)
        self._say(note)


def _spooled(record: Record) -> bytes:
    """A file's name need not be text."""
    return msgspec.msgpack.encode(msgspec.structs.replace(record, place=record.place.encode(errors="replace").decode()))
