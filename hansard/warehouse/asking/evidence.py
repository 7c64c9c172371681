"""What stands behind a number: paragraphs, questions or votes, in the order in which they came."""

import datetime
from collections.abc import Iterator
from sqlite3 import Connection, Row
from typing import NamedTuple

from hansard.record.words import count_words
from hansard.warehouse.asking.selection import Selection

Page = tuple[int, int]  # how many rows to pass over, and how many to give
WHOLE: Page = (0, -1)

_BUSINESS = "JOIN sittings ON sittings.id = f.sitting JOIN topics ON topics.id = f.topic"
_SPEAKER = "JOIN voices ON voices.id = f.voice LEFT JOIN members USING (member_id)"
_WHEN = "date, sittings.parliament, sitting_id"
_TURNS = f"""
    SELECT {_WHEN}, source, time, section, item, subject, proposition, label, coalesce(member, '') AS member,
        member_id, f.role, f.kind, f.words, anchor, paragraphs, text
    FROM turns f {_BUSINESS} {_SPEAKER} JOIN texts ON texts.id = f.id"""
_QUESTIONS = f"""
    SELECT {_WHEN}, paragraph, time, question_id, anchor, subject, type, number, reference, member, member_id,
        addressee, about AS topic, text, source
    FROM questions f {_BUSINESS} {_SPEAKER} JOIN turns ON turns.id = f.turn JOIN texts ON texts.id = f.turn"""
_VOTES = f"""
    SELECT {_WHEN}, paragraph, division_id, subject, proposition, member, member_id, vote, source
    FROM votes f {_BUSINESS} {_SPEAKER} JOIN divisions ON divisions.id = f.division"""
_DIVISIONS = f"""
    SELECT {_WHEN}, paragraph, division_id, subject, proposition, votes_for, votes_against, abstentions, listed, source
    FROM divisions f {_BUSINESS}"""
_QUERIES = {"turns": _TURNS, "questions": _QUESTIONS, "votes": _VOTES, "divisions": _DIVISIONS}


class ParagraphRow(NamedTuple):
    date: datetime.date
    parliament: str
    sitting_id: str
    paragraph: int
    time: str
    item: str
    subject: str
    proposition: str
    member: str
    member_id: str
    role: str
    speech_id: str
    words: int
    text: str
    source: str


class Listing:
    """The selected rows of one of the index's tables of facts, with names in place of its numbers."""

    def __init__(self, index: Connection, table: str, selection: Selection, also: str = "1") -> None:
        self._index, self._query, self._values = index, _QUERIES[table], selection.values
        self._source = f"{table} f WHERE {selection.where} AND {also}"

    @property
    def columns(self) -> list[str]:
        return [column[0] for column in self._index.execute(f"{self._query} LIMIT 0").description]

    def count(self) -> int:
        return int(self._index.execute(f"SELECT count(*) FROM {self._source}", self._values).fetchone()[0])

    def rows(self, page: Page = WHOLE, newest_first: bool = False) -> Iterator[Row]:
        order = "ORDER BY f.id DESC" if newest_first else "ORDER BY f.id"
        chosen = f"SELECT f.id FROM {self._source} {order} LIMIT {page[1]:d} OFFSET {page[0]:d}"
        return self._index.execute(f"{self._query} WHERE f.id IN ({chosen}) {order}", self._values)


def speeches(index: Connection, selection: Selection) -> Listing:
    return Listing(index, "turns", selection, "f.kind = 'speech'")


def turn_with_id(index: Connection, turn_id: int) -> Row:
    found: Row = index.execute(f"{_TURNS} WHERE f.id = ?", (turn_id,)).fetchone()
    return found


def paragraphs_of(turn: Row) -> list[ParagraphRow]:
    """A speech's paragraphs. Their words add up to its own; those of a written question or answer count for none."""
    when = (datetime.date.fromisoformat(turn["date"]), turn["parliament"], turn["sitting_id"])
    about = [turn[name] for name in ("time", "item", "subject", "proposition", "member", "member_id", "role", "anchor")]
    spoken = turn["kind"] == "speech"
    return [
        ParagraphRow._make((*when, int(number), *about, count_words(text) if spoken else 0, text, turn["source"]))
        for number, text in zip(turn["paragraphs"].split(), turn["text"].split("\n"), strict=True)
    ]


def paragraphs(index: Connection, selection: Selection) -> Iterator[ParagraphRow]:
    for turn in speeches(index, selection).rows():
        yield from paragraphs_of(turn)
