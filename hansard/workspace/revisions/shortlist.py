"""Picking out, from very many texts, the few that a new one may overlap. It errs towards picking too many."""

import heapq
from bisect import bisect_right, insort
from collections import Counter, defaultdict
from itertools import chain, islice
from operator import attrgetter

import msgspec

_SAMPLED = 512  # of each text's runs
_SAMPLE_SERVES = 8  # a text up to this many times shorter; any shorter one could fall between the samples
_PROBES = 64
_LIKELY_SHARE = 1 / 6  # of the shorter text's runs. Versions of one sitting share a half or more.
_MOST_HOLDERS = 32  # a run in more texts than this is a stock phrase


class _Long(msgspec.Struct):
    """All the runs of a long text as a Bloom filter, which wrongly claims one run in sixteen."""

    number: int
    size: int
    bits: bytearray

    def add(self, runs: frozenset[int]) -> None:
        bits, length = self.bits, len(self.bits)
        for run in runs:
            bits[(run >> 3) % length] |= 1 << (run & 7)

    def claims(self, runs: list[int]) -> int:
        bits, length = self.bits, len(self.bits)
        return sum([bits[(run >> 3) % length] >> (run & 7) & 1 for run in runs])


class Shortlist:
    """Texts, numbered as they are added, and each known by the checksums of its runs of words."""

    def __init__(self) -> None:
        self._sizes: list[int] = []
        self._holders: dict[int, list[int]] = defaultdict(list)
        self._long: list[_Long] = []  # the shortest first
        self._without_runs: list[int] = []

    def __len__(self) -> int:
        return len(self._sizes)

    def add(self, runs: frozenset[int]) -> None:
        number = len(self)
        self._sizes.append(len(runs))
        for run in heapq.nsmallest(_SAMPLED, runs):
            holders = self._holders[run]
            holders[:] = [*holders[1 - _MOST_HOLDERS :], number]
        if len(runs) > _SAMPLED:
            long = _Long(number, len(runs), bytearray(2 * len(runs)))
            long.add(runs)
            insort(self._long, long, key=attrgetter("size"))
        elif not runs:
            self._without_runs.append(number)

    def likely(self, runs: frozenset[int]) -> list[int]:
        """The numbers of the texts that may overlap this one."""
        if not runs:
            return list(range(len(self)))
        found = set(self._without_runs)
        sampled = Counter(chain.from_iterable(self._holders[run] for run in runs if run in self._holders))
        for number, hits in sampled.items():
            size = self._sizes[number]
            if hits * max(1, size / _SAMPLED) > _LIKELY_SHARE * min(size, len(runs)):
                found.add(number)
        probes = list(islice(runs, _PROBES))
        far_longer = self._long[bisect_right(self._long, _SAMPLE_SERVES * len(runs), key=attrgetter("size")) :]
        found.update(one.number for one in far_longer if one.claims(probes) > 2 * _LIKELY_SHARE * len(probes))
        return sorted(found)
