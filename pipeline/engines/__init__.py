"""What every engine offers."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from pipeline.spec import Job

# Called with a stage's name and the fraction of it that is done.
Progress = Callable[[str, float], None]


class Result(Struct, frozen=True):
    counters: dict[str, int]


class Engine(Protocol):
    def run(self, job: Job, inputs: Sequence[str], output: str, progress: Progress | None = None) -> Result:
        """Run a job over files and folders, or raise a PipelineError.

        The output folder must not exist yet. It appears whole, with `part-*` and `_SUCCESS`, or not at all.
        """
        ...
