"""`load` and `run`."""

from typing import Annotated

import typer

from hansard.cli import cluster_options as hadoop
from hansard.cli.options import DEFAULT_WORKSPACE, ParliamentOption, WorkspaceOption
from hansard.cli.progress import progress, say

_WARNINGS_SHOWN = 10


def load(
    sources: Annotated[list[str], typer.Argument(help="JSON, HTML, Word or PDF files, or folders. May be hdfs://")],
    parliament: ParliamentOption = "jersey",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    hdfs: hadoop.HdfsOption = None,
    folder: hadoop.FolderOption = None,
    user: hadoop.UserOption = None,
) -> None:
    """Add transcripts to the workspace. A revision replaces what it revises."""
    from hansard.job import cluster
    from hansard.job.sources import sources_at
    from hansard.workspace import Workspace, loading

    opened = Workspace(workspace)
    chosen = hadoop.cluster_from(hdfs, remembered=cluster.remembered(opened), folder=folder, user=user)
    files = [file for source in sources for file in sources_at(source, opened, chosen)]
    cluster.remember(opened, chosen, say)
    with progress() as advance:
        loaded = loading.load(opened, files, parliament, say, advance)
        if chosen:
            say(cluster.upload(opened, say, advance))
    say(str(loaded))
    if loaded.refusals:
        raise typer.Exit(1)


def run(
    everything: Annotated[bool, typer.Option("--all", help="Run every day again, changed or not.")] = False,
    reducers: Annotated[int | None, typer.Option(min=1, help="How many reducers to use.")] = None,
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
    say(str(ran))
