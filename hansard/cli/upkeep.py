"""`status`, `remove` and `restore`."""

from itertools import groupby
from typing import Annotated

import typer

from hansard.cli.options import DEFAULT_WORKSPACE, SittingArgument, WorkspaceOption
from hansard.cli.progress import say
from hansard.cli.terminal import echo


def status(
    everything: Annotated[bool, typer.Option("--all", help="List every transcript, those set aside too.")] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Say what is loaded, and whether it has been run."""
    from hansard.job import cluster
    from hansard.workspace import Workspace
    from hansard.workspace.output import Output

    opened = Workspace(workspace)
    transcripts, days = opened.catalog.transcripts, opened.days()
    if not transcripts:
        echo(f"No transcripts are loaded in {workspace}. Add some with: hansard load FILE")
        return
    for one in sorted(transcripts, key=lambda one: one.date) if everything else ():
        echo(f"{one.id}  {one.date}  {one.parliament}  {one.state:8}  {one.source}")
    echo(f"Workspace {workspace}, format {opened.catalog.format}")
    if chosen := cluster.remembered(opened):
        echo(f"Runs go to the cluster at {chosen.address}")
    for parliament, group in groupby(sorted(days, key=lambda day: day.parliament), lambda day: day.parliament):
        own = list(group)
        count = sum(len(day.transcripts) for day in own)
        echo(f"{parliament}: {count:,} transcript(s) on {len(own):,} day(s), {own[0].date} to {own[-1].date}")
    if aside := sum(one.state != "current" for one in transcripts):
        echo(f"{aside:,} more are replaced, removed or extracts, and can be restored.")
    stale = Output(workspace).stale(days)
    echo(f"{len(stale):,} day(s) have not been run. Next: hansard run" if stale else "The output is current.")


def remove(sitting: SittingArgument, workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """Take a sitting out of the counts. It can be restored."""
    from hansard.workspace import Workspace, removal

    for transcript in removal.remove(Workspace(workspace), sitting, say):
        say(f"Removed {transcript}. To undo that: hansard restore {transcript.id}")


def restore(sitting: SittingArgument, workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """Bring back a removed or replaced sitting."""
    from hansard.workspace import Workspace, removal

    restored, replaced = removal.restore(Workspace(workspace), sitting, say)
    in_place_of = f" in place of {' and '.join(map(str, replaced))}" if replaced else ""
    say(f"Restored {' and '.join(map(str, restored))}{in_place_of}. Next: hansard run")
