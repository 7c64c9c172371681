"""`trend`, `concord` and `keywords`."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from hansard.cli import questions as ask
from hansard.cli.options import DEFAULT_WORKSPACE, Format, FormatOption, FromOption, UntilOption, WorkspaceOption
from hansard.cli.progress import say
from hansard.cli.rows import print_rows
from hansard.record.words import as_typed

if TYPE_CHECKING:
    from sqlite3 import Connection

    from hansard.warehouse.asking.selection import Selection


class Step(StrEnum):
    YEAR = "year"
    MONTH = "month"
    DAY = "day"


def trend(
    phrases: Annotated[list[str], typer.Argument(help="Words, or phrases in quotes. A trailing * takes any ending.")],
    by: Annotated[Step, typer.Option(help="The length of each period.")] = Step.YEAR,
    group: Annotated[str | None, typer.Option(metavar="COLUMN", help="party, member or a register's column.")] = None,
    member: ask.MemberOption = None,
    party: ask.PartyOption = None,
    where: ask.WhereOption = None,
    since: FromOption = None,
    until: UntilOption = None,
    subject: ask.SubjectOption = None,
    proposition: ask.PropositionOption = None,
    role: ask.RoleOption = None,
    parliament: ask.OneParliamentOption = None,
    chart: ask.ChartOption = None,
    title: ask.TitleOption = None,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Count the uses of words and phrases over time, for each million words."""
    from hansard.cli.answers import print_table
    from hansard.warehouse.asking.reports import Report, trend_report
    from hansard.warehouse.index.depth import Depth

    def gather(index: "Connection", selection: "Selection") -> Report:
        typed = [as_typed(phrase) for phrase in phrases]
        return trend_report(index, selection, typed, by.value, group and as_typed(group), chart, title)

    people = {"member": member, "party": party, "role": role, "parliament": parliament}
    business = {"since": since, "until": until, "subject": subject, "proposition": proposition}
    with ask.asking(workspace, gather, Depth.TEXT, where, **people, **business) as report:
        if format == Format.TEXT:
            print_table(report.names, report.rows)
        else:
            print_rows(report.names, report.rows, format)
    say("\n".join(report.notes))


def concord(
    words: Annotated[list[str], typer.Argument(help="A word or phrase. A trailing * takes any ending.")],
    member: ask.MemberOption = None,
    party: ask.PartyOption = None,
    where: ask.WhereOption = None,
    since: FromOption = None,
    until: UntilOption = None,
    subject: ask.SubjectOption = None,
    proposition: ask.PropositionOption = None,
    role: ask.RoleOption = None,
    parliament: ask.OneParliamentOption = None,
    width: Annotated[int, typer.Option(min=0, max=10_000, help="The most characters on each side.")] = 60,
    limit: ask.LimitOption = None,
    format: FormatOption = Format.TEXT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Print every spoken use of a word or phrase in its context."""
    from hansard.cli.answers import print_uses
    from hansard.warehouse.asking.concord import Concordance, Use
    from hansard.warehouse.index.depth import Depth

    most = ask.most_rows(limit, format, 200)

    def gather(index: "Connection", selection: "Selection") -> tuple[int, Iterator[Use]]:
        found = Concordance(index, as_typed(" ".join(words)), selection)
        return found.count(), ask.begun(islice(found.uses(width), most))

    people = {"member": member, "party": party, "role": role, "parliament": parliament}
    business = {"since": since, "until": until, "subject": subject, "proposition": proposition}
    with ask.asking(workspace, gather, Depth.TEXT, where, **people, **business) as (total, uses):
        if format == Format.TEXT:
            print_uses(uses, width)
        else:
            print_rows(Use._fields, uses, format)
    say(
        f"{total:,} use(s)."
        + (f" These are the first {most:,}; --limit 0 prints all." if most and most < total else "")
    )


def keywords(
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
    """Find the words that set a member, party or period apart from the rest."""
    from hansard.cli.answers import print_table
    from hansard.warehouse.asking.reports import Report, keywords_report
    from hansard.warehouse.index.depth import Depth

    def gather(index: "Connection", selection: "Selection") -> Report:
        return keywords_report(index, selection, ask.most_rows(limit, format, 30))

    people = {"member": member, "party": party, "role": role, "parliament": parliament}
    business = {"since": since, "until": until, "subject": subject, "proposition": proposition}
    with ask.asking(workspace, gather, Depth.WORDS, where, **people, **business) as report:
        if format == Format.TEXT:
            print_table(report.names, report.rows)
        else:
            print_rows(report.names, report.rows, format)
    say("\n".join(report.notes))
