"""`export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from hansard.cli import cluster_options as hadoop
from hansard.cli.options import DEFAULT_WORKSPACE, FromOption, UntilOption, WorkspaceOption
from hansard.cli.progress import progress, say
from hansard.cli.terminal import row_stream
from hansard.record.errors import UsageError
from hansard.warehouse.schema import TABLES


class FileFormat(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    PARQUET = "parquet"
    DUCKDB = "duckdb"
    PARLAMINT = "parlamint"
    AKOMA_NTOSO = "akoma-ntoso"


def export(
    to: Annotated[
        str,
        typer.Option(help="A .csv, .xlsx, .parquet or .duckdb file or a folder, here or hdfs://; - is stdout."),
    ] = "-",
    table: Annotated[
        str | None,
        typer.Option(help=f"One of {', '.join(TABLES)}. The default is the first, or in Excel and DuckDB them all."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Write every table and datapackage.json, into the folder --to.")
    ] = False,
    format: Annotated[
        FileFormat | None, typer.Option(help="Where the name does not give it. The last two write a folder of XML.")
    ] = None,
    exact: Annotated[
        bool,
        typer.Option(
            "--exact", help="CSV for databases: no byte order mark, no ' before formulas. With --all, load.sql too."
        ),
    ] = False,
    changes_since: Annotated[
        Path | None,
        typer.Option(
            help="An earlier export's folder, or its digests. Write only what differs, with apply.sql for PostgreSQL."
        ),
    ] = None,
    since: FromOption = None,
    until: UntilOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    hdfs: hadoop.HdfsOption = None,
    user: hadoop.UserOption = None,
) -> None:
    """Write the warehouse as CSV, Excel, Parquet, DuckDB, ParlaMint or Akoma Ntoso."""
    from hansard.job import cluster
    from hansard.warehouse.doubts import doubts
    from hansard.warehouse.exports import export as exports
    from hansard.warehouse.exports.csv_file import write_csv
    from hansard.warehouse.exports.tables import Tables
    from hansard.warehouse.periods import period
    from hansard.warehouse.tables import Warehouse
    from hansard.workspace import Workspace

    if to == "-" and (everything or changes_since or format not in (None, FileFormat.CSV)):
        raise UsageError("Standard output takes one table, as CSV. Name a file or folder with --to.")
    days, opened = period(since, until), Workspace(workspace)
    warehouse, notes = Warehouse(opened), list[str]()
    if to == "-":
        table = table or "contributions"
        counts = {table: write_csv(warehouse.columns(table), warehouse.rows(table, *days), row_stream(), exact)}
    else:
        chosen = hadoop.cluster_from(hdfs, remembered=cluster.remembered(opened), user=user)
        with cluster.destination(to, chosen) as local, progress() as advance:
            counts = exports.export(
                Tables(warehouse, *days, advance),
                Path(local),
                table=table,
                everything=everything,
                format=format.value if format else None,
                exact=exact,
                changes_since=changes_since,
                say=notes.append,
            )
    what = f"{len(counts)} tables" if len(counts) > 1 else next(iter(counts))
    say(f"Wrote {sum(counts.values()):,} rows of {what} to {'standard output' if to == '-' else to}.")
    say(doubts(warehouse.doubtful(*days)))
    for note in notes:
        say(note)
