"""Rows on standard output, for programs."""

from collections.abc import Iterable, Sequence
from typing import Any

from hansard.cli.options import Format
from hansard.cli.terminal import echo, row_stream


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], format: Format) -> None:
    """As CSV that is safe in a spreadsheet, or as a JSON array of objects."""
    import msgspec

    from hansard.warehouse.exports.csv_file import write_csv

    if format == Format.CSV:
        write_csv(columns, rows, row_stream())
    else:
        write = row_stream().write
        write(b"[")
        for at, row in enumerate(rows):
            write((b",\n" if at else b"") + msgspec.json.encode(dict(zip(columns, row, strict=True))))
        write(b"]\n")


def print_json(report: object) -> None:
    """One object on one line, in ASCII, since a file's name need not be text."""
    import json

    import msgspec

    echo(json.dumps(msgspec.structs.asdict(report) if isinstance(report, msgspec.Struct) else report))
