"""`status`, `remove` and `restore`."""

from typing import TYPE_CHECKING, Annotated

import typer

from hansard.cli.options import DEFAULT_WORKSPACE, Format, FormatOption, SittingArgument, WorkspaceOption
from hansard.cli.progress import say
from hansard.cli.rows import print_rows
from hansard.cli.terminal import echo

if TYPE_CHECKING:
    from hansard.workspace import Workspace


def status(
    everything: Annotated[
        bool, typer.Option("--all", help="List and verify every transcript, set aside or not.")
    ] = False,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Say what is loaded, and whether it has been run."""
    from hansard.workspace import Workspace
    from hansard.workspace.status import ParliamentRow, TranscriptRow, parliament_rows, transcript_rows

    opened = Workspace(workspace)
    if format != Format.TEXT and everything:
        print_rows(TranscriptRow._fields, transcript_rows(opened), format)
    elif format != Format.TEXT:
        print_rows(ParliamentRow._fields, parliament_rows(opened), format)
    elif not opened.catalog.transcripts:
        echo(f"No transcripts are loaded in {workspace}. Add some with: hansard load FILE")
    else:
        for one in transcript_rows(opened) if everything else ():
            damaged = "  (damaged: load it again)" if one.damaged else ""
            echo(f"{one.id}  {one.date}  {one.parliament}  {one.state:8}  {one.source}{damaged}")
        _print_summary(opened)


def _print_summary(workspace: "Workspace") -> None:
    from hansard.job import cluster
    from hansard.workspace.recovery import unlisted_packs
    from hansard.workspace.status import parliament_rows

    echo(f"Workspace {workspace.path}, format {workspace.catalog.format}")
    if chosen := cluster.remembered(workspace):
        echo(f"Runs go to the cluster at {chosen.address}")
    rows = parliament_rows(workspace)
    for one in rows:
        if one.days:
            held = f"{one.transcripts:,} transcript(s) on {one.days:,} day(s)"
            echo(f"{one.parliament}: {held}, {one.first_day} to {one.last_day}")
    if aside := sum(one.set_aside for one in rows):
        echo(f"{aside:,} more are replaced, removed or extracts, and can be restored.")
    for pack in unlisted_packs(workspace.catalog, workspace.packs):
        echo(f"{pack} is not in the catalog, and does not list what it holds. Load its transcripts again.")
    stale = sum(one.stale_days for one in rows)
    echo(f"{stale:,} day(s) have not been run. Next: hansard run" if stale else "The output is current.")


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
