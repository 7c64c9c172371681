"""Files and streams as blocks of whole lines, which stay bytes until a step needs them."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from pipeline.errors import PipelineError
from pipeline.formats.compression import is_compressed, unpacked

CHUNK = 1 << 20
LARGEST_RECORD = 256 << 20
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Less those that text does hold: Hive's separators, white space, and a terminal's bell, backspace and escape.
CONTROLS = re.compile(rb"[\0\x04-\x06\x0e-\x19]")

Moved = Callable[[int], object]
"""Is told the offset in a file that reading has reached."""


def read_chunks(
    path: Path, start: int = 0, end: int | None = None, moved: Moved = int, size: int = CHUNK
) -> Iterator[bytes]:
    with path.open("rb") as stream:
        stream.seek(start)
        for chunk in _unpacked(path, stream, size) if is_compressed(path.name) else _until(end, stream, size):
            moved(stream.tell())
            yield chunk


def _until(end: int | None, stream: BinaryIO, size: int) -> Iterator[bytes]:
    while chunk := stream.read(size if end is None else min(size, end - stream.tell())):
        yield chunk


def _unpacked(path: Path, stream: BinaryIO, size: int) -> Iterator[bytes]:
    try:
        yield from _until(None, unpacked(path.name, stream), size)
    except Exception as error:  # The libraries have no narrower error in common.
        raise PipelineError(f"{path} is damaged or cut off ({error}). Get a whole copy.") from error


def cuts(path: Path, every: int) -> list[int]:
    """Offsets about `every` bytes apart at which a line starts, if the file can be read from its middle."""
    offsets: list[int] = []
    size = path.stat().st_size
    with path.open("rb") as stream:
        if is_compressed(path.name) or stream.read(2) in UTF16_MARKS:
            return offsets
        while stream.seek(every, 1) < size and stream.readline(LARGEST_RECORD).endswith(b"\n") and stream.tell() < size:
            offsets.append(stream.tell())
    return offsets


def line_blocks(chunks: Iterable[bytes], source: str) -> Iterator[bytes]:
    """Regroup chunks so that each ends with a line. As on Hadoop, a line ends at LF, CRLF or CR; it leaves with LF."""
    held: list[bytes] = []
    for chunk in _without_mark(iter(chunks), source):
        # A CR at the very end may be half of a CRLF.
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
        if end:
            yield _with_line_feeds(b"".join([*held, chunk[:end]]))
            held = [chunk[end:]] if end < len(chunk) else []
        else:
            held.append(chunk)
            if sum(map(len, held)) > LARGEST_RECORD:
                raise PipelineError(f"{source} has a line of over {LARGEST_RECORD >> 20} MB. Split it into lines.")
    if last := _with_line_feeds(b"".join(held)):
        yield last if last.endswith(b"\n") else last + b"\n"


def _without_mark(chunks: Iterator[bytes], source: str) -> Iterator[bytes]:
    first = next(chunks, b"")
    if first.startswith(UTF16_MARKS):
        try:
            yield from (text.encode() for text in codecs.iterdecode(chain([first], chunks), "utf-16"))
        except UnicodeError as error:
            raise PipelineError(f"{source} starts as UTF-16, but is damaged or cut off. Save it again.") from error
    elif _is_binary(first[:4096]):
        raise PipelineError(
            f"{source} is not text in a known encoding: it has NUL or other control bytes. "
            "Unpack it, unless it can be named .gz, .bz2, .xz or .deflate (`hadoop fs -text` reads Hadoop's formats), "
            "or save it as UTF-8, or use --format binary."
        )
    else:
        yield first.removeprefix(codecs.BOM_UTF8)
        yield from chunks


def _is_binary(start: bytes) -> bool:
    """Compressed data is not UTF-8, and has control codes. Text may be either, but is not both."""
    return b"\0" in start[:16] or bool(CONTROLS.search(start) and "\ufffd" in start.decode(errors="replace")[:-1])


def _with_line_feeds(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def text_lines(block: bytes) -> list[str]:
    """A block's lines. One that is not UTF-8 is Windows-1252, so the result is the same wherever a file is cut."""
    try:
        if block.find(b"\n") == len(block) - 1:
            return [str(memoryview(block)[:-1], "utf-8")]
        return block.decode().split("\n")[:-1]
    except UnicodeDecodeError:
        return [_text_line(line) for line in block.split(b"\n")[:-1]]


def read_lines(path: Path) -> Iterator[str]:
    return chain.from_iterable(map(text_lines, line_blocks(read_chunks(path), str(path))))


def _text_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("windows-1252", "replace")


def as_utf8(block: bytes) -> bytes:
    return block if block.isascii() else "\n".join([*text_lines(block), ""]).encode()
