"""`publish`."""

from pathlib import Path
from typing import Annotated

import typer

from hansard.cli.options import DEFAULT_WORKSPACE, WorkspaceOption
from hansard.cli.progress import progress, say
from hansard.record.words import as_typed


def publish(
    to: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write. Use the same one each time.")],
    title: Annotated[str, typer.Option(help="The site's name, in place of the parliament's.")] = "",
    credit: Annotated[str, typer.Option(help="A line for the foot of each page: who made it, and from what.")] = "",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Write the site as plain files, for any static host."""
    from hansard.web import publishing

    with progress() as advance:
        done = publishing.publish(workspace, to, as_typed(title), as_typed(credit), say, advance)
    say(f"Published {done.files:,} files ({done.size / 1e6:,.1f} MB), of which {done.written:,} are new or changed.")
    if done.withdrawn:
        say(f"{done.withdrawn:,} of them held something that is gone, and are now marked as withdrawn or empty.")
    say(f"The first page is {to / 'index.html'}.")
