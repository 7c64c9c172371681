"""Every input becomes lines, one record each, since lines are all that a Streaming task can read.

Text and pairs are lines already. An XML element or a whole file is packed as one line of JSON.
"""

import glob
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from pipeline.errors import InvalidJob, PipelineError
from pipeline.formats.text import CHUNK, LARGEST_RECORD, Moved, as_utf8, line_blocks, read_chunks
from pipeline.spec import Job

LARGEST_FILE = LARGEST_RECORD // 2  # Leaves room for base64.
ELEMENTS = "(XML elements read)"  # A counter of our own, which users do not see.
NAMES_SHOWN = 12


class Packed(msgspec.Struct, omit_defaults=True):
    """An XML element and the line where it starts, or the content of a file."""

    name: str
    line: int = 0
    xml: str = ""
    content: bytes = b""


def read(job: Job, path: Path, start: int = 0, end: int | None = None, moved: Moved = int) -> Iterator[bytes]:
    """A local file's records, as blocks of whole lines. `start` and `end` pick lines out of plain text."""
    if job.format == "xml":
        from pipeline.formats.xml import elements

        found = elements(path, job.node or "", moved)
        yield from _gathered(msgspec.json.encode(Packed(path.name, line, xml)) + b"\n" for line, xml in found)
    elif job.format == "binary":
        if path.stat().st_size > LARGEST_FILE:
            raise PipelineError(f"{path} is over {LARGEST_FILE >> 20} MB, the most that a mapper can take whole.")
        moved(path.stat().st_size)
        yield msgspec.json.encode(Packed(path.name, content=path.read_bytes())) + b"\n"
    else:
        yield from line_blocks(read_chunks(path, start, end, moved), str(path))


def _gathered(lines: Iterable[bytes]) -> Iterator[bytes]:
    block = bytearray()
    for line in lines:
        block += line
        if len(block) >= CHUNK:
            yield bytes(block)
            block.clear()
    if block:
        yield bytes(block)


def require_elements(job: Job, counters: dict[str, int], inputs: Sequence[Path]) -> None:
    """Fail a job that met no element of its name, which is a slip and not a result. Our counter is taken out."""
    if job.format != "xml" or counters.pop(ELEMENTS, 0):
        return
    from pipeline.formats.xml import first_names

    starts = f" {inputs[0]} starts with: {', '.join(first_names(inputs[0])[:NAMES_SHOWN])}." if inputs else ""
    raise PipelineError(
        f"The input has no element named {job.node}, so nothing was written.{starts} Name another with --node."
    )


def pack(job: Job, path: Path) -> Iterator[bytes]:
    """Any local input as blocks of UTF-8 lines: what `pipeline.driver` takes on stdin for its map stage."""
    return map(as_utf8, read(job, path))


def find_inputs(inputs: Sequence[str]) -> list[Path]:
    """The files that these files, folders and patterns stand for, each once and in a fixed order."""
    found: dict[Path, Path] = {}
    for name in inputs:
        matches = [name] if Path(name).exists() else sorted(glob.glob(name, recursive=True))  # noqa: PTH207
        if not name or not matches:
            raise InvalidJob(f"The input {name} does not exist. Give a file, a folder or a pattern that matches some.")
        for path in _files(map(Path, matches), set()):
            found.setdefault(path.resolve(), path)
    return list(found.values())


def _files(paths: Iterable[Path], visited: set[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_file():
            yield path
        elif not path.is_dir():
            raise InvalidJob(f"The input {path} is a pipe, a device or a broken link. Save its data to a file first.")
        elif path.resolve() not in visited:
            visited.add(path.resolve())
            # As on Hadoop, such names mark what is not data: _SUCCESS, .DS_Store.
            children = (child for child in path.iterdir() if not child.name.startswith(("_", ".")))
            yield from _files(sorted(children), visited)
