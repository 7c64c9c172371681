"""One stage of a job from stdin to stdout, as Hadoop Streaming runs it: python -m pipeline.driver STAGE JOB.json"""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

import msgspec

from pipeline.binding import holds_back
from pipeline.codecs import split_line
from pipeline.context import Context
from pipeline.errors import PipelineError, TaskFailed
from pipeline.formats.text import CHUNK, line_blocks
from pipeline.spec import ROLES, Job, Stage
from pipeline.tasks import Encoded, Group, MapTask, ReduceTask, Task

COUNTER_GROUP = "pipeline"
# Names the input, for a task that is replayed or whose input was uploaded under another name.
INPUT_NAME = "PIPELINE_INPUT_NAME"
SECONDS_BETWEEN_STATUSES = 1


def stream(job: Job, stage: Stage, stdin: BinaryIO, stdout: BinaryIO) -> dict[str, int]:
    """Run one stage over a stream and return its counters. Whatever the step prints goes to stderr."""
    under_hadoop = "mapreduce_task_attempt_id" in os.environ
    source = os.environ.get(INPUT_NAME) or unquote(os.environ.get("mapreduce_map_input_file", "standard input"))  # noqa: SIM112
    context = Context(
        job, source.rpartition("/")[2] if stage == "map" else "", status_reporter() if under_hadoop else None
    )
    with redirect_stdout(sys.stderr):
        task: Task
        if stage == "map":
            if offset := int(os.environ.get("mapreduce_map_input_start", 0)):  # noqa: SIM112
                source += f" (counting from byte {offset})"
            task = MapTask(job, context, source)
            pairs = task.encoded(line_blocks(iter(partial(stdin.read, CHUNK), b""), source))
        else:
            task = ReduceTask(job, stage, context)
            pairs = task.encoded(read_groups(stdin, job.keys, must_be_sorted=stage == "reduce" and not under_hadoop))
        with task.explained():
            if stage == "combine" and holds_back(job, stage):
                # Hadoop merges a combiner's output without sorting it again.
                pairs = iter(sorted(pairs, key=itemgetter(0)))
            write_pairs(pairs, stdout)
    stdout.flush()
    if under_hadoop:
        for name, amount in context.counters.items():
            report(f"counter:{COUNTER_GROUP},{name},{amount}")
    return context.counters


def write_pairs(pairs: Iterable[Encoded], stream: BinaryIO) -> None:
    stream.writelines(map(b"%b\t%b\n".__mod__, pairs))


def read_groups(stdin: Iterable[bytes], parts: int, must_be_sorted: bool = False) -> Iterator[Group]:
    previous = b""
    for key, pairs in groupby(_pairs(stdin, parts), itemgetter(0)):
        # Hadoop orders keys, and `sort` whole lines.
        if must_be_sorted and key < previous and key + b"\t" < previous + b"\t":
            raise TaskFailed("The reducer's input is not sorted, so keys would come out twice. Use LC_ALL=C sort.")
        previous = key
        yield key, (value + b"\n" for _, value in pairs)


def _pairs(stdin: Iterable[bytes], parts: int) -> Iterator[Encoded]:
    for number, ended in enumerate(stdin, 1):
        if line := ended.rstrip(b"\r\n"):
            key, value = split_line(line, parts)
            if key == line:
                raise TaskFailed(f"Line {number} of the input is not `key TAB value`. Give it the mapper's output.")
            yield key, value


def status_reporter() -> Callable[[str], None]:
    last = float("-inf")

    def status(text: str) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_STATUSES:
            last = time.monotonic()
            report(f"status:{text}")

    return status


def report(message: str) -> None:
    # It starts a new line, in case the step has printed half of one.
    print(f"\nreporter:{message}", file=sys.stderr, flush=True)


def main() -> None:
    if len(sys.argv) != 3 or (stage := sys.argv[1]) not in ROLES:
        print("Usage: python -m pipeline.driver map|combine|reduce JOB.json", file=sys.stderr)
        sys.exit(2)
    # The stream moves to private descriptors, out of reach of C libraries and of programs that a step starts.
    with os.fdopen(os.dup(0), "rb", CHUNK) as stdin, os.fdopen(os.dup(1), "wb", CHUNK) as stdout:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        try:
            stream(msgspec.json.decode(Path(sys.argv[2]).read_bytes(), type=Job), stage, stdin, stdout)
        except (PipelineError, OSError, msgspec.DecodeError) as error:
            sys.exit(f"\n{error}")


if __name__ == "__main__":
    main()
