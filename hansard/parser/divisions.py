"""The lines of a vote list become a Division. No vote is guessed: columns that have mingled give only totals."""

from collections import Counter

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business.agenda import Item
from hansard.parser.spans import Span
from hansard.record.sitting import Division, Doubt, Sitting, Vote


class DivisionTracker:
    def __init__(self, profile: Profile, sitting: Sitting) -> None:
        self.totals = [any_of((pattern,)) for pattern in profile.vote_totals]
        self.sitting = sitting
        self.division: Division | None = None
        self.sides: list[Vote] = []  # the heads seen so far
        self.side_by_side: list[Vote] = []  # the heads that the coming voters stand under
        self.columns: dict[int, Vote] = {}
        self.voters_started = False
        self.mingled = False
        self.last_paragraph = 0

    def line(self, span: Span, item: Item) -> None:
        assert span.ballot
        cell = span.paragraph.cell
        for vote, total in span.ballot.heads:
            continued = total is None and span.paragraph.number - self.last_paragraph <= 2
            if not self.division or (vote in self.sides and not continued) or (not self.sides and not continued):
                self._start(span, item)
            assert self.division
            if total is not None:
                self.division.totals[vote] = total
            self.side_by_side = [*([] if self.voters_started else self.side_by_side), vote]
            self.sides.append(vote)
            self.voters_started = False
            if cell and len(span.ballot.heads) == 1:
                self.columns[cell[1]] = vote
        self.last_paragraph = span.paragraph.number
        if self.division and (span.ballot.voters or not span.ballot.heads):
            self.voters_started = True
            if side := self._side_of(cell):
                self.division.votes += [(voter, side) for voter in span.ballot.voters]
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
        if not self.division or self.division.totals:
            self._start(span, item)
        assert self.division
        parts = found.groupdict()
        for vote in ("for", "against", "abstain"):
            if total := parts.get(vote):
                self.division.totals[vote] = int(total) if total.isdigit() else 0
        self.last_paragraph = span.paragraph.number
        if self.sides:
            self.close()

    def _start(self, span: Span, item: Item) -> None:
        self.close()
        self.division = Division(item.subject, item.proposition, span.paragraph.number)

    def close(self) -> None:
        division, mingled = self.division, self.mingled
        self.division, self.sides, self.side_by_side, self.columns = None, [], [], {}
        self.voters_started = self.mingled = False
        if not division or not (division.totals or division.votes):
            return
        self.sitting.divisions.append(division)
        counted = Counter(vote for _, vote in division.votes)
        excess = [counted[vote] - total for vote, total in division.totals.items()]
        if mingled or (division.votes and excess and min(excess) < 0 < max(excess)):
            division.votes = []
            detail = "the columns of this vote list have mingled, so only its totals are kept"
        elif division.votes and any(excess):
            sums = ", ".join(f"{counted[vote]} {vote} (printed: {total})" for vote, total in division.totals.items())
            detail = f"this vote list does not add up: {sums}"
        else:
            return
        self.sitting.doubts.append(Doubt("vote list", division.paragraph, 0, detail))
