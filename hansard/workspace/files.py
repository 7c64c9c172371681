"""Where and how a workspace writes: under a lock, and so that a file is whole or as it was."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from glob import escape
from pathlib import Path

RAN = "ran"  # a file in a stand-in, touched by each command that makes something there


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path beside the target to write to. It takes the target's place if the block ends well."""
    if target.exists() and not target.is_file():  # such as /dev/stdout, or a named pipe
        yield target
        return
    real = target.resolve()
    _sweep(real)
    aside = real.with_name(f".{real.name}.{os.getpid()}.part")
    try:
        yield aside
        with aside.open("r+b") as written:
            os.fsync(written.fileno())
        if real.exists():
            shutil.copymode(real, aside)
        aside.replace(real)
    except OSError as error:
        if error.filename in (None, str(aside)):
            error.filename = str(target)
        raise
    finally:
        aside.unlink(missing_ok=True)


def _sweep(target: Path) -> None:
    """Delete what a killed writer left behind. Only POSIX can ask after a process without harming it."""
    for leftover in target.parent.glob(f".{escape(target.name)}.*.part") if os.name == "posix" else ():
        try:
            os.kill(int(leftover.suffixes[-2][1:]), 0)
        except ProcessLookupError:
            leftover.unlink(missing_ok=True)
        except (ValueError, OverflowError, PermissionError):
            continue


def is_read_only(workspace: Path) -> bool:
    return workspace.is_dir() and not os.access(workspace, os.W_OK)


def derived_folder(workspace: Path) -> Path:
    """Where the output is: in the workspace, unless it is read-only and this user has run it since its owner did."""
    if is_read_only(workspace) and _changed(stand_in(workspace) / RAN) > _changed(workspace / "output/index.json"):
        return stand_in(workspace)
    return workspace


def _changed(file: Path) -> int:
    return file.stat().st_mtime_ns if file.exists() else 0


def stand_in(workspace: Path) -> Path:
    """The folder, in the user's own cache, for what a read-only workspace cannot hold."""
    from platformdirs import user_cache_path

    return user_cache_path("hansard", appauthor=False) / hashlib.sha256(bytes(workspace.resolve())).hexdigest()[:16]


@contextmanager
def lock_on(folder: Path, while_waiting: Callable[[], None]) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(folder / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        while_waiting()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
