"""The historic Hansard's vote lists, which are tables of names under a head such as AYES or NOT-CONTENTS."""

import re

from hansard.readers.marked.builder import Builder
from hansard.readers.marked.labels import voter_of
from hansard.readers.marked.parsing import Element
from hansard.readers.marked.votes import TELLER, Count, side_of, totals_in
from hansard.record.sitting import Vote

_NO_NAME = re.compile(r"\W*(?:Division No|\d|$)|[(\[]|[^(]*\)\W*$", re.I)  # the last is a seat's second line
_NAME = re.compile(r"\D{2,40}, \D")
_TELLERS = re.compile(r"\W*tellers? for\b", re.I)


class VoteTables:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.side: Vote | None = None
        self.sides: set[Vote] = set()
        self.of_peers = False
        self.is_whole = False  # the Commons' lists end with the tellers for the noes
        self.last: Count | None = None

    def _begin(self) -> None:
        """A list starts, which belongs to any totals just announced."""
        if not self.builder.count or "against" in self.sides:
            self._start()

    def _start(self) -> Count:
        self.side, self.sides, self.is_whole = None, set(), False
        self.last = self.builder.start_division()
        return self.last

    def hear(self, narration: str) -> None:
        if not (totals := totals_in(narration)):
            return
        last, total = self.last, sum(totals.values())
        if last and last is self.builder.count and self._breaks_off(last, totals):
            last.division.totals, last.division.paragraph = totals, self.builder.paragraph + 1
            return
        if not last or last.division.totals or abs(len(last.division.votes) - total) > 4 + total / 20:
            self._start().division.totals = totals
            return
        # The printer set the list at the top of a page, before the line that announces it.
        self.builder.end_division()
        if last.division.subject == self.builder.subject:
            last.division.paragraph = self.builder.paragraph + 1
        last.division.totals = totals
        last.check(self.builder.sitting)

    def _breaks_off(self, count: Count, totals: dict[Vote, int]) -> bool:
        """Whether a list has begun before the line that announces it, and goes on after."""
        is_short = len(count.division.votes) < sum(totals.values())
        return is_short and not (count.division.totals or self.is_whole or self.of_peers)

    def head(self, side: Vote, printed: str) -> None:
        self.of_peers = "content" in printed.lower()
        if side == "for" or not self.builder.count:
            self._begin()
        self.side = side
        self.sides.add(side)

    def _lacks_its_head(self, table: Element, cells: list[str]) -> bool:
        """Whether these are ayes under no head: the tellers say so, or they open a <division>."""
        if self.builder.count and self.side and not self.is_whole:
            return False
        holder = table.getparent()
        opens = holder is not None and holder.tag == "division" and holder.find("table") is table
        tellers = " ".join(filter(_TELLERS.match, cells)).lower()
        return "ayes" in tellers or (opens and not tellers and bool(self.builder.count) and not self.side)

    def takes(self, table: Element) -> bool:
        """Read a table if it is a vote list."""
        rows = [[self.builder.markup.text(cell) for cell in row] for row in table.iter("tr")]
        cells = [cell for row in rows for cell in row if cell]
        headed = any(side_of(cell) and cell.isupper() for cell in cells[:4])
        named = sum(bool(_NAME.match(cell) or _TELLERS.match(cell)) for cell in cells) * 2 > len(cells)
        if not headed and named and self._lacks_its_head(table, cells):
            self.head("for", "")
        if not (headed or (named and self.side and self.builder.count)):
            return False
        tellers_in: set[int] = set()  # the columns that end with the tellers' names
        for row in rows:
            for column, cell in enumerate(row):
                if side := side_of(cell):
                    self.head(side, cell)
                    tellers_in.clear()
                elif _TELLERS.match(cell):
                    tellers_in.add(column)
                    self.is_whole = self.side == "against"
                elif self.builder.count and column not in tellers_in and not _NO_NAME.match(cell):
                    name = TELLER.sub("", cell)
                    self.builder.count.vote(voter_of(name, peer=self.of_peers), self.side, name != cell)
        self.builder.note("vote", table, "a table of voters")
        return True
