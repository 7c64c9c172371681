"""What an export writes, and where. A file is whole or as it was, and never takes the place of one that is not ours."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from hansard.record.errors import UsageError
from hansard.warehouse.exports.tables import SUFFIXES, Tables, refuse_other_file, write_table
from hansard.workspace.files import replacing

FileFormat = Literal["csv", "parquet", "duckdb", "xlsx", "parlamint", "akoma-ntoso"]
XML_FORMATS = ("parlamint", "akoma-ntoso")
_HOLD_EVERY_TABLE = ("duckdb", "xlsx")
_NOT_WRITTEN = (
    ".json", ".jsonl", ".ndjson", ".xls", ".ods", ".tsv", ".htm", ".html", ".xml", ".pdf", ".doc", ".docx",
    ".toml", ".sql", ".db", ".sqlite", ".sqlite3", ".gz", ".zip",
)  # fmt: skip


def export(
    tables: Tables,
    target: Path,
    *,
    table: str | None = None,
    everything: bool = False,
    format: FileFormat | None = None,
    exact: bool = False,
    changes_since: Path | None = None,
    say: Callable[[str], None] = lambda _: None,
) -> dict[str, int]:
    """Return the number of rows in each table written."""
    chosen = _format_of(target, format)
    if changes_since:
        from hansard.warehouse.exports.folder import write_changes

        if table or chosen != "csv" or tables.since or tables.until:
            raise UsageError("--changes-since writes every table, for all dates, as CSV. Leave out the other choices.")
        return write_changes(tables, _folder(target, "--changes-since"), changes_since, say)
    if table and (everything or chosen in XML_FORMATS):
        raise UsageError("Choose one table or all of them, not both." if everything else "XML takes no --table.")
    if chosen in XML_FORMATS:
        from hansard.warehouse.exports.xml import write_corpus

        return write_corpus(tables, _folder(target, f"--format {chosen}"), chosen, say)
    if everything and chosen not in _HOLD_EVERY_TABLE:
        from hansard.warehouse.exports.folder import write_all

        return write_all(tables, _folder(target, "--all"), chosen, exact, say)
    return _to_file(tables, target, table, chosen, exact, say)


def _format_of(target: Path, format: str | None) -> str:
    named = SUFFIXES.get(target.suffix.lower())
    if format and named and format != named:
        raise UsageError(f"{target} is named as {named}, but the format asked for is {format}. Change one.")
    if not format and target.suffix.lower() in _NOT_WRITTEN:
        raise UsageError(
            f"{target} names a kind of file that is not exported. Use .csv, .xlsx, .parquet or .duckdb, "
            f"or a folder with --format {' or '.join(XML_FORMATS)}."
        )
    return format or named or "csv"


def _folder(target: Path, option: str) -> Path:
    if not target.is_dir() and (target.exists() or target.suffix.lower() in (*SUFFIXES, ".xml")):
        raise UsageError(f"{option} writes several files, so give it a folder in place of {target}.")
    return target


def _to_file(
    tables: Tables, target: Path, table: str | None, format: str, exact: bool, say: Callable[[str], None]
) -> dict[str, int]:
    if target.is_dir():
        raise UsageError(f"{target} is a folder. Name a file, or add --all for a file of each table in it.")
    if not target.parent.is_dir():
        raise UsageError(f"There is no folder {target.parent}. Make it first, or choose another place.")
    refuse_other_file(target, format)
    with replacing(target) as aside:
        if format == "duckdb":
            from hansard.warehouse.exports.duckdb_file import write_duckdb

            return write_duckdb(tables.each(table), aside)
        if format == "xlsx":
            from hansard.warehouse.exports.xlsx_file import write_xlsx

            return write_xlsx(tables.each(table), aside, say)
        table = table or "contributions"
        return {table: write_table(table, tables.columns(table), tables.rows(table), aside, format, exact)}
