"""A folder with a file for each table: all of the warehouse, or what has changed in it since an earlier export."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from hansard.record.errors import UsageError
from hansard.warehouse.exports import digests, package, sql
from hansard.warehouse.exports.digests import Digests
from hansard.warehouse.exports.tables import Tables, refuse_other_file, starts_with, write_table
from hansard.warehouse.schema import TABLES
from hansard.workspace.files import replacing

_LOAD, _APPLY = "load.sql", "apply.sql"
_IS_OURS: dict[str, Callable[[Path], bool]] = {
    _LOAD: lambda file: starts_with(file, sql.LOAD_HEADING),
    _APPLY: lambda file: starts_with(file, sql.APPLY_HEADING),
    digests.FILE: lambda file: file.is_file() and digests.is_digests(file),
}


def write_all(tables: Tables, folder: Path, format: str, exact: bool, say: Callable[[str], None]) -> dict[str, int]:
    if _is_ours(folder / _APPLY):
        raise UsageError(f"{folder} holds changes for a database, which this would replace. Choose another folder.")
    for_postgres = exact and format == "csv"
    _make_room(folder, format, (_LOAD, digests.FILE) if for_postgres else ())
    earlier = package.earlier_package(folder / package.FILE)
    counts, resources, noted = {}, [], Digests()
    # No file is replaced until all are written, so that the folder's keys agree.
    with ExitStack() as written:
        for table, columns, rows in tables.each():
            file = written.enter_context(replacing(folder / f"{table}.{format}"))
            rows = noted.noting(table, columns, rows) if for_postgres else rows
            counts[table] = write_table(table, columns, rows, file, format, exact)
            resources.append(package.resource(table, columns, format, exact, file))
        if for_postgres:
            _add(written, folder / _LOAD, sql.load_script({table: tables.columns(table) for table in TABLES}).encode())
            _add(written, folder / digests.FILE, noted.text().encode())
        if earlier is None:
            say(f"{folder / package.FILE} is not from an export, so it was left as it is and none was written.")
        else:
            described = package.package(tables.warehouse, tables.since, tables.until, resources, earlier)
            _add(written, folder / package.FILE, described)
    if format == "csv" and not exact:  # the script would load the spreadsheet's apostrophes as text
        for stale in filter(_is_ours, (folder / _LOAD, folder / digests.FILE)):
            stale.unlink()
    return counts


def write_changes(tables: Tables, folder: Path, earlier: Path, say: Callable[[str], None]) -> dict[str, int]:
    before, after, counts = digests.read_digests(earlier), Digests(), {}
    if not _is_ours(folder / _APPLY) and any((folder / f"{table}.csv").exists() for table in TABLES):
        raise UsageError(f"{folder} holds whole tables, which their changes would replace. Choose another folder.")
    _make_room(folder, "csv", (_APPLY, digests.FILE))
    with ExitStack() as written:
        script = written.enter_context(replacing(folder / _APPLY))  # the first in is the last to take its place
        for table, columns, rows in tables.each():
            file = written.enter_context(replacing(folder / f"{table}.csv"))
            counts[table] = write_table(table, columns, after.noting(table, columns, rows, before), file, "csv", True)
        _add(written, folder / digests.FILE, after.text().encode())
        script.write_bytes(sql.apply_script({table: tables.columns(table) for table in TABLES}, before, after).encode())
    was, now = before.days(), after.days()
    changed = {part for _, part in after.differing(before)} & was & now
    say(f"Since {earlier}: {len(now - was):,} day(s) new, {len(changed):,} changed and {len(was - now):,} gone.")
    return counts


def _is_ours(file: Path) -> bool:
    return _IS_OURS[file.name](file)


def _make_room(folder: Path, format: str, others: tuple[str, ...]) -> None:
    for table in TABLES:
        refuse_other_file(folder / f"{table}.{format}", format)
    for file in (folder / name for name in others):
        if file.exists() and not _is_ours(file):
            raise UsageError(f"{file} is not from an export, and was left as it is. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)


def _add(written: ExitStack, file: Path, content: bytes) -> None:
    written.enter_context(replacing(file)).write_bytes(content)
