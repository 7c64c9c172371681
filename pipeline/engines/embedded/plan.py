"""Dividing the input into map tasks that keep every core busy to the end."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import Any

from msgspec import Struct

from pipeline import formats
from pipeline.formats.text import cuts
from pipeline.loading import load
from pipeline.spec import Job

SMALLEST_TASK = 1 << 18
SMALLEST_PIECE = 1 << 20
LARGEST_TASK = 32 << 20


class Stretch(Struct, frozen=True, tag=True):
    """Whole lines of one file."""

    name: str
    start: int
    end: int

    @property
    def size(self) -> int:
        return self.end - self.start

    def blocks(self, job: Job) -> Iterator[tuple[bytes, float]]:
        """Each block of lines, and the fraction of the split that has been read with it."""
        reached = deque([self.start], maxlen=1)
        for block in formats.read(job, Path(self.name), self.start, self.end, reached.append):
            yield block, (reached[0] - self.start) / max(1, self.size)

    def lines_before(self, job: Job) -> int:
        blocks = formats.read(job, Path(self.name), 0, self.start) if self.start else ()
        return sum(block.count(b"\n") for block in blocks)


class Generated(Struct, frozen=True, tag=True):
    """Input that is in no file. A worker calls `function(argument)`, which yields blocks of whole UTF-8 lines."""

    name: str
    size: int  # roughly how many bytes it gives, for sharing out the work
    function: str  # as a step is named
    argument: Any  # of JSON's own types

    def blocks(self, job: Job) -> Iterator[tuple[bytes, float]]:
        given = 0
        for block in load(self.function, job)(self.argument):
            given += len(block)
            yield block, min(1, given / max(1, self.size))

    def lines_before(self, job: Job) -> int:
        return 0


# As on Hadoop, each split gets its own mapper, with its own setup and cleanup.
Split = Stretch | Generated


def plan(job: Job, files: list[Path], generated: Sequence[Generated], workers: int) -> list[list[Split]]:
    """Group splits into tasks that shrink as the input runs out: few in all, yet none that the rest must wait for."""
    splits = [*_stretches(job, files, workers), *generated]
    left = sum(split.size for split in splits)
    tasks: list[list[Split]] = []
    room = 0
    for split in splits:
        if not tasks or split.size > room:
            tasks.append([])
            room = min(LARGEST_TASK, max(SMALLEST_TASK, left // (2 * workers)))
        tasks[-1].append(split)
        room -= split.size
        left -= split.size
    return tasks


def _stretches(job: Job, files: list[Path], workers: int) -> Iterator[Split]:
    sizes = [path.stat().st_size for path in files]
    rounds = max(1, ceil(sum(sizes) / (workers * LARGEST_TASK)))
    piece = max(SMALLEST_PIECE, ceil(sum(sizes) / (workers * rounds)))
    for path, size in zip(files, sizes, strict=True):
        offsets = cuts(path, piece) if size > piece and job.format in ("text", "pairs") else []
        yield from (Stretch(str(path), start, end) for start, end in pairwise([0, *offsets, size]))
