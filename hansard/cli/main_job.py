"""`load` and `run`."""

from pathlib import Path
from typing import Annotated

import typer

from hansard.cli.options import DEFAULT_WORKSPACE, ParliamentOption, WorkspaceOption
from hansard.cli.progress import progress, say

_WARNINGS_SHOWN = 10


def load(
    sources: Annotated[list[str], typer.Argument(help="JSON, HTML, Word or PDF files, or folders of them.")],
    parliament: ParliamentOption = "jersey",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Add transcripts to the workspace. A revision replaces what it revises."""
    from hansard import loading
    from hansard.sources.files import local_sources
    from hansard.workspace import Workspace

    files = [file for source in sources for file in local_sources(Path(source))]
    with progress() as advance:
        loaded = loading.load(Workspace(workspace), files, parliament, say, advance)
    say(str(loaded))
    if loaded.refusals:
        raise typer.Exit(1)


def run(
    everything: Annotated[bool, typer.Option("--all", help="Run every day again, changed or not.")] = False,
    reducers: Annotated[int | None, typer.Option(min=1, help="How many reducers to use.")] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Count each member's words, questions and votes on the days that have changed."""
    from hansard import runner
    from hansard.workspace import Workspace

    with progress() as advance:
        ran = runner.run(Workspace(workspace), everything, reducers, say, advance)
    for warning in ran.warnings[:_WARNINGS_SHOWN]:
        say(f"Warning: {warning}")
    if len(ran.warnings) > _WARNINGS_SHOWN:
        say(f"{len(ran.warnings) - _WARNINGS_SHOWN:,} more sittings need a look. See: hansard check")
    say(str(ran))
