"""`load` and `run`."""

from typing import Annotated

import typer

from hansard.cli import cluster_options as hadoop
from hansard.cli.options import DEFAULT_WORKSPACE, Report, ReportOption, WorkspaceOption
from hansard.cli.progress import progress, say
from hansard.cli.rows import print_json

_WARNINGS_SHOWN = 10


def load(
    sources: Annotated[list[str], typer.Argument(help="Files of any format, or folders. May be hdfs://")],
    parliament: Annotated[
        str | None,
        typer.Option(help="A parliament's name, known or new, or your own .toml profile. By default it is recognised."),
    ] = None,
    address: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where saved files came from. It may hold {path}, {stem} or {date}."),
    ] = None,
    format: ReportOption = Report.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    hdfs: hadoop.HdfsOption = None,
    folder: hadoop.FolderOption = None,
    user: hadoop.UserOption = None,
) -> None:
    """Add transcripts to the workspace. A revision replaces what it revises."""
    from hansard.job import cluster
    from hansard.job.sources import sources_at
    from hansard.workspace import Workspace, loading
    from hansard.workspace.addresses import Address

    origin = None if address is None else Address(address, sources)
    opened = Workspace(workspace)
    chosen = hadoop.cluster_from(hdfs, remembered=cluster.remembered(opened), folder=folder, user=user)
    files = [file for source in sources for file in sources_at(source, opened, chosen)]
    cluster.remember(opened, chosen, say)
    with progress() as advance:
        loaded = loading.load(opened, files, parliament, say, advance, origin)
        if chosen:
            say(cluster.upload(opened, say, advance))
    say(str(loaded))
    if format == Report.JSON:
        print_json(loaded)
    if loaded.failed:
        raise typer.Exit(1)


def run(
    everything: Annotated[bool, typer.Option("--all", help="Run every day again, changed or not.")] = False,
    reducers: Annotated[int | None, typer.Option(min=1, help="How many reducers to use.")] = None,
    format: ReportOption = Report.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    hdfs: hadoop.HdfsOption = None,
    folder: hadoop.FolderOption = None,
    user: hadoop.UserOption = None,
    queue: hadoop.QueueOption = None,
    memory: hadoop.MemoryOption = None,
    python: hadoop.PythonOption = None,
    archive: hadoop.ArchiveOption = None,
    properties: hadoop.PropertiesOption = None,
) -> None:
    """Count each member's words, questions and votes on the days that have changed."""
    import msgspec

    from hansard.job import cluster, runner
    from hansard.workspace import Workspace

    opened = Workspace(workspace)
    chosen = hadoop.cluster_from(
        hdfs,
        remembered=cluster.remembered(opened),
        folder=folder,
        user=user,
        queue=queue,
        memory=memory,
        python=python,
        archive=archive,
        properties=properties,
    )
    if opened.catalog.transcripts:  # or the run is refused, and should leave no workspace behind
        cluster.remember(opened, chosen, say)
    with progress() as advance:
        ran = runner.run(opened, everything, reducers, say, advance)
    for warning in ran.warnings[:_WARNINGS_SHOWN]:
        say(f"Warning: {warning}")
    if len(ran.warnings) > _WARNINGS_SHOWN:
        say(f"{len(ran.warnings) - _WARNINGS_SHOWN:,} more sittings need a look. See: hansard check")
    doubtful = len(ran.warnings)
    say(f"{ran} {doubtful:,} sitting(s) are doubtful." if doubtful else str(ran))
    if format == Report.JSON:
        print_json({**msgspec.structs.asdict(ran), "doubtful": doubtful})
