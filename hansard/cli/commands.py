"""The list of commands. Each imports what it needs when it runs, so that `--help` is quick."""

from importlib import import_module
from typing import Annotated

import typer

from hansard.cli.terminal import echo

# Each command's module and function, in the order of the help.
COMMANDS = {
    "load": ("main_job", "load"),
    "run": ("main_job", "run"),
    "export": ("export", "export"),
    "top": ("asking", "top"),
    "show": ("asking", "show"),
    "search": ("asking", "search"),
    "trend": ("wording", "trend"),
    "concord": ("wording", "concord"),
    "keywords": ("wording", "keywords"),
    "serve": ("serve", "serve"),
    "publish": ("publish", "publish"),
    "status": ("upkeep", "status"),
    "register": ("register", "register"),
    "check": ("review", "check"),
    "explain": ("review", "explain"),
    "remove": ("upkeep", "remove"),
    "restore": ("upkeep", "restore"),
    "submit": ("submit", "submit"),
    "map": ("streaming", "map_step"),
    "combine": ("streaming", "combine_step"),
    "reduce": ("streaming", "reduce_step"),
}


def app_for(arguments: list[str]) -> typer.Typer:
    """With only the command that these name, since each takes time to set up. If they name none, with them all."""
    app = typer.Typer(
        help="Find out who said what in a parliament: load transcripts, run the job, export the warehouse.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for name in COMMANDS.keys() & arguments[:1] or COMMANDS:
        module, function = COMMANDS[name]
        app.command(name)(getattr(import_module(f"hansard.cli.{module}"), function))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        echo(f"hansard {version('hansard-pipeline')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """The options that stand before any command."""
