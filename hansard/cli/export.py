"""`export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hansard.cli import cluster_options as hadoop
from hansard.cli.options import DEFAULT_WORKSPACE, WorkspaceOption
from hansard.cli.progress import say


def export(
    to: Annotated[str, typer.Option(help="The file to write, here or hdfs://; - is standard output.")] = "-",
    table: Annotated[str, typer.Option(help="The table to write.")] = "contributions",
    exact: Annotated[
        bool, typer.Option("--exact", help="CSV for databases: no byte order mark, no ' before formulas.")
    ] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    hdfs: hadoop.HdfsOption = None,
    user: hadoop.UserOption = None,
) -> None:
    """Write a table of the warehouse."""
    from hansard import cluster
    from hansard.files import replacing
    from hansard.warehouse.csv_export import write_csv
    from hansard.warehouse.tables import Warehouse
    from hansard.workspace import Workspace

    opened = Workspace(workspace)
    warehouse = Warehouse(opened)
    columns, rows = warehouse.columns(table), warehouse.rows(table)
    if to == "-":
        count = write_csv(columns, rows, sys.stdout.buffer, exact)
    else:
        chosen = hadoop.cluster_from(hdfs, remembered=cluster.remembered(opened), user=user)
        with cluster.destination(to, chosen) as local, replacing(Path(local)) as aside, aside.open("wb") as file:
            count = write_csv(columns, rows, file, exact)
    say(f"Wrote {count:,} rows of {table} to {'standard output' if to == '-' else to}.")
