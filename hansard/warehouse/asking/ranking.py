"""Who did most, compared fairly: within a role, and as a rate as well as in total."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from hansard.record.errors import UsageError
from hansard.warehouse.asking.selection import MEASURES, ROLES, Selection
from hansard.warehouse.asking.stints import RATES, Amounts, Stint, stints

Item = TypeVar("Item")
CAUTIONS = {
    "rebellions": (
        "A rebellion is a vote against most of one's own party's voters. It does not show whether the vote was whipped."
    ),
    "absences": (
        "An absence is a listed division, within a member's term, that does not name them. It does not show why: "
        "they may have been paired, in the chair, a teller, on leave, ill or away on public business."
    ),
}


class Standing(NamedTuple):
    """None is an amount that the transcripts or the register cannot tell."""

    parliament: str
    role: str
    rank: int  # within the parliament and role; equals share one
    member: str
    member_id: str
    kind: str
    sittings: int  # the period's sitting days in their terms, or else between their first and last appearance
    words: int
    speeches: int
    questions: int | None
    votes: int
    words_per_sitting: float
    speeches_per_sitting: float
    questions_per_sitting: float | None
    votes_per_sitting: float
    party: str | None  # their last in the period
    answers: int | None
    rebellions: int | None
    absences: int | None
    divisions: int  # that they could have been absent from
    answers_per_sitting: float | None
    rebellions_per_vote: float | None
    absences_per_division: float | None


def ranking(index: Connection, selection: Selection, by: str = "words", rate: bool = False) -> list[Standing]:
    """A row for each member in each role. Whoever held a role during the period is listed, if only with zeros."""
    check_measure(by)
    careers: dict[tuple[str, str], list[Stint]] = defaultdict(list)
    for stint in stints(index, selection):
        careers[stint.member_id, stint.role].append(stint)
    rows = [(own[-1], Amounts(own)) for own in careers.values()]
    if selection.is_by_business:
        rows = [(last, amounts) for last, amounts in rows if amounts.took_part or amounts.total(by)]

    def score(row: tuple[Stint, Amounts]) -> float:
        return row[1].score(by, rate)

    rows.sort(
        key=lambda row: (row[0].parliament, ROLES.index(row[0].role), -score(row), row[0].member, row[0].member_id)
    )
    peers = (list(own) for _, own in groupby(rows, lambda row: (row[0].parliament, row[0].role)))
    return [_standing(rank, *row) for own in peers for rank, row in ranked(own, score)]


def check_measure(by: str) -> None:
    if by not in MEASURES:
        raise UsageError(f"Members cannot be ranked by {by!r}. Choose from {', '.join(MEASURES)}.")


def ranked(rows: list[Item], score: Callable[[Item], float]) -> Iterator[tuple[int, Item]]:
    """Rows that are already in order, each with its rank. Equals share one."""
    ranks: dict[float, int] = {}
    return ((ranks.setdefault(score(row), at), row) for at, row in enumerate(rows, 1))


def _standing(rank: int, last: Stint, amounts: Amounts) -> Standing:
    values = (
        last._asdict() | {"rank": rank} | {name: amounts.total(name) for name in (*MEASURES, "sittings", "divisions")}
    )
    values |= {RATES[measure]: amounts.rounded_rate(measure) for measure in MEASURES}
    return Standing._make(values[name] for name in Standing._fields)
