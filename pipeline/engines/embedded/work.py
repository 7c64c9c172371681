"""What a worker process does with one map or reduce task."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct

from pipeline.context import Context
from pipeline.driver import write_pairs
from pipeline.engines.embedded.plan import Split
from pipeline.engines.embedded.shuffle import Buffer, Run, merge
from pipeline.formats.text import CHUNK
from pipeline.replay import recorded
from pipeline.spec import Job, Program
from pipeline.tasks import Encoded, Group, MapTask, ReduceTask

SECONDS_BETWEEN_REPORTS = 0.1


class Setting(Struct, frozen=True):
    """What all the tasks of one run share."""

    job: Job
    partitions: int
    buffer_size: int
    scratch: str
    output: str
    debug: str | None


class MapWork(Struct, frozen=True, tag=True):
    number: int
    splits: list[Split]


class ReduceWork(Struct, frozen=True, tag=True):
    number: int
    runs: list[Run]


class Advanced(Struct, frozen=True, tag=True):
    """How many of its input's bytes the task has read."""

    size: int
    status: str


class Done(Struct, frozen=True, tag=True):
    counters: dict[str, int]
    runs: list[Run]


class Worker:
    def __init__(self, setting: Setting, work: MapWork | ReduceWork, report: Callable[[Advanced], None]) -> None:
        self._setting = setting
        self._job = setting.job
        self._work = work
        self._report = report
        self._counters: Counter[str] = Counter()
        self._read = 0
        self._reported = float("-inf")
        self._status = ""

    def run(self) -> Done:
        work, setting = self._work, self._setting
        if isinstance(work, MapWork) and setting.partitions:
            buffer = self._buffer(setting.partitions)
            for split in work.splits:
                self._map(split, buffer.add, buffer)
            buffer.spill()
            return Done(dict(self._counters), buffer.runs)
        spare = Path(setting.scratch, f"merge-{work.number}")
        with Path(setting.output, f"part-{work.number:05}").open("wb", CHUNK) as part:
            write = partial(write_pairs, stream=part)
            if isinstance(work, ReduceWork):
                self._reduce(merge(work.runs, spare, self._advance), write)
            elif self._job.map_only:
                for split in work.splits:
                    self._map(split, write)
            else:
                for split in work.splits:
                    buffer = self._buffer(1)
                    self._map(split, buffer.add, buffer)
                    self._reduce(buffer.groups(spare), write)
        return Done(dict(self._counters), [])

    def _buffer(self, partitions: int) -> Buffer:
        combine = self._combine if self._job.combiner is not None else None
        path = Path(self._setting.scratch, f"map-{self._work.number}")
        return Buffer(path, partitions, self._setting.buffer_size, combine)

    def _map(self, split: Split, write: Callable[[Iterable[Encoded]], None], buffer: Buffer | None = None) -> None:
        job = self._job
        context = Context(job, Path(split.name).name, self._set_status)
        task = MapTask(job, context, split.name, partial(split.lines_before, job))
        before = self._read
        blocks = self._counted(split.blocks(job), before + split.size)
        with task.explained():
            if buffer and job.codec == "json" and not job.debug and not isinstance(job.mapper, Program):
                buffer.add_unencoded(task.pairs(blocks), task)
            else:
                write(recorded(task, blocks, self._setting.debug, f"map-{self._work.number}"))
        self._read = before + split.size
        self._counters.update(context.counters)

    def _combine(self, groups: list[Group]) -> Iterator[Encoded]:
        task = ReduceTask(self._job, "combine", Context(self._job, on_status=self._set_status))
        with task.explained():
            yield from recorded(task, groups, self._setting.debug, f"combine-{self._work.number}")
        self._counters.update(task.context.counters)

    def _reduce(self, groups: Iterable[Group], write: Callable[[Iterable[Encoded]], None]) -> None:
        task = ReduceTask(self._job, "reduce", Context(self._job, on_status=self._set_status))
        with task.explained():
            write(recorded(task, groups, self._setting.debug, f"reduce-{self._work.number}"))
        self._counters.update(task.context.counters)

    def _counted(self, blocks: Iterable[bytes], most: int) -> Iterator[bytes]:
        for block in blocks:
            yield block
            self._advance(min(len(block), most - self._read))

    def _set_status(self, text: str) -> None:
        self._status = text
        self._advance(0)

    def _advance(self, size: int) -> None:
        self._read += size
        if time.monotonic() - self._reported >= SECONDS_BETWEEN_REPORTS:
            self._reported = time.monotonic()
            self._report(Advanced(self._read, self._status))
