"""Input that is made here and kept on the cluster from one job to the next, so that it is sent only once.

Items travel many to a compressed pack, which Hadoop reads for the task. An item is known there by a digest of its
lines, and a file on this machine says which pack holds which. Without that file, everything is simply sent again.
"""

import gzip
import hashlib
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from multiprocessing.pool import AsyncResult, ThreadPool
from pathlib import Path
from typing import NamedTuple

import msgspec

from pipeline.engines import Progress
from pipeline.engines.hadoop.packs import PACK_SUFFIX, Piece
from pipeline.engines.hadoop.webhdfs import Entry, Hdfs
from pipeline.filesystems import LocalFiles

PACK_BYTES = 8 << 20
SENT_AT_ONCE = 4


class Item(NamedTuple):
    name: str
    version: str
    """Changes whenever its lines may have. They are made again only to see whether they did."""
    lines: Callable[[], bytes]


@dataclass(frozen=True)
class Shelved:
    """A job's input: some of the pieces in some packs."""

    packs: list[Entry]
    digests: list[str]
    size: int
    compression: float
    """The packs' size over that of all that they hold."""

    def share_for(self, task_bytes: int) -> int:
        """The size past which Hadoop should add no pack to a task, so that all tasks get about the same."""
        total = sum(pack.size for pack in self.packs)
        tasks = ceil(total / (task_bytes * self.compression)) if total else 1
        return ceil(total / tasks - total / max(tasks, len(self.packs)) / 2)


class _Contents(msgspec.Struct):
    digests: dict[str, str] = {}  # by an item's version
    packs: dict[str, dict[str, int]] = {}  # by each pack's name, the size of each digest's lines


class _Pack(NamedTuple):
    sizes: dict[str, int]
    blocks: list[bytes]
    items_done: int


class Shelf:
    """One folder in HDFS, with its list of contents at `listing`. Only one process may use it at a time."""

    def __init__(self, hdfs: Hdfs, folder: str, listing: Path, task_bytes: int) -> None:
        self._hdfs, self._folder, self._listing = hdfs, folder, listing
        self._pack_bytes = min(PACK_BYTES, task_bytes)
        hdfs.make_folder(folder, permission="700")
        self._there = {entry.name: entry for entry in hdfs.entries(folder)}
        try:
            self._contents = msgspec.json.decode(listing.read_bytes(), type=_Contents)
        except (FileNotFoundError, msgspec.DecodeError):
            self._contents = _Contents()
        self._contents.packs = {name: sizes for name, sizes in self._contents.packs.items() if name in self._there}

    def send(self, items: Sequence[Item], progress: Progress) -> int:
        """Upload those whose lines are not there, and say how many that was. Packs that arrived whole are kept."""
        sent = 0
        try:
            for pack, entry in self._uploaded(self._missing(items)):
                self._there[entry.name], self._contents.packs[entry.name] = entry, pack.sizes
                sent += len(pack.sizes)
                progress("upload", pack.items_done / len(items))
        finally:
            self._save()
        return sent

    def keep_only(self, items: Sequence[Item]) -> None:
        """Delete whatever holds none of these."""
        known = self._contents.digests
        self._contents.digests = {item.version: known[item.version] for item in items if item.version in known}
        needed = self._holding(set(self._contents.digests.values()))
        for name in self._there.keys() - needed.keys():
            self._hdfs.delete(self._there.pop(name).path)
        self._contents.packs = needed
        self._save()

    def select(self, items: Sequence[Item]) -> Shelved:
        """Items that have been sent, as a job's input."""
        digests = {self._contents.digests[item.version] for item in items}
        packs = self._holding(digests)
        sizes = {digest: size for held in packs.values() for digest, size in held.items()}
        entries = [self._there[name] for name in packs]
        compression = sum(entry.size for entry in entries) / max(1, sum(sizes.values()))
        return Shelved(entries, sorted(digests), sum(sizes[digest] for digest in digests), compression)

    def _holding(self, digests: Collection[str]) -> dict[str, dict[str, int]]:
        return {name: sizes for name, sizes in self._contents.packs.items() if any(one in digests for one in sizes)}

    def _missing(self, items: Sequence[Item]) -> Iterator[_Pack]:
        held = {digest for sizes in self._contents.packs.values() for digest in sizes}
        sizes: dict[str, int] = {}
        blocks: list[bytes] = []
        for done, item in enumerate(items, 1):
            if self._contents.digests.get(item.version) in held:
                continue
            lines = item.lines()
            digest = self._contents.digests[item.version] = hashlib.sha256(lines).hexdigest()[:32]
            if digest not in held:
                held.add(digest)
                sizes[digest] = len(lines)
                blocks += [Piece(item.name, len(lines), digest=digest).header(), lines]
            if sum(sizes.values()) >= self._pack_bytes:
                yield _Pack(sizes, blocks, done)
                sizes, blocks = {}, []
        if sizes:
            yield _Pack(sizes, blocks, len(items))

    def _uploaded(self, packs: Iterator[_Pack]) -> Iterator[tuple[_Pack, Entry]]:
        """Several at once, since compressing is slow, and HDFS often waits 0.4 s to close a file."""
        waiting: deque[tuple[_Pack, AsyncResult[Entry]]] = deque()
        with ThreadPool(SENT_AT_ONCE) as threads:  # Unlike an executor's, they do not hold up Ctrl-C.
            while (pack := next(packs, None)) or waiting:
                if pack:
                    waiting.append((pack, threads.apply_async(self._upload, [pack])))
                if not pack or len(waiting) > SENT_AT_ONCE:
                    first, entry = waiting.popleft()
                    yield first, entry.get()

    def _upload(self, pack: _Pack) -> Entry:
        name = hashlib.sha256("".join(pack.sizes).encode()).hexdigest()[:32] + PACK_SUFFIX
        content = gzip.compress(b"".join(pack.blocks), 1, mtime=0)
        self._hdfs.upload(content, f"{self._folder}/{name}")
        return Entry(f"{self._folder}/{name}", len(content), is_folder=False)

    def _save(self) -> None:
        LocalFiles().write(str(self._listing), msgspec.json.encode(self._contents))
