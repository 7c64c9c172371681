"""A file as a run of chunks, which can be looked at before it is read."""

import codecs
import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, Any, BinaryIO

from hansard.readers import limits
from hansard.record.errors import Refused

Chunks = Iterator[bytes]
HEAD_BYTES = 1 << 16


def chunks_of(stream: IO[bytes]) -> Chunks:
    return iter(partial(stream.read, limits.MIB), b"")


def peeked(chunks: Chunks) -> tuple[bytes, Chunks]:
    """The first bytes, and all of the chunks again. Damage waits its turn, behind what is whole."""
    held = bytearray()
    try:
        for chunk in chunks:
            held += chunk
            if len(held) >= HEAD_BYTES:
                break
    except Refused as damage:
        if not held:
            raise
        chunks = _raising(damage)
    return bytes(held[:HEAD_BYTES]), chain([bytes(held)], chunks)


def _raising(damage: Refused) -> Chunks:
    yield from ()
    raise damage


def whole(chunks: Chunks) -> bytes:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > limits.RECORD_BYTES:
            raise limits.too_large("the file", limits.RECORD_BYTES)
    return bytes(content)


def as_single_bytes(head: bytes, chunks: Chunks) -> Chunks:
    """Records are cut at ASCII bytes, so UTF-16 and UTF-32 become UTF-8 first."""
    encoding = json.detect_encoding(head)
    if encoding.startswith("utf-8"):
        return chunks
    return (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))


def reader_of(chunks: Chunks) -> BinaryIO:
    return io.BufferedReader(_Chunks(chunks))


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Chunks) -> None:
        self.chunks = chunks
        self.rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.rest = self.rest or memoryview(next(self.chunks, b""))
        taken, self.rest = self.rest[: len(buffer)], self.rest[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)
