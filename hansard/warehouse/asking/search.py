"""Finding words and phrases in speeches, written questions and written answers."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from hansard.record.errors import UsageError
from hansard.record.words import tokens
from hansard.warehouse.asking.evidence import paragraphs_of, turn_with_id
from hansard.warehouse.asking.selection import Selection
from hansard.warehouse.index.ids import DATE_SHIFT

MOST_WORDS = 100
MOST_RANKED = 20_000  # scoring more takes too long, and words so common say little about relevance
_CONTEXT = 130  # characters on each side of a match
MARK = "\ufdd0"  # a code point that Unicode promises never to use in text
MARKED = re.compile(f"{MARK}[^{MARK}]*{MARK}")


class Hit(NamedTuple):
    date: datetime.date
    parliament: str
    sitting_id: str
    paragraph: int
    time: str
    subject: str
    member: str
    member_id: str
    role: str
    kind: str  # speech, question or answer
    speech_id: str  # or the id of a written question
    phrase: bool  # whether the words stand together and in order
    context: str
    source: str


class Search:
    """Turns that hold all the words. Those that hold them as a phrase come first, and with `phrase` no others do."""

    def __init__(self, index: Connection, text: str, selection: Selection, phrase: bool = False) -> None:
        self._index, self._selection = index, selection
        words = [word for word in re.split(r"[\s\0\ud800-\udfff]+", text) if tokens(word)]
        if not words:
            raise UsageError("There is nothing to search for. Give at least one word or number.")
        if len(tokens(text)) > MOST_WORDS:
            raise UsageError(f"A search takes up to {MOST_WORDS} words. Leave some out.")
        self._as_phrase = _quoted(" ".join(words))
        self._as_words = " ".join(map(_quoted, dict.fromkeys(words)))
        self._together = self._matches(self._as_phrase)
        self._apart: list[int] = []
        if len(words) > 1 and not phrase:
            together = set(self._together)
            self._apart = [turn for turn in self._matches(self._as_words) if turn not in together]
        self.as_phrase = len(self._together)
        self.total = self.as_phrase + len(self._apart)

    def by_day(self) -> dict[datetime.date, int]:
        """How many turns hold the phrase on each day or, if none does, all its words."""
        counts = Counter([turn >> DATE_SHIFT for turn in self._together or self._apart])
        return {datetime.date.fromordinal(day): count for day, count in counts.items()}

    def hits(self, start: int = 0, limit: int | None = None) -> Iterator[tuple[Hit, list[str]]]:
        """The best first, each with its context in pieces, of which every second one is a match."""
        for query, turns in ((self._as_phrase, self._together), (self._as_words, self._apart)):
            if start < len(turns) and limit != 0:
                chosen = list(islice(self._ranked(query, turns), start, None if limit is None else start + limit))
                yield from (self._hit(turn, query) for turn in chosen)
                limit = None if limit is None else limit - len(chosen)
            start = max(0, start - len(turns))

    def _matches(self, query: str) -> list[int]:
        where = self._selection.where
        # Dates and parliaments are read from the id alone. Other filters need each match looked up.
        if any(column in where for column in ("f.voice", "f.role", "f.topic", "f.sitting")):
            condition = f"+search.rowid IN (SELECT f.id FROM turns f WHERE {where})"
        else:
            condition = where.replace("f.id", "search.rowid")
        (found,) = self._index.execute(
            f"SELECT json_group_array(rowid) FROM search WHERE search MATCH :query AND {condition}",
            self._selection.values | {"query": query},
        ).fetchone()
        return sorted(msgspec.json.decode(found))

    def _ranked(self, query: str, turns: list[int]) -> Iterator[int]:
        """The newest by BM25, and then any that are older still, by date."""
        newest = turns[-MOST_RANKED:]
        scores = self._index.execute(
            """SELECT rowid FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ?
            AND +rowid IN (SELECT value FROM json_each(?)) ORDER BY bm25(search), +rowid DESC""",
            (query, newest[0], newest[-1], msgspec.json.encode(newest).decode()),
        )
        yield from (turn for (turn,) in scores)
        yield from reversed(turns[:-MOST_RANKED])

    def _hit(self, turn_id: int, query: str) -> tuple[Hit, list[str]]:
        (marked,) = self._index.execute(
            "SELECT highlight(search, 0, :mark, :mark) FROM search WHERE search MATCH :query AND rowid = :turn",
            {"mark": MARK, "query": query, "turn": turn_id},
        ).fetchone()
        turn, lines = turn_with_id(self._index, turn_id), marked.split("\n")
        at = max(range(len(lines)), key=lambda at: sum(map(len, set(lines[at].casefold().split(MARK)[1::2]))))
        one, pieces = paragraphs_of(turn)[at], _around_match(lines[at])
        shared = {name: value for name, value in one._asdict().items() if name in Hit._fields}
        return Hit(**shared, kind=turn["kind"], phrase=query == self._as_phrase, context="".join(pieces)), pieces


def _quoted(text: str) -> str:
    """A string of FTS5's, inside which no character is an operator."""
    return '"' + text.replace('"', '""') + '"'


def _around_match(line: str) -> list[str]:
    """The text about the longest match, which is the likeliest to be the telling one."""
    longest = max(MARKED.finditer(line), key=lambda match: len(match[0]), default=None)
    first, last = longest.span() if longest else (0, 0)
    start = line.find(" ", first - _CONTEXT, first) + 1 if first > _CONTEXT else 0
    end = line.find(" ", last + _CONTEXT)
    pieces = (("… " if start else "") + (line[start:end] if end > 0 else line[start:])).split(MARK)
    if line.count(MARK, 0, start) % 2:  # the cut fell inside an earlier match
        pieces.insert(0, "")
    if end > 0:
        pieces[-1] += " …"
    return pieces
