"""Who did most, compared fairly: within a role, and by the sitting as well as in total."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import groupby
from sqlite3 import Connection, Row
from typing import NamedTuple

from hansard.record.errors import UsageError
from hansard.warehouse.asking.selection import MEASURES, ROLES, SUMS, Selection


class Standing(NamedTuple):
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


def ranking(index: Connection, selection: Selection, by: str = "words", rate: bool = False) -> list[Standing]:
    """A row for each member in each role. Whoever held a role during the period is listed, if only with zeros."""
    if by not in MEASURES:
        raise UsageError(f"Members cannot be ranked by {by!r}. Choose from {', '.join(MEASURES)}.")
    sums = _sums(index, selection)
    days: dict[str, list[str]] = defaultdict(list)
    in_period = "SELECT parliament, date FROM days WHERE id BETWEEN :low AND :high ORDER BY id"
    for parliament, day in index.execute(in_period, selection.values):
        days[parliament].append(day)
    service: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for member_id, first, last in index.execute("SELECT member_id, first_day, last_day FROM service"):
        service[member_id].append((first, last))
    standings = []
    for one in _careers(index, selection):
        own, key = days[one["parliament"]], (one["member_id"], one["role"])
        sittings = sum(bisect_right(own, last) - bisect_left(own, first) for first, last in service[one["member_id"]])
        if sittings and (key in sums or not selection.is_by_business):
            standings.append(_standing(one, sittings, *sums.get(key, (0, 0, 0, 0))))

    def score(one: Standing) -> float:
        return (getattr(one, by) or 0) / (one.sittings if rate else 1)

    standings.sort(key=lambda one: (one.parliament, ROLES.index(one.role), -score(one), one.member, one.member_id))
    ranked = []
    for _, group in groupby(standings, lambda one: (one.parliament, one.role)):
        ranks: dict[float, int] = {}
        ranked += [one._replace(rank=ranks.setdefault(score(one), at)) for at, one in enumerate(group, 1)]
    return ranked


def _sums(index: Connection, selection: Selection) -> dict[tuple[str, str], tuple[int, ...]]:
    source = "voices f"
    if selection.is_by_business or selection.member_id:
        source = f"{selection.totals} f JOIN voices ON voices.id = f.voice"
    query = f"SELECT member_id, f.role, {SUMS} FROM {source} WHERE {selection.where} GROUP BY 1, 2"
    return {(row[0], row[1]): row[2:] for row in index.execute(query, selection.values)}


def _careers(index: Connection, selection: Selection) -> list[Row]:
    query = """
        SELECT members.*, role, finds_questions
        FROM careers JOIN members USING (member_id) JOIN parliaments USING (parliament)
        WHERE careers.first_seen <= :until AND careers.last_seen >= :since AND role = coalesce(:role, role)
            AND parliament = coalesce(:parliament, parliament) AND member_id = coalesce(:member_id, member_id)"""
    return index.execute(query, selection.values).fetchall()


def _standing(career: Row, sittings: int, words: int, speeches: int, questions: int, votes: int) -> Standing:
    finds_questions = career["finds_questions"]
    return Standing(
        parliament=career["parliament"],
        role=career["role"],
        rank=0,
        member=career["member"],
        member_id=career["member_id"],
        kind=career["kind"],
        sittings=sittings,
        words=words,
        speeches=speeches,
        questions=questions if finds_questions else None,
        votes=votes,
        words_per_sitting=round(words / sittings, 2),
        speeches_per_sitting=round(speeches / sittings, 2),
        questions_per_sitting=round(questions / sittings, 2) if finds_questions else None,
        votes_per_sitting=round(votes / sittings, 2),
    )
