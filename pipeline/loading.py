"""Finding the user's code by its name, and showing where it went wrong."""

import importlib
import sys
import traceback
import zlib
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from pipeline.errors import InvalidJob
from pipeline.spec import Job

PACKAGE = Path(__file__).parent


def load(reference: str, job: Job) -> Any:
    """The function or class that "module:name" or "file.py:name" stands for."""
    source, _, name = reference.rpartition(":")
    if not source or not name.isidentifier():
        raise InvalidJob(f"{reference!r} does not name a step. Write file.py:name or module:name.")
    if source.endswith(".py") and not Path(source).is_file():
        raise InvalidJob(f"There is no file {source}, which should hold {name}. Check its path.")
    _make_importable(tuple(job.local_files()))
    try:
        with redirect_stdout(sys.stderr):
            module = _import_file(source) if source.endswith(".py") else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        raise InvalidJob(f"{source} cannot be imported.\n{user_traceback(error)}") from error
    if not callable(target := getattr(module, name, None)):
        raise InvalidJob(f"{source} has no function or class named {name}.")
    return target


def _make_importable(files: tuple[str, ...]) -> None:
    """On a cluster, shipped modules lie beside the task. They come last, so that they hide nothing installed."""
    for path in map(Path, files):
        if path.suffix == ".py" and (folder := str(path.absolute().parent)) not in sys.path:
            sys.path.append(folder)


def _import_file(source: str) -> ModuleType:
    path = Path(source).resolve()
    return _import_version(path, path.read_bytes())


@cache
def _import_version(path: Path, code: bytes) -> ModuleType:
    """Keyed by the code too, so that a long-lived process runs what the file holds now."""
    # Two jobs may both call their file job.py, and one may call it json.py.
    module = ModuleType(f"{path.stem}_{zlib.crc32(bytes(path) + code):08x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(code, path, "exec"), module.__dict__)
    return module


def user_traceback(error: BaseException) -> str:
    """The error with its causes and notes, less the frames that only carried it."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not _is_plumbing(Path(frame.filename))]
    return "".join(report.format()).rstrip()


def _is_plumbing(path: Path) -> bool:
    ours = path.is_relative_to(PACKAGE) and not path.is_relative_to(PACKAGE / "examples")
    return ours or path.name == "contextlib.py" or "importlib" in str(path)
