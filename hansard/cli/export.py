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


class FileFormat(StrEnum):
    CSV = "csv"
    PARQUET = "parquet"
    DUCKDB = "duckdb"


def export(
    to: Annotated[
        str, typer.Option(help="A .csv, .parquet or .duckdb file, here or hdfs://; - is standard output.")
    ] = "-",
    table: Annotated[
        str | None,
        typer.Option(
            help="contributions (the default), speeches, questions, votes, divisions, members, sittings or subjects. "
            "A DuckDB file gets them all."
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Write every table, into the folder --to.")] = False,
    format: Annotated[FileFormat | None, typer.Option(help="The format, where the name does not give it.")] = None,
    exact: Annotated[
        bool,
        typer.Option(
            "--exact", help="CSV for databases: no byte order mark, no ' before formulas. With --all, load.sql too."
        ),
    ] = False,
    since: FromOption = None,
    until: UntilOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    hdfs: hadoop.HdfsOption = None,
    user: hadoop.UserOption = None,
) -> None:
    """Write the warehouse's tables as CSV, Parquet or DuckDB."""
    from hansard.job import cluster
    from hansard.warehouse.doubts import doubts
    from hansard.warehouse.exports.csv_file import write_csv
    from hansard.warehouse.exports.export import Export
    from hansard.warehouse.periods import period
    from hansard.warehouse.tables import Warehouse
    from hansard.workspace import Workspace

    if to == "-" and (everything or format not in (None, FileFormat.CSV)):
        raise UsageError("Standard output takes one table, as CSV. Name a file or folder with --to.")
    days, opened = period(since, until), Workspace(workspace)
    warehouse = Warehouse(opened)
    if to == "-":
        table = table or "contributions"
        counts = {table: write_csv(warehouse.columns(table), warehouse.rows(table, *days), row_stream(), exact)}
    else:
        chosen = hadoop.cluster_from(hdfs, remembered=cluster.remembered(opened), user=user)
        with cluster.destination(to, chosen) as local, progress() as advance:
            writer = Export(warehouse, *days, exact, advance)
            counts = writer.to(Path(local), table, everything, format.value if format else None)
    what = f"{len(counts)} tables" if len(counts) > 1 else next(iter(counts))
    say(f"Wrote {sum(counts.values()):,} rows of {what} to {'standard output' if to == '-' else to}.")
    say(doubts([one.doubtful for day in warehouse.facts(*days) for one in day.sittings()]))
