"""The files that hold the transcripts as they came: one for each command, never changed and never deleted.

A pack ends with the entries of the catalog that its command changed, so the packs alone can rebuild the catalog.
"""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import msgspec

from hansard.record.errors import HansardError, Refused
from hansard.workspace.catalog import Catalog, Day, Transcript, digests

if TYPE_CHECKING:
    from hansard.readers.registry import Content

_LAST_LINE = b"\nhansard pack %012d %08x\n"  # the length and checksum of the changes before it
_LAST_LINE_READ = re.compile(rb"\nhansard pack (\d{12}) ([0-9a-f]{8})\n")
_LAST_LINE_BYTES = len(_LAST_LINE % (0, 0))


class Damaged(HansardError):
    """A transcript is no longer as it was loaded, or cannot be read again."""


class Packs:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace
        self._folder = workspace / "transcripts"
        self._unfinished = self._folder / "next.part"
        self._writing: BinaryIO | None = None
        self._next = 0

    def path(self, number: int) -> Path:
        return self._folder / f"{number:06}.pack"

    def numbers(self) -> list[int]:
        return sorted(int(path.stem) for path in self._folder.glob("*.pack") if path.stem.isdecimal())

    def add(self, raw: bytes, catalog: Catalog) -> tuple[int, int]:
        """Put bytes in the next pack, and return its number and their offset. It is nothing until it is sealed."""
        pack = self._opened(catalog)
        offset = pack.tell()
        pack.write(raw)
        pack.flush()
        return self._next, offset

    def seal(self, changed: list[Transcript], catalog: Catalog) -> None:
        pack = self._opened(catalog)
        changes = msgspec.json.encode(Catalog(catalog.format, changed, catalog.profiles, self._next))
        pack.write(b"\n" + changes + _LAST_LINE % (len(changes), zlib.crc32(changes)))
        pack.flush()
        os.fsync(pack.fileno())
        pack.close()
        self._unfinished.rename(self.path(self._next))
        catalog.last_pack, self._writing = self._next, None

    def abandon(self) -> None:
        """Drop what a command that failed or was killed had begun."""
        if self._writing:
            with suppress(OSError):  # closing writes again what a full disk refused
                self._writing.close()
        self._writing = None
        if self._unfinished.exists():
            self._unfinished.unlink()

    def _opened(self, catalog: Catalog) -> BinaryIO:
        if self._writing is None:
            self._next = max(catalog.last_pack, *self.numbers(), *(one.pack for one in catalog.transcripts), 0) + 1
            self._folder.mkdir(exist_ok=True)
            self._writing = self._unfinished.open("wb")
        return self._writing

    def changes(self, number: int) -> bytes | None:
        """A pack's changes to the catalog, as JSON. One of format 1 has none, nor has one whose end is damaged."""
        with self.path(number).open("rb") as pack:
            end = max(0, pack.seek(0, os.SEEK_END) - _LAST_LINE_BYTES)
            pack.seek(end)
            if not (last := _LAST_LINE_READ.fullmatch(pack.read())):
                return None
            pack.seek(max(0, end - int(last[1])))
            changes = pack.read(min(end, int(last[1])))
        return changes if zlib.crc32(changes) == int(last[2], 16) else None

    def raw(self, transcript: Transcript) -> bytes:
        """A transcript's bytes, as they were loaded."""
        path = self._unfinished if self._writing and transcript.pack == self._next else self.path(transcript.pack)
        raw, fault = b"", "missing"
        with suppress(FileNotFoundError), path.open("rb") as pack:
            pack.seek(transcript.offset)
            raw, fault = pack.read(transcript.length), "damaged"
        if digests(raw, transcript.date)[0] != transcript.digest:
            raise Damaged(
                f"{path} is {fault}, and no longer holds {transcript}. Restore it from a backup, load the original "
                f"again, or go on without it: hansard remove {transcript.id}"
            )
        return raw

    def is_whole(self, transcript: Transcript) -> bool:
        try:
            self.raw(transcript)
        except Damaged:
            return False
        return True

    def contents_of(self, day: Day) -> list[tuple[str, "Content"]]:
        """Each with its source."""
        return [(transcript.source, self.content(transcript)) for transcript in day.transcripts]

    def content(self, transcript: Transcript) -> "Content":
        from hansard.readers.records import stored_content
        from hansard.workspace.contents import Contents

        raw, kept = self.raw(transcript), Contents(self.workspace)
        if content := kept.get(transcript):
            return content
        try:
            return kept.keep(transcript, stored_content(transcript.format, raw, transcript.field, transcript.charset))
        except Refused as refusal:
            remedy = f"To go on without it: hansard remove {transcript.id}"
            raise Damaged(f"{transcript} can no longer be read: {refusal}. {remedy}") from None
