"""Standard output. A transcript, an address or a file's name must not be able to send commands to a terminal."""

import io
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, BinaryIO

import typer

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_CONTROLS_IN_ROWS = re.compile(rb"\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\xc2[\x80-\x9f]")


def plain(text: str) -> str:
    """The text, with a mark in place of each control character but tab and line feed."""
    return _CONTROLS.sub("\ufffd", text)


def echo(text: str = "", bold: bool = False) -> None:
    """Print a line for people."""
    typer.echo(typer.style(plain(text), bold=True) if bold else plain(text))


def row_stream() -> BinaryIO:
    """Standard output for rows: exact into a file or a pipe, and without control characters on a terminal."""
    return _Screen() if sys.stdout.isatty() else sys.stdout.buffer


class _Screen(io.BytesIO):
    def write(self, rows: "ReadableBuffer", /) -> int:
        written = bytes(rows)
        sys.stdout.buffer.write(_CONTROLS_IN_ROWS.sub("\ufffd".encode(), written))
        return len(written)

    def writelines(self, lines: Iterable["ReadableBuffer"], /) -> None:
        for line in lines:
            self.write(line)
