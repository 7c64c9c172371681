"""How far a task has come: the bytes of its input that its step has finished with."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct

SECONDS_BETWEEN_REPORTS = 0.1
PIPE_BYTES = 80 << 10  # What may lie unread between us and a foreign program.


class Advanced(Struct, frozen=True, tag=True):
    size: int
    status: str


class Meter:
    """`grain` is about how many bytes a step is given between two readings."""

    def __init__(self, grain: int) -> None:
        self.done = 0.0
        self.status = ""
        self._grain = grain

    def advance(self, size: float) -> None:
        self.done += size

    def set_status(self, text: str) -> None:
        self.status = text

    def paced(self, blocks: Iterable[tuple[bytes, float]], size: int, piped: bool) -> Iterator[bytes]:
        """Give out an input of `size` bytes a few lines at a time. Each block comes with the fraction it ends at."""
        before, reached = self.done, 0.0
        for block, fraction in blocks:
            start = 0
            while start < len(block):
                end = block.find(b"\n", start + self._grain) + 1 or len(block)
                yield block[start:end]
                start = end
                read = max(0, end - PIPE_BYTES) if piped else end
                self.done = before + size * (reached + (fraction - reached) * read / len(block))
            reached = fraction

    @contextmanager
    def reporting(self, report: Callable[[Advanced], None]) -> Iterator[None]:
        """From a thread of its own, so that the latest news arrives however long the step then takes."""
        ended = threading.Event()

        def tick() -> None:
            told, last = Advanced(0, ""), False
            while not last:
                last = ended.wait(SECONDS_BETWEEN_REPORTS)
                if (news := Advanced(int(self.done), self.status)) != told:
                    report(told := news)

        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield
        finally:
            ended.set()
            ticker.join()
