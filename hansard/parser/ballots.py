"""The lines of a recorded vote: heads such as `POUR: 30` or `Ayes`, and the voters under them."""

import re

from hansard.parliaments.profile import Profile, any_of, either
from hansard.parser.spans import Ballot, Span
from hansard.parser.voters import VoterReader
from hansard.record.paragraph import BOLD, HEADING, Paragraph
from hansard.record.sitting import Vote

_TOTAL_ALONE = re.compile(r"(?:(?i:total)[ :–—-]*)?(\d{1,3})\.?")
_WIDEST_TABLE = 6


class BallotReader:
    def __init__(self, profile: Profile) -> None:
        self.voters = VoterReader(profile)
        self.sides: dict[Vote, tuple[str, ...]] = {
            "for": profile.votes_for,
            "against": profile.votes_against,
            "abstain": profile.abstentions,
        }
        sides = "|".join(f"(?P<side_{vote}>{either(patterns)})" for vote, patterns in self.sides.items())
        total = r"[ .:,–—(-]{0,4}(?P<total>\d{1,4}|Nil)\)?[.,;]?"
        self.head = re.compile(rf"(?:{sides})(?:{total}| ?:[-–—]?|\.| \(cont[\w’'.]*\))?(?: |$)")
        self.non_voters = any_of(profile.non_voters)

    def line(self, paragraph: Paragraph, before: list[Span]) -> Span | None:
        """The span of a paragraph that starts a vote list, or carries on the one that the spans before it end in."""
        last = before[-1] if before else None
        last = before[-2] if last and last.kind == "mark" and len(before) > 1 else last
        listed = last if last and last.kind == "vote" else None
        if not listed and not self.head.match(paragraph.text):
            return None
        ballot = self.heads(paragraph.text) or (self._under_a_head(paragraph, listed) if listed else None)
        if listed and ballot in (None, Ballot()):
            ballot = self._rest_of_a_name(paragraph, before[-_WIDEST_TABLE:], is_scrap=ballot is not None) or ballot
        if ballot is None:
            return None
        rule = "head of a vote list" if ballot.heads else "under the head of a vote list"
        return Span("vote", rule, paragraph.text, paragraph, ballot=ballot)

    def heads(self, text: str) -> Ballot | None:
        """The heads that make up this line. The first voters can follow a total or a colon."""
        ballot, at = Ballot(), 0
        while found := self.head.match(text, at):
            vote = next(vote for vote in self.sides if found[f"side_{vote}"])
            ballot.heads.append((vote, int(found["total"].replace("Nil", "0")) if found["total"] else None))
            at = found.end()
        if at == len(text) or not ballot.heads:
            return ballot if ballot.heads else None
        if ballot.heads[-1][1] is not None:
            ballot.voters = self.voters.ranked(text[at:])
        if not ballot.voters and ":" in text[:at] and (names := self.voters.read(text[at:], True)):
            ballot.voters, ballot.runs_on = names.voters, True
        return ballot if ballot.voters else None

    def _under_a_head(self, paragraph: Paragraph, listed: Span) -> Ballot | None:
        assert listed.ballot
        text, last = paragraph.text, listed.paragraph
        if self.non_voters.match(text):
            return Ballot(ends_side=True)
        leaves_list = not paragraph.cell and (last.cell or paragraph.style & ~last.style & BOLD)
        if paragraph.style & HEADING or (leaves_list and not listed.ballot.heads):
            return None
        if total := _TOTAL_ALONE.fullmatch(text):
            return Ballot(total=int(total[1]) if listed.ballot.heads or not text[0].isdigit() else None)
        runs_on = listed.ballot.runs_on and not listed.text.endswith(".")
        ballot = self.voters.read(text, runs_on)
        if ballot and ballot.is_unsure and (listed.ballot.runs_on or leaves_list):
            return None
        return ballot and Ballot(voters=ballot.voters, runs_on=runs_on, is_unsure=ballot.is_unsure)

    def _rest_of_a_name(self, paragraph: Paragraph, before: list[Span], is_scrap: bool) -> Ballot | None:
        """A name that was too long for its cell or line is mended, in the span of its first half."""
        cell = paragraph.cell and (paragraph.cell[0] - 1, paragraph.cell[1])
        above = next((span for span in (before if cell else before[-1:]) if span.paragraph.cell == cell), None)
        if not (above and above.ballot):
            return None
        if cell and above.text.endswith("-"):
            above.ballot = self.voters.read(above.text[:-1] + paragraph.text) or above.ballot
            return Ballot()
        may_go_on = cell or len(above.text.rpartition(" ")[2]) < 4  # as after `Le` or `St.`
        if is_scrap and may_go_on and len(above.ballot.voters) == 1 and not above.ballot.heads:
            whole = self.voters.read(f"{above.text} {paragraph.text}")
            above.ballot = whole if whole and len(whole.voters) == 1 else above.ballot
        return None
