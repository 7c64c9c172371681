"""Starting a worker process, and ending it together with all that it started."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NoReturn

import psutil


def can_fork() -> bool:
    """A fork starts at once and needs no guard in the script, but is only safe on Linux and from a lone thread."""
    return sys.platform == "linux" and threading.active_count() == 1


def follow_parent(tidy: Callable[[], object] = tuple) -> None:
    """Leave Ctrl-C to the parent, which then ends its workers, and end if it dies."""
    signal.signal(signal.SIGINT, lambda *_: None)
    threading.Thread(target=end_with_parent, args=(tidy,), daemon=True).start()


def end_with_parent(tidy: Callable[[], object]) -> NoReturn:
    if parent := multiprocessing.parent_process():
        parent.join()
    tidy()
    os._exit(1)


def lead_session() -> None:
    """Put this process where Ctrl-C does not reach it, and where what it starts can be found even once orphaned."""
    if hasattr(os, "setsid"):
        os.setsid()


def kill_sessions(leaders: Collection[int]) -> None:
    """Kill these processes, all in their sessions, and the descendants of any of those. The caller is spared."""
    found: set[psutil.Process] = set()
    # Each is held still first, so that none starts another, or orphans one that has a session of its own.
    while more := _family(leaders) - found:
        found |= more
        for process in more:
            with suppress(psutil.Error):
                process.suspend()
    for process in found:
        with suppress(psutil.Error):
            process.kill()


def _family(leaders: Collection[int]) -> set[psutil.Process]:
    family: set[psutil.Process] = set()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if pid in leaders or (hasattr(os, "getsid") and os.getsid(pid) in leaders):
                process = psutil.Process(pid)
                family |= set() if process in family else {process, *process.children(recursive=True)}
    return family - {psutil.Process()}


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
