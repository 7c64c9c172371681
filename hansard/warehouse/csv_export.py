"""A table as CSV: for spreadsheets by default, or exactly, for databases."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

_STARTS_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], stream: BinaryIO, exact: bool = False) -> int:
    """Write RFC 4180 in UTF-8, and return the number of rows."""
    text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
    text.write("" if exact else "\ufeff")
    writer = csv.writer(text)
    writer.writerow(columns)
    cell = _exact_cell if exact else _spreadsheet_cell
    count = 0
    for count, row in enumerate(rows, 1):  # noqa: B007
        writer.writerow(map(cell, row))
    text.detach()
    return count


def _exact_cell(value: Any) -> Any:
    return str(value).lower() if type(value) is bool else value


def _spreadsheet_cell(value: Any) -> Any:
    if type(value) is str:
        return f"'{value}" if value.startswith(_STARTS_FORMULA) else value
    return _exact_cell(value)
