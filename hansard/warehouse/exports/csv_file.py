"""A table as CSV: for spreadsheets by default, or exactly, for databases."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

_STARTS_FORMULA = frozenset("=+-@\t\r")


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], stream: BinaryIO, exact: bool = False) -> int:
    """Write RFC 4180 in UTF-8, and return the number of rows."""
    text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
    text.write("" if exact else "\ufeff")
    writer = csv.writer(text)
    writer.writerow(columns)
    unsafe = frozenset() if exact else _STARTS_FORMULA
    count = 0
    for count, row in enumerate(rows, 1):  # noqa: B007
        # One expression, since a call for each cell would double the time.
        writer.writerow(
            [
                (f"'{cell}" if cell[:1] in unsafe else cell)
                if type(cell) is str
                else ("true" if cell is True else "false" if cell is False else cell)
                for cell in row
            ]
        )
    text.detach()
    return count
