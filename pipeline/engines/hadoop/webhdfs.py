"""HDFS over WebHDFS. What is written is whole or absent, and a passing fault is tried again."""

import posixpath
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import requests
from hdfs import HdfsError

from pipeline.engines.hadoop.connection import HdfsFailure, connect
from pipeline.engines.hadoop.faults import FAULTS, explain, is_outage, may_pass
from pipeline.engines.hadoop.installation import default_file_system
from pipeline.engines.hadoop.settings import SCHEME
from pipeline.errors import InvalidJob

CHUNK_BYTES = 1 << 20
SECONDS_BEFORE_RETRIES = (0.5, 2.0)
SECONDS_FOR_A_FAILOVER = 90

T = TypeVar("T")
Sent = Callable[[int], None]
"""Is told how many bytes of a file have been moved so far."""


@dataclass(frozen=True)
class Entry:
    path: str
    size: int
    is_folder: bool

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)


class Hdfs:
    """One cluster's files. A path is absolute, relative to the user's home, or `hdfs://...`."""

    def __init__(self, address: str, user: str | None = None) -> None:
        self._client, self._session, self.user = connect(address, user)
        self.address: str = self._client.url

    def uri_for_hadoop(self, scratch: str) -> str:
        """What Hadoop's client needs before a path on this cluster. A file may be written in the folder `scratch`."""
        if (default_file_system() or "").startswith(SCHEME):
            return SCHEME  # Its own name for the cluster is the one that it can reach.
        if not self._session.file_system:
            self.upload(b"", f"{scratch}/_probe")
        return SCHEME + (self._session.file_system or "")

    def resolve(self, path: str) -> str:
        """The absolute path."""
        if path.startswith(SCHEME):
            authority, _, rest = path.removeprefix(SCHEME).partition("/")
            if authority and not self._is_this_cluster(authority):
                raise InvalidJob(
                    f"{path} names the namenode {authority}, which is not known to be this cluster's. "
                    "For a path on this cluster write hdfs:///FOLDER/FILE, with three slashes."
                )
            path = "/" + rest.lstrip("/")
        return self._attempt(f"find {path} in HDFS", lambda: str(self._client.resolve(path)))

    def status(self, path: str) -> Entry | None:
        """None only if nothing is there: a folder that we may not look in is an error."""
        path = self.resolve(path)
        return self._attempt(f"look at {SCHEME}{path}", lambda: self._status(path))

    def entries(self, folder: str) -> list[Entry]:
        folder = self.resolve(folder)
        found = self._attempt(f"list {SCHEME}{folder}", lambda: self._client.list(folder, status=True))
        return [_entry(posixpath.join(folder, name), status) for name, status in sorted(found)]

    def files(self, *paths: str) -> list[Entry]:
        """The files that these files, folders and patterns stand for, each once. In a folder, `_*` and `.*` are not."""
        found: list[Entry] = []
        for path in map(self.resolve, paths):
            if not (matches := self._matching(path)):
                raise InvalidJob(f"There is no {SCHEME}{path} on the cluster. Give a file, a folder or a pattern.")
            found += [file for match in matches for file in self._walk(match)]
        return list(dict.fromkeys(found))

    def make_folder(self, path: str, permission: str | None = None) -> None:
        path = self.resolve(path)
        self._attempt(f"make the folder {SCHEME}{path}", lambda: self._client.makedirs(path, permission))

    def delete(self, path: str) -> None:
        path = self.resolve(path)
        self._attempt(f"delete {SCHEME}{path}", lambda: self._client.delete(path, recursive=True))

    def discard(self, path: str) -> None:
        """Delete scratch if we can, without hiding the failure that may have left it."""
        with suppress(*FAULTS):
            self._client.delete(path, recursive=True)

    def rename(self, source: str, target: str) -> None:
        """Move a file or folder to a name that is free."""
        source, target = self.resolve(source), self.resolve(target)
        if self.status(target):  # HDFS would move it into a folder of that name.
            raise HdfsFailure(f"{SCHEME}{target} already exists.")
        self._attempt(f"move {SCHEME}{source} to {target}", lambda: self._move(self._client.rename, source, target))

    def upload(self, source: Path | bytes, path: str, sent: Sent = lambda _: None) -> None:
        """Write under a hidden name, check the length, then put the file in place of any other in one step."""
        path = self.resolve(path)

        def send() -> None:
            aside = posixpath.join(posixpath.dirname(path), f".{uuid.uuid4().hex}.uploading")
            try:
                with BytesIO(source) if isinstance(source, bytes) else source.open("rb") as stream:
                    self._client.write(aside, _chunks(stream, sent))
                    if self._client.status(aside)["length"] != stream.tell():
                        raise requests.exceptions.ChunkedEncodingError
                self._move(self._replace, aside, path)
            except BaseException:
                self.discard(aside)
                raise

        self._attempt(f"write {SCHEME}{path}", send)

    def download(self, path: str, stream: BinaryIO, sent: Sent = lambda _: None) -> None:
        """Append the file to `stream`. A transfer that breaks goes on from where it stopped."""
        path = self.resolve(path)
        done = 0

        def fetch() -> None:
            nonlocal done
            size = self._client.status(path)["length"]
            with self._client.read(path, offset=done, chunk_size=CHUNK_BYTES) as chunks:
                for chunk in chunks:
                    stream.write(chunk)
                    done += len(chunk)
                    sent(done)
            if done < size:
                raise requests.exceptions.ChunkedEncodingError

        self._attempt(f"read {SCHEME}{path}", fetch)

    def read(self, path: str) -> bytes:
        stream = BytesIO()
        self.download(path, stream)
        return stream.getvalue()

    def first_bytes(self, path: str, count: int) -> bytes:
        def fetch() -> bytes:
            with self._client.read(path, length=count, chunk_size=count) as chunks:
                return b"".join(chunks)

        return self._attempt(f"read {SCHEME}{path}", fetch)

    def _status(self, path: str) -> Entry | None:
        try:
            return _entry(path, self._client.status(path))
        except HdfsError as error:
            if error.exception == "FileNotFoundException":
                return None
            raise

    def _move(self, move: Callable[[str, str], None], source: str, target: str) -> None:
        try:
            move(source, target)
        except FAULTS:
            # The answer may have been lost, and a second try then finds no source.
            if self._status(source) or not self._status(target):
                raise

    def _replace(self, source: str, target: str) -> None:
        # The library's public rename cannot overwrite. HttpFS cannot either, and answers false.
        answer = self._client._rename(source, destination=target, renameoptions="OVERWRITE")
        if answer.content and not answer.json()["boolean"]:
            raise HdfsError("this gateway cannot replace a file. Delete it first, or choose another name")

    def _matching(self, pattern: str) -> list[Entry]:
        if exact := self.status(pattern):
            return [exact]
        if not set("*?[") & set(pattern):
            return []
        parent, name = posixpath.split(pattern)
        entries = (entry for top in self._matching(parent) if top.is_folder for entry in self.entries(top.path))
        return [entry for entry in entries if fnmatchcase(entry.name, name) and not entry.name.startswith(("_", "."))]

    def _walk(self, entry: Entry) -> Iterator[Entry]:
        if not entry.is_folder:
            yield entry
            return
        for inner in self.entries(entry.path):
            if not inner.name.startswith(("_", ".")):
                yield from self._walk(inner)

    def _is_this_cluster(self, authority: str) -> bool:
        known = [*self._client.urls, default_file_system() or ""]
        return _host_name(authority) in map(_host_name, known)

    def _attempt(self, action: str, operation: Callable[[], T]) -> T:
        pauses, deadline = iter(SECONDS_BEFORE_RETRIES), time.monotonic() + SECONDS_FOR_A_FAILOVER
        while True:
            try:
                return operation()
            except FAULTS as error:
                waiting = is_outage(error, self._session) and time.monotonic() < deadline
                pause = next(pauses, SECONDS_BEFORE_RETRIES[-1] if waiting else None)
                if pause is None or not may_pass(error):
                    raise explain(error, self._session, action) from None
                time.sleep(pause)


def _entry(path: str, status: dict[str, Any]) -> Entry:
    return Entry(path, status["length"], status["type"] == "DIRECTORY")


def _chunks(stream: BinaryIO, sent: Sent) -> Iterator[bytes]:
    for chunk in iter(partial(stream.read, CHUNK_BYTES), b""):
        yield chunk
        sent(stream.tell())


def _host_name(address: str) -> str:
    return address.rpartition("://")[2].partition("/")[0].partition(":")[0].lower()
