"""What the commands that ask the index share: their filters, and the asking itself."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from hansard.cli.options import Format
from hansard.cli.progress import progress, say
from hansard.record.errors import UsageError

if TYPE_CHECKING:
    from sqlite3 import Connection

    from hansard.warehouse.asking.selection import Selection
    from hansard.warehouse.index.depth import Depth

Answer = TypeVar("Answer")
_ROWS_READ_AHEAD = 10_000

MemberOption = Annotated[str | None, typer.Option(metavar="NAME", help="A name, part of one, or a member_id.")]
PartyOption = Annotated[str | None, typer.Option(metavar="NAME", help="Only those in this party on the day.")]
WhereOption = Annotated[
    list[str] | None, typer.Option(metavar="COLUMN=VALUE", help="Only those with this in the register: gender=F.")
]
SubjectOption = Annotated[str | None, typer.Option(help="A subject exactly as printed, or else words that it holds.")]
PropositionOption = Annotated[
    str | None, typer.Option(metavar="CODE", help="A proposition, such as P.12/2013 or 'Bill 148', or a bill_id.")
]
RoleOption = Annotated[str | None, typer.Option(help="member, chair, officer or other.")]
OneParliamentOption = Annotated[str | None, typer.Option(help="One parliament, where several are loaded.")]
LimitOption = Annotated[
    int | None, typer.Option(min=0, help="How many to print; 0 for all. Default: a screenful as text, all as rows.")
]
ChartOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Save a chart too, as .svg or .png.")]
TitleOption = Annotated[str | None, typer.Option(help="The chart's headline.")]


def most_rows(limit: int | None, format: Format, screenful: int) -> int | None:
    return (screenful if format == Format.TEXT else None) if limit is None else limit or None


def begun(rows: Iterator[Answer]) -> Iterator[Answer]:
    """Read the first rows now, while a damaged index can still be mended, and any others as they are printed."""
    return chain(list(islice(rows, _ROWS_READ_AHEAD)), rows)


@contextmanager
def asking(
    workspace: Path,
    question: Callable[["Connection", "Selection"], Answer],
    depth: "Depth",
    where: list[str] | None,
    **filters: str | None,
) -> Iterator[Answer]:
    """Answer from the index, and say how any loose filter was read."""
    from hansard.record.words import as_typed
    from hansard.warehouse.asking import captions
    from hansard.warehouse.asking.selection import select
    from hansard.warehouse.index import Index

    typed: dict[str, Any] = {name: value and as_typed(value) for name, value in filters.items()}
    groups = _pairs([as_typed(pair) for pair in where or ()])

    def answer(index: "Connection") -> Answer:
        selection = select(index, where=groups, **typed)
        for reading in captions.filters(index, selection):
            say(reading)
        return question(index, selection)

    with ExitStack() as opened:
        with progress() as advance:
            started = opened.enter_context(Index(workspace, say, advance).answering(answer, depth))
        yield started


def _pairs(where: list[str]) -> dict[str, str]:
    pairs = {column.strip(): value for column, sign, value in (pair.partition("=") for pair in where) if sign}
    if len(pairs) < len(where):
        raise UsageError("Give each --where a different column and its value, such as: --where gender=F")
    return pairs
