"""The files that a path stands for, and which of them lie beside each other."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from fnmatch import fnmatchcase
from functools import cache, lru_cache, partial
from pathlib import Path, PurePath
from typing import IO

import msgspec

from hansard.readers.format import Beside
from hansard.readers.streams import chunks_of, whole
from hansard.record.errors import Refused, UsageError

Opener = Callable[[], AbstractContextManager[IO[bytes]]]
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini", "_SUCCESS")


def nothing_beside(pattern: str) -> Iterator[bytes]:
    return iter(())


class Source(msgspec.Struct):
    name: str
    size: int
    open: Opener
    beside: Beside = nothing_beside
    among_others: bool = False  # found in a folder or an archive, and so perhaps no transcript
    passed_over: str = ""  # why it is not to be opened, if it is not
    address: str = ""  # where a crawler fetched it
    content_type: str = ""  # and what the server said that it was


def stream_source(name: str, stream: IO[bytes]) -> Source:
    """A stream that is open already, and stays so."""
    return Source(name, 0, lambda: nullcontext(stream))


def local_sources(path: Path) -> list[Source]:
    if not path.exists():
        raise UsageError(f"{path}: no such file or folder. Nothing was loaded.")
    if not path.is_dir():
        return [msgspec.structs.replace(_local(path), beside=partial(_beside_on_disk, path.parent, path.parent))]
    sources = sources_among({file.relative_to(path): _local(file) for file in _walk(path)})
    if not sources:
        raise UsageError(f"{path} holds no files. Nothing was loaded.")
    return [
        msgspec.structs.replace(one, beside=partial(_beside_on_disk, path, Path(one.name).parent)) for one in sources
    ]


def sources_among(files: Mapping[PurePath, Source]) -> list[Source]:
    """The files of a folder or archive, given by their paths inside it. Hidden ones and lock files are left out."""
    visible = {path: file for path, file in files.items() if not any(map(_is_hidden, path.parts))}
    folders: dict[PurePath, dict[str, Source]] = defaultdict(dict)
    for path, file in visible.items():
        folders[path.parent][path.name] = file

    @cache
    def fitting(folder: PurePath, pattern: str) -> list[Source]:
        return [file for name, file in sorted(folders.get(folder, {}).items()) if fnmatchcase(name, pattern)]

    def beside(path: PurePath, pattern: str) -> Iterator[bytes]:
        return (_contents(file) for folder in path.parents for file in fitting(folder, pattern) if not file.passed_over)

    # A browser saves a page's frames and pictures beside it, in PAGE_files.
    assets = {path.parent / f"{path.stem}_files" for path in visible}
    return [
        msgspec.structs.replace(
            file,
            beside=partial(beside, path),
            among_others=True,
            passed_over=file.passed_over if assets.isdisjoint(path.parents) else "it is a part of a saved page",
        )
        for path, file in visible.items()
    ]


def _is_hidden(name: str) -> bool:
    return (name.startswith((".", "~$")) and name != "..") or name in _SYSTEM_FILES


def _contents(file: Source) -> bytes:
    try:
        with file.open() as stream:
            return whole(chunks_of(stream))
    except OSError as error:
        raise Refused(f"it needs {file.name}, which cannot be read ({error.strerror})") from None
    except Refused as refusal:
        raise Refused(f"it needs {file.name}, but {refusal}") from None


def _local(file: Path) -> Source:
    return Source(str(file), file.stat().st_size if file.exists() else 0, lambda: file.open("rb"))


def _beside_on_disk(top: Path, folder: Path, pattern: str) -> Iterator[bytes]:
    """The nearest first. A link that leads out of `top` is not followed."""
    for inside in (folder.relative_to(top), *folder.relative_to(top).parents):
        files: list[Path] = []
        with suppress(OSError):
            files = _fitting(top / inside, pattern, (top / inside).resolve(), (top / inside).stat().st_mtime_ns)
        for file in files:
            if file.is_file() and file.resolve().is_relative_to(top.resolve()):
                yield _contents(_local(file))


@lru_cache(maxsize=64)
def _fitting(folder: Path, pattern: str, *version: object) -> list[Path]:
    """Each of a corpus's thousands of files asks the same, so a folder is listed again only once it has changed."""
    return sorted(file for file in folder.iterdir() if fnmatchcase(file.name, pattern) and not _is_hidden(file.name))


def _walk(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for root, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if not _is_hidden(name) and not _is_workspace(Path(root, name)))
        files = (Path(root, name) for name in sorted(names))
        # A pipe would wait for ever. A broken link is kept, to be refused.
        yield from (file for file in files if file.is_file() or not file.exists())


def _is_workspace(folder: Path) -> bool:
    return (folder / "lock").exists() and any(folder.glob("catalog.*"))
