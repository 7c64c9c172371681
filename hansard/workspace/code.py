"""A digest of our own source, so that no release can forget to make stale what an earlier one derived."""

import hashlib
import os
from functools import cache
from pathlib import Path

# All the code that a transcript passes through on its way to the job's output.
JOB_CODE = (
    *(f"hansard/{package}" for package in ("record", "parliaments", "parser", "readers", "people", "job")),
    "pipeline",
)


@cache
def code_version(*folders: str) -> str:
    root = Path(__file__).parents[2]
    digest = hashlib.sha256()
    for folder in folders:
        for source in _sources(str(root / folder)):
            with open(source, "rb", buffering=0) as file:  # noqa: PTH123
                digest.update(file.read())
    return digest.hexdigest()


def _sources(folder: str) -> list[str]:
    """Every command lists these hundreds of files, which takes pathlib three times as long."""
    sources = []
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            sources.append(entry.path)
        elif entry.name != "__pycache__" and entry.is_dir():
            sources += _sources(entry.path)
    return sorted(sources)
