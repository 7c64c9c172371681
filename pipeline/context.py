"""What a running step can ask of its job, and tell it."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from pipeline.errors import PipelineError
from pipeline.filesystems import FileSystem, HdfsFiles, LocalFiles
from pipeline.spec import Job

LONGEST_COUNTER_NAME = 63


class Context:
    """A class finds this as `self.context`; a function gets it by having a parameter named `context`."""

    def __init__(self, job: Job, input_name: str = "", on_status: Callable[[str], None] | None = None) -> None:
        self.job = job
        self.settings = job.settings
        self.input_name = input_name
        self._on_status = on_status
        self._counts: Counter[str] = Counter()

    def count(self, name: str, amount: int = 1) -> None:
        """Add to a counter. The job's result has its total over the tasks that succeeded."""
        if not isinstance(amount, int):
            raise PipelineError(f"The counter {name!r} takes whole numbers, not {amount!r}.")
        self._counts[name] += amount

    def status(self, text: str) -> None:
        """Say what the step is doing. On Hadoop this also shows that a slow task is alive."""
        if self._on_status:
            self._on_status(" ".join(text.split()))

    def file(self, name: str) -> Path:
        """Where to find a shipped file, given its name without a folder."""
        for path in map(Path, self.job.files):
            if path.name == name:
                return path.absolute()
        raise PipelineError(f"No file named {name} was shipped with the job. Add it with --file.")

    @cached_property
    def filesystem(self) -> FileSystem:
        return HdfsFiles(self.job.hdfs) if self.job.hdfs else LocalFiles()

    @property
    def counters(self) -> dict[str, int]:
        """The counts so far, under names that Hadoop can carry, so that both engines report the same."""
        totals: Counter[str] = Counter()
        for name, amount in self._counts.items():
            totals[" ".join(str(name).replace(",", " ").split())[:LONGEST_COUNTER_NAME].strip()] += amount
        return dict(totals)
