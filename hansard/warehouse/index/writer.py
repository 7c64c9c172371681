"""Bringing the index's rows into line with the warehouse, inside the caller's transaction."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from sqlite3 import Connection
from typing import NamedTuple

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

_WORDS_IN_A_BATCH, _DAYS_IN_A_BATCH = 500_000, 100  # at most, since its text is held in memory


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
    writer, done = _Writer(index, warehouse, depth), 0
    batches = writer.batches()
    drafts = next(batches, [])
    with ThreadPoolExecutor(1) as drafter:
        while drafts:
            for draft in drafts:
                progress("Indexing", done / len(warehouse.days))
                writer.save(draft)
                done += 1
            # Searching the text is one long statement, which leaves Python free to draft the next days meanwhile.
            upcoming = drafter.submit(lambda: next(batches, []))
            text.index_text(index, sorted(draft.rows.day_id for draft in drafts if Depth.TEXT in draft.depths))
            drafts = upcoming.result()
    writer.finish()
    index.execute("UPDATE state SET (stamp, depth) = (?, ?)", (stamp, depth))
    return len(warehouse.days) - len(writer.held)


class _Draft(NamedTuple):
    """What a day lacks in the index."""

    rows: DayRows
    depths: set[Depth]  # that are to be filled, or filled again
    offices: list[str]  # that its questions were put to
    fingerprint: str
    people: str


class _Writer:
    """Save each draft of each batch, and then finish. Drafting does not touch the index."""

    def __init__(self, index: Connection, warehouse: Warehouse, depth: Depth) -> None:
        self._index, self._warehouse, self._depth = index, warehouse, depth
        self._people, self._topics, self._bags = PeopleWriter(index, warehouse), Topics(index), BagWriter(index)
        self.held = {day_id: rest for day_id, *rest in index.execute("SELECT id, people, depth FROM days")}
        self._parliaments: dict[str, int] = dict(index.execute("SELECT parliament, id FROM parliaments"))
        self._finds_questions: dict[str, bool] = {}
        self._stages: list[StageRow] = []

    def batches(self) -> Iterator[list[_Draft]]:
        drafts, words = [], 0
        for day, facts in zip(self._warehouse.days, self._warehouse.facts(), strict=True):
            drafts.append(self._draft(facts, _fingerprint(self._warehouse, day)))
            words += sum(sitting.words for sitting in facts.tally.sittings)
            if words >= _WORDS_IN_A_BATCH or len(drafts) == _DAYS_IN_A_BATCH:
                yield drafts
                drafts, words = [], 0
        yield drafts

    def _draft(self, facts: DayFacts, fingerprint: str) -> _Draft:
        number = self._parliaments.setdefault(facts.parliament, len(self._parliaments) + 1)
        self._finds_questions[facts.parliament] = facts.finds_questions
        rows, details = DayRows(self._topics, facts, first_id(facts.date, number)), self._people.details_on(facts)
        people = _digest(([(member.member_id, role, party) for member, role, party in facts.voices], details))
        held_people, held_depth = self.held.get(rows.day_id, ("", Depth.NONE))
        outdated = (Depth.TOTALS, Depth.FIGURES) if people != held_people else ()
        depths = {one for one in Depth if one <= self._depth and (one > held_depth or one in outdated)}
        if Depth.TEXT in depths:  # first, since the figures can then use the record that it reads
            text.add_text(rows)
        if Depth.TOTALS in depths:
            figures.add_totals(rows, details)
        if Depth.FIGURES in depths:
            figures.add_shares(rows)
        offices = []
        if self._depth >= Depth.TEXT:
            offices = facts.offices_asked(self._warehouse.offices[facts.parliament])
            self._stages += self._warehouse.bills.stage_rows(facts)
        return _Draft(rows, depths, offices, fingerprint, people)

    def save(self, draft: _Draft) -> None:
        index, day_id, facts = self._index, draft.rows.day_id, draft.rows.facts
        people_changed = Depth.TOTALS in draft.depths and day_id in self.held
        if people_changed:
            _delete(index, day_id, figures.TABLES)
        draft.rows.save(index)
        if people_changed:
            _copy_roles(index, day_id)
        if Depth.WORDS in draft.depths:
            self._bags.add_day(day_id)
        text.name_offices(index, day_id, draft.offices)
        row = (day_id, facts.parliament, str(facts.date), draft.fingerprint, draft.people, self._depth)
        index.execute("REPLACE INTO days VALUES (?, ?, ?, ?, ?, ?)", row)

    def finish(self) -> None:
        parliaments = [(self._parliaments[name], name, finds) for name, finds in self._finds_questions.items()]
        self._index.executemany("REPLACE INTO parliaments VALUES (?, ?, ?)", parliaments)
        self._topics.save(self._index)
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


def _delete(index: Connection, day_id: int, tables: Iterable[str]) -> None:
    for table in tables:
        index.execute(f"DELETE FROM {table} WHERE id BETWEEN ? AND ?", ids_of_day(day_id))


def _copy_roles(index: Connection, day_id: int) -> None:
    role = "(SELECT role FROM voices WHERE voices.id = voice)"
    for table in ("turns", "questions", "bags"):
        query = f"UPDATE {table} SET role = {role} WHERE id BETWEEN ? AND ? AND role != {role}"
        index.execute(query, ids_of_day(day_id))
