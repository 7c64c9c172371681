"""Worker processes that end with their parent, taking all that they started, and whose own sudden end is an error."""

import json
import multiprocessing
import os
import shutil
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

import msgspec

from pipeline.engines.embedded.meter import Advanced, Meter
from pipeline.engines.embedded.work import Done, MapWork, ReduceWork, Setting, Worker
from pipeline.errors import PipelineError, TaskFailed, disk_trouble
from pipeline.processes import can_fork, end_with_parent, follow_parent, kill_sessions, lead_session
from pipeline.tasks import collect_garbage_seldom

SECONDS_BETWEEN_CHECKS = 1


class Failed(msgspec.Struct, frozen=True, tag=True):
    message: str


class Pool:
    def __init__(self, setting: Setting, size: int) -> None:
        self.failed: MapWork | ReduceWork | None = None
        self._setting = setting
        self._size = size
        self._processes: dict[Connection, BaseProcess] = {}

    def run(self, works: Sequence[MapWork | ReduceWork], advance: Callable[[int, Advanced | None], None]) -> list[Done]:
        """Do the works, in order as workers come free. `advance` hears of each one's progress, and None at its end."""
        while len(self._processes) < min(self._size, len(works)):
            self._start_worker()
        waiting, idle = list(reversed(works)), list(self._processes)
        busy: dict[Connection, MapWork | ReduceWork] = {}
        done: dict[int, Done] = {}
        while waiting or busy:
            while waiting and idle:
                connection = idle.pop()
                busy[connection] = self.failed = waiting.pop()
                self._talk(connection, busy[connection])
            wait(list(busy), SECONDS_BETWEEN_CHECKS)
            for connection, work in list(busy.items()):
                self.failed = work
                message = self._talk(connection)
                if isinstance(message, Failed):
                    raise TaskFailed(message.message)
                if isinstance(message, Done):
                    done[work.number] = message
                    idle.append(connection)
                    del busy[connection]
                if message is not None:
                    advance(work.number, message if isinstance(message, Advanced) else None)
        self.failed = None
        return [done[work.number] for work in works]

    def close(self) -> None:
        kill_sessions([process.pid for process in self._processes.values() if process.pid])
        for connection, process in self._processes.items():
            process.join()
            process.close()
            connection.close()

    def _start_worker(self) -> None:
        context: Any = multiprocessing.get_context("fork" if can_fork() else "spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, _encode(self._setting)))
        process.start()
        theirs.close()
        self._processes[ours] = process

    def _talk(self, connection: Connection, work: MapWork | ReduceWork | None = None) -> Any:
        """Send a work, or take a message if there is one."""
        process = self._processes[connection]
        try:
            if work:
                return connection.send_bytes(_encode(work))
            # Checked apart from the pipe, which a program that the step started may be holding open.
            alive = process.is_alive()
            if connection.poll():
                return _decode(connection.recv_bytes(), Advanced | Done | Failed)
            if alive:
                return None
        except (EOFError, OSError):
            process.join(SECONDS_BETWEEN_CHECKS)
        raise TaskFailed(_obituary(process.exitcode, self.failed))


def _obituary(code: int | None, work: MapWork | ReduceWork | None) -> str:
    cause = f"signal {-code}" if code and code < 0 else f"exit status {code}"
    doing = "reducing"
    if isinstance(work, MapWork):
        first, last = work.splits[0].name, work.splits[-1].name
        doing = f"mapping {first}" if first == last else f"mapping the files from {first} to {last}"
    return f"A worker died ({cause}) while {doing}. It may have run out of memory, crashed or been killed."


def _serve(connection: Connection, encoded: bytes) -> None:
    setting: Setting = _decode(encoded, Setting)
    tidy = partial(_leave_nothing, setting)
    follow_parent(tidy)
    lead_session()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    collect_garbage_seldom()

    def send(message: Advanced | Done | Failed) -> None:
        with suppress(BrokenPipeError):  # The parent has gone, and we are about to end with it.
            connection.send_bytes(_encode(message))

    while True:
        try:
            work = _decode(connection.recv_bytes(), MapWork | ReduceWork)
            meter = Meter(setting.grain)
            with meter.reporting(send):
                message: Done | Failed = Worker(setting, work, meter).run()
        except PipelineError as error:
            message = Failed(str(error))
        except OSError as error:
            message = Failed(str(disk_trouble(error, setting.scratch)))
        except EOFError:
            end_with_parent(tidy)
        sys.stderr.flush()
        send(message)


def _leave_nothing(setting: Setting) -> None:
    kill_sessions([os.getpid()])
    for folder in (setting.scratch, setting.output):
        shutil.rmtree(folder, ignore_errors=True)


# The standard library's JSON can carry a file name that is not valid Unicode; msgspec's cannot.
def _encode(message: msgspec.Struct) -> bytes:
    return json.dumps(msgspec.to_builtins(message)).encode()


def _decode(data: bytes, kind: Any) -> Any:
    return msgspec.convert(json.loads(data), kind)
