"""A job's output folder, on this machine or on the cluster."""

import posixpath
import shutil
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.engines.hadoop import SCHEME, Cluster

if TYPE_CHECKING:
    from pipeline.engines.hadoop.webhdfs import Hdfs

PREVIEW_BYTES = 1 << 16
PART = "part-00000"


class LocalOutput:
    def __init__(self, path: str) -> None:
        self._folder = Path(path).resolve()
        self.path = str(self._folder)

    def names(self) -> list[str] | None:
        """What it holds, with `/` after a folder and "" for a file in its own place. None if it is not there."""
        if self._folder.is_dir():
            return sorted(child.name + "/" * child.is_dir() for child in self._folder.iterdir())
        return [""] if self._folder.exists() else None

    def holds(self, path: str) -> bool:
        return Path(path).resolve().is_relative_to(self._folder)

    def is_read_by(self, source: str) -> bool:
        return not source.startswith(SCHEME) and _reaches(Path(source).resolve().parts, (*self._folder.parts, PART))

    def beside(self, suffix: str) -> "LocalOutput":
        return LocalOutput(str(self._folder.with_name(f".{self._folder.name}.{suffix}")))

    def move_to(self, other: "Output") -> None:
        self._folder.rename(other.path)

    def remove(self) -> None:
        shutil.rmtree(self._folder)

    def start_of(self, name: str) -> bytes:
        with (self._folder / name).open("rb") as part:
            return part.read(PREVIEW_BYTES)


class HdfsOutput:
    def __init__(self, path: str, hdfs: "Hdfs") -> None:
        self._hdfs = hdfs
        self._folder = hdfs.resolve(path)
        self.path = SCHEME + self._folder

    def names(self) -> list[str] | None:
        if (entry := self._hdfs.status(self.path)) and entry.is_folder:
            return [child.name + "/" * child.is_folder for child in self._hdfs.entries(self.path)]
        return [""] if entry else None

    def holds(self, path: str) -> bool:
        return path.startswith(SCHEME) and f"{self._hdfs.resolve(path)}/".startswith(f"{self._folder}/")

    def is_read_by(self, source: str) -> bool:
        place = f"{self._folder}/{PART}".split("/")
        return source.startswith(SCHEME) and _reaches(self._hdfs.resolve(source).rstrip("/").split("/"), place)

    def beside(self, suffix: str) -> "HdfsOutput":
        parent, name = posixpath.split(self._folder)
        return HdfsOutput(posixpath.join(parent, f".{name}.{suffix}"), self._hdfs)

    def move_to(self, other: "Output") -> None:
        self._hdfs.rename(self.path, other.path)

    def remove(self) -> None:
        self._hdfs.delete(self.path)

    def start_of(self, name: str) -> bytes:
        return self._hdfs.first_bytes(f"{self._folder}/{name}", PREVIEW_BYTES)


Output = LocalOutput | HdfsOutput


def _reaches(source: Sequence[str], file: Sequence[str]) -> bool:
    """Whether an input, which may be a pattern, would take in this file. Each comes as the names along its path."""
    if not source or not file:
        return not source and not any(name.startswith(("_", ".")) for name in file)
    if source[0] == "**":
        return _reaches(source[1:], file) or _reaches(source, file[1:])
    return (source[0] == file[0] or fnmatchcase(file[0], source[0])) and _reaches(source[1:], file[1:])


def output_at(path: str, cluster: Cluster | None) -> Output:
    if not cluster or not path.startswith(SCHEME):
        return LocalOutput(path)
    from pipeline.engines.hadoop.webhdfs import Hdfs

    return HdfsOutput(path, Hdfs(cluster.address, cluster.user))


def first_rows(output: Output, most: int) -> list[list[str]]:
    """The first lines of the output, cut at their tabs. A line that is cut short ends with an ellipsis."""
    lines: list[bytes] = []
    for name in output.names() or ():
        if name.startswith("part-") and len(lines) < most:
            start = output.start_of(name)
            lines += (start if len(start) < PREVIEW_BYTES else start + "…".encode()).splitlines()
    return [line.decode(errors="replace").split("\t") for line in lines[:most]]
