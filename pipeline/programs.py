"""A foreign streaming program as a step: lines in, `key TAB value` lines out."""

import re
import shlex
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import msgspec

from pipeline.codecs import split_line
from pipeline.context import Context
from pipeline.errors import PipelineError
from pipeline.formats.text import as_utf8
from pipeline.spec import Program, Stage

COUNTER = re.compile(r"reporter:counter:[^,]*,(?P<name>[^,]*),\s*(?P<amount>-?\d+)\s*")
STATUS = "reporter:status:"
LINES_SHOWN = 20


def run_program(
    program: Program, stage: Stage, lines: Iterable[bytes], context: Context
) -> Iterator[tuple[bytes, bytes]]:
    """Run it as Hadoop would: in a folder that holds the shipped files, with its counters read from stderr."""
    job = context.job
    # A program may pass another any text. Python steps and the output folder take values as JSON.
    to_program = stage != "reduce" and isinstance(job.reducer, Program) and isinstance(job.combiner, Program | None)
    with TemporaryDirectory() as folder, ThreadPoolExecutor(2) as threads:
        for name, path in {Path(file).name: Path(file).resolve() for file in job.files}.items():
            Path(folder, name).symlink_to(path)
        with _start(program, folder) as process:
            assert process.stdin and process.stdout and process.stderr
            feeding = threads.submit(_feed, lines, process.stdin)
            listening = threads.submit(_listen, process.stderr, context)
            try:
                for line in process.stdout:
                    for record in as_utf8(line.rstrip(b"\r\n") + b"\n").splitlines():
                        key, value = _split(record, stage, job.keys)
                        yield key, value if to_program or job.codec != "json" else _as_json(value)
                feeding.result()
                last_words = listening.result()
                process.wait()
            finally:
                process.kill()
    if process.returncode:
        raise PipelineError(f"`{shlex.join(program.command)}` ended with status {process.returncode}.\n{last_words}")


def _start(program: Program, folder: str) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(program.command, cwd=folder, stdin=pipe, stdout=pipe, stderr=pipe)
    except OSError as error:
        raise PipelineError(
            f"{program.command[0]} cannot be started: {error.strerror}. Name a program on PATH, "
            "or ship an executable file with --file and call it ./NAME."
        ) from None


def _feed(lines: Iterable[bytes], stdin: IO[bytes]) -> None:
    # A program may stop reading early, as `head` does; its exit status says whether that is a failure.
    with suppress(BrokenPipeError), stdin:
        stdin.writelines(lines)


def _listen(stderr: IO[bytes], context: Context) -> str:
    last: deque[str] = deque(maxlen=LINES_SHOWN)
    for line in (raw.decode(errors="replace") for raw in stderr):
        if counter := COUNTER.fullmatch(line):
            context.count(counter["name"], int(counter["amount"]))
        elif line.startswith(STATUS):
            context.status(line.removeprefix(STATUS))
        else:
            sys.stderr.write(line)
            last.append(line)
    return "".join(last).rstrip()


def _split(record: bytes, stage: Stage, parts: int) -> tuple[bytes, bytes]:
    """A reducer's key may have any number of parts. Other short lines are filled out with empty ones."""
    if stage == "reduce" and b"\t" in record:
        key, _, value = record.rpartition(b"\t")
        return key, value
    key, value = split_line(record, parts)
    return key + b"\t" * (parts - 1 - key.count(b"\t")), value


def _as_json(value: bytes) -> bytes:
    try:
        msgspec.json.decode(value, type=msgspec.Raw)
    except msgspec.DecodeError:
        return msgspec.json.encode(value.decode() or None)
    return value.replace(b"\t", b" ")
