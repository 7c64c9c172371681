"""The files that a path stands for."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path, PurePath
from typing import BinaryIO

import msgspec

from hansard.record.errors import UsageError

_SUFFIXES = (".json", ".jsonl", ".ndjson", ".jl", ".html", ".htm", ".xhtml", ".aspx", ".docx", ".doc", ".pdf")


class Source(msgspec.Struct):
    name: str
    size: int
    open: Callable[[], AbstractContextManager[BinaryIO]]


def stream_source(name: str, stream: BinaryIO) -> Source:
    """A stream that is open already, and stays so."""
    return Source(name, 0, lambda: nullcontext(stream))


def is_transcript_name(name: str) -> bool:
    """Which of a folder's files are read. Hidden ones and Word's lock files are not."""
    return PurePath(name.lower().removesuffix(".gz")).suffix in _SUFFIXES and not name.startswith((".", "~$"))


def local_sources(path: Path) -> list[Source]:
    if not path.exists():
        raise UsageError(f"{path}: no such file or folder. Nothing was loaded.")
    files = list(_walk(path)) if path.is_dir() else [path]
    if not files:
        raise UsageError(f"{path} holds no JSON, HTML, Word or PDF file. Nothing was loaded.")
    return [Source(str(file), file.stat().st_size if file.exists() else 0, partial(_open, file)) for file in files]


def _open(file: Path) -> BinaryIO:
    return file.open("rb")


def _walk(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for root, folders, files in os.walk(folder, onerror=fail):
        # A browser saves a page's frames and pictures beside it, in PAGE_files.
        assets = {f"{PurePath(name).stem}_files" for name in files}
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".") and name not in assets and not _is_workspace(Path(root, name))
        )
        yield from (Path(root, name) for name in sorted(files) if is_transcript_name(name))


def _is_workspace(folder: Path) -> bool:
    return (folder / "catalog.json").exists() and (folder / "lock").exists()
