"""A CSV or TSV file is cut into records, as if it were JSON."""

import codecs
import csv
import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import islice

import msgspec

from hansard.readers import fields, limits
from hansard.readers.json_records import BadRecord, CutRecord, parse_record
from hansard.readers.streams import HEAD_BYTES, Chunks, reader_of
from hansard.record.errors import Refused

_DELIMITERS = ",\t;|"
_IN_AN_EMPTY_ROW = _DELIMITERS + ' "\r\n'
_TITLE_LINES = 10
_SAMPLE_ROWS = 20
_FULL_CELL = (32_759, 32_767)  # the characters that Excel keeps of a longer text


class Layout(msgspec.Struct):
    delimiter: str
    lines_above: int  # the header


def layout_of(head: str, named_as_table: bool) -> Layout | None:
    """How a file that starts so is laid out, if it is a table: a row of names, and then rows as wide."""
    lines = io.StringIO(head, newline="").readlines()
    for number, line in enumerate(lines[:_TITLE_LINES]):
        if "<" in line:
            break
        delimiter = max(_DELIMITERS, key=line.count)
        names, *rows = _sample(lines[number:], delimiter) or [[]]
        if line.strip() and _is_header(names) and _fit(names, rows, len(head) > HEAD_BYTES // 4, named_as_table):
            return Layout(delimiter, number)
    first = lines[0] if lines else ""
    return Layout(max(_DELIMITERS, key=first.count), 0) if named_as_table and not first.startswith("<") else None


def _sample(lines: list[str], delimiter: str) -> list[list[str]]:
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return list(islice((row for row in rows if any(row)), _SAMPLE_ROWS))


def _is_header(names: list[str]) -> bool:
    return any(map(fields.is_known, names)) and all(len(name) < 60 and len(name.split()) < 6 for name in names)


def _fit(names: list[str], rows: list[list[str]], is_cut: bool, named_as_table: bool) -> bool:
    if sum(map(bool, names)) == 1 and not (rows and rows[0][-1].lstrip().startswith("<")):
        return False
    if named_as_table:
        return True
    whole = rows[:-1] if is_cut else rows
    return bool(rows) and 2 * sum(len(row) == len(names) for row in whole) >= len(whole) + bool(whole)


def records_in(chunks: Chunks, layout: Layout) -> Iterator[CutRecord | BadRecord]:
    """Latin-1 carries any bytes through unchanged, so that each record is decoded as a JSON one is."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))
    lines = islice(_lines(chunks), layout.lines_above, None)
    rows = csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
    header: list[str] = []
    line = layout.lines_above + 1
    try:
        for row in rows:
            if any(map(str.strip, row)) and row != (header := header or row):
                yield _record(line, header, row)
            line = layout.lines_above + rows.line_num + 1
    except csv.Error as error:
        cause = f"this row is cut off, too long or wrongly quoted ({error}), so the rest was not read"
        yield BadRecord(line, f"{cause}. Write the file again")
    except Refused as refusal:
        yield BadRecord(line, str(refusal))


def _lines(chunks: Chunks) -> Iterator[str]:
    text = io.TextIOWrapper(reader_of(chunks), "latin-1", newline="")
    empty = 0
    for number, line in enumerate(iter(partial(text.readline, limits.RECORD_BYTES), "")):
        empty = 0 if line.strip(_IN_AN_EMPTY_ROW) else empty + 1
        if empty > limits.EMPTY_ROWS:
            raise Refused(f"it has over {limits.EMPTY_ROWS:,} empty rows, and the rest was not read. Delete them")
        if len(line) == limits.RECORD_BYTES:
            raise limits.too_large("this row", limits.RECORD_BYTES)
        yield line if number else line.removeprefix(codecs.BOM_UTF8.decode("latin-1"))


def _record(line: int, header: list[str], row: list[str]) -> CutRecord | BadRecord:
    if any(map(str.strip, row[len(header) :])):
        return BadRecord(line, f"this row has {len(row)} cells and the header {len(header)}. Put each page in quotes")
    cells: dict[str, str] = {}
    for column, (name, cell) in enumerate(zip(header, row, strict=False), 1):
        cells[f"{name} {column}" if name in cells else name] = cell
    record = parse_record(json.dumps(cells, ensure_ascii=False).encode("latin-1"), line)
    if any(len(cell) in _FULL_CELL and not cell.rstrip().endswith(">") for cell in record.fields.values()):
        return BadRecord(line, "its page stops at the most that an Excel cell holds. Load the scraper's own file")
    return record
