"""Writing rows into the index, and the numbers by which a day's rows refer to each other."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any

from hansard.record.words import fold
from hansard.warehouse.facts import DayFacts

Place = tuple[int, int, str, int]  # sitting, voice, role and topic, which most tables start with


class Topics:
    """The id of each subject and proposition, which it is given when it is first seen."""

    def __init__(self, index: Connection) -> None:
        held = index.execute("SELECT parliament, subject, proposition, bill_id, id FROM topics")
        self._ids: dict[tuple[str, ...], int] = {row[:-1]: row[-1] for row in held}
        self._new: list[tuple[Any, ...]] = []

    def id_of(self, parliament: str, subject: str, proposition: str, bill_id: str) -> int:
        key = (parliament, subject, proposition, bill_id)
        if key not in self._ids:
            self._ids[key] = len(self._ids) + 1  # none is ever deleted
            self._new.append((self._ids[key], *key, f" {fold(subject)}"))
        return self._ids[key]

    def save(self, index: Connection) -> None:
        insert_rows(index, "topics", self._new)


class DayRows:
    """Gathers one day's rows, numbering those of each table from the day's id."""

    def __init__(self, topics: Topics, facts: DayFacts, day_id: int) -> None:
        self._topics, self.facts, self.day_id = topics, facts, day_id
        self.nobody = len(facts.voices)  # the label of a written answer that nobody signed
        self._roles = [*(voice.role for voice in facts.voices), ""]
        self._tables: dict[str, list[tuple[Any, ...]]] = defaultdict(list)

    def add(self, table: str, *values: Any) -> int:
        rows = self._tables[table]
        row_id = self.day_id + len(rows)
        rows.append((row_id, *values))
        return row_id

    def place(self, sitting: int, label: int, subject: str, proposition: str) -> Place:
        return self.day_id + sitting, self.day_id + label, self._roles[label], self.topic(subject, proposition)

    def topic(self, subject: str, proposition: str) -> int:
        return self._topics.id_of(self.facts.parliament, subject, proposition, self.facts.bill_ids.get(proposition, ""))

    def save(self, index: Connection) -> None:
        while self._tables:
            insert_rows(index, *self._tables.popitem())


def insert_rows(index: Connection, table: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        index.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def replace_rows(index: Connection, table: str, rows: Iterable[Sequence[Any]]) -> None:
    index.execute(f"DELETE FROM {table}")
    insert_rows(index, table, [[str(cell) if isinstance(cell, date) else cell for cell in row] for row in rows])
