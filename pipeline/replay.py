"""For a job under `debug`: keeping what a task read and wrote, so that a failed one can be run again by hand."""

import shlex
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from pipeline.driver import INPUT_NAME, read_groups
from pipeline.formats.text import CHUNK, line_blocks
from pipeline.tasks import Encoded, MapTask, ReduceTask, group_lines

# Gives out blocks of lines, each of which comes with the fraction of the input that it ends at.
Pace = Callable[[Iterable[tuple[bytes, float]]], Iterator[bytes]]


def recorded(task: MapTask | ReduceTask, records: Iterable[Any], folder: Path, pace: Pace) -> Iterator[Encoded]:
    """The task's output, by way of files in `folder`, which stay unless it succeeds."""
    folder.mkdir(parents=True)
    job = task.job.relocated(lambda path: str(Path(path).absolute()))
    (folder / "job.json").write_bytes(msgspec.json.format(msgspec.json.encode(job)))
    with (folder / "input").open("wb") as kept:
        kept.writelines(records if isinstance(task, MapTask) else group_lines(records))
        size = kept.tell()
    (folder / "replay").write_text(_command(task, folder), encoding="utf-8", errors="surrogateescape")
    # Unbuffered, so that the output survives even a crash.
    with (folder / "input").open("rb") as kept, (folder / "output").open("wb", 0) as output:
        if isinstance(task, MapTask):
            blocks = line_blocks(iter(partial(kept.read, CHUNK), b""), task.context.input_name)
            pairs = task.encoded(pace((block, kept.tell() / size) for block in blocks))
        else:
            pairs = task.encoded(read_groups(pace((line, kept.tell() / size) for line in kept), job.keys))
        for pair in pairs:
            output.write(b"%b\t%b\n" % pair)
            yield pair
    shutil.rmtree(folder)


def _command(task: MapTask | ReduceTask, folder: Path) -> str:
    command = shlex.join([sys.executable, "-m", "pipeline.driver", task.stage, str(folder / "job.json")])
    naming = f"{INPUT_NAME}={shlex.quote(task.context.input_name)} " if task.context.input_name else ""
    return f"{naming}{command} < {shlex.quote(str(folder / 'input'))}\n"


def advice(debug: Path, names: Iterable[str]) -> str:
    """Remove all but the first of these tasks that left its files, and say how to replay that one."""
    failed = next((debug / name for name in names if (debug / name / "replay").exists()), None)
    if failed is None:
        shutil.rmtree(debug)
        return ""
    for other in set(debug.iterdir()) - {failed}:
        shutil.rmtree(other)
    command = (failed / "replay").read_text(encoding="utf-8", errors="surrogateescape").rstrip()
    return f"\nThe task's input and output are kept in {failed}. Replay it with:\n  {command}"
