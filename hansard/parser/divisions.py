"""The lines of a vote list become a Division. No vote is guessed: columns that have mingled give only totals."""

from collections import Counter

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business.agenda import Item
from hansard.parser.spans import Ballot, Span
from hansard.record.sitting import Division, Doubt, Sitting, Vote

_SIDES: tuple[Vote, ...] = ("for", "against", "abstain")
_NEXT_LINE = 2  # paragraphs, since a page mark can come between
_AFTER_TOTALS = 6  # in which the reporter gives the result, the time and the number of the division


class DivisionTracker:
    def __init__(self, profile: Profile, sitting: Sitting) -> None:
        self.totals = [any_of((pattern,)) for pattern in profile.vote_totals]
        self.sitting = sitting
        self.division: Division | None = None
        self.last_paragraph = 0
        self.reach = _NEXT_LINE  # how far after that paragraph a head still belongs to this division
        self._reset()

    def _reset(self) -> None:
        self.sides: list[Vote] = []  # the heads seen so far
        self.listed: set[Vote] = set()  # those that have had names
        self.side_by_side: list[Vote] = []  # the heads that the coming voters stand under
        self.columns: dict[int, Vote] = {}
        self.voters_started = self.mingled = self.is_unsure = self.casts_none = False

    def line(self, span: Span, item: Item) -> None:
        ballot, cell = span.ballot, span.paragraph.cell
        assert ballot
        for vote, total in ballot.heads:
            self._head(vote, total, span, item)
            if cell and len(ballot.heads) == 1:
                self.columns[cell[1]] = vote
        self.last_paragraph, self.reach = span.paragraph.number, _NEXT_LINE
        if not self.division or (ballot.heads and not ballot.voters):
            self.reach = _AFTER_TOTALS if self.division and self.division.totals and not self.listed else _NEXT_LINE
        elif ballot.total is not None:
            if side := self._side_of(cell) if cell else self.sides[-1] if self.sides else None:
                self.division.totals.setdefault(side, ballot.total)
        elif ballot.ends_side:
            self.casts_none = self.voters_started = True
        elif not self.casts_none:
            self._voters(ballot, cell)

    def _head(self, vote: Vote, total: int | None, span: Span, item: Item) -> None:
        is_near = span.paragraph.number - self.last_paragraph <= self.reach
        if not self.division or self._is_another(self.division, vote, total, is_near):
            self._start(span, item)
        assert self.division
        if total is not None:
            self.division.totals[vote] = total
        if self.voters_started or vote in self.side_by_side[:-1] or self._is_a_summary(span):
            self.side_by_side, self.columns = [], self.columns if vote not in self.sides else {}
        self.side_by_side = [*(side for side in self.side_by_side if side != vote), vote]
        self.sides.append(vote)
        self.voters_started = self.casts_none = False
        self.last_paragraph = span.paragraph.number

    def _is_another(self, division: Division, vote: Vote, total: int | None, is_near: bool) -> bool:
        if total is not None and (division.totals.get(vote, total) != total or vote in self.listed):
            return True
        return not is_near and (vote in self.sides or not self.sides)

    def _is_a_summary(self, span: Span) -> bool:
        """The heads before this one were a line of totals, and no names stand under them."""
        return span.paragraph.number - self.last_paragraph > 1 and not span.paragraph.cell

    def _voters(self, ballot: Ballot, cell: tuple[int, int] | None) -> None:
        assert self.division
        self.voters_started = True
        self.listed.update(self.side_by_side)
        self.is_unsure |= ballot.is_unsure and not cell
        side = self._side_of(cell)
        if not side and cell and cell[1] < len(self.side_by_side) and self.division.totals:
            side, self.is_unsure = self.side_by_side[cell[1]], True  # the heads share a line above the table
        if side:
            self.division.votes += [(voter, side) for voter in ballot.voters]
        else:
            self.mingled = True

    def _side_of(self, cell: tuple[int, int] | None) -> Vote | None:
        assert self.division
        if cell and self.columns:
            return self.columns[
                max((column for column in self.columns if column <= cell[1]), default=min(self.columns))
            ]
        possible = [vote for vote in self.side_by_side if self.division.totals.get(vote) != 0]
        return possible[0] if len(possible) == 1 else None

    def announcement(self, span: Span, item: Item) -> None:
        """Totals that a clerk reads out close the list before them; the reporter's can open the list after."""
        found = next((found for pattern in self.totals if (found := pattern.search(span.text, 0, 600))), None)
        if not found:
            return
        parts = found.groupdict()
        totals = {vote: int(total) if total.isdigit() else 0 for vote in _SIDES if (total := parts.get(vote))}
        is_repeated = self.division and self.sides and self.division.totals.items() <= totals.items()
        if not self.division or (self.division.totals and not is_repeated):
            self._start(span, item)
        assert self.division
        self.division.totals.update(totals)
        self.last_paragraph = span.paragraph.number
        self.reach = _AFTER_TOTALS if span.kind == "narration" else _NEXT_LINE
        if self.sides:
            self.close()

    def _start(self, span: Span, item: Item) -> None:
        self.close()
        self.division = Division(item.subject, item.proposition, span.paragraph.number)

    def close(self) -> None:
        if not self.division:
            return
        division, mingled, is_unsure = self.division, self.mingled, self.is_unsure
        has_two_sides = len({vote for _, vote in division.votes}) > 1
        self.division = None
        self._reset()
        if not division.totals and (not division.votes or (is_unsure and not has_two_sides)):
            return
        self.sitting.divisions.append(division)
        counted = Counter(vote for _, vote in division.votes)
        excess = [counted[vote] - total for vote, total in division.totals.items()]
        if mingled or (division.votes and excess and min(excess) < 0 < max(excess)):
            division.votes = []
            detail = "the columns of this vote list have mingled, so only its totals are kept"
        elif is_unsure and any(excess):
            division.votes = []
            detail = "the names in this vote list cannot be told apart, so only its totals are kept"
        elif division.votes and any(excess):
            sums = ", ".join(f"{counted[vote]} {vote} (printed: {total})" for vote, total in division.totals.items())
            detail = f"this vote list does not add up: {sums}"
        else:
            return
        self.sitting.doubts.append(Doubt("vote list", division.paragraph, 0, detail))
