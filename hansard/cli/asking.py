"""`top`, `show` and `search`."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hansard.cli import questions as ask
from hansard.cli.options import DEFAULT_WORKSPACE, Format, FormatOption, FromOption, UntilOption, WorkspaceOption
from hansard.cli.progress import say
from hansard.cli.rows import print_rows
from hansard.record.errors import UsageError
from hansard.record.words import as_typed

if TYPE_CHECKING:
    from sqlite3 import Connection

    from hansard.warehouse.asking.selection import Selection


class By(StrEnum):
    WORDS = "words"
    SPEECHES = "speeches"
    QUESTIONS = "questions"
    VOTES = "votes"
    ANSWERS = "answers"
    REBELLIONS = "rebellions"
    ABSENCES = "absences"


def top(
    by: Annotated[By, typer.Option(help="What to rank by.")] = By.WORDS,
    rate: Annotated[bool, typer.Option("--rate", help="Rank by the rate, such as for each sitting.")] = False,
    group: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Compare groups: party, or a register's column such as gender.")
    ] = None,
    party: ask.PartyOption = None,
    where: ask.WhereOption = None,
    since: FromOption = None,
    until: UntilOption = None,
    subject: ask.SubjectOption = None,
    proposition: ask.PropositionOption = None,
    role: ask.RoleOption = None,
    parliament: ask.OneParliamentOption = None,
    limit: Annotated[int, typer.Option(min=0, help="The lowest rank to print in each role; 0 for all.")] = 0,
    chart: ask.ChartOption = None,
    title: ask.TitleOption = None,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Rank members or groups by words, questions, votes, rebellions and more."""
    from hansard.cli.answers import print_ranking, print_table
    from hansard.warehouse.asking.reports import Report, top_report
    from hansard.warehouse.index.depth import depth_to_rank

    def gather(index: "Connection", selection: "Selection") -> Report:
        return top_report(index, selection, by.value, rate, group and as_typed(group), limit, chart, title)

    people = {"party": party, "role": role, "parliament": parliament}
    business = {"since": since, "until": until, "subject": subject, "proposition": proposition}
    with ask.asking(workspace, gather, depth_to_rank(subject, proposition), where, **people, **business) as report:
        if format != Format.TEXT:
            print_rows(report.names, report.rows, format)
        elif group:
            print_table(report.names, report.rows)
        else:
            print_ranking(report.rows, by.value)
    say("\n".join(report.notes))


def show(
    member: ask.MemberOption = None,
    party: ask.PartyOption = None,
    where: ask.WhereOption = None,
    date: Annotated[str | None, typer.Option("--date", metavar="DATE", help="One day, month or year.")] = None,
    since: FromOption = None,
    until: UntilOption = None,
    subject: ask.SubjectOption = None,
    proposition: ask.PropositionOption = None,
    role: ask.RoleOption = None,
    parliament: ask.OneParliamentOption = None,
    by: Annotated[By | None, typer.Option(help="Which number to show the grounds of. Default: words.")] = None,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Print the paragraphs, questions or votes behind a number."""
    from hansard.cli import answers
    from hansard.warehouse.asking.evidence import Listing, ParagraphRow, paragraphs
    from hansard.warehouse.asking.ranking import CAUTIONS
    from hansard.warehouse.asking.summaries import totals
    from hansard.warehouse.index.depth import Depth

    if date and (since or until):
        raise UsageError("Give --date, or --from and --until, but not both.")
    if not (member or where or date or since or until or proposition or by) and (subject, party) == (None, None):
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
            return "words", sums["speeches"], ParagraphRow._fields, ask.begun(paragraphs(index, selection))
        listing = Listing(index, measure.value, selection)
        return measure.value, 0, listing.columns, ask.begun(listing.rows())

    depth = Depth.FIGURES if by in (By.VOTES, By.REBELLIONS, By.ABSENCES) else Depth.TEXT
    people = {"member": member, "party": party, "role": role, "parliament": parliament}
    business = {"since": date or since, "until": date or until, "subject": subject, "proposition": proposition}
    with ask.asking(workspace, gather, depth, where, **people, **business) as (kind, speeches, columns, rows):
        if format == Format.TEXT:
            answers.PRINTERS[kind](counted(rows))
        else:
            print_rows(columns, counted(rows), format)
    if kind == "words":
        roles = f" By role: {', '.join(f'{name} {total:,}' for name, total in words.items())}." * (len(words) > 1)
        say(f"{words.total():,} words in {printed:,} paragraph(s) of {speeches:,} speech(es).{roles}")
    else:
        say(f"{printed:,} {kind.removesuffix('s')}(s). {CAUTIONS.get(kind, '')}".strip())


def search(
    words: Annotated[list[str], typer.Argument(help="What to look for. Quotes and operators are just text.")],
    phrase: Annotated[bool, typer.Option("--phrase", help="Only where the words stand together, in order.")] = False,
    member: ask.MemberOption = None,
    party: ask.PartyOption = None,
    where: ask.WhereOption = None,
    since: FromOption = None,
    until: UntilOption = None,
    subject: ask.SubjectOption = None,
    proposition: ask.PropositionOption = None,
    role: ask.RoleOption = None,
    parliament: ask.OneParliamentOption = None,
    limit: ask.LimitOption = None,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Find words and phrases in speeches and questions."""
    from hansard.cli.answers import print_hits
    from hansard.warehouse.asking.search import Hit, Search
    from hansard.warehouse.index.depth import Depth

    most = ask.most_rows(limit, format, 20)

    def gather(index: "Connection", selection: "Selection") -> tuple[Search, Iterator[tuple[Hit, list[str]]]]:
        found = Search(index, as_typed(" ".join(words)), selection, phrase)
        return found, ask.begun(found.hits(0, most))

    people = {"member": member, "party": party, "role": role, "parliament": parliament}
    business = {"since": since, "until": until, "subject": subject, "proposition": proposition}
    with ask.asking(workspace, gather, Depth.TEXT, where, **people, **business) as (found, hits):
        if format == Format.TEXT:
            print_hits(hits)
        else:
            print_rows(Hit._fields, (hit for hit, _ in hits), format)
    together = f", {found.as_phrase:,} as a phrase" if found.as_phrase < found.total else ""
    rest = f" These are the best {most:,}; --limit 0 prints all." if most and most < found.total else ""
    say(f"Found in {found.total:,} speech(es), question(s) or answer(s){together}.{rest}")
