"""What a worker process does with one map or reduce task."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct

from pipeline.context import Context
from pipeline.driver import write_pairs
from pipeline.engines.embedded.meter import Meter
from pipeline.engines.embedded.plan import Split
from pipeline.formats.text import CHUNK
from pipeline.replay import Pace, recorded
from pipeline.shuffle import Buffer, Run, merge
from pipeline.spec import Job, Program
from pipeline.tasks import Encoded, Group, MapTask, ReduceTask, Task


class Setting(Struct, frozen=True):
    """What all the tasks of one run share."""

    job: Job
    partitions: int
    buffer_size: int
    grain: int
    scratch: str
    output: str
    debug: str | None


class MapWork(Struct, frozen=True, tag=True):
    number: int
    splits: list[Split]

    @property
    def size(self) -> int:
        return sum(split.size for split in self.splits)


class ReduceWork(Struct, frozen=True, tag=True):
    number: int
    runs: list[Run]

    @property
    def size(self) -> int:
        return sum(run.end - run.start for run in self.runs)


class Done(Struct, frozen=True, tag=True):
    counters: dict[str, int]
    runs: list[Run]


class Worker:
    def __init__(self, setting: Setting, work: MapWork | ReduceWork, meter: Meter) -> None:
        self._setting = setting
        self._job = setting.job
        self._work = work
        self._meter = meter
        self._counters: Counter[str] = Counter()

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
                # Under debug, merging only copies the input. The reducer reads that copy.
                groups = merge(work.runs, spare, (lambda size: None) if self._job.debug else self._meter.advance)
                self._reduce(groups, write, work.size)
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
        job, meter, before = self._job, self._meter, self._meter.done
        context = Context(job, Path(split.name).name, meter.set_status)
        task = MapTask(job, context, split.name, partial(split.lines_before, job))
        pace = self._pace(task, split.size)
        with task.explained():
            if job.debug:
                write(recorded(task, (block for block, _ in split.blocks(job)), self._kept_at(task), pace))
            elif buffer and job.codec == "json" and not isinstance(job.mapper, Program):
                buffer.add_unencoded(task.pairs(pace(split.blocks(job))), task)
            else:
                write(task.encoded(pace(split.blocks(job))))
        meter.done = before + split.size
        self._counters.update(context.counters)

    def _combine(self, groups: list[Group]) -> Iterator[Encoded]:
        task = ReduceTask(self._job, "combine", Context(self._job, on_status=self._meter.set_status))
        status, self._meter.status = self._meter.status, "combining"
        with task.explained():
            yield from self._reduced(task, groups, 0)
        self._meter.status = status
        self._counters.update(task.context.counters)

    def _reduce(self, groups: Iterable[Group], write: Callable[[Iterable[Encoded]], None], size: int = 0) -> None:
        task = ReduceTask(self._job, "reduce", Context(self._job, on_status=self._meter.set_status))
        with task.explained():
            write(self._reduced(task, groups, size))
        self._counters.update(task.context.counters)

    def _reduced(self, task: ReduceTask, groups: Iterable[Group], size: int) -> Iterator[Encoded]:
        if self._job.debug:
            return recorded(task, groups, self._kept_at(task), self._pace(task, size))
        return task.encoded(groups)

    def _pace(self, task: Task, size: int) -> Pace:
        return partial(self._meter.paced, size=size, piped=isinstance(task.step, Program))

    def _kept_at(self, task: Task) -> Path:
        return Path(self._setting.debug or "", f"{task.stage}-{self._work.number}")
