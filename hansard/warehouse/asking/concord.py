"""Every spoken use of a word or phrase, with the words on each side."""

import datetime
from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from hansard.warehouse.asking.evidence import turn_with_id
from hansard.warehouse.asking.phrases import Phrase
from hansard.warehouse.asking.search import MARK, MARKED
from hansard.warehouse.asking.selection import Selection

WIDTH = 60


class Use(NamedTuple):
    date: datetime.date
    member: str
    speech_id: str
    left: str
    match: str
    right: str
    parliament: str
    member_id: str
    party: str | None
    subject: str
    sitting_id: str
    paragraph: int
    source: str


class Concordance:
    def __init__(self, index: Connection, text: str, selection: Selection) -> None:
        self._index, self._phrase, self._selection = index, Phrase(text), selection
        self._values = selection.values | self._phrase.values

    def count(self) -> int:
        query = f"SELECT coalesce(sum(uses), 0) FROM ({self._phrase.uses(self._selection)})"
        return int(self._index.execute(query, self._values).fetchone()[0])

    def uses(self, width: int = WIDTH) -> Iterator[Use]:
        """In the order spoken, with whole words up to `width` characters on each side."""
        query = f"""
            SELECT f.id, highlight(search, 0, :mark, :mark) FROM search CROSS JOIN turns f ON f.id = search.rowid
            WHERE search MATCH :query AND f.kind = 'speech' AND {self._selection.where_found} ORDER BY search.rowid"""
        for turn_id, marked in self._index.execute(query, self._values | {"mark": MARK}):
            turn = turn_with_id(self._index, turn_id)
            who = (datetime.date.fromisoformat(turn["date"]), turn["member"], turn["anchor"])
            about = [turn[name] for name in ("parliament", "member_id", "party", "subject", "sitting_id")]
            numbers = turn["paragraphs"].split()
            for line, context in _contexts(marked, width):
                yield Use._make((*who, *context, *about, int(numbers[line]), turn["source"]))


def _contexts(marked: str, width: int) -> Iterator[tuple[int, tuple[str, str, str]]]:
    """Each match's line, and its text with what stands before and after it."""
    text, line, counted = marked.replace(MARK, "").replace("\n", " "), 0, 0
    for earlier, match in enumerate(MARKED.finditer(marked)):
        line, counted = line + marked.count("\n", counted, match.start()), match.start()
        start, end = match.start() - 2 * earlier, match.end() - 2 * earlier - 2
        left, right = text[max(0, start - width - 1) : start], text[end : end + width + 1]
        left = left.partition(" ")[2] if len(left) > width else left
        right = right.rpartition(" ")[0] if len(right) > width else right
        yield line, (left, text[start:end], right)
