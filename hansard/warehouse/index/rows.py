"""Writing rows into the index, and the numbers by which a day's rows refer to each other."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple

from hansard.record.words import fold
from hansard.warehouse.facts import DayFacts


class Place(NamedTuple):
    sitting: int
    voice: int
    role: str
    topic: int


class DayRows:
    """Gathers one day's rows, numbering those of each table from the day's id."""

    def __init__(self, index: Connection, facts: DayFacts, day_id: int) -> None:
        self._index, self.facts, self.day_id = index, facts, day_id
        self.nobody = len(facts.voices)  # the label of a written answer that nobody signed
        self._roles = [*(voice.role for voice in facts.voices), ""]
        self._topics: dict[tuple[str, str], int] = {}
        self._tables: dict[str, list[tuple[Any, ...]]] = defaultdict(list)

    def add(self, table: str, *values: Any) -> int:
        rows = self._tables[table]
        row_id = self.day_id + len(rows)
        rows.append((row_id, *values))
        return row_id

    def place(self, sitting: int, label: int, subject: str, proposition: str) -> Place:
        return Place(self.day_id + sitting, self.day_id + label, self._roles[label], self.topic(subject, proposition))

    def topic(self, subject: str, proposition: str) -> int:
        if (subject, proposition) not in self._topics:
            key = (self.facts.parliament, subject, proposition, self.facts.bill_ids.get(proposition, ""))
            self._index.execute(
                "INSERT OR IGNORE INTO topics VALUES (NULL, ?, ?, ?, ?, ?)", (*key, f" {fold(subject)}")
            )
            query = "SELECT id FROM topics WHERE (parliament, subject, proposition, bill_id) = (?, ?, ?, ?)"
            (self._topics[subject, proposition],) = self._index.execute(query, key).fetchone()
        return self._topics[subject, proposition]

    def save(self) -> None:
        while self._tables:
            insert_rows(self._index, *self._tables.popitem())


def insert_rows(index: Connection, table: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        index.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def replace_rows(index: Connection, table: str, rows: Iterable[Sequence[Any]]) -> None:
    index.execute(f"DELETE FROM {table}")
    insert_rows(index, table, [[str(cell) if isinstance(cell, date) else cell for cell in row] for row in rows])
