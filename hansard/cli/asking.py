"""`top`, `show` and `search`."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from hansard.cli.options import DEFAULT_WORKSPACE, Format, FormatOption, FromOption, UntilOption, WorkspaceOption
from hansard.cli.progress import progress, say
from hansard.cli.rows import print_rows
from hansard.record.errors import UsageError

if TYPE_CHECKING:
    from sqlite3 import Connection

    from hansard.warehouse.asking.selection import Selection

Answer = TypeVar("Answer")
_ROWS_READ_AHEAD = 10_000


class By(StrEnum):
    WORDS = "words"
    SPEECHES = "speeches"
    QUESTIONS = "questions"
    VOTES = "votes"


MemberOption = Annotated[str | None, typer.Option(metavar="NAME", help="A name, part of one, or a member_id.")]
SubjectOption = Annotated[str | None, typer.Option(help="A subject exactly as printed, or else words that it holds.")]
PropositionOption = Annotated[str | None, typer.Option(metavar="CODE", help="A proposition, such as P.12/2013.")]
RoleOption = Annotated[str | None, typer.Option(help="member, chair, officer or other.")]
OneParliamentOption = Annotated[str | None, typer.Option(help="One parliament, where several are loaded.")]


def top(
    by: Annotated[By, typer.Option(help="What to rank by.")] = By.WORDS,
    rate: Annotated[bool, typer.Option("--rate", help="Rank by the amount for each sitting, not the total.")] = False,
    since: FromOption = None,
    until: UntilOption = None,
    subject: SubjectOption = None,
    proposition: PropositionOption = None,
    role: RoleOption = None,
    parliament: OneParliamentOption = None,
    limit: Annotated[int, typer.Option(min=0, help="The lowest rank to print in each role; 0 for all.")] = 0,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Rank members by words, speeches, questions or votes."""
    from hansard.cli.answers import print_ranking
    from hansard.warehouse.asking.ranking import Standing, ranking

    with _asking(
        workspace,
        lambda index, selection: ranking(index, selection, by.value, rate),
        since=since,
        until=until,
        subject=subject,
        proposition=proposition,
        role=role,
        parliament=parliament,
    ) as standings:
        shown = [one for one in standings if not limit or one.rank <= limit]
    if format == Format.TEXT:
        print_ranking(shown, by.value)
    else:
        print_rows(Standing._fields, shown, format)
    measure = by.value + (" for each sitting" if rate else "")
    say(
        f"Ranked {len(standings):,} by {measure}. A member's sittings follow their terms, or first and last appearance."
    )


def show(
    member: MemberOption = None,
    date: Annotated[str | None, typer.Option("--date", metavar="DATE", help="One day, month or year.")] = None,
    since: FromOption = None,
    until: UntilOption = None,
    subject: SubjectOption = None,
    proposition: PropositionOption = None,
    role: RoleOption = None,
    parliament: OneParliamentOption = None,
    by: Annotated[By | None, typer.Option(help="Which number to show the grounds of. Default: words.")] = None,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Print the paragraphs, questions or votes behind a number."""
    from hansard.cli import answers
    from hansard.warehouse.asking.evidence import Listing, ParagraphRow, paragraphs
    from hansard.warehouse.asking.summaries import totals

    if date and (since or until):
        raise UsageError("Give --date, or --from and --until, but not both.")
    if not (member or date or since or until or proposition) and subject is None:
        raise UsageError('Say what to show, such as: hansard show --member "NAME" --date 2016-04-12')

    words, printed = Counter[str](), 0

    def counted(rows: Iterator[Any]) -> Iterator[Any]:
        nonlocal printed
        for one in rows:
            printed += 1
            if isinstance(one, ParagraphRow):
                words[one.role] += one.words
            yield one

    def gather(index: "Connection", selection: "Selection") -> tuple[str, int, Any, Iterator[Any]]:
        sums = totals(index, selection)
        # Written questions are counted with no word spoken, so there the number meant can only be the questions.
        measure = by or (By.QUESTIONS if sums["questions"] and not sums["speeches"] else By.WORDS)
        if measure in (By.WORDS, By.SPEECHES):
            return "words", sums["speeches"], ParagraphRow._fields, _begun(paragraphs(index, selection))
        listing = Listing(index, measure.value, selection)
        return measure.value, 0, listing.columns, _begun(listing.rows())

    with _asking(
        workspace,
        gather,
        member=member,
        since=date or since,
        until=date or until,
        subject=subject,
        proposition=proposition,
        role=role,
        parliament=parliament,
    ) as (kind, speeches, columns, rows):
        if format == Format.TEXT:
            answers.PRINTERS[kind](counted(rows))
        else:
            print_rows(columns, counted(rows), format)
    if kind == "words":
        roles = f" By role: {', '.join(f'{name} {total:,}' for name, total in words.items())}." * (len(words) > 1)
        say(f"{words.total():,} words in {printed:,} paragraph(s) of {speeches:,} speech(es).{roles}")
    else:
        say(f"{printed:,} {kind.removesuffix('s')}(s).")


def search(
    words: Annotated[list[str], typer.Argument(help="What to look for. Quotes and operators are just text.")],
    phrase: Annotated[bool, typer.Option("--phrase", help="Only where the words stand together, in order.")] = False,
    member: MemberOption = None,
    since: FromOption = None,
    until: UntilOption = None,
    subject: SubjectOption = None,
    role: RoleOption = None,
    parliament: OneParliamentOption = None,
    limit: Annotated[
        int | None, typer.Option(min=0, help="How many to print; 0 for all. Default: 20 as text, all as rows.")
    ] = None,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Find words and phrases in speeches and questions."""
    from hansard.cli.answers import print_hits
    from hansard.record.words import as_typed
    from hansard.warehouse.asking.search import Hit, Search

    most = (20 if format == Format.TEXT else None) if limit is None else limit or None

    def gather(index: "Connection", selection: "Selection") -> tuple[Search, Iterator[tuple[Hit, list[str]]]]:
        found = Search(index, as_typed(" ".join(words)), selection, phrase)
        return found, _begun(found.hits(0, most))

    with _asking(
        workspace, gather, member=member, since=since, until=until, subject=subject, role=role, parliament=parliament
    ) as (found, hits):
        if format == Format.TEXT:
            print_hits(hits)
        else:
            print_rows(Hit._fields, (hit for hit, _ in hits), format)
    together = f", {found.as_phrase:,} as a phrase" if found.as_phrase < found.total else ""
    rest = f" These are the best {most:,}; --limit 0 prints all." if most and most < found.total else ""
    say(f"Found in {found.total:,} speech(es), question(s) or answer(s){together}.{rest}")


def _begun(rows: Iterator[Answer]) -> Iterator[Answer]:
    """Read the first rows now, while a damaged index can still be mended, and any others as they are printed."""
    return chain(list(islice(rows, _ROWS_READ_AHEAD)), rows)


@contextmanager
def _asking(
    workspace: Path, question: Callable[["Connection", "Selection"], Answer], **filters: Any
) -> Iterator[Answer]:
    """Answer from the index, and say how any loose filter was read."""
    from hansard.record.words import as_typed
    from hansard.warehouse.asking.names import find_member
    from hansard.warehouse.asking.selection import select
    from hansard.warehouse.index import Index

    def answer(index: "Connection") -> Answer:
        selection = select(index, **{name: value and as_typed(value) for name, value in filters.items()})
        if selection.member_id:
            say(f"Member: {find_member(index, selection.member_id)['member']} ({selection.member_id})")
        if selection.about:
            say(f"Subjects: all that hold {selection.about!r}")
        return question(index, selection)

    with ExitStack() as opened:
        with progress() as advance:
            begun = opened.enter_context(Index(workspace, say, advance).answering(answer))
        yield begun
