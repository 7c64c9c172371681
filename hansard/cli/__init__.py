"""The `hansard` command."""

import gc
import io
import os
import signal
import sys

from hansard.record.errors import HansardError, UsageError


def main() -> None:
    """Run the command line."""
    # Imports and commands make many small objects and few cycles, so collecting often only costs time.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name must print in any locale
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run_command()
    except KeyboardInterrupt:  # before Typer is there to catch it
        sys.exit(130)
    finally:
        gc.freeze()  # or Python searches them all for cycles, several times, on its way out


def _run_command() -> None:
    """A foreseeable failure is one message, never a traceback."""
    from hansard.cli.commands import app_for
    from hansard.cli.progress import say
    from pipeline.errors import InvalidJob, PipelineError

    try:
        app_for(sys.argv[1:])()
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
