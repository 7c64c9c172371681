"""Following every link from the first page, on all cores where the site is large enough to gain by it."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from sqlite3 import Connection
from typing import Self

from werkzeug.exceptions import NotFound

from hansard.record.errors import HansardError, UsageError
from hansard.warehouse.index import Index
from hansard.web.publishing.files import Edition, File, Renderer
from hansard.web.publishing.paths import Target
from pipeline.processes import can_fork, follow_parent, usable_cores
from pipeline.tasks import collect_garbage_seldom

_DAYS_FOR_WORKERS = 3
_BATCH = 8  # pages
_Rendered = tuple[list[File], list[Target]]
_held_open = ExitStack()  # a worker's index


class Crawler:
    def __init__(self, edition: Edition, days: int) -> None:
        self._edition, self._cores = edition, usable_cores() if can_fork() and days >= _DAYS_FOR_WORKERS else 1
        self._pool: ProcessPoolExecutor | None = None
        self._waiting: deque[Target] = deque()
        self._wanted: set[str] = set()

    def __enter__(self) -> Self:
        if self._cores > 1:
            self._pool = ProcessPoolExecutor(self._cores, multiprocessing.get_context("fork"), _start_worker)
            self._pool.submit(int).result()  # which starts them all
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def crawl(self, index: Connection, earlier: list[Target], progress: Callable[[str, float], None]) -> Iterator[File]:
        """Every page that the first leads to, and those published before, though nothing may lead to them now."""
        first = Target("index.html", "overview", (("parliament", self._edition.home),))
        given: set[str] = set()
        for targets, may_be_gone in (([first], False), (earlier, True)):
            self._want(targets)
            for files, links in self._rendered(index, may_be_gone):
                self._wanted.update(target.path for target, _ in files)
                self._want(links)
                yield from (file for file in files if file[0].path not in given)
                given.update(target.path for target, _ in files)
                progress("Publishing", len(given) / len(self._wanted))

    def _want(self, targets: list[Target]) -> None:
        for target in targets:
            if target.page and target.path not in self._wanted:
                self._wanted.add(target.path)
                self._waiting.append(target)

    def _rendered(self, index: Connection, may_be_gone: bool) -> Iterator[_Rendered]:
        """Until none is waiting, though each that is given may add more."""
        if not self._pool:
            renderer = Renderer(index, self._edition)
            while self._waiting:
                yield from _render(renderer, [self._waiting.popleft()], may_be_gone)
            return
        running: deque[Future[list[_Rendered]]] = deque()
        stamp = _stamp(index)
        try:
            while self._waiting or running:
                while self._waiting and len(running) < 4 * self._cores:
                    batch = [self._waiting.popleft() for _ in range(min(_BATCH, len(self._waiting)))]
                    running.append(self._pool.submit(_work, self._edition, stamp, batch, may_be_gone))
                yield from running.popleft().result()
        except BrokenExecutor:
            raise HansardError("A worker died, and may have run out of memory. Publish again.") from None


def _render(renderer: Renderer, targets: list[Target], may_be_gone: bool) -> Iterator[_Rendered]:
    for target in targets:
        try:
            yield renderer.render(target)
        except (NotFound, UsageError):
            if not may_be_gone:
                raise


def _work(edition: Edition, stamp: str, targets: list[Target], may_be_gone: bool) -> list[_Rendered]:
    return list(_render(_workers_renderer(edition, stamp), targets, may_be_gone))


@cache
def _workers_renderer(edition: Edition, stamp: str) -> Renderer:
    index = _held_open.enter_context(Index(edition.workspace).reading())
    if _stamp(index) != stamp:
        raise HansardError("The workspace changed just as publishing began. Publish again.")
    return Renderer(index, edition)


def _stamp(index: Connection) -> str:
    return str(index.execute("SELECT stamp FROM state").fetchone()[0])


def _start_worker() -> None:
    follow_parent()
    collect_garbage_seldom()
