"""Who each voice is, and all else that the index holds about people. None of it touches text."""

import hashlib
import sqlite3
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any

from hansard.people.careers import Career
from hansard.warehouse import member_rows
from hansard.warehouse.facts import DayFacts
from hansard.warehouse.index.ids import IDS_IN_A_DAY
from hansard.warehouse.tables import Warehouse

_WITH_A_ROLE = ("shares", "turns", "questions", "votes")
_ALWAYS = (date.min.toordinal(), date.max.toordinal())


class PeopleWriter:
    """Give it every day in order, and then finish."""

    def __init__(self, index: sqlite3.Connection, warehouse: Warehouse) -> None:
        self._index, self._people = index, warehouse.people
        self._days: dict[str, list[int]] = defaultdict(list)
        self._roles: dict[str, dict[str, list[str]]] = defaultdict(dict)  # each member's first and last day in each
        self._details: dict[tuple[tuple[str, str], ...], int] = {}

    def name_voices(self, facts: DayFacts, day_id: int, held_digest: str | None) -> None:
        self._days[facts.parliament].append(facts.date.toordinal())
        rows, day = [], str(facts.date)
        for voice_id, (member, role, party) in enumerate(facts.voices, day_id):
            self._roles[member.member_id].setdefault(role, [day, day])[1] = day
            rows.append((member.member_id, role, party, self._details_id(member.member_id, facts.date), voice_id))
        digest = hashlib.sha256(repr(rows).encode()).hexdigest()[:16]
        if digest != held_digest:
            self._change_roles(day_id, {voice_id: role for _, role, _, _, voice_id in rows})
            self._index.executemany(
                "UPDATE voices SET (member_id, role, party, details) = (?, ?, ?, ?) WHERE id = ?", rows
            )
            self._index.execute("UPDATE days SET people = ? WHERE id = ?", (digest, day_id))

    def finish(self) -> None:
        """Whom a register lists for other years than those loaded is left out."""
        careers = {
            member.member_id: career
            for member, career in self._people.careers.items()
            if career.person or _served_on_any(career, self._days[self._people.parliament(member)])
        }
        members = (row for row in member_rows.members(self._people, _ALWAYS) if row.member_id in careers)
        self._replace("members", ((*row, self._details_id(row.member_id, None)) for row in members))
        terms = (row for row in member_rows.terms(self._people, _ALWAYS) if row.member_id in careers)
        self._replace("terms", ((one.member_id, one.party, one.seat, one.first_day, one.last_day) for one in terms))
        service = {member_id: _service(career) for member_id, career in careers.items()}
        self._replace("service", ((member_id, *span) for member_id, spans in service.items() for span in spans))
        for member_id, career in careers.items():
            roles = self._roles[member_id]
            if career.is_listed_as_member and ("member" in roles or not roles):
                roles["member"] = [service[member_id][0][0], service[member_id][-1][1]]
        self._replace("careers", ((one, role, *span) for one in careers for role, span in self._roles[one].items()))
        self._replace("details", ((own, *pair) for pairs, own in self._details.items() for pair in pairs))

    def _change_roles(self, day_id: int, roles: dict[int, str]) -> None:
        ids = (day_id, day_id + IDS_IN_A_DAY - 1)
        held = self._index.execute("SELECT id, role FROM voices WHERE id BETWEEN ? AND ?", ids).fetchall()
        changed = [(roles[voice], voice, *ids) for voice, role in held if roles.get(voice, role) != role]
        for table in _WITH_A_ROLE:
            self._index.executemany(f"UPDATE {table} SET role = ? WHERE voice = ? AND id BETWEEN ? AND ?", changed)

    def _details_id(self, member_id: str, day: date | None) -> int | None:
        """Made from the values, so that a day whose members are as they were needs no change."""
        pairs = tuple(sorted(self._people.details(member_id, day).items()))
        if pairs and pairs not in self._details:
            self._details[pairs] = int.from_bytes(hashlib.sha256(repr(pairs).encode()).digest()[:7])
        return self._details.get(pairs)

    def _replace(self, table: str, rows: Iterable[tuple[Any, ...]]) -> None:
        plain = [[str(cell) if isinstance(cell, date) else cell for cell in row] for row in rows]
        self._index.execute(f"DELETE FROM {table}")
        if plain:
            self._index.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(plain[0]))})", plain)


def _service(career: Career) -> list[tuple[str, str]]:
    return [(str(date.fromordinal(first)), str(date.fromordinal(last))) for first, last in career.service()]


def _served_on_any(career: Career, days: list[int]) -> bool:
    return any(bisect_left(days, first) < bisect_left(days, last + 1) for first, last in career.service())
