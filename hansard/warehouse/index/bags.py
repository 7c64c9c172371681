"""How often each voice spoke each word, packed so that twenty years can be added up in a moment.

A bag is an array of 32-bit numbers, each a word's id above its count. A count too large for one takes several.
"""

from array import array
from collections import Counter, defaultdict
from functools import cached_property
from sqlite3 import Connection

from hansard.record.words import tokens
from hansard.warehouse.index.ids import ids_of_day

COUNT_BITS = 8
LARGEST_COUNT = (1 << COUNT_BITS) - 1


class BagWriter:
    def __init__(self, index: Connection) -> None:
        self._index = index

    @cached_property
    def _ids(self) -> dict[str, int]:
        return dict(self._index.execute("SELECT word, id FROM vocabulary"))

    def add_day(self, day_id: int) -> None:
        query = """
            SELECT sitting, voice, role, topic, text FROM turns JOIN texts USING (id)
            WHERE id BETWEEN ? AND ? AND kind = 'speech'"""
        counts: dict[tuple[object, ...], Counter[str]] = defaultdict(Counter)
        for *place, text in self._index.execute(query, ids_of_day(day_id)):
            counts[tuple(place)].update(tokens(text))
        rows = [(at, *place, self._packed(own)) for at, (place, own) in enumerate(counts.items(), day_id)]
        self._index.executemany("INSERT INTO bags VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _packed(self, counts: Counter[str]) -> bytes:
        bag, ids = array("I"), self._ids
        for word, count in counts.items():
            if word not in ids:
                ids[word] = len(ids)
                self._index.execute("INSERT INTO vocabulary VALUES (?, ?)", (ids[word], word))
            while count > LARGEST_COUNT:
                bag.append(ids[word] << COUNT_BITS | LARGEST_COUNT)
                count -= LARGEST_COUNT
            bag.append(ids[word] << COUNT_BITS | count)
        return bag.tobytes()
