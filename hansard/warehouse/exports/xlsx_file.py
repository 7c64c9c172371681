"""Tables as an Excel workbook. What a cell or a sheet cannot hold goes on in another, and nothing is cut."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile, ZipFile

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from hansard.warehouse.exports.tables import Rows
from hansard.warehouse.schema import Column

SHEET_ROWS = 1_048_576
CELL_LENGTH = 32_767  # in UTF-16 units
CONTINUED = "continued"
GOES_ON = f" [the rest is in the sheet “{CONTINUED}”]"
_FIRST_DATE = date(1900, 3, 1)  # Excel has no days before 1900, and miscounts that February
_MADE = datetime(2000, 1, 1)  # so that the same rows give the same bytes
_OVERFLOW = ("sheet", "row", "column", "part", "text")


def write_xlsx(
    tables: Iterable[tuple[str, list[Column], Rows]], path: Path, say: Callable[[str], None]
) -> dict[str, int]:
    """Return the number of rows in each table. Only one row at a time is in memory."""
    with TemporaryDirectory(prefix="hansard-") as scratch:
        book = _Book(path, scratch)
        counts = {table: book.add(table, [one.name for one in columns], rows) for table, columns, rows in tables}
        book.close()
    if book.long_texts:
        say(f"{book.long_texts:,} text(s) are too long for a cell, and go on in the sheet {CONTINUED!r}.")
    for table in (table for table, count in counts.items() if count >= SHEET_ROWS):
        say(f"{table} has too many rows for a sheet, and goes on in '{table} 2' and any after it.")
    return counts


def is_as_written(path: Path) -> bool:
    """Whether this is our workbook, and has not been saved since, which would have changed its date."""
    try:
        with ZipFile(path) as archive, archive.open("docProps/core.xml") as properties:
            found = properties.read(4096).decode(errors="replace")
    except (BadZipFile, KeyError):
        return False
    return ">hansard</dc:creator>" in found and f">{_MADE.isoformat()}Z</dcterms:modified>" in found


class _Sheets:
    """One table's sheets: `speeches`, and when that is full `speeches 2`."""

    def __init__(self, workbook: Any, name: str, columns: Sequence[str]) -> None:
        self._workbook, self._name, self.columns = workbook, name, columns
        self._number = 0
        self._start()

    def _start(self) -> None:
        self._number += 1
        self.sheet = self._workbook.add_worksheet(self._name + (f" {self._number}" if self._number > 1 else ""))
        self.sheet.freeze_panes(1, 0)
        self.sheet.set_column(0, len(self.columns) - 1, 16)
        bold = self._workbook.add_format({"bold": True})
        for column, name in enumerate(self.columns):
            self.sheet.write_string(0, column, name, bold)
        self.row = 0

    def next_row(self) -> None:
        if self.row + 1 == SHEET_ROWS:
            self._start()
        self.row += 1


class _Book:
    def __init__(self, path: Path, scratch: str) -> None:
        self._workbook = xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        self._workbook.set_properties({"author": "hansard", "created": _MADE})
        self._date = self._workbook.add_format({"num_format": "yyyy-mm-dd"})
        self._text = self._workbook.add_format({"quote_prefix": True})  # it stays text even when it is edited
        self._overflow: _Sheets | None = None
        self.long_texts = 0

    def add(self, table: str, columns: list[str], rows: Rows) -> int:
        sheets, count = _Sheets(self._workbook, table, columns), 0
        for row in rows:
            self._write(sheets, row)
            count += 1
        return count

    def close(self) -> None:
        try:
            self._workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None

    def _write(self, sheets: _Sheets, cells: Sequence[Any]) -> None:
        sheets.next_row()
        sheet, row = sheets.sheet, sheets.row
        for column, cell in enumerate(cells):
            match cell:
                case None | "":
                    continue
                case str():
                    sheet.write_string(row, column, self._fitted(cell, sheets, column), self._text)
                case date() if cell < _FIRST_DATE:
                    sheet.write_string(row, column, cell.isoformat(), self._text)
                case date():
                    sheet.write_datetime(row, column, cell, self._date)
                case _:
                    sheet.write(row, column, cell)

    def _fitted(self, text: str, sheets: _Sheets, column: int) -> str:
        if _start_of(text, CELL_LENGTH) == text:
            return text
        self.long_texts += 1
        first = _start_of(text, CELL_LENGTH - len(GOES_ON))
        self._overflow = self._overflow or _Sheets(self._workbook, CONTINUED, _OVERFLOW)
        at, part = len(first), 1
        while piece := _start_of(text[at : at + CELL_LENGTH], CELL_LENGTH):
            at, part = at + len(piece), part + 1
            self._write(self._overflow, (sheets.sheet.name, sheets.row + 1, sheets.columns[column], part, piece))
        return first + GOES_ON


def _start_of(text: str, units: int) -> str:
    return text if 2 * len(text) <= units else text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore")
