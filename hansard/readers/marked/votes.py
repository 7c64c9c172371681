"""Vote lists become Divisions. What was put, and what was declared, come from the words around them."""

import re
from collections import Counter

from hansard.record.sitting import Division, Doubt, Label, Sitting, Vote
from hansard.record.words import fold

_SIDES: dict[Vote, tuple[str, ...]] = {
    "for": ("aye", "ayes", "yea", "yeas", "yes", "for", "content", "contents", "ta", "pour", "favour", "in favour"),
    "against": ("no", "noes", "nay", "nays", "against", "not content", "not contents", "non contents", "nil", "contre"),
    "abstain": ("abstain", "abstained", "abstains", "abstention", "abstentions", "staon"),
}
_SIDE_NAMED = {name: side for side, names in _SIDES.items() for name in names}
_TOTALS = re.compile(
    r"""divided\W{1,6}(?:Ayes|Contents?)\W{1,4}(?P<for>\d{1,3})\W{1,4}
    (?:Noes|No[tn]\W{0,2}Contents?)\W{1,4}(?P<against>\d{1,3}|nil|none)\b""",
    re.VERBOSE | re.I,
)
TELLER = re.compile(r"\s*[(\[]\s*teller\W*?[)\]]\.?", re.I)


def side_of(name: str | None) -> Vote | None:
    return _SIDE_NAMED.get(fold(name or "")) if len(name or "") < 30 else None


def totals_in(text: str) -> dict[Vote, int]:
    """The numbers in a line such as `The House divided: Ayes 3, Noes 2.`"""
    found = _TOTALS.search(text, 0, 1000) if "ivided" in text else None
    if not found:
        return {}
    return {"for": int(found["for"]), "against": int(found["against"]) if found["against"].isdigit() else 0}


class Count:
    """A division while its lists are read."""

    def __init__(self, division: Division) -> None:
        self.division = division
        self.tellers: list[tuple[Label, Vote]] = []

    def total(self, side: Vote | None, printed: str | None) -> None:
        number = re.search(r"\d{1,5}", printed or "")
        if side and number:
            self.division.totals[side] = int(number[0])

    def vote(self, voter: Label, side: Vote | None, teller: bool = False) -> None:
        if side and voter.printed:
            (self.tellers if teller else self.division.votes).append((voter, side))

    def close(self, sitting: Sitting) -> None:
        if self.division.totals or self.division.votes:
            sitting.divisions.append(self.division)
            self.check(sitting)

    def check(self, sitting: Sitting) -> None:
        division = self.division
        # Tellers vote in some houses and not in others. The totals show which this is.
        if sum(division.totals.values()) - len(division.votes) > len(self.tellers) / 2:
            division.votes += self.tellers
        counted = Counter([vote for _, vote in division.votes])
        if division.votes and any(counted[side] != total for side, total in division.totals.items()):
            sums = ", ".join(f"{counted[side]} {side} (printed: {total})" for side, total in division.totals.items())
            sitting.doubts.append(Doubt("vote list", division.paragraph, 0, f"this vote list does not add up: {sums}"))
