"""Compressed files, which are told by their names, as on Hadoop."""

import importlib
import io
import zlib
from pathlib import PurePath
from typing import Any, BinaryIO, cast

_LIBRARIES = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
DEFLATE = ".deflate"


def is_compressed(name: str) -> bool:
    return PurePath(name).suffix.lower() in (*_LIBRARIES, DEFLATE)


def unpacked(name: str, stream: BinaryIO) -> BinaryIO:
    suffix = PurePath(name).suffix.lower()
    if suffix == DEFLATE:
        return io.BufferedReader(_Inflated(stream))
    return cast(BinaryIO, importlib.import_module(_LIBRARIES[suffix]).open(stream))


class _Inflated(io.RawIOBase):
    """Hadoop's default codec: zlib streams, end to end. The standard library has no file class for them."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._inflater: Any = None
        self._waiting = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while (packed := self._waiting or self._stream.read(io.DEFAULT_BUFFER_SIZE)) or self._inflater:
            inflater = self._inflater or zlib.decompressobj()
            data = inflater.decompress(packed, len(buffer))
            self._waiting = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
            self._inflater = None if inflater.eof else inflater
            if data:
                buffer[: len(data)] = data
                return len(data)
            if not packed and self._inflater:
                raise EOFError("it ends before its end mark")
        return 0
