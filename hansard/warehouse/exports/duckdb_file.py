"""Tables as one DuckDB file, or as Parquet, which DuckDB writes."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from hansard.record.errors import HansardError, UsageError
from hansard.warehouse.exports.frames import frame
from hansard.warehouse.exports.sql import create_table
from hansard.warehouse.schema import TABLES, Column

Rows = Iterable[Sequence[Any]]
_ROWS_AT_ONCE = 10_000
_SETTINGS: dict[str, Any] = {"autoinstall_known_extensions": False, "memory_limit": "1GB", "threads": 1}
_OLDEST_STORAGE = {"storage_compatibility_version": "v1.0.0"}  # Left to itself, DuckDB 2 writes what 1.x cannot open.


def write_duckdb(tables: Iterable[tuple[str, list[Column], Rows]], path: Path) -> dict[str, int]:
    """Write a new database, and return the number of rows in each table."""
    with _staged(keep_as=path) as database:
        return {table: _fill(database, table, columns, rows) for table, columns, rows in tables}


def write_parquet(table: str, columns: list[Column], rows: Rows, path: Path) -> int:
    with _staged() as database:
        count = _fill(database, table, columns, rows)
        database.table(table).to_parquet(str(path.absolute()), compression="zstd", row_group_size=50_000)
    return count


def refuse_other_database(path: Path) -> None:
    """A database that has come to hold the user's own work is no longer just an export."""
    try:
        with duckdb.connect(path.absolute(), read_only=True, config=_SETTINGS) as database:
            found = database.execute("SELECT table_name FROM information_schema.tables ORDER BY 1").fetchall()
    except duckdb.Error as error:
        cause = str(error).splitlines()[0]
        raise HansardError(f"{path} was left as it is ({cause}). Close or delete it, or choose another name.") from None
    if own := [name for (name,) in found if name not in TABLES]:
        raise UsageError(f"{path} also holds {', '.join(own)}, which an export would lose. Choose another name.")
    if Path(f"{path}.wal").exists():
        raise HansardError(f"{path} has unsaved changes in {path}.wal. Open and close it, or choose another name.")


@contextmanager
def _staged(keep_as: Path | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    """A new database in a temporary folder, so that a kill leaves none of DuckDB's side files among the user's."""
    with TemporaryDirectory(prefix="hansard-") as scratch:
        path = Path(scratch, "staged.duckdb")
        try:
            with duckdb.connect(path, config=_SETTINGS | _OLDEST_STORAGE) as database:
                database.execute("SET enable_progress_bar = false")
                yield database
                database.execute("CHECKPOINT")
        except duckdb.Error as error:
            raise HansardError(f"Nothing was exported: {str(error).splitlines()[0]}") from None
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # which is how DuckDB passes on Ctrl-C
                raise KeyboardInterrupt from None
            raise
        if keep_as:
            shutil.copyfile(path, keep_as)


def _fill(database: duckdb.DuckDBPyConnection, table: str, columns: list[Column], rows: Rows) -> int:
    database.execute(create_table(table, columns))
    count, rows = 0, iter(rows)
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        # Older DuckDBs read a missing value of pandas' own text type as the text "<NA>".
        database.from_df(frame(columns, batch, text="object")).insert_into(table)
        count += len(batch)
    return count
