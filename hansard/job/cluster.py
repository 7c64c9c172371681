"""A workspace on a Hadoop cluster. The workspace stays the one precious copy; HDFS holds each day's job input.

Every `load` and `run` imports this, so whatever talks to a cluster is imported only once there is one.
"""

import hashlib
import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, BinaryIO

import msgspec

from hansard.record.errors import HansardError, UsageError
from hansard.workspace import Workspace
from hansard.workspace.catalog import Day
from hansard.workspace.files import replacing
from pipeline.engines import Progress
from pipeline.engines.hadoop import SCHEME, Cluster
from pipeline.errors import PipelineError
from pipeline.spec import Job

if TYPE_CHECKING:
    from hansard.readers.files import Source
    from pipeline.engines.hadoop.shelf import Item
    from pipeline.engines.hadoop.webhdfs import Hdfs

Say = Callable[[str], None]
_FILE = "cluster.json"
_LISTING = "cluster-contents.json"


class _Memory(msgspec.Struct):
    mark: str = msgspec.field(default_factory=lambda: os.urandom(8).hex())
    cluster: Cluster | None = None


def remembered(workspace: Workspace) -> Cluster | None:
    return _recall(workspace).cluster


def remember(workspace: Workspace, cluster: Cluster | None, say: Say = lambda _: None) -> None:
    """Run on this cluster from now on, or on this machine if None. One that cannot be used is not remembered."""
    if cluster == (before := remembered(workspace)):
        return
    with workspace.locked(say):
        memory = _Memory(_recall(workspace).mark, cluster)
        if cluster:
            _hdfs(cluster).make_folder(_days_folder(workspace, memory), permission="700")
        with replacing(workspace.path / _FILE) as aside:
            aside.write_bytes(msgspec.json.format(msgspec.json.encode(memory)))
    if cluster and before and cluster.address == before.address:
        say(f"The new settings for the cluster are remembered in {workspace.path / _FILE}.")
    else:
        say(f"{workspace.path} now runs on {f'the cluster at {cluster.address}' if cluster else 'this machine'}.")


def upload(workspace: Workspace, say: Say, progress: Progress) -> str:
    """Bring the remembered cluster up to date with what is loaded, and say what that took."""
    with workspace.locked(say):
        days = workspace.days()
        mirror = Mirror(workspace, say, progress)
        sent = mirror.send()
    return f"Uploaded {sent:,} new or changed day(s) to {SCHEME}{mirror.folder}; {len(days) - sent:,} were there."


class Mirror:
    """The workspace's days on its remembered cluster. Use it under the lock."""

    def __init__(self, workspace: Workspace, say: Say, progress: Progress | None) -> None:
        from pipeline.engines.hadoop import HadoopEngine

        memory = _recall(workspace)
        if memory.cluster is None:
            raise UsageError(f"{workspace.path} has no cluster. Name one with --hdfs URL.")
        self._workspace = workspace
        self._progress = progress or (lambda stage, done: None)
        self._engine = HadoopEngine(memory.cluster, say)
        with _nothing_lost():
            self.folder = self._engine.hdfs.resolve(_days_folder(workspace, memory))
            self._shelf = self._engine.shelf(self.folder, workspace.path / _LISTING)

    def send(self) -> int:
        """Upload the loaded days that are not there, and delete what none of them needs."""
        items = self._items(self._workspace.days())
        with _nothing_lost():
            sent = self._shelf.send(items, self._progress)
            self._shelf.keep_only(items)
        return sent

    def run(self, job: Job, days: list[Day], output: Path) -> dict[str, int]:
        """Run the job over these days into a local folder, and return its counters."""
        self.send()
        return self._engine.run(job, self._shelf.select(self._items(days)), str(output), self._progress).counters

    def _items(self, days: list[Day]) -> list["Item"]:
        from hansard.job.inputs import day_line
        from pipeline.engines.hadoop.shelf import Item

        packs = self._workspace.packs
        return [
            Item(f"the day {day.date}", f"{day.key} {day.fingerprint}", partial(day_line, packs, day)) for day in days
        ]


def remote_sources(workspace: Workspace, name: str, cluster: Cluster | None) -> list["Source"]:
    """The files that an `hdfs://` path stands for."""
    from hansard.readers.files import Source, sources_among

    hdfs = _hdfs(cluster, name)
    path = hdfs.resolve(name)
    files: dict[PurePath, Source] = {
        PurePath(one.path): Source(SCHEME + one.path, one.size, partial(_fetched, hdfs, one.path, workspace.path))
        for one in hdfs.files(path)
    }
    if not files:
        raise UsageError(f"{name} holds no files. Nothing was loaded.")
    if PurePath(path) in files:
        return list(files.values())
    top = posixpath.commonpath([file.parent for file in files])
    return sources_among({file.relative_to(top): source for file, source in files.items()})


@contextmanager
def destination(name: str, cluster: Cluster | None) -> Iterator[str]:
    """A local path at which to write `name`, a file or folder. An `hdfs://` one is uploaded if all goes well."""
    if not name.startswith(SCHEME):
        yield name
        return
    from tempfile import TemporaryDirectory

    hdfs = _hdfs(cluster, name)
    folder, base = posixpath.split(hdfs.resolve(name))
    with TemporaryDirectory(prefix="hansard-") as scratch:
        yield str(Path(scratch, base))
        for file in sorted(filter(Path.is_file, Path(scratch).rglob("*"))):
            hdfs.upload(file, posixpath.join(folder, file.relative_to(scratch).as_posix()))


def _recall(workspace: Workspace) -> _Memory:
    path = workspace.path / _FILE
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Memory) if path.exists() else _Memory()
    except msgspec.DecodeError as error:
        raise HansardError(f"{path} is damaged ({error}). Delete it, and name the cluster again with --hdfs.") from None


def _days_folder(workspace: Workspace, memory: _Memory) -> str:
    assert memory.cluster
    # The inode tells a copy of a workspace from its original, and stays the same when one is only moved.
    name = hashlib.sha256(f"{memory.mark} {workspace.path.stat().st_ino}".encode()).hexdigest()[:16]
    return posixpath.join(memory.cluster.folder, f"workspace-{name}")


def _hdfs(cluster: Cluster | None, wanted: str = "") -> "Hdfs":
    if cluster is None:
        raise UsageError(f"{wanted} is on a cluster, but none is in use. Name it with --hdfs URL.")
    from pipeline.engines.hadoop.webhdfs import Hdfs

    return Hdfs(cluster.address, cluster.user)


@contextmanager
def _fetched(hdfs: "Hdfs", path: str, folder: Path) -> Iterator[BinaryIO]:
    from tempfile import TemporaryFile

    # Whole before it is read, so that a broken transfer is never taken for a cut-off file.
    with TemporaryFile(dir=folder) as copy:
        hdfs.download(path, copy)
        copy.seek(0)
        yield copy


@contextmanager
def _nothing_lost() -> Iterator[None]:
    try:
        yield
    except PipelineError as error:
        raise HansardError(
            f"{error} All that was loaded is safe in the workspace: `hansard run` uploads what is missing, "
            "and `hansard run --hdfs none` runs it on this machine."
        ) from None
