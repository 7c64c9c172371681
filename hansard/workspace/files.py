"""Writing a file so that it is whole or as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from glob import escape
from pathlib import Path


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
