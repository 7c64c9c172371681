"""Sorting in bounded memory: map tasks write sorted runs, and reduce tasks merge them.

A run is a sequence of pages, and a page a list of (key, batch of values), so that Python seldom handles one value.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO
from zlib import crc32

import msgspec

from pipeline.tasks import Encoded, Group, Task

BUFFER_SIZE = 64 << 20
PAGE = 1 << 16
STEPS_IN_A_PAGE = 100
MOST_OPEN_RUNS = 64
PAIRS_BETWEEN_CHECKS = 10_000
BYTES_PER_KEY = 250  # What Python spends on a key beside its text.
BYTES_PER_COUNT = 16

Entry = tuple[bytes, bytes]
key_of = itemgetter(0)


class Run(msgspec.Struct, frozen=True):
    """The stretch of a file that holds sorted entries for one reducer."""

    partition: int
    path: str
    start: int
    end: int


class Buffer:
    """Gathers a map task's pairs by key, and writes them out, combined and sorted, whenever it is full."""

    def __init__(
        self, path: Path, partitions: int, limit: int, combine: Callable[[list[Group]], Iterable[Encoded]] | None
    ) -> None:
        self.runs: list[Run] = []
        self._path = path
        self._partitions = partitions
        self._limit = limit
        self._combine = combine
        self._values: dict[bytes, bytearray] = {}
        self._counts: dict[str, list[int]] = {}
        self._encode_key: Callable[[str], bytes] = str.encode
        self._size = 0

    def add(self, pairs: Iterable[Encoded]) -> None:
        for key, value in pairs:
            self._hold(key, value)
            if self._size > self._limit:
                self.spill()

    def add_unencoded(self, pairs: Iterator[Any], task: Task) -> None:
        """As `add`, but the commonest pair, a text and a whole number, waits to be encoded with its fellows."""
        counts, self._encode_key = self._counts, task.codec.encode_key
        while True:
            pair = nothing = object()
            for pair in islice(pairs, PAIRS_BETWEEN_CHECKS):
                try:
                    key, value = pair
                    if type(value) is int and type(key) is str:
                        counts[key].append(value)
                        continue
                except KeyError:
                    self._encode_key(key)  # A key that cannot be written should fail at its own line.
                    counts[key] = [value]
                    self._size += len(key) + BYTES_PER_KEY
                except (TypeError, ValueError):
                    task.encode(pair)  # It is no pair, and this says so.
                else:
                    self._hold(*task.encode(pair))
                if self._size > self._limit:
                    self.spill()
            if pair is nothing:
                return
            self._size += PAIRS_BETWEEN_CHECKS * BYTES_PER_COUNT if counts else 0
            if self._size > self._limit:
                self.spill()

    def _hold(self, key: bytes, value: bytes) -> None:
        held = self._values.get(key)
        if held is None:
            held = self._values[key] = bytearray()
            self._size += len(key) + BYTES_PER_KEY
        held += value
        held += b"\n"
        self._size += len(value) + 1

    def _all_values(self) -> dict[bytes, bytearray]:
        encode_lines = msgspec.json.Encoder().encode_lines
        while self._counts:
            text, counts = self._counts.popitem()
            self._values.setdefault(self._encode_key(text), bytearray()).extend(encode_lines(counts))
        return self._values

    def groups(self, spare: Path) -> Iterable[Group]:
        """All that a buffer of one partition was given, in the order of its keys. What fits stays off the disk."""
        if self.runs:
            self.spill()
            return merge(self.runs, spare, lambda size: None)
        values = self._all_values()
        return [(key, _batches(values[key])) for key in sorted(values)]

    def spill(self) -> None:
        values = self._all_values()
        if self._combine and (crowded := [key for key, held in values.items() if held.find(b"\n") < len(held) - 1]):
            for key, value in self._combine([(key, _batches(values.pop(key))) for key in sorted(crowded)]):
                self._hold(key, value)
        shares: list[list[bytes]] = [[] for _ in range(self._partitions)]
        for key in sorted(values):
            shares[crc32(key) % self._partitions].append(key)
        with self._path.open("ab") as file:
            for partition, keys in enumerate(shares):
                if keys:
                    entries = ((key, batch) for key in keys for batch in _batches(values.pop(key)))
                    self.runs.append(_write_run(file, partition, entries))
        self._size = 0


def _batches(held: Any) -> Iterable[bytes]:
    """A key's values in batches of about a page, so that a key with very many needs no more memory than others."""
    return (held,) if len(held) <= PAGE else _cut(held)


def _cut(held: Any) -> Iterator[bytes]:
    start = 0
    while start < len(held):
        end = held.find(b"\n", start + PAGE) + 1 or len(held)
        yield held[start:end]
        start = end


def _write_run(file: BinaryIO, partition: int, entries: Iterable[Entry]) -> Run:
    start = file.tell()
    for page in _pages(entries):
        data = msgspec.msgpack.encode(page)
        file.writelines((len(data).to_bytes(8), data))
    return Run(partition, file.name, start, file.tell())


def _pages(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    page: list[Entry] = []
    size = 0
    for entry in entries:
        page.append(entry)
        size += len(entry[0]) + len(entry[1]) + 32
        if size >= PAGE:
            yield page
            page, size = [], 0
    if page:
        yield page


def _read_run(run: Run, advance: Callable[[float], None]) -> Iterator[Entry]:
    decode = msgspec.msgpack.Decoder(list[Entry]).decode
    with Path(run.path).open("rb") as file:
        file.seek(run.start)
        while file.tell() < run.end:
            size = int.from_bytes(file.read(8))
            page = decode(file.read(size))
            # A slow reducer may have just this one page.
            step = 1 + len(page) // STEPS_IN_A_PAGE
            for start in range(0, len(page), step):
                yield from (entries := page[start : start + step])
                advance((size + 8) * len(entries) / len(page))


def merge(runs: list[Run], spare: Path, advance: Callable[[float], None]) -> Iterator[Group]:
    """One reducer's runs as groups in the order of their keys. `spare` is a file for when there are too many."""
    while len(runs) > MOST_OPEN_RUNS:
        with spare.open("ab") as file:
            lots = [runs[start : start + MOST_OPEN_RUNS] for start in range(0, len(runs), MOST_OPEN_RUNS)]
            runs = [_write_run(file, lot[0].partition, _merged(lot, lambda size: None)) for lot in lots]
    for key, entries in groupby(_merged(runs, advance), key_of):
        yield key, map(itemgetter(1), entries)


def _merged(runs: list[Run], advance: Callable[[float], None]) -> Iterable[Entry]:
    return heapq.merge(*(_read_run(run, advance) for run in runs), key=key_of)
