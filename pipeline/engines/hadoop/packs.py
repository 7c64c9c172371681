"""The input of a map task that covers several files, or part of a local one: a header line for each piece.

Hadoop's own way of combining files hides which file a line is from. A mapper, and the message when it fails, need that.
"""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import msgspec

PACK_SUFFIX = ".pack.gz"
MOST_FILES = 1000  # Keeps the command that fetches them short enough to run.


class Piece(msgspec.Struct, frozen=True, omit_defaults=True):
    """`size` bytes of `source`: the lines after this header or, if `remote`, a file in HDFS that the task fetches."""

    source: str
    size: int
    lines_before: int = 0
    remote: bool = False
    digest: str = ""
    """Of a piece in a pack that outlives the job, which may want only some."""

    def header(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


def write_packs(pieces: Iterable[tuple[Piece, list[bytes]]], task_bytes: int, scratch: Path) -> Iterator[Path]:
    """Gather pieces into packs of about a task's size. Each takes the last one's place, so the disk holds just one."""
    waiting = iter(pieces)
    upcoming = next(waiting, None)
    while upcoming:
        size = files = 0
        # Hadoop never splits a gzip file, so no piece is parted from its header.
        with gzip.open(scratch / "pack.gz", "wb", compresslevel=1) as pack:
            while upcoming and (not size or size + upcoming[0].size <= task_bytes) and files < MOST_FILES:
                piece, blocks = upcoming
                pack.writelines([piece.header(), *blocks])
                size += piece.size
                files += piece.remote
                upcoming = next(waiting, None)
        yield scratch / "pack.gz"


def cut(source: str, blocks: Iterable[bytes], task_bytes: int) -> Iterator[tuple[Piece, list[bytes]]]:
    """A local file's lines as pieces that are each no larger than a task, unless one block is."""
    held: list[bytes] = []
    size = lines_before = 0
    for block in blocks:
        if held and size + len(block) > task_bytes:
            yield Piece(source, size, lines_before), held
            lines_before += sum(block.count(b"\n") for block in held)
            held, size = [], 0
        held.append(block)
        size += len(block)
    yield Piece(source, size, lines_before), held


def read_headers(stream: BinaryIO) -> Iterator[Piece]:
    """The pieces of a pack. The caller reads each one's lines before it asks for the next."""
    for header in iter(stream.readline, b""):
        yield msgspec.json.decode(header, type=Piece)
