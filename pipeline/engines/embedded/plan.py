"""Dividing the input into map tasks that keep every core busy to the end."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from pathlib import Path

from msgspec import Struct

from pipeline.formats.text import cuts
from pipeline.spec import Job

SMALLEST_TASK = 1 << 18
SMALLEST_PIECE = 1 << 20
LARGEST_TASK = 32 << 20


class Split(Struct, frozen=True):
    """Whole lines of one file. As on Hadoop, each split gets its own mapper, with its own setup and cleanup."""

    path: str
    start: int
    end: int

    @property
    def size(self) -> int:
        return self.end - self.start


def plan(job: Job, files: list[Path], workers: int) -> list[list[Split]]:
    """Group splits into tasks that shrink as the input runs out: few in all, yet none that the rest must wait for."""
    sizes = [path.stat().st_size for path in files]
    left = sum(sizes)
    rounds = max(1, ceil(left / (workers * LARGEST_TASK)))
    piece = max(SMALLEST_PIECE, ceil(left / (workers * rounds)))
    tasks: list[list[Split]] = []
    room = 0
    for path, size in zip(files, sizes, strict=True):
        for split in _splits(job, path, size, piece):
            if not tasks or split.size > room:
                tasks.append([])
                room = min(LARGEST_TASK, max(SMALLEST_TASK, left // (2 * workers)))
            tasks[-1].append(split)
            room -= split.size
            left -= split.size
    return tasks


def _splits(job: Job, path: Path, size: int, piece: int) -> Iterator[Split]:
    offsets = cuts(path, piece) if size > piece and job.format in ("text", "pairs") else []
    return (Split(str(path), start, end) for start, end in pairwise([0, *offsets, size]))
