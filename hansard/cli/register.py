"""`register`."""

from pathlib import Path
from typing import Annotated

import typer

from hansard.cli.options import DEFAULT_WORKSPACE, WorkspaceOption
from hansard.cli.progress import say
from hansard.record.errors import UsageError


def register(
    file: Annotated[
        Path | None, typer.Argument(help="CSV, Excel, Popolo JSON or ParlaMint's listPerson. Only names are needed.")
    ] = None,
    parliament: Annotated[str | None, typer.Option(help="Whose members they are, where several are loaded.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the register out.")] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Add a list of members, with their parties and terms, in place of any before. It needs no run."""
    from hansard.warehouse.registering import set_register

    if remove == (file is not None):
        raise UsageError("Give a list of members, as in `hansard register members.csv`, or else --remove.")
    set_register(workspace, file, parliament, say)
