"""What stands behind a number: paragraphs, questions or votes, in the order in which they came."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from sqlite3 import Connection, Row
from typing import NamedTuple

from hansard.record.words import count_words
from hansard.warehouse.asking.selection import Selection
from hansard.warehouse.links import link_to

Page = tuple[int, int]  # how many rows to pass over, and how many to give
WHOLE: Page = (0, -1)

_BUSINESS = "JOIN sittings ON sittings.id = f.sitting JOIN topics ON topics.id = f.topic"
_SPEAKER = "JOIN voices ON voices.id = f.voice LEFT JOIN members ON members.member_id = voices.member_id"
_WHEN = "date, sittings.parliament, sitting_id"
_BILL = "nullif(bill_id, '') AS bill_id"
_TURNS = f"""
    SELECT {_WHEN}, source, time, section, item, subject, proposition, label, coalesce(member, '') AS member,
        voices.member_id, f.role, f.kind, f.words, anchor, paragraphs, text, voices.party, {_BILL}, source_anchor,
        interruptions
    FROM turns f {_BUSINESS} {_SPEAKER} JOIN texts ON texts.id = f.id"""
_QUESTIONS = f"""
    SELECT {_WHEN}, paragraph, time, question_id, turns.anchor, subject, type, number, reference, members.member,
        voices.member_id, addressee, about AS topic, whole.text, source, voices.party, office, parent_id,
        answerers.member AS answerer, answering.member_id AS answerer_id, answering.party AS answerer_party, answer,
        (SELECT anchor FROM turns WHERE id = answer_turn) AS answer_anchor
    FROM questions f {_BUSINESS} {_SPEAKER} JOIN turns ON turns.id = f.turn JOIN texts ON texts.id = f.turn
        JOIN question_texts whole ON whole.id = f.id LEFT JOIN voices answering ON answering.id = f.answerer
        LEFT JOIN members answerers ON answerers.member_id = answering.member_id"""
_PUT = f"divisions.kind, motion, result, {_BILL}"
_VOTES = f"""
    SELECT {_WHEN}, paragraph, division_id, subject, proposition, member, f.member_id, vote, source,
        voices.party, {_PUT}
    FROM votes f {_BUSINESS} {_SPEAKER} JOIN divisions ON divisions.id = f.division"""
_ABSENCES = f"""
    SELECT {_WHEN}, paragraph, division_id, subject, proposition, member, f.member_id, 'absent' AS vote, source,
        f.party, {_PUT}
    FROM absences f {_BUSINESS} JOIN members USING (member_id) JOIN divisions ON divisions.id = f.division"""
_DIVISIONS = f"""
    SELECT {_WHEN}, paragraph, division_id, subject, proposition, votes_for, votes_against, abstentions, listed, source,
        kind, motion, result, {_BILL}
    FROM divisions f {_BUSINESS}"""
_QUERIES = {
    "turns": _TURNS,
    "questions": _QUESTIONS,
    "answers": _QUESTIONS,
    "votes": _VOTES,
    "rebellions": _VOTES,
    "absences": _ABSENCES,
    "divisions": _DIVISIONS,
}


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
    party: str | None
    link: str | None  # the speech at the publisher's


class Listing:
    """The selected rows of one of the index's tables of facts, with names in place of its numbers."""

    def __init__(self, index: Connection, table: str, selection: Selection, also: str = "1") -> None:
        self._index, self._query, self._values = index, _QUERIES[table], selection.values
        self._table, self._where = table, f"{selection.where} AND {also}"
        if table == "absences":  # who was absent has no voice on that day
            self._where = f"{replace(selection.anyone, role=selection.role).where} AND {selection.who} AND {also}"
        self._source = f"{table} f WHERE {self._where}"

    @property
    def columns(self) -> list[str]:
        return [column[0] for column in self._index.execute(f"{self._query} LIMIT 0").description]

    def count(self) -> int:
        return int(self._index.execute(f"SELECT count(*) FROM {self._source}", self._values).fetchone()[0])

    def rows(self, page: Page = WHOLE, newest_first: bool = False) -> Iterator[Row]:
        order = "ORDER BY f.id DESC" if newest_first else "ORDER BY f.id"
        part = f"LIMIT {page[1]:d} OFFSET {page[0]:d}"
        if self._table == "absences":  # which share their division's id
            return self._index.execute(f"{self._query} WHERE {self._where} {order}, member {part}", self._values)
        chosen = f"SELECT f.id FROM {self._source} {order} {part}"
        return self._index.execute(f"{self._query} WHERE f.id IN ({chosen}) {order}", self._values)


def what_was_put(division: Row) -> str:
    """To stand beside a vote's subject, since a vote under a bill's name may be on closure or an amendment."""
    kind, motion = division["kind"], division["motion"]
    put = motion if kind in motion.lower() else ": ".join(filter(None, (kind, motion)))
    put = put[:1].upper() + put[1:] or "The transcript does not say what was put"
    return f"{put} ({division['result']})" if division["result"] else put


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
    origin = (turn["source"], turn["party"], link_to(turn["source"], turn["source_anchor"]))
    return [
        ParagraphRow._make((*when, int(number), *about, count_words(text) if spoken else 0, text, *origin))
        for number, text in zip(turn["paragraphs"].split(), turn["text"].split("\n"), strict=True)
    ]


def paragraphs(index: Connection, selection: Selection) -> Iterator[ParagraphRow]:
    for turn in speeches(index, selection).rows():
        yield from paragraphs_of(turn)
