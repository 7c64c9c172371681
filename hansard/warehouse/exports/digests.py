"""What an export held, as a digest of each table's rows on each day. A later one need send only those that differ."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import msgspec

from hansard.record.errors import UsageError
from hansard.record.text import decode
from hansard.warehouse.schema import KEYS, REFERENCES, TABLES, Column, typed_columns

FILE = "digests.tsv"
WHOLE = "all"  # the one part of a table that has no days
_SCHEMA = ("hansard", "schema")
_ADDED_COLUMN = "column"  # in place of a digest
_LINE = re.compile(r"(\w+)\t([\w/-]+)\t(\w+)")


def is_by_day(table: str) -> bool:
    return {"date", "parliament"} <= set(TABLES[table]._fields)


class Digests:
    def __init__(self) -> None:
        """By table and part. A part is `parliament/date`, or `all`, or the name of a column that the user added."""
        tables = {table: [str(one) for one in typed_columns(row, row._fields)] for table, row in TABLES.items()}
        self.parts = {_SCHEMA: _digest([tables, KEYS, list(REFERENCES.items())])}

    def noting(
        self, table: str, columns: list[Column], rows: Iterable[Sequence[Any]], held: "Digests | None" = None
    ) -> Iterator[Sequence[Any]]:
        """Take the digests of a table's rows, and pass on those of the parts that `held` does not have."""
        names = [one.name for one in columns]
        self.parts |= {(table, f"column/{name}"): _ADDED_COLUMN for name in names[len(TABLES[table]._fields) :]}
        for part, own in _parts(table, names, rows):
            digest = self.parts[table, part] = _digest([names, own])
            if not held or held.parts.get((table, part)) != digest:
                yield from own

    def added_columns(self, table: str) -> list[str]:
        added = (key for key, digest in self.parts.items() if digest == _ADDED_COLUMN)
        return [part.removeprefix("column/") for name, part in added if name == table]

    def differing(self, other: "Digests") -> list[tuple[str, str]]:
        """The tables and parts whose rows are not the same in both."""
        return sorted({key for key, digest in self.parts.items() ^ other.parts.items() if digest != _ADDED_COLUMN})

    def days(self) -> set[str]:
        return {part for (_, part), digest in self.parts.items() if "/" in part and digest != _ADDED_COLUMN}

    def text(self) -> str:
        """As PostgreSQL's COPY reads and writes it."""
        return "".join(sorted(f"{table}\t{part}\t{digest}\n" for (table, part), digest in self.parts.items()))

    def checksum(self) -> str:
        return hashlib.sha256(self.text().encode()).hexdigest()


def is_digests(file: Path) -> bool:
    return _SCHEMA in _read(file)


def read_digests(place: Path) -> Digests:
    """From an export's folder, or from a file such as the one in it."""
    file, digests = place / FILE if place.is_dir() else place, Digests()
    parts = _read(file) if file.exists() else {}
    if _SCHEMA not in parts:
        raise UsageError(
            f"{place} does not say what an earlier export held. Give the folder of an export made with --all --exact "
            "or --changes-since, or a file from: psql -c 'COPY hansard_digests TO STDOUT'"
        )
    if parts[_SCHEMA] != digests.parts[_SCHEMA]:
        raise UsageError(
            f"{place} is from a version of hansard with other tables or columns. "
            "Load the database afresh, from: hansard export --all --exact"
        )
    digests.parts = parts
    return digests


def _read(file: Path) -> dict[tuple[str, str], str]:
    """Nothing, unless every line is a digest's."""
    lines = [_LINE.fullmatch(line.strip()) for line in decode(file.read_bytes()).splitlines() if line.strip()]
    return {(line[1], line[2]): line[3] for line in lines if line} if all(lines) else {}


def _parts(table: str, names: list[str], rows: Iterable[Sequence[Any]]) -> Iterator[tuple[str, list[Sequence[Any]]]]:
    if not is_by_day(table):
        yield WHOLE, list(rows)
        return
    for (parliament, day), own in groupby(rows, itemgetter(names.index("parliament"), names.index("date"))):
        yield f"{parliament}/{day}", list(own)


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:24]
