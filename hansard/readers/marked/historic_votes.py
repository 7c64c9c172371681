"""The historic Hansard's vote lists, which are tables of names under a head such as AYES or NOT-CONTENTS."""

import re

from hansard.readers.marked.builder import Builder
from hansard.readers.marked.labels import voter_of
from hansard.readers.marked.parsing import Element
from hansard.readers.marked.votes import TELLER, Count, side_of, totals_in
from hansard.record.sitting import Vote

_NO_NAME = re.compile(r"\W*(?:Division No|\d|$)|[(\[]", re.I)
_NAME = re.compile(r"\D{2,40}, \D")
_TELLERS = re.compile(r"\W*tellers? for\b", re.I)


class VoteTables:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.side: Vote | None = None
        self.sides: set[Vote] = set()
        self.of_peers = False
        self.last: Count | None = None

    def _begin(self) -> None:
        """A list starts, which belongs to any totals just announced."""
        if not self.builder.count or "against" in self.sides:
            self._start()

    def _start(self) -> Count:
        self.side, self.sides = None, set()
        self.last = self.builder.start_division()
        return self.last

    def hear(self, narration: str) -> None:
        if not (totals := totals_in(narration)):
            return
        last, total = self.last, sum(totals.values())
        if not last or last.division.totals or abs(len(last.division.votes) - total) > 4 + total / 20:
            self._start().division.totals = totals
            return
        # The printer set the list at the top of a page, before the line that announces it.
        self.builder.end_division()
        if last.division.subject == self.builder.subject:
            last.division.paragraph = self.builder.paragraph + 1
        last.division.totals = totals
        last.check(self.builder.sitting)

    def head(self, side: Vote, printed: str) -> None:
        self.of_peers = "content" in printed.lower()
        if side == "for" or not self.builder.count:
            self._begin()
        self.side = side
        self.sides.add(side)

    def takes(self, table: Element) -> bool:
        """Read a table if it is a vote list."""
        rows = [[self.builder.markup.text(cell) for cell in row] for row in table.iter("tr")]
        cells = [cell for row in rows for cell in row if cell]
        headed = any(side_of(cell) and cell.isupper() for cell in cells[:4])
        goes_on = self.side and self.builder.count and sum(bool(_NAME.match(cell)) for cell in cells) * 2 > len(cells)
        if not (headed or goes_on):
            return False
        tellers_in: set[int] = set()  # the columns that end with the tellers' names
        for row in rows:
            for column, cell in enumerate(row):
                if side := side_of(cell):
                    self.head(side, cell)
                    tellers_in.clear()
                elif _TELLERS.match(cell):
                    tellers_in.add(column)
                elif self.builder.count and column not in tellers_in and not _NO_NAME.match(cell):
                    name = TELLER.sub("", cell)
                    self.builder.count.vote(voter_of(name, peer=self.of_peers), self.side, name != cell)
        self.builder.note("vote", table, "a table of voters")
        return True
