"""The engine for one machine: a process per core, in bounded memory, with no Java."""

import os
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pipeline import replay
from pipeline.binding import holds_back
from pipeline.engines import Progress, Result
from pipeline.engines.embedded.meter import Advanced
from pipeline.engines.embedded.plan import SMALLEST_PIECE, Generated, plan
from pipeline.engines.embedded.pool import Pool
from pipeline.engines.embedded.work import MapWork, ReduceWork, Setting
from pipeline.errors import InvalidJob, TaskFailed, disk_trouble
from pipeline.fit import check
from pipeline.formats import find_inputs, require_elements
from pipeline.processes import usable_cores
from pipeline.shuffle import BUFFER_SIZE
from pipeline.spec import Job

__all__ = ["EmbeddedEngine", "Generated"]
STEPS_OF_PROGRESS = 1000


class EmbeddedEngine:
    """`scratch` holds the sorted runs: by default beside the output, since a system's temporary folder may be memory.

    `buffer_size` is how many bytes of pairs a worker gathers before it writes a run.
    """

    def __init__(
        self, workers: int | None = None, scratch: str | os.PathLike[str] | None = None, buffer_size: int = BUFFER_SIZE
    ) -> None:
        self.workers = workers or usable_cores()
        self.scratch = scratch
        self.buffer_size = buffer_size

    def run(self, job: Job, inputs: Sequence[str | Generated], output: str, progress: Progress | None = None) -> Result:
        target = Path(output).absolute()
        if os.path.lexists(target):
            raise InvalidJob(f"{output} already exists. Choose another output folder, or remove this one.")
        check(job)
        try:
            files = find_inputs([name for name in inputs if isinstance(name, str)])
            generated = [one for one in inputs if isinstance(one, Generated)]
            works = [MapWork(*numbered) for numbered in enumerate(plan(job, files, generated, self.workers))]
            size = sum(work.size for work in works)
            with _hidden(target.parent) as unfinished, _hidden(Path(self.scratch or target.parent)) as scratch:
                debug = str(_new_folder(target.parent, f"{target.name}.debug-")) if job.debug else None
                reducers, grain = self._reducers(job, size), size // STEPS_OF_PROGRESS
                setting = Setting(job, reducers, self.buffer_size, grain, str(scratch), str(unfinished), debug)
                counters = self._run(setting, works, progress or (lambda stage, done: None))
                require_elements(job, counters, files)
                (unfinished / "_SUCCESS").touch()
                unfinished.rename(target)
        except OSError as error:
            raise disk_trouble(error, str(target.parent)) from error
        return Result(counters)

    def _reducers(self, job: Job, size: int) -> int:
        """How many reduce tasks there are. With none, the map tasks write the output."""
        if job.reducers or job.map_only:
            return job.reducers or 0
        # What a reducer yields at its end, such as a top ten, must not depend on the machine's cores.
        if holds_back(job, "reduce"):
            return 1
        if job.records_share_no_key:
            return 0
        return 1 if size < SMALLEST_PIECE else self.workers

    def _run(self, setting: Setting, maps: list[MapWork], progress: Progress) -> dict[str, int]:
        pool = Pool(setting, self.workers)
        try:
            with closing(pool):
                done = pool.run(maps, _meter("map", [work.size for work in maps], progress))
                reduces = [ReduceWork(number, []) for number in range(setting.partitions)]
                for run in (run for result in done for run in result.runs):
                    reduces[run.partition].runs.append(run)
                done += pool.run(reduces, _meter("reduce", [work.size for work in reduces], progress))
        except TaskFailed as error:
            if not setting.debug or not pool.failed:
                raise
            stages = ("combine", "map", "reduce") if isinstance(pool.failed, MapWork) else ("reduce",)
            advice = replay.advice(Path(setting.debug), [f"{stage}-{pool.failed.number}" for stage in stages])
            raise TaskFailed(f"{error}{advice}") from None
        finally:
            if setting.debug and not isinstance(sys.exception(), TaskFailed):
                shutil.rmtree(setting.debug)
        counters: Counter[str] = Counter()
        for result in done:
            counters.update(result.counters)
        return dict(sorted(counters.items()))


def _meter(stage: str, sizes: list[int], progress: Progress) -> Callable[[int, Advanced | None], None]:
    """Report a stage's progress by the bytes that its tasks have read. An empty task counts as one."""
    read = [0] * len(sizes)
    total = sum(sizes) + len(sizes)

    def advance(number: int, news: Advanced | None) -> None:
        read[number] = min(news.size, sizes[number]) if news else sizes[number] + 1
        progress(f"{stage}: {news.status}" if news and news.status else stage, sum(read) / total)

    if sizes:
        progress(stage, 0)
    return advance


@contextmanager
def _hidden(parent: Path) -> Iterator[Path]:
    folder = _new_folder(parent, ".pipeline-")
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _new_folder(parent: Path, prefix: str) -> Path:
    # Not tempfile.mkdtemp, whose folder only its owner may read.
    folder = parent.absolute() / f"{prefix}{os.urandom(4).hex()}"
    folder.mkdir(parents=True)
    return folder
