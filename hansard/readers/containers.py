"""Whatever holds files is opened, down to the files themselves: gzip, bzip2, xz, zip, tar, WARC and MHTML."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import PurePath
from typing import IO

import msgspec

from hansard.readers import limits
from hansard.readers.files import Source
from hansard.readers.format import NotATranscript
from hansard.readers.outcomes import PassedOver, Refusal
from hansard.readers.streams import Chunks, chunks_of, peeked, reader_of
from hansard.record.errors import Refused
from hansard.record.words import as_typed

_KINDS = re.compile(
    rb"""(?P<gzip>\x1f\x8b) | (?P<bzip2>BZh[1-9]1AY&SY) | (?P<xz>\xfd7zXZ\0)
       | (?P<zip>PK\x03\x04|PK\x05\x06) | (?P<warc>WARC/\d) | (?P<tar>.{257}ustar[\0 ])
       | (?P<mhtml>(?:From|MIME-Version):[^\0]{0,2000}?\nContent-Type:\ multipart/related)""",
    re.VERBOSE | re.DOTALL,
)


class File(msgspec.Struct):
    """A file that holds no other, ready to be read once."""

    source: Source
    head: bytes
    chunks: Chunks

    @property
    def base_name(self) -> str:
        return printable(PurePath(self.source.name).name)

    @property
    def suffix(self) -> str:
        """What its name says that it is, once unpacked."""
        return PurePath(re.sub(r"\.(?:gz|bz2|xz)$", "", self.base_name.lower())).suffix


def printable(text: str) -> str:
    return as_typed(text).encode("utf-8", "replace").decode()


def turned_away(source: Source, refusal: Refused, place: str = "") -> Refusal | PassedOver:
    """Something that is no transcript is a failure only where it was asked for by name."""
    kind = PassedOver if source.among_others and isinstance(refusal, NotATranscript) else Refusal
    return kind(place or source.name, str(refusal))


class Unpacking:
    """One source's files. All of its layers share the limits, so that nesting multiplies nothing."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.bytes_read = self.bytes_unpacked = self.members = 0

    def files(self) -> Iterator[File | Refusal | PassedOver]:
        return self._opened(self.source, 0)

    def _opened(self, source: Source, depth: int) -> Iterator[File | Refusal | PassedOver]:
        if source.passed_over:
            yield PassedOver(source.name, source.passed_over)
            return
        with ExitStack() as stack:
            try:
                stream = stack.enter_context(source.open())
                chunks = self._unpacked(chunks_of(stream)) if depth else self._read(stream)
                on_disk = stream if not depth and stream.seekable() else None
                yield from self._inside(source, chunks, depth, on_disk)
            except Refused as refusal:
                yield turned_away(source, refusal)
            except OSError as error:
                yield Refusal(source.name, f"it cannot be read ({error.strerror or error})")

    def _inside(
        self, source: Source, chunks: Chunks, depth: int, on_disk: IO[bytes] | None = None
    ) -> Iterator[File | Refusal | PassedOver]:
        head, chunks = peeked(chunks)
        found = _KINDS.match(head)
        if not found:
            yield File(source, head, chunks)
            return
        if depth >= limits.NESTING:
            raise Refused(f"it is packed more than {limits.NESTING} layers deep. Unpack it, and load the folder")
        from hansard.readers import archives

        if found.lastgroup == "warc":
            from hansard.readers.warc import pages

            yield from self._each(pages(source, reader_of(chunks)), depth)
        elif found.lastgroup == "mhtml":
            page, body = archives.saved_page(source, chunks)
            yield from self._inside(page, iter([body]), depth + 1)
        elif found.lastgroup in ("zip", "tar"):
            with archives.seekable(chunks, on_disk) as (archive, damage):
                if found.lastgroup == "zip" and archives.is_document(head, archive):
                    archive.seek(0)
                    yield File(source, head, chunks_of(archive))
                else:
                    members = archives.zipped if found.lastgroup == "zip" else archives.tarred
                    yield from self._each(members(source, archive, damage, self._count_member), depth)
        else:
            unpacked = archives.decompressed(str(found.lastgroup), chunks)
            yield from self._inside(source, self._unpacked(unpacked), depth + 1)

    def _each(self, members: Iterator[Source], depth: int) -> Iterator[File | Refusal | PassedOver]:
        is_empty = True
        for member in members:
            is_empty = False
            yield from self._opened(member, depth + 1)
            if self._has_swollen():
                return
        if is_empty:
            raise NotATranscript("it is an archive with no files or pages in it")

    def _read(self, stream: IO[bytes]) -> Chunks:
        for chunk in chunks_of(stream):
            self.bytes_read += len(chunk)
            yield chunk

    def _unpacked(self, chunks: Chunks) -> Chunks:
        for chunk in chunks:
            self.bytes_unpacked += len(chunk)
            if self._has_swollen():
                raise Refused(
                    f"it unpacks to over {limits.EXPANSION} times its size, as no transcript does, so the rest was "
                    "not read. If you trust it, unpack it and load the result"
                )
            yield chunk

    def _has_swollen(self) -> bool:
        packed = max(self.source.size, self.bytes_read)
        return self.bytes_unpacked > max(limits.RECORD_BYTES, limits.EXPANSION * packed)

    def _count_member(self) -> None:
        self.members += 1
        if self.members > limits.MEMBERS:
            raise Refused(f"it holds over {limits.MEMBERS:,} files. Unpack it, and load the folder")
