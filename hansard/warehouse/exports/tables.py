"""The warehouse's tables over a period, and the writing of one of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from hansard.record.errors import UsageError
from hansard.warehouse.exports.csv_file import write_csv
from hansard.warehouse.schema import TABLES, Column, typed_columns
from hansard.warehouse.tables import Warehouse

SUFFIXES = {".csv": "csv", ".parquet": "parquet", ".duckdb": "duckdb", ".ddb": "duckdb", ".xlsx": "xlsx"}
Rows = Iterable[Sequence[Any]]


class Tables:
    def __init__(
        self,
        warehouse: Warehouse,
        since: date | None = None,
        until: date | None = None,
        progress: Callable[[str, float], None] = lambda stage, done: None,
    ) -> None:
        self.warehouse, self.since, self.until, self.progress = warehouse, since, until, progress

    def columns(self, table: str) -> list[Column]:
        names = self.warehouse.columns(table)
        return typed_columns(TABLES[table], names)

    def rows(self, table: str) -> Iterator[tuple[Any, ...]]:
        return self.warehouse.rows(table, self.since, self.until)

    def each(self, only: str | None = None) -> Iterator[tuple[str, list[Column], Rows]]:
        tables = [only] if only else list(TABLES)
        for at, table in enumerate(tables):
            self.progress(f"Writing {table}", at / len(tables))
            yield table, self.columns(table), self.rows(table)


def write_table(table: str, columns: list[Column], rows: Rows, path: Path, format: str, exact: bool) -> int:
    if format == "parquet":
        from hansard.warehouse.exports.duckdb_file import write_parquet

        return write_parquet(table, columns, rows, path)
    with path.open("wb") as file:
        return write_csv([column.name for column in columns], rows, file, exact)


def refuse_other_file(target: Path, format: str) -> None:
    """A file may be replaced if it is empty, or is ours. CSV and Parquet are taken for ours by their names too."""
    if not target.is_file() or not target.stat().st_size:
        return
    if format == "duckdb":
        from hansard.warehouse.exports.duckdb_file import refuse_other_database

        refuse_other_database(target)
    elif format == "xlsx":
        from hansard.warehouse.exports.xlsx_file import is_as_written

        if not is_as_written(target):
            raise UsageError(
                f"{target} is not from an export, or has been saved since, and was left as it is. Choose another name."
            )
    else:
        starts = ("PAR1",) if format == "parquet" else tuple(",".join(row._fields[:3]) for row in TABLES.values())
        if SUFFIXES.get(target.resolve().suffix.lower()) != format and not starts_with(target, *starts):
            raise UsageError(f"{target} is not from an export, and was left as it is. Choose another name.")


def starts_with(file: Path, *starts: str) -> bool:
    if not file.is_file():
        return False
    with file.open(encoding="utf-8-sig", errors="replace") as text:
        return text.read(100).startswith(starts)
