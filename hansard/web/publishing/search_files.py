"""What static/search.js reads: for each year, which speeches hold each word, and for each sitting, its text.

They are scripts, since a page that is opened from a disk may load those and may not fetch anything.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from sqlite3 import Connection, Row

import msgspec

from hansard.record.words import tokens
from hansard.warehouse.asking import browsing, summaries
from hansard.warehouse.asking.evidence import Listing
from hansard.warehouse.asking.names import everyone
from hansard.warehouse.asking.selection import Selection
from hansard.web.wording import long_date, slug

_SHARDS = 64
File = tuple[str, bytes]


def search_files(index: Connection, parliament: str) -> Iterator[File]:
    def file(name: str, data: object) -> File:
        return f"{slug(parliament)}/search/{name}.js", b'hansard.loaded("%s",%s)\n' % (
            name.encode(),
            msgspec.json.encode(data),
        )

    years = []
    oldest_first = summaries.sittings(index, Selection(parliament))[::-1]
    for year, sittings in groupby(oldest_first, lambda sitting: sitting["date"][:4]):
        holders: dict[str, list[int]] = defaultdict(list)
        starts, count = [], 0
        for sitting in sittings:
            turns, name = _turns(index, sitting), slug(sitting["sitting_id"])
            yield file(name, turns)
            starts.append((count, name, long_date(sitting["date"])))
            for number, turn in enumerate(turns, count):
                for word in set(tokens(turn[-1])):
                    holders[word].append(number)
            count += len(turns)
        yield from (file(f"{year}-{at}", shard) for at, shard in enumerate(_shards(holders)))
        years.append((year, starts))
    people = [one for one in everyone(index, parliament) if one["kind"] == "person"]
    members = [(one["member"], slug(one["member_id"]), one["party"]) for one in people]
    yield file("index", {"shards": _SHARDS, "years": years[::-1], "members": members})


def _turns(index: Connection, sitting: Row) -> list[tuple[str, ...]]:
    rows = Listing(index, "turns", browsing.whole_of(sitting)).rows()
    return [(row["anchor"], row["member"], row["subject"], row["text"]) for row in rows]


def _shards(holders: dict[str, list[int]]) -> list[dict[str, list[int]]]:
    """Each word has the gaps between the numbers of the speeches that hold it, which are shorter than those."""
    shards: list[dict[str, list[int]]] = [{} for _ in range(_SHARDS)]
    for word in sorted(holders):
        shards[sum(map(ord, word)) % _SHARDS][word] = [later - one for one, later in pairwise([0, *holders[word]])]
    return shards
