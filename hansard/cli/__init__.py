"""The `hansard` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import gc
import io
import os
import signal
import sys
from typing import Annotated

import typer

from hansard.cli.asking import search, show, top
from hansard.cli.export import export
from hansard.cli.main_job import load, run
from hansard.cli.progress import say
from hansard.cli.publish import publish
from hansard.cli.register import register
from hansard.cli.review import check, explain
from hansard.cli.serve import serve
from hansard.cli.streaming import combine_step, map_step, reduce_step
from hansard.cli.submit import submit
from hansard.cli.terminal import echo
from hansard.cli.upkeep import remove, restore, status
from hansard.cli.wording import concord, keywords, trend
from hansard.record.errors import HansardError, UsageError
from pipeline.errors import InvalidJob, PipelineError

app = typer.Typer(
    help="Find out who said what in a parliament: load transcripts, run the job, export the warehouse.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

COMMANDS = (
    *(load, run, export, top, show, search, trend, concord, keywords, serve, publish),
    *(status, register, check, explain, remove, restore, submit, map_step, combine_step, reduce_step),
)
for command in COMMANDS:
    app.command(command.__name__.removesuffix("_step"))(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        echo(f"hansard {version('hansard-pipeline')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """The options that stand before any command."""


def _collect_seldom() -> None:
    # The commands make many small objects and few cycles, so collecting often only costs time.
    gc.freeze()
    gc.set_threshold(100_000)


def main() -> None:
    """Run the command line. A foreseeable failure is one message, never a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name must print in any locale
            stream.reconfigure(errors="backslashreplace")
    _collect_seldom()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python flushes stdout again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (HansardError, PipelineError) as error:
        say(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError | InvalidJob) else 1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        say(f"Error: {place}{error.strerror or error}. Put that right and run the command again.")
        sys.exit(1)
