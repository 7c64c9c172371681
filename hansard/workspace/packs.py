"""The files that hold the transcripts as they came: one for each load, and never changed after it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from hansard.record.errors import HansardError
from hansard.workspace.catalog import Catalog, Transcript

if TYPE_CHECKING:
    from hansard.readers.registry import Content


class Packs:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace

    @contextmanager
    def new(self, catalog: Catalog) -> Iterator[tuple[int, BinaryIO]]:
        """A file for one load's transcripts. It counts for nothing until the catalog is saved."""
        number = max((transcript.pack for transcript in catalog.transcripts), default=0) + 1
        path = self._pack(number)
        path.parent.mkdir(exist_ok=True)
        kept = False
        try:
            with path.open("wb") as pack:
                yield number, pack
                pack.flush()
                os.fsync(pack.fileno())
                kept = pack.tell() > 0
        finally:
            if not kept:
                path.unlink(missing_ok=True)

    def _pack(self, number: int) -> Path:
        return self.workspace / "transcripts" / f"{number:06}.pack"

    def raw(self, transcript: Transcript) -> bytes:
        """A transcript's bytes, as they were loaded."""
        path = self._pack(transcript.pack)
        if not path.exists():
            raise HansardError(f"{path} is missing, and holds {transcript}. Restore it from a backup.")
        with path.open("rb") as pack:
            pack.seek(transcript.offset)
            raw = pack.read(transcript.length)
        if len(raw) != transcript.length:
            raise HansardError(f"{path} is cut short, and lacks {transcript}. Restore it from a backup.")
        return raw

    def content(self, transcript: Transcript) -> "Content":
        from hansard.readers.records import stored_content

        return stored_content(transcript.format, self.raw(transcript), transcript.field)
