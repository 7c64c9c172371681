"""A digest of our own source, so that no release can forget to make stale what an earlier one derived."""

import hashlib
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
    files = (file for folder in folders for file in sorted((root / folder).rglob("*.py")))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
