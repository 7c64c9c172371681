"""What each member did in each role, party and group. Rankings of members and of groups both add these up."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import NamedTuple

from hansard.warehouse.asking.selection import SUMMED, SUMS, Selection
from hansard.warehouse.voting import is_a_party

RATES = {
    "words": "words_per_sitting",
    "speeches": "speeches_per_sitting",
    "questions": "questions_per_sitting",
    "votes": "votes_per_sitting",
    "answers": "answers_per_sitting",
    "rebellions": "rebellions_per_vote",
    "absences": "absences_per_division",
}
_OUT_OF = {"rebellions": "party_votes", "absences": "divisions"}
_Key = tuple[str, str, str | None, int | None]  # member, role, party and details


class Stint(NamedTuple):
    parliament: str
    role: str
    member: str
    member_id: str
    kind: str
    party: str | None
    details: int | None
    amounts: dict[str, int]  # without those that cannot be told


class Amounts:
    """The sums of some stints."""

    def __init__(self, stints: Iterable[Stint]) -> None:
        self._sums = Counter[str]()
        for stint in stints:
            self._sums.update(stint.amounts)
        self.took_part = any(self._sums[measure] for measure in SUMMED)

    def total(self, name: str) -> int | None:
        return self._sums.get(name)

    def rate(self, measure: str) -> float | None:
        total, out_of = self.total(measure), self.total(_OUT_OF.get(measure, "sittings"))
        return total / out_of if total is not None and out_of else None

    def rounded_rate(self, measure: str) -> float | None:
        rate = self.rate(measure)
        return None if rate is None else round(rate, 4 if measure in _OUT_OF else 2)

    def score(self, measure: str, rate: bool) -> float:
        """What cannot be told comes after zero."""
        score = self.rate(measure) if rate else self.total(measure)
        return -1 if score is None else score


def stints(index: Connection, selection: Selection) -> Iterator[Stint]:
    """Those with a sitting in the period. Each member's latest comes last."""
    sums, chances = _sums(index, selection), _divisions_in_seat(index, selection)
    careers = {(one["member_id"], one["role"]): one for one in index.execute(_CAREERS, selection.values)}
    sittings = _sittings_in_service(index, selection)
    for (member_id, role), career in careers.items():
        for (party, details), count in sittings[member_id].items():
            key = (member_id, role, party, details)
            amounts = sums.get(key) or dict.fromkeys((*SUMMED, "attended"), 0)
            amounts |= {"sittings": count, "divisions": chances[key]}
            _keep_what_is_known(amounts, party, career["finds_questions"])
            yield Stint(
                career["parliament"], role, career["member"], member_id, career["kind"], party, details, amounts
            )


_CAREERS = """
    SELECT members.*, role, finds_questions
    FROM careers JOIN members USING (member_id) JOIN parliaments USING (parliament)
    WHERE careers.first_seen <= :until AND careers.last_seen >= :since AND role = coalesce(:role, role)
        AND parliament = coalesce(:parliament, parliament)"""


def _keep_what_is_known(amounts: dict[str, int], party: str | None, finds_questions: bool) -> None:
    if amounts["divisions"]:
        amounts["absences"] = amounts["divisions"] - amounts["attended"]
    if is_a_party(party):
        amounts["party_votes"] = amounts["votes"]
    else:
        del amounts["rebellions"]
    if not finds_questions:
        del amounts["questions"], amounts["answers"]


def _sums(index: Connection, selection: Selection) -> dict[_Key, dict[str, int]]:
    source, voice = "voice_totals f", "f"
    if selection.is_by_business:
        source, voice = "shares f JOIN voices ON voices.id = f.voice", "voices"
    query = f"""
        SELECT {voice}.member_id, f.role, {voice}.party, {voice}.details, {SUMS}, sum(f.attended)
        FROM {source} WHERE {selection.where} GROUP BY 1, 2, 3, 4"""
    names = (*SUMMED, "attended")
    return {row[:4]: dict(zip(names, row[4:], strict=True)) for row in index.execute(query, selection.values)}


def _sittings_in_service(
    index: Connection, selection: Selection
) -> dict[str, dict[tuple[str | None, int | None], int]]:
    days = _Days(index, "SELECT parliament, date FROM days WHERE id BETWEEN :low AND :high ORDER BY id", selection)
    query = f"""
        SELECT member_id, party, details, first_day, last_day,
            (SELECT parliament FROM members WHERE member_id = f.member_id)
        FROM service f WHERE {selection.who} ORDER BY first_day"""
    found: dict[str, dict[tuple[str | None, int | None], int]] = defaultdict(dict)
    for member_id, party, details, first, last, parliament in index.execute(query, selection.values):
        if count := days.between(parliament, first, last):
            found[member_id][party, details] = found[member_id].pop((party, details), 0) + count
    return found


def _divisions_in_seat(index: Connection, selection: Selection) -> Counter[_Key]:
    query = f"""
        SELECT parliament, date FROM divisions f JOIN sittings ON sittings.id = f.sitting
        WHERE shows_absence AND {selection.anyone.where} ORDER BY f.id"""
    days, found = _Days(index, query, selection), Counter[_Key]()
    for parliament, member_id, party, details, first, last in index.execute("SELECT * FROM seats"):
        found[member_id, "member", party, details] += days.between(parliament, first, last)
    return found


class _Days:
    """The dates that a query gives in order, by parliament."""

    def __init__(self, index: Connection, query: str, selection: Selection) -> None:
        self._days: dict[str, list[str]] = defaultdict(list)
        for parliament, day in index.execute(query, selection.values):
            self._days[parliament].append(day)

    def between(self, parliament: str, first: str, last: str) -> int:
        days = self._days[parliament]
        return max(0, bisect_right(days, last) - bisect_left(days, first))
