"""Bringing the index's rows into line with the warehouse, inside the caller's transaction."""

import sqlite3
from collections.abc import Callable
from functools import cache

from hansard.record.words import fold
from hansard.warehouse.facts import DayFacts
from hansard.warehouse.index.day_rows import DayRows
from hansard.warehouse.index.ids import IDS_IN_A_DAY, first_id
from hansard.warehouse.index.people import PeopleWriter
from hansard.warehouse.tables import Warehouse

_BY_DAY = ("days", "sittings", "voices", "shares", "turns", "texts", "questions", "divisions", "votes")


def outdated_days(index: sqlite3.Connection, warehouse: Warehouse) -> list[int]:
    """The ids of indexed days that are gone, or have been run again with another result."""
    wanted = {day.key: warehouse.fingerprint(day.key) for day in warehouse.days}
    held = index.execute("SELECT id, parliament || '/' || date, fingerprint FROM days")
    return [day_id for day_id, key, fingerprint in held if wanted.get(key) != fingerprint]


def write(index: sqlite3.Connection, warehouse: Warehouse, progress: Callable[[str, float], None]) -> int:
    """Return the number of days whose text was indexed."""
    for day_id in outdated_days(index, warehouse):
        _drop_day(index, day_id)
    people = dict(index.execute("SELECT id, people FROM days").fetchall())
    added, missing = 0, len(warehouse.days) - len(people)
    writer = PeopleWriter(index, warehouse)
    for facts in warehouse.facts():
        day_id = first_id(facts.date, _parliament_number(index, facts))
        if day_id not in people:
            progress("Indexing", added / missing)
            _add_day(index, facts, day_id, warehouse.fingerprint(facts.key))
            added += 1
        writer.name_voices(facts, day_id, people.get(day_id))
    writer.finish()
    return added


def _parliament_number(index: sqlite3.Connection, facts: DayFacts) -> int:
    index.execute(
        """INSERT INTO parliaments (parliament, finds_questions) VALUES (?, ?)
        ON CONFLICT (parliament) DO UPDATE SET finds_questions = excluded.finds_questions""",
        (facts.parliament, facts.finds_questions),
    )
    (number,) = index.execute("SELECT id FROM parliaments WHERE parliament = ?", (facts.parliament,)).fetchone()
    return int(number)


def _drop_day(index: sqlite3.Connection, day_id: int) -> None:
    ids = (day_id, day_id + IDS_IN_A_DAY - 1)
    index.execute(
        "INSERT INTO search (search, rowid, text) SELECT 'delete', id, text FROM texts WHERE id BETWEEN ? AND ?", ids
    )
    for table in _BY_DAY:
        index.execute(f"DELETE FROM {table} WHERE id BETWEEN ? AND ?", ids)


def _add_day(index: sqlite3.Connection, facts: DayFacts, day_id: int, fingerprint: str) -> None:
    @cache
    def topic_id(subject: str, proposition: str) -> int:
        key = (facts.parliament, subject, proposition)
        index.execute("INSERT OR IGNORE INTO topics VALUES (NULL, ?, ?, ?, ?)", (*key, f" {fold(subject)}"))
        found = index.execute("SELECT id FROM topics WHERE (parliament, subject, proposition) = (?, ?, ?)", key)
        return int(found.fetchone()[0])

    tables = DayRows(facts, day_id, topic_id).tables
    index.execute("INSERT INTO days VALUES (?, ?, ?, ?, '')", (day_id, facts.parliament, str(facts.date), fingerprint))
    for table, rows in tables.items():
        index.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
    index.executemany("INSERT INTO search (rowid, text) VALUES (?, ?)", ((row[0], row[-1]) for row in tables["texts"]))
