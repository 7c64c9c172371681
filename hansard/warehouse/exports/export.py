"""Writing tables to files. Each is whole or as it was, and none takes the place of something that is no export."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import Any, Literal

from hansard.record.errors import UsageError
from hansard.warehouse.exports.csv_file import write_csv
from hansard.warehouse.exports.sql import POSTGRES_HEADING, postgres_script
from hansard.warehouse.schema import TABLES, Column, typed_columns
from hansard.warehouse.tables import Warehouse
from hansard.workspace.files import replacing

FileFormat = Literal["csv", "parquet", "duckdb"]
_FORMATS: dict[str, FileFormat] = {".csv": "csv", ".parquet": "parquet", ".duckdb": "duckdb", ".ddb": "duckdb"}
_NOT_WRITTEN = (
    ".json", ".jsonl", ".ndjson", ".xls", ".xlsx", ".ods", ".tsv", ".htm", ".html", ".xml", ".pdf", ".doc", ".docx",
    ".toml", ".sql", ".db", ".sqlite", ".sqlite3", ".gz", ".zip",
)  # fmt: skip


class Export:
    """The warehouse over a period. Each way of writing it returns the number of rows in each table written."""

    def __init__(
        self,
        warehouse: Warehouse,
        since: date | None = None,
        until: date | None = None,
        exact: bool = False,
        progress: Callable[[str, float], None] = lambda stage, done: None,
    ) -> None:
        self.warehouse, self.since, self.until, self.exact, self.progress = warehouse, since, until, exact, progress

    def to(
        self, target: Path, table: str | None = None, everything: bool = False, format: FileFormat | None = None
    ) -> dict[str, int]:
        """One table to a file, every table to a DuckDB file, or with `everything` a file for each in a folder."""
        if everything and table:
            raise UsageError("Choose one table or all of them, not both.")
        named = _FORMATS.get(target.suffix.lower())
        if format and named and format != named:
            raise UsageError(f"{target} is named as {named}, but the format asked for is {format}. Change one.")
        if not format and target.suffix.lower() in _NOT_WRITTEN:
            raise UsageError(f"{target} names a kind of file that is not exported. Use .csv, .parquet or .duckdb.")
        format = format or named or "csv"
        if everything and format != "duckdb":
            if target.is_file() or (named and not target.is_dir()):
                raise UsageError(f"--all writes a file for each table, so give it a folder in place of {target}.")
            return self._to_folder(target, format)
        if target.is_dir():
            raise UsageError(f"{target} is a folder. Name a file, or add --all for a file of each table in it.")
        if not target.parent.is_dir():
            raise UsageError(f"There is no folder {target.parent}. Make it first, or choose another place.")
        _refuse_other_file(target, format)
        with replacing(target) as aside:
            if format == "duckdb":
                from hansard.warehouse.exports.duckdb_file import write_duckdb

                names = self._each([table] if table else list(TABLES))
                return write_duckdb(((name, self.columns(name), self.rows(name)) for name in names), aside)
            table = table or "contributions"
            return {table: self._write(table, aside, format)}

    def columns(self, table: str) -> list[Column]:
        names = self.warehouse.columns(table)
        return typed_columns(TABLES[table], names)

    def rows(self, table: str) -> Iterator[tuple[Any, ...]]:
        return self.warehouse.rows(table, self.since, self.until)

    def _to_folder(self, folder: Path, format: FileFormat) -> dict[str, int]:
        files, script = {table: folder / f"{table}.{format}" for table in TABLES}, folder / "load.sql"
        for file in files.values():
            _refuse_other_file(file, format)
        script_is_ours = script.is_file() and _starts_with(script, (POSTGRES_HEADING,))
        wants_script = self.exact and format == "csv"
        if wants_script and script.exists() and not script_is_ours:
            raise UsageError(f"{script} is not from an export, and was left as it is. Choose another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        # No file is replaced until all are written, so that the folder's keys agree.
        with ExitStack() as written:
            counts = {
                table: self._write(table, written.enter_context(replacing(files[table])), format)
                for table in self._each(list(TABLES))
            }
            if wants_script:
                text = postgres_script({table: self.columns(table) for table in TABLES})
                written.enter_context(replacing(script)).write_text(text, encoding="utf-8")
        if script_is_ours and format == "csv" and not self.exact:
            script.unlink()  # it would load the spreadsheet's apostrophes as text
        return counts

    def _write(self, table: str, path: Path, format: FileFormat) -> int:
        columns = self.columns(table)
        if format == "parquet":
            from hansard.warehouse.exports.duckdb_file import write_parquet

            return write_parquet(table, columns, self.rows(table), path)
        with path.open("wb") as file:
            return write_csv([column.name for column in columns], self.rows(table), file, self.exact)

    def _each(self, tables: list[str]) -> Iterator[str]:
        for at, table in enumerate(tables):
            self.progress(f"Writing {table}", at / len(tables))
            yield table


def _refuse_other_file(target: Path, format: FileFormat) -> None:
    """A file may be replaced if it is empty, is named as this format, or starts as one of our tables does."""
    if not target.is_file() or not target.stat().st_size:
        return
    if format == "duckdb":
        from hansard.warehouse.exports.duckdb_file import refuse_other_database

        refuse_other_database(target)
        return
    starts = ("PAR1",) if format == "parquet" else tuple(",".join(row._fields[:3]) for row in TABLES.values())
    if _FORMATS.get(target.resolve().suffix.lower()) != format and not _starts_with(target, starts):
        raise UsageError(f"{target} is not from an export, and was left as it is. Choose another name.")


def _starts_with(file: Path, starts: tuple[str, ...]) -> bool:
    with file.open(encoding="utf-8-sig", errors="replace") as text:
        return text.read(100).startswith(starts)
