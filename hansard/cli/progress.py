"""What a command tells its user while it works. All of it goes to stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

import typer

from hansard.cli.terminal import plain

Advance = Callable[[str, float], None]
SECONDS_BETWEEN_LINES = 10


def say(message: str) -> None:
    typer.echo(plain(message), err=True)


@contextmanager
def progress() -> Iterator[Advance]:
    """Yield a function of (stage, fraction done): a bar on a terminal, an occasional line in a log."""
    if not sys.stderr.isatty():
        yield _occasional_lines()
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # No refresh thread: the embedded engine forks.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1)

        @lru_cache(maxsize=1)  # drawing is slow, and most steps change nothing that shows
        def draw(stage: str, done: float) -> None:
            bar.update(task, description=escape(plain(stage)), completed=done, refresh=True)

        yield lambda stage, done: draw(stage, round(done, 3))


def _occasional_lines() -> Advance:
    last = time.monotonic()

    def advance(stage: str, done: float) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(f"{stage}: {done:.0%}")

    return advance
