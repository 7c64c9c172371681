"""`serve`."""

from typing import Annotated

import typer

from hansard.cli.options import DEFAULT_WORKSPACE, WorkspaceOption
from hansard.cli.progress import progress, say


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes any that is free.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. The site asks for no password.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name that the site is reached by. May be repeated."),
    ] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Browse and search the warehouse in a web browser."""
    from hansard import web
    from hansard.web.live_index import LiveIndex

    with progress() as advance:
        live = LiveIndex(workspace, say, advance)

    def announce(address: str) -> None:
        typer.echo(address)
        readers = "this machine only" if web.is_loopback(host) else "anyone who can reach this machine"
        say(f"Serving {workspace} to {readers}. Stop with Ctrl-C.")

    web.serve(live, host, port, allow_host or (), announce)
    say("Stopped serving.")
