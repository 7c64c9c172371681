"""The job's file system as a step sees it: this machine's disk, or HDFS when the job names a cluster."""

import os
from pathlib import Path
from typing import Protocol

from pipeline.formats import find_inputs


class FileSystem(Protocol):
    def read(self, path: str) -> bytes: ...

    def write(self, path: str, content: bytes) -> None:
        """Make or replace a file, and any folders above it. It appears whole, so a task can safely be retried."""

    def exists(self, path: str) -> bool: ...

    def files(self, folder: str) -> list[str]:
        """The files under a folder, less those whose names start with `_` or `.`."""
        ...


class LocalFiles:
    def read(self, path: str) -> bytes:
        return Path(path).read_bytes()

    def write(self, path: str, content: bytes) -> None:
        aside = Path(path).with_name(f".{os.urandom(8).hex()}")
        aside.parent.mkdir(parents=True, exist_ok=True)
        try:
            aside.write_bytes(content)
            aside.replace(path)
        finally:
            aside.unlink(missing_ok=True)

    def exists(self, path: str) -> bool:
        return Path(path).exists()

    def files(self, folder: str) -> list[str]:
        return [str(path) for path in find_inputs([folder])]


class HdfsFiles:
    def __init__(self, address: str) -> None:
        from pipeline.engines.hadoop.webhdfs import Hdfs

        # The task acts as whoever submitted the job, not as the account that YARN runs it under.
        self._hdfs = Hdfs(address, os.environ.get("mapreduce_job_user_name"))  # noqa: SIM112

    def read(self, path: str) -> bytes:
        return self._hdfs.read(path)

    def write(self, path: str, content: bytes) -> None:
        self._hdfs.upload(content, path)

    def exists(self, path: str) -> bool:
        return self._hdfs.status(path) is not None

    def files(self, folder: str) -> list[str]:
        return [entry.path for entry in self._hdfs.files(folder)]
