"""Where a word or phrase was spoken, each time. Only its terms reach the index, so nothing typed is query syntax."""

import re
import sqlite3
from contextlib import closing

from hansard.record.errors import UsageError
from hansard.warehouse.asking.selection import Selection

MOST_WORDS = 20
_AFTER_EVERY_LETTER = "char(1114111)"


class Phrase:
    """Words that stand together and in order. One that ends in * is the start of a word."""

    def __init__(self, text: str) -> None:
        words = re.split(r"[\s\0\ud800-\udfff]+", text.strip())
        self.text = " ".join(words)
        self._terms = _terms(words)
        if not self._terms:
            raise UsageError(f"There is nothing to search for in {self.text[:60]!r}. Give at least one word or number.")
        if len(self._terms) > MOST_WORDS:
            raise UsageError(f"A phrase takes up to {MOST_WORDS} words. Leave some out.")

    @property
    def values(self) -> dict[str, str]:
        """What `uses` takes. `query` finds the turns that hold the phrase."""
        query = " + ".join(f'"{term}"' + " *" * is_a_start for term, is_a_start in self._terms)
        return {"query": query} | {f"term{at}": term for at, (term, _) in enumerate(self._terms)}

    def uses(self, selection: Selection) -> str:
        """A query for the id, voice and uses of each selected speech that holds the phrase."""
        starts = " INTERSECT ".join(map(self._starts, range(len(self._terms))))
        # Uses that overlap, as `hear, hear` does in `hear, hear, hear`, are one.
        overlaps = "".join(f" EXCEPT SELECT doc, start + {at} FROM starts" for at in range(1, len(self._terms)))
        return f"""
            WITH holding AS (SELECT rowid FROM search WHERE search MATCH :query), starts AS ({starts})
            SELECT f.id, f.voice, uses
            FROM (SELECT doc, count(*) AS uses FROM (SELECT doc, start FROM starts {overlaps}) GROUP BY doc)
                CROSS JOIN turns f ON f.id = doc
            WHERE f.kind = 'speech' AND {selection.where_found}"""

    def _starts(self, at: int) -> str:
        """Where the phrase would start, judging by one of its terms."""
        is_a_start = self._terms[at][1]
        term = f"BETWEEN :term{at} AND :term{at} || {_AFTER_EVERY_LETTER}" if is_a_start else f"= :term{at}"
        narrowed = " AND doc IN holding" * (len(self._terms) > 1)
        return f"SELECT doc, offset - {at} AS start FROM occurrences WHERE term {term}{narrowed}"


def _terms(words: list[str]) -> list[tuple[str, bool]]:
    """The index's own tokenizer is asked, since Python folds some letters differently."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute("CREATE VIRTUAL TABLE typed USING fts5 (word, tokenize = 'unicode61 remove_diacritics 2')")
        scratch.execute("CREATE VIRTUAL TABLE terms USING fts5vocab (typed, instance)")
        scratch.executemany("INSERT INTO typed (rowid, word) VALUES (?, ?)", enumerate(words))
        found = scratch.execute("SELECT doc, term FROM terms ORDER BY doc, offset").fetchall()
    last = {word: at for at, (word, _) in enumerate(found)}
    return [(term, at == last[word] and _is_starred(words[word])) for at, (word, term) in enumerate(found)]


def _is_starred(word: str) -> bool:
    return word.rstrip("\"'”’").endswith("*")
