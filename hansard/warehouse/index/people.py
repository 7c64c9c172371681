"""What the index holds about people. None of it touches text."""

import hashlib
import sqlite3
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby

from hansard.people.careers import Career
from hansard.warehouse import member_rows
from hansard.warehouse.facts import DayFacts
from hansard.warehouse.index.rows import replace_rows
from hansard.warehouse.tables import Warehouse

_ALWAYS = (date.min.toordinal(), date.max.toordinal())


class PeopleWriter:
    """Give it every day in order, and then finish."""

    def __init__(self, index: sqlite3.Connection, warehouse: Warehouse) -> None:
        self._index, self._people = index, warehouse.people
        self._days: dict[str, list[int]] = defaultdict(list)
        self._roles: dict[str, dict[str, list[str]]] = defaultdict(dict)  # each member's first and last day in each
        self._details: dict[tuple[tuple[str, str], ...], int] = {}

    def details_on(self, facts: DayFacts) -> list[int | None]:
        """Note who was there on a day, and return the id of each voice's details."""
        self._days[facts.parliament].append(facts.date.toordinal())
        day = str(facts.date)
        for member, role, _ in facts.voices:
            self._roles[member.member_id].setdefault(role, [day, day])[1] = day
        if not self._people.columns:
            return [None] * len(facts.members)
        ids = {member: self._details_id(member.member_id, facts.date) for member in set(facts.members)}
        return [ids[member] for member in facts.members]

    def finish(self) -> None:
        """Whom a register lists for other years than those loaded is left out."""
        careers = {
            member.member_id: career
            for member, career in self._people.careers.items()
            if career.person or _served_on_any(career, self._days[self._people.parliament(member)])
        }
        members = (row for row in member_rows.members(self._people, _ALWAYS) if row.member_id in careers)
        replace_rows(self._index, "members", ((*row, self._details_id(row.member_id, None)) for row in members))
        terms = (row for row in member_rows.terms(self._people, _ALWAYS) if row.member_id in careers)
        posts = ((one.member_id, one.party, one.seat, one.first_day, one.last_day) for one in terms)
        replace_rows(self._index, "terms", posts)
        service = {member_id: list(self._service(member_id, career)) for member_id, career in careers.items()}
        replace_rows(self._index, "service", (span for spans in service.values() for span in spans))
        for member_id, career in careers.items():
            roles = self._roles[member_id]
            if career.is_listed_as_member and ("member" in roles or not roles):
                roles["member"] = [str(service[member_id][0][1]), str(service[member_id][-1][2])]
        spans = ((one, role, *span) for one in careers for role, span in self._roles[one].items())
        replace_rows(self._index, "careers", spans)
        replace_rows(self._index, "details", ((own, *pair) for pairs, own in self._details.items() for pair in pairs))

    def _service(self, member_id: str, career: Career) -> Iterator[tuple[str, date, date, str | None, int | None]]:
        def standing(day: int) -> tuple[str | None, int | None]:
            return career.party(date.fromordinal(day)), self._details_id(member_id, date.fromordinal(day))

        turning_days = sorted(career.turning_days())
        for first, last in career.service():
            days = [first, *(day for day in turning_days if first < day <= last)]
            starts = [(next(run), held) for held, run in groupby(days, standing)]
            for (start, held), end in zip(starts, [*(day - 1 for day, _ in starts[1:]), last], strict=True):
                yield member_id, date.fromordinal(start), date.fromordinal(end), *held

    def _details_id(self, member_id: str, day: date | None) -> int | None:
        """Made from the values, so that a day whose members are as they were needs no change."""
        pairs = tuple(sorted(self._people.details(member_id, day).items()))
        if pairs and pairs not in self._details:
            self._details[pairs] = int.from_bytes(hashlib.sha256(repr(pairs).encode()).digest()[:7])
        return self._details.get(pairs)


def _served_on_any(career: Career, days: list[int]) -> bool:
    return any(bisect_left(days, first) < bisect_left(days, last + 1) for first, last in career.service())
