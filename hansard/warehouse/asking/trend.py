"""How often words and phrases were spoken over time, for each million words."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from hansard.record.errors import UsageError
from hansard.warehouse.asking.groups import values_of
from hansard.warehouse.asking.phrases import Phrase
from hansard.warehouse.asking.selection import Selection
from hansard.warehouse.index.ids import DATE_SHIFT, PARLIAMENTS, PLACE_BITS

Step = Literal["year", "month", "day"]
MOST_PHRASES = 20
_DATE_LENGTHS = {"year": 4, "month": 7, "day": 10}
_GROUPED_BY = {None: "''", "member": "voices.member_id", "party": "voices.party"}


class TrendRow(NamedTuple):
    parliament: str
    period: str  # 2016, 2016-04 or 2016-04-12
    phrase: str
    group: str
    member_id: str  # where the groups are members
    uses: int
    words: int  # all that the group spoke in the period
    per_million: float


def trend(
    index: Connection, selection: Selection, phrases: Sequence[str], by: str = "year", group: str | None = None
) -> list[TrendRow]:
    """A row for each phrase, group and period in which that group spoke. `group` is `member`, or a column's name."""
    if by not in _DATE_LENGTHS:
        raise UsageError(f"A trend cannot go by {by!r}. Choose from {', '.join(_DATE_LENGTHS)}.")
    if not 0 < len(phrases) <= MOST_PHRASES:
        raise UsageError(f"A trend takes from 1 to {MOST_PHRASES} words or phrases.")
    sums, rows = _Sums(index, by, group), []
    spoken = f"SELECT f.id, f.voice, f.words AS uses FROM {selection.totals} f WHERE f.words AND {selection.where}"
    words = sums.of(spoken, selection.values)
    for phrase in {phrase.text: phrase for phrase in map(Phrase, phrases)}.values():
        uses = sums.of(phrase.uses(selection), selection.values | phrase.values)
        for key in sorted(words):
            parliament, name, member_id, period = key
            figures = (uses[key], words[key], round(1e6 * uses[key] / words[key], 2))
            rows.append(TrendRow(parliament, period, phrase.text, name, member_id, *figures))
    return rows


def trend_columns(group: str | None) -> dict[str, str]:
    """The fields of a TrendRow that this grouping fills, each with the name that it goes by in rows."""
    unused = {None: ("group", "member_id"), "member": ()}.get(group, ("member_id",))
    fields = [name for name in TrendRow._fields if name not in unused]
    return {name: str(group) if name == "group" else name + "_" * (name == group) for name in fields}


class _Sums:
    def __init__(self, index: Connection, by: str, group: str | None) -> None:
        self._index, self._length, self._group = index, _DATE_LENGTHS[by], group
        self._parliaments = dict(map(tuple, index.execute("SELECT id, parliament FROM parliaments")))
        self._names: dict[Any, str] = {}
        if group == "member":
            self._names = dict(map(tuple, index.execute("SELECT member_id, member FROM members")))
        elif group not in _GROUPED_BY:
            self._names = values_of(index, str(group))

    def of(self, amounts: str, values: dict[str, Any]) -> Counter[tuple[str, str, str, str]]:
        """Add up a query's uses by parliament, group, member_id and period."""
        query = f"""
            SELECT one.id >> {PLACE_BITS}, {_GROUPED_BY.get(self._group, "voices.details")}, sum(uses)
            FROM ({amounts}) one CROSS JOIN voices ON voices.id = one.voice GROUP BY 1, 2"""
        sums = Counter[tuple[str, str, str, str]]()
        for day, key, amount in self._index.execute(query, values):
            period = date.fromordinal(day >> DATE_SHIFT - PLACE_BITS).isoformat()[: self._length]
            name = (key or "") if self._group == "party" else self._names.get(key, "")
            sums[self._parliaments[day % PARLIAMENTS], name, key if self._group == "member" else "", period] += amount
        return sums
