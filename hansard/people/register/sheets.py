"""A register in rows: CSV, or a workbook saved from Excel."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice

from hansard.parliaments.profile import Profile
from hansard.people.register.cells import DateReader, NameReader
from hansard.people.register.entries import Entry, Register, Term, persons_of
from hansard.people.register.headings import column_name, fields_of
from hansard.readers.limits import EXPANDED_BYTES, MIB
from hansard.record.errors import Refused
from hansard.record.words import fold

Line = tuple[int, list[str]]

_LINES_ABOVE_THE_HEADINGS = 30
_MISTAKES_SHOWN = 20
_NO_VALUE = {"-", "–", "—", "n/a", "#n/a", "null", "nan"}
_NO_NAME = re.compile(r"(?:(?:grand|sub) ?)?totals?\b.*|vacan(?:t|cy)\b.*|(?:notes?|source|exported|generated)\b.*")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")


def read_csv(text: str, profile: Profile, taken: Iterable[str]) -> Register:
    return _best_of([_csv_lines(text, delimiter) for delimiter in ",;\t|"], profile, taken)


def read_workbook(content: bytes, profile: Profile, taken: Iterable[str]) -> Register:
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > EXPANDED_BYTES:
            raise Refused(f"it holds over {EXPANDED_BYTES // MIB} MiB. Save the sheet of members by itself")
        sheets = []
        for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            sheets.append([(at, [_tidy(_as_text(cell)) for cell in row]) for at, row in rows if any(row)])
    except (zipfile.BadZipFile, KeyError, ValueError, OSError, SyntaxError):
        raise Refused("it is not a workbook that can be read. Save it again, as .xlsx or CSV") from None
    return _best_of([iter(sheet) for sheet in sheets], profile, taken)


def _csv_lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    start = width = 1
    try:
        for row in reader:
            if any(_holds_rows(cell, delimiter, width) for cell in row):
                raise csv.Error
            yield start, [_tidy(cell) for cell in row]
            start, width = reader.line_num + 1, max(width, len(row))
    except csv.Error:
        raise Refused(f"line {start}: a quotation mark is opened and not closed. Close it, or take it out") from None


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    """A stray quotation mark takes the lines after it into one cell."""
    rest = cell.split("\n")[1:]
    return (rest == [""] and delimiter in cell) or any(line.count(delimiter) >= width - 1 > 0 for line in rest)


def _as_text(cell: object) -> str:
    return "" if cell is None else str(cell.date() if isinstance(cell, datetime) else cell)


def _tidy(cell: str) -> str:
    text = " ".join(_INVISIBLE.sub("", cell).split())
    return "" if text.lower() in _NO_VALUE else text


def _best_of(readings: list[Iterator[Line]], profile: Profile, taken: Iterable[str]) -> Register:
    """Of several sheets, or several ways to part a line, take the one whose headings say most."""
    found = []
    for lines in readings:
        top = list(islice(lines, _LINES_ABOVE_THE_HEADINGS))
        for at, (_, cells) in enumerate(top):
            if {"name", "surname"} & (fields := fields_of(cells)).keys():
                found.append(((len(fields), sum(map(bool, cells))), cells, top[at + 1 :], lines))
    if not found:
        raise Refused("no column is headed as a name. Put headings above the members, one of them `name`")
    _, headings, first, rest = max(found, key=lambda one: one[0])
    return _Sheet(headings, [*first, *rest], profile, set(taken)).read()


class _Sheet:
    def __init__(self, headings: list[str], lines: list[Line], profile: Profile, taken: set[str]) -> None:
        self.width, self.fields = len(headings), fields_of(headings)
        padded = ((at, cells + [""] * (self.width - len(cells))) for at, cells in lines)
        self.lines = [(at, cells) for at, cells in padded if cells[: self.width] != headings and self.is_row(cells)]
        if self.column("id") == [str(number) for number in range(1, len(self.lines) + 1)]:
            del self.fields["id"]  # it numbers the rows
        self.names, self.dates = NameReader(profile), DateReader(profile, self.column("first") + self.column("last"))
        used = {at for field, at in self.fields.items() if field != "seat"}
        self.others = {
            column_name(heading if fold(heading) else f"column {at + 1}", taken): at
            for at, heading in enumerate(headings)
            if at not in used and any(cells[at] for _, cells in self.lines)
        }

    def cell(self, cells: list[str], field: str) -> str:
        return cells[self.fields[field]] if field in self.fields else ""

    def column(self, field: str) -> list[str]:
        return [self.cell(cells, field) for _, cells in self.lines] if field in self.fields else ["", ""]

    def is_row(self, cells: list[str]) -> bool:
        """Blank lines, comments, totals, notes and empty seats stand for nobody."""
        filled = [cell for cell in cells if cell]
        name = self.cell(cells, "name") or self.cell(cells, "surname")
        if not filled or filled[0].startswith("#") or any(_NO_NAME.fullmatch(fold(one)) for one in (filled[0], name)):
            return False
        return len(filled) > 1 or (bool(fold(name)) and not re.search(r"[\d:]|(?:\S+ ){8}", name))

    def read(self) -> Register:
        entries, mistakes = [], []
        for at, cells in self.lines:
            try:
                entries.append(self.entry(cells))
            except Refused as error:
                mistakes.append(f"line {at}: {error}")
        if mistakes:
            more = [f"and {len(mistakes) - _MISTAKES_SHOWN:,} more"] * (len(mistakes) > _MISTAKES_SHOWN)
            raise Refused(".\n  ".join(mistakes[:_MISTAKES_SHOWN] + more))
        return Register(persons_of(entries), self.dates.notes)

    def entry(self, cells: list[str]) -> Entry:
        if any(cells[self.width :]):
            raise Refused("it has more cells than there are headings. Put quotation marks round any with a comma")
        name, forename, surname, party, seat, first, last, own_id, other_id = (
            self.cell(cells, field)
            for field in ("name", "forename", "surname", "party", "seat", "first", "last", "id", "other id")
        )
        if not (forename and surname):  # beside one of these, `name` may be the other
            name = name if fold(forename or surname) in fold(name) else f"{forename} {name} {surname}"
        typed = [name, f"{forename} {surname}" if forename and surname else ""]
        names = list(dict.fromkeys(one for text in typed for one in self.names.names(text)))
        if not names:
            raise Refused("it has no name. Give one, or take the line out")
        details = {column: cells[at] for column, at in self.others.items()}
        rank = self.names.rank(name) or self.names.rank(details.get("title", ""))
        return Entry(names, [Term(party, seat, *self.dates.span(first, last), details)], [own_id, other_id], rank)
