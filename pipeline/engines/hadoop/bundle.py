"""Packs the code that tasks import, from what is installed here, so that workers need only Python."""

import hashlib
import importlib.machinery
import importlib.metadata
import importlib.util
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pipeline.engines.hadoop.launcher import BUILT_FOR
from pipeline.errors import InvalidJob

REQUIREMENT_NAME = re.compile(r"[\w.-]+")


@dataclass(frozen=True)
class Bundle:
    files: dict[str, Path]
    """By their names in the archive."""

    def digest(self) -> str:
        digest = hashlib.sha256(self._built_for().encode())
        for name, path in sorted(self.files.items()):
            digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()[:20]

    def write(self, target: Path) -> None:
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(BUILT_FOR, self._built_for())
            for name, path in sorted(self.files.items()):
                archive.write(path, name)

    def _built_for(self) -> str:
        """What compiled modules need of the workers, such as `.cpython-311-x86_64-linux-gnu.so`."""
        suffixes = importlib.machinery.EXTENSION_SUFFIXES
        compiled = any(name.endswith(tuple(suffixes)) for name in self.files)
        return json.dumps({"python": sys.version_info[:2], "platform": suffixes[0] if compiled else None})


def gather(import_names: Iterable[str], *, with_libraries: bool = True) -> Bundle:
    """Find the files behind each name. An installed library comes whole, with all that it requires."""
    files: dict[str, Path] = {}
    libraries: set[str] = set()
    for name in {name.partition(".")[0] for name in import_names} - sys.stdlib_module_names:
        libraries |= libraries_behind(name)
        if not libraries_behind(name):
            files.update(_files_of_package(name))
    for library in sorted(_with_requirements(libraries) if with_libraries else ()):
        files.update(_files_of_distribution(library))
    return Bundle(files)


@cache
def libraries_behind(name: str) -> frozenset[str]:
    """The installed distributions that hold this import name's code.

    None for code that is editable or not installed, nor for this project, of whose dependencies a task needs few.
    """
    spec = importlib.util.find_spec(name)
    others = set(_providers().get(name, ())) - set(_providers().get("pipeline", ()))
    if spec and spec.origin:
        origin = Path(spec.origin)
        others = {other for other in others if origin in dict(_files_of_distribution(other)).values()}
    return frozenset(others)


def files_under(path: Path) -> Iterator[tuple[str, Path]]:
    """A module, or a package's files, by their names from the folder that holds it."""
    for file in path.rglob("*") if path.is_dir() else [path]:
        name = file.relative_to(path.parent)
        if file.is_file() and not any(part == "__pycache__" or part.startswith(".") for part in name.parts):
            yield name.as_posix(), file


_providers = cache(importlib.metadata.packages_distributions)


def _files_of_package(name: str) -> Iterator[tuple[str, Path]]:
    spec = importlib.util.find_spec(name)
    if spec is None:
        raise InvalidJob(f"The job needs {name}, which is not installed here, so it cannot be shipped to the workers.")
    for place in spec.submodule_search_locations or [str(spec.origin)]:
        yield from files_under(Path(place))


def _files_of_distribution(name: str) -> Iterator[tuple[str, Path]]:
    for file in importlib.metadata.files(name) or ():
        path = Path(file.locate())
        # Scripts lie outside site-packages, and direct_url.json can hold the credentials of a private repository.
        if not {"..", "__pycache__", "direct_url.json"} & set(file.parts) and path.is_file():
            yield file.as_posix(), path


def _with_requirements(libraries: set[str]) -> set[str]:
    names, excluded = list(libraries), set(_providers().get("pipeline", ()))
    found: set[str] = set()
    while names:
        try:
            distribution = importlib.metadata.distribution(names.pop())
        except importlib.metadata.PackageNotFoundError:
            continue  # Required only on another platform or Python.
        if distribution.name not in found | excluded:
            found.add(distribution.name)
            required = (line for line in distribution.requires or () if "extra" not in line.partition(";")[2])
            names += [match[0] for line in required if (match := REQUIREMENT_NAME.match(line))]
    return found
