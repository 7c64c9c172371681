"""A table as CSV: for spreadsheets by default, or exactly, for databases."""

import io
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, BinaryIO

_STARTS_FORMULA = frozenset("=+-@\t\r")


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], stream: BinaryIO, exact: bool = False) -> int:
    """Write RFC 4180 in UTF-8, and return the number of rows."""
    # Most cells repeat from row to row, which the csv module would go through each time, a character at a time.
    field = lru_cache(maxsize=1024, typed=True)(_exact_field if exact else _spreadsheet_field)
    text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
    text.write(("" if exact else "\ufeff") + ",".join(map(_exact_field, columns)) + "\r\n")
    count = 0
    for count, row in enumerate(rows, 1):  # noqa: B007
        text.write(",".join(map(field, row)) + "\r\n")
    text.detach()
    return count


def _spreadsheet_field(cell: object) -> str:
    return _exact_field(f"'{cell}" if isinstance(cell, str) and cell[:1] in _STARTS_FORMULA else cell)


def _exact_field(cell: object) -> str:
    if cell is None:
        return ""
    text = str(cell).lower() if isinstance(cell, bool) else str(cell)
    if "," in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
