"""Northern Ireland's vote lists, which ParlParse leaves as paragraphs of names under AYES and NOES."""

import re

from hansard.readers.marked.builder import Builder
from hansard.readers.marked.labels import voter_of
from hansard.readers.marked.votes import side_of, totals_in
from hansard.record.sitting import Vote

_BLOC = re.compile(r"(?i:nationalist|unionist|other)\W*$|Tellers for the |Total [Vv]otes|\w+ [Vv]otes \d")
_VOTERS = re.compile(r"(?:(?:Mr|Mrs|Ms|Miss|Dr|Lord|Sir|Rev|Dame)\b[^,?]{1,45}(?:,\s*|\.?$))+$")


class VoteParagraphs:
    def __init__(self) -> None:
        self.side: Vote | None = None

    def takes(self, text: str, builder: Builder) -> bool:
        """Read a paragraph if it is part of a vote list. The totals may have a paragraph of their own."""
        if text.startswith("The Assembly divided"):
            builder.start_division().division.totals = totals_in(text)
            self.side = None
        count = builder.count
        if not count:
            return False
        if not count.division.totals and text.startswith("Ayes") and (totals := totals_in(f"divided: {text}")):
            count.division.totals = totals
            return True
        if side := side_of(text):
            self.side = side
        elif self.side and _VOTERS.match(text):
            for name in text.rstrip(".").split(","):
                count.vote(voter_of(name.strip()), self.side)
        elif not _BLOC.match(text):
            self.side = None
        return self.side is not None
