"""Compressed streams, and the members of a zip or tar file. No member is ever written to disk under its name."""

import bz2
import email
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedIOBase
from pathlib import PurePath, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any, cast

import msgspec

from hansard.readers import limits
from hansard.readers.files import Source, sources_among
from hansard.readers.format import NotATranscript
from hansard.readers.streams import Chunks, reader_of, whole
from hansard.record.errors import Refused

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], BufferedIOBase]] = {
    "gzip": lambda stream: gzip.GzipFile(fileobj=stream),
    "bzip2": bz2.BZ2File,
    "xz": lzma.LZMAFile,
}
_DAMAGE = (EOFError, OSError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


def decompressed(kind: str, chunks: Chunks) -> Chunks:
    return _until_damage(kind, partial(_DECOMPRESSORS[kind], reader_of(chunks)))


def _until_damage(kind: str, opened: Callable[[], Any]) -> Chunks:
    try:
        with opened() as stream:
            # read1 hands over all that is whole before it meets any damage.
            yield from iter(partial(stream.read1, limits.MIB), b"")
    except _DAMAGE:
        raise _damaged(kind) from None
    except RuntimeError:
        raise Refused("it has a password, or is packed in a rare way. Unpack it, and load the folder") from None


def _damaged(kind: str) -> Refused:
    return Refused(f"this {kind} file is cut off or damaged, so its end was not read. Fetch it again")


@contextmanager
def seekable(chunks: Chunks, on_disk: IO[bytes] | None) -> Iterator[tuple[IO[bytes], Refused | None]]:
    """An archive on disk, since a member may need a later one; and the damage that cut it short, if any did."""
    if on_disk:
        yield on_disk, None
        return
    with TemporaryFile() as copy:
        damage = None
        try:
            copy.writelines(chunks)
        except Refused as refusal:
            damage = refusal
        yield copy, damage


def is_document(head: bytes, archive: IO[bytes]) -> bool:
    """Word's files are zip files too."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            names = zipped.namelist()
    except (*_DAMAGE, RuntimeError):
        return b"[Content_Types].xml" in head or head.startswith(b"word/", 30)
    if "[Content_Types].xml" not in names and "mimetype" not in names:
        return "word/document.xml" in names
    is_other_open_document = "mimetype" in names and b"opendocument.text" not in head
    if is_other_open_document or any(name.startswith(("xl/", "ppt/")) for name in names):
        raise NotATranscript("it is an office file, but not Word's. Save a report as .docx, or a table of pages as CSV")
    return True


def zipped(source: Source, archive: IO[bytes], damage: Refused | None, count: Callable[[], None]) -> Iterator[Source]:
    try:
        opened = zipfile.ZipFile(archive)
    except (*_DAMAGE, RuntimeError):
        raise damage or _damaged("zip") from None
    with opened:
        members = _Members(source, "zip")
        for entry in opened.infolist():
            count()
            if entry.filename and not entry.is_dir():
                members.add(entry.filename, entry.file_size, partial(opened.open, entry))
        yield from sources_among(members.by_path)


def tarred(source: Source, archive: IO[bytes], damage: Refused | None, count: Callable[[], None]) -> Iterator[Source]:
    members = _Members(source, "tar")
    archive.seek(0)
    try:
        opened = tarfile.TarFile(fileobj=archive)
        for entry in opened:
            count()
            if not entry.isdir():
                link = "" if entry.isfile() else "it is a link or a device"
                members.add(entry.name, entry.size, partial(opened.extractfile, entry), link)
        # tarfile takes a missing or damaged header for the end, which is really a block of zeros.
        archive.seek(opened.offset)
        if archive.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            damage = damage or _damaged("tar")
    except _DAMAGE:
        damage = damage or _damaged("tar")
    yield from sources_among(members.by_path)
    if damage:
        raise damage


def saved_page(source: Source, chunks: Chunks) -> tuple[Source, bytes]:
    """The page in what a browser saves as a single file. Its frames and pictures come after it."""
    try:
        parts = email.message_from_bytes(whole(chunks)).walk()
        page = next(part for part in parts if part.get_content_type() == "text/html")
    except (StopIteration, RecursionError):
        raise _damaged("MHTML") from None
    body = cast(bytes, page.get_payload(decode=True))
    return msgspec.structs.replace(source, content_type=str(page["Content-Type"])), body


class _Members:
    def __init__(self, archive: Source, kind: str) -> None:
        self.archive, self.kind = archive, kind
        self.by_path: dict[PurePath, Source] = {}

    def add(self, name: str, size: int, opened: Callable[[], Any], passed_over: str = "") -> None:
        path = PurePosixPath(name.replace("\\", "/").lstrip("/"))
        member = Source(
            f"{self.archive.name}/{path}",
            size,
            lambda: reader_of(_until_damage(self.kind, opened)),
            passed_over=passed_over,
        )
        # An archive can hold two files of one name, and both are read.
        self.by_path[path.parent / f"{len(self.by_path)} {path.name}" if path in self.by_path else path] = member
