"""Bringing the index's rows into line with the warehouse, inside the caller's transaction."""

import hashlib
from collections.abc import Callable, Iterable
from sqlite3 import Connection

import msgspec

from hansard.warehouse.facts import DayFacts
from hansard.warehouse.index import figures, text
from hansard.warehouse.index.bags import BagWriter
from hansard.warehouse.index.depth import Depth
from hansard.warehouse.index.ids import first_id, ids_of_day
from hansard.warehouse.index.people import PeopleWriter
from hansard.warehouse.index.rows import DayRows, Topics, replace_rows
from hansard.warehouse.schema import StageRow
from hansard.warehouse.tables import Warehouse
from hansard.workspace.catalog import Day

_DAYS_SEARCHED_AT_ONCE = 60


def outdated_days(index: Connection, warehouse: Warehouse) -> list[int]:
    """The ids of indexed days that are gone, or whose own rows would now be different."""
    wanted = {day.key: _fingerprint(warehouse, day) for day in warehouse.days}
    held = index.execute("SELECT id, parliament || '/' || date, fingerprint FROM days")
    return [day_id for day_id, key, fingerprint in held if wanted.get(key) != fingerprint]


def write(
    index: Connection, warehouse: Warehouse, stamp: str, depth: Depth, progress: Callable[[str, float], None]
) -> int:
    """Return the number of days that were new or had changed."""
    for day_id in outdated_days(index, warehouse):
        text.unindex_text(index, day_id)
        _delete(index, day_id, ("days", *figures.TABLES, *text.TABLES, "bags"))
    (kept,) = index.execute("SELECT count(*) FROM days").fetchone()
    writer = _Writer(index, warehouse, depth)
    for done, (day, facts) in enumerate(zip(warehouse.days, warehouse.facts(), strict=True)):
        progress("Indexing", done / len(warehouse.days))
        writer.bring_up(facts, _fingerprint(warehouse, day))
    writer.finish()
    unsearched = sorted(writer.unsearched)
    for done in range(0, len(unsearched), _DAYS_SEARCHED_AT_ONCE):
        progress("Indexing for search", done / len(unsearched))
        text.index_text(index, unsearched[done : done + _DAYS_SEARCHED_AT_ONCE])
    index.execute("UPDATE state SET (stamp, depth) = (?, ?)", (stamp, depth))
    return len(warehouse.days) - int(kept)


class _Writer:
    """Give it every day in order, and then finish."""

    def __init__(self, index: Connection, warehouse: Warehouse, depth: Depth) -> None:
        self._index, self._warehouse, self._depth = index, warehouse, depth
        self._people, self._topics, self._bags = PeopleWriter(index, warehouse), Topics(index), BagWriter(index)
        self._stages: list[StageRow] = []
        self.unsearched: list[int] = []  # the days whose text is new

    def bring_up(self, facts: DayFacts, fingerprint: str) -> None:
        index, day_id = self._index, first_id(facts.date, _parliament_number(self._index, facts))
        held = index.execute("SELECT people, depth FROM days WHERE id = ?", (day_id,)).fetchone()
        held_people, held_depth = held or ("", Depth.NONE)
        rows, details = DayRows(index, self._topics, facts, day_id), self._people.details_on(facts)
        people = _digest(([(member.member_id, role, party) for member, role, party in facts.voices], details))
        if held_depth < Depth.TEXT <= self._depth:  # first, since the figures can then use the record that it reads
            text.add_text(rows)
            self.unsearched.append(day_id)
        if people != held_people:
            _delete(index, day_id, figures.TABLES)
            figures.add_totals(rows, details)
            _copy_roles(index, day_id)
        if (people != held_people or held_depth < Depth.FIGURES) and self._depth >= Depth.FIGURES:
            figures.add_shares(rows)
        if held_depth < Depth.WORDS <= self._depth:
            self._bags.add_day(day_id)
        if self._depth >= Depth.TEXT:
            text.name_offices(index, day_id, facts.offices_asked(self._warehouse.offices[facts.parliament]))
            self._stages += self._warehouse.bills.stage_rows(facts)
        row = (day_id, facts.parliament, str(facts.date), fingerprint, people, self._depth)
        index.execute("REPLACE INTO days VALUES (?, ?, ?, ?, ?, ?)", row)

    def finish(self) -> None:
        self._people.finish()
        if self._depth >= Depth.TEXT:
            replace_rows(self._index, "stages", self._stages)
            for table in ("bills", "ministers"):
                replace_rows(self._index, table, self._warehouse.rows(table))


def _fingerprint(warehouse: Warehouse, day: Day) -> str:
    """Other days can change how this one's subjects are spelt, and which bill a number stands for."""
    return _digest((warehouse.fingerprint(day.key), sorted(warehouse.bills.ids_on(day.parliament, day.date).items())))


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


def _parliament_number(index: Connection, facts: DayFacts) -> int:
    index.execute(
        """INSERT INTO parliaments (parliament, finds_questions) VALUES (?, ?)
        ON CONFLICT (parliament) DO UPDATE SET finds_questions = excluded.finds_questions""",
        (facts.parliament, facts.finds_questions),
    )
    (number,) = index.execute("SELECT id FROM parliaments WHERE parliament = ?", (facts.parliament,)).fetchone()
    return int(number)


def _delete(index: Connection, day_id: int, tables: Iterable[str]) -> None:
    for table in tables:
        index.execute(f"DELETE FROM {table} WHERE id BETWEEN ? AND ?", ids_of_day(day_id))


def _copy_roles(index: Connection, day_id: int) -> None:
    role = "(SELECT role FROM voices WHERE voices.id = voice)"
    for table in ("turns", "questions", "bags"):
        query = f"UPDATE {table} SET role = {role} WHERE id BETWEEN ? AND ? AND role != {role}"
        index.execute(query, ids_of_day(day_id))
