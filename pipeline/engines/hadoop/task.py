"""One task on a worker, started by the launcher: the driver's work, fitted to what Streaming gives and takes."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, BinaryIO, cast

import msgspec

from pipeline import driver, formats
from pipeline.context import Context
from pipeline.engines.hadoop.launcher import CONTAINER, JOB, LAUNCH, REPORT, escape_glob, start_fs_shell
from pipeline.engines.hadoop.packs import PACK_SUFFIX, Piece, read_headers
from pipeline.engines.hadoop.settings import SCHEME
from pipeline.errors import PipelineError, TaskFailed
from pipeline.formats.text import CHUNK, line_blocks
from pipeline.shuffle import BUFFER_SIZE, Buffer
from pipeline.spec import Job, Stage
from pipeline.tasks import Encoded, MapTask, ReduceTask, collect_garbage_seldom


class Launch(msgspec.Struct, frozen=True):
    """All that a task is told."""

    job: Job
    files: list[str]
    """The names of the shipped files, which travel under their numbers."""
    uri: str
    """What Hadoop needs before a path in HDFS."""
    reports: str
    key_end: str | None = None
    """Stands for the tab that ends a key, if Hadoop cannot be told which tab that is."""
    digests: frozenset[str] | None = None
    """The pieces to map, if the input is packs that may hold others too."""
    reduce_in_map: bool = False


class Output:
    """The task's stdout."""

    def __init__(self, stream: BinaryIO, launch: Launch, stage: Stage, report: Path) -> None:
        self._stream = stream
        self._key_end = launch.key_end.encode() if launch.key_end and stage != "map" else None
        self._key_parts = launch.job.keys if stage == "combine" else 1
        # Unbuffered, so that it survives even a crash.
        self._kept = (report / "output").open("wb", 0) if launch.job.debug else None

    def writelines(self, lines: Iterable[bytes]) -> None:
        self._stream.writelines(map(self._passed, lines) if self._kept or self._key_end else lines)

    def flush(self) -> None:
        self._stream.flush()

    def _passed(self, line: bytes) -> bytes:
        if self._kept:
            self._kept.write(line)
        if not self._key_end:
            return line
        value = line.split(b"\t", self._key_parts)[-1]
        return line[: -len(value) - 1] + self._key_end + value


def run(launch: Launch, stage: Stage, stdin: BinaryIO, stdout: BinaryIO, report: Path) -> None:
    job, output = launch.job, cast(BinaryIO, Output(stdout, launch, stage, report))
    source = os.environ.get("mapreduce_map_input_file", "") if stage == "map" else ""  # noqa: SIM112
    if stage == "map" and (launch.digests is not None or source.endswith(PACK_SUFFIX)):
        map_packs(launch, stdin, output, report)
    elif job.debug:
        with _kept(iter(partial(stdin.read, CHUNK), b""), source, report) as kept:
            driver.stream(job, stage, kept, output)
    else:
        driver.stream(job, stage, stdin, output)


def map_packs(launch: Launch, stdin: BinaryIO, stdout: BinaryIO, report: Path) -> None:
    """Give each piece a mapper of its own, as the embedded engine does."""
    job, status = launch.job, driver.status_reporter()
    counters: Counter[str] = Counter()
    with redirect_stdout(sys.stderr):
        for piece, blocks in _pieces(launch, stdin):
            context = Context(job, piece.source.rpartition("/")[2], status)
            task = MapTask(job, context, piece.source, partial(int, piece.lines_before))
            if job.debug:
                blocks = _blocks(_kept(blocks, piece.source, report), None, piece.source)
            with task.explained():
                pairs = task.encoded(_announced(blocks, piece.source, status))
                driver.write_pairs(_reduced(job, pairs, context) if launch.reduce_in_map else pairs, stdout)
            for _ in blocks:  # A foreign program need not read to the end.
                pass
            counters.update(context.counters)
    for name, amount in counters.items():
        driver.report(f"counter:{driver.COUNTER_GROUP},{name},{amount}")


def _reduced(job: Job, pairs: Iterable[Encoded], context: Context) -> Iterator[Encoded]:
    with TemporaryDirectory(dir=".") as folder:
        buffer = Buffer(Path(folder, "runs"), 1, BUFFER_SIZE, None)
        buffer.add(pairs)
        task = ReduceTask(job, "reduce", context)
        with task.explained():
            yield from task.encoded(buffer.groups(Path(folder, "spare")))


def _announced(blocks: Iterable[bytes], source: str, status: Callable[[str], None]) -> Iterator[bytes]:
    """Hadoop kills a task that seems idle, and it cannot see us read what we fetched ourselves."""
    for block in blocks:
        status(source)
        yield block


def _pieces(launch: Launch, stdin: BinaryIO) -> Iterator[tuple[Piece, Iterator[bytes]]]:
    remote = []
    for piece in read_headers(stdin):
        if piece.remote:
            remote.append(piece)
        elif launch.digests is not None and piece.digest not in launch.digests:
            stdin.read(piece.size)
        else:
            yield piece, _blocks(stdin, piece.size, piece.source)
    if not remote:
        return
    fetching = start_fs_shell("-cat", *(escape_glob(piece.source.replace(SCHEME, launch.uri, 1)) for piece in remote))
    assert fetching.stdout
    for piece in remote:
        yield piece, _fetched(launch.job, piece, fetching.stdout)
    if fetching.stdout.read(1) or fetching.wait():
        raise TaskFailed(f"The input grew while the job ran: {remote[0].source} or a file after it. Run it again.")


def _fetched(job: Job, piece: Piece, stream: IO[bytes]) -> Iterator[bytes]:
    with TemporaryDirectory(dir=os.environ[CONTAINER]) as folder:
        copy = Path(folder, piece.source.rpartition("/")[2])
        with copy.open("wb") as file:
            file.writelines(_exactly(stream, piece.size, piece.source))
        try:
            yield from formats.read(job, copy)
        except PipelineError as error:
            raise TaskFailed(str(error).replace(str(copy), piece.source)) from error


def _blocks(stream: IO[bytes], size: int | None, source: str) -> Iterator[bytes]:
    chunks = iter(partial(stream.read, CHUNK), b"") if size is None else _exactly(stream, size, source)
    return line_blocks(chunks, source)


def _exactly(stream: IO[bytes], size: int, source: str) -> Iterator[bytes]:
    while size:
        if not (chunk := stream.read(min(size, CHUNK))):
            raise TaskFailed(f"{source}, or a file before it, cannot be read in full. Was it changed or locked?")
        size -= len(chunk)
        yield chunk


def _kept(blocks: Iterable[bytes], source: str, report: Path) -> BinaryIO:
    """Save the input where the launcher will send it from, should the task fail."""
    (report / "source").write_text(source, encoding="utf-8")
    with (report / "input").open("wb") as kept:
        kept.writelines(blocks)
    return (report / "input").open("rb")


def main() -> None:
    report = Path(os.environ[REPORT])
    launch = msgspec.json.decode(Path(os.environ[CONTAINER], JOB, LAUNCH).read_bytes(), type=Launch)
    collect_garbage_seldom()
    # As in the driver, the stream moves out of reach of C libraries and of programs that a step starts.
    with os.fdopen(os.dup(0), "rb", CHUNK) as stdin, os.fdopen(os.dup(1), "wb", CHUNK) as stdout:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        try:
            run(launch, cast(Stage, sys.argv[1]), stdin, stdout, report)
        except PipelineError as error:
            (report / "message").write_text(str(error), encoding="utf-8", errors="replace")
            sys.exit(1)


if __name__ == "__main__":
    main()
