"""The lines of a recorded vote: heads such as `POUR: 30` or `Ayes`, and the voters under them."""

import re
from functools import lru_cache

from hansard.parliaments.profile import Profile, any_of, either
from hansard.parser.labels import label_reader
from hansard.parser.spans import Ballot, Span, split_number
from hansard.record.paragraph import BOLD, HEADING, Paragraph
from hansard.record.sitting import Label, Vote

_SURNAME_FIRST = re.compile(r"(?P<surname>[^,]+), (?P<given>[^,]+)")
_SEPARATOR = re.compile(r",? and |, ?|; ?")
_LONGEST_LINE = 2000


class BallotReader:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.labels = label_reader(profile)
        self.sides: dict[Vote, tuple[str, ...]] = {
            "for": profile.votes_for,
            "against": profile.votes_against,
            "abstain": profile.abstentions,
        }
        sides = "|".join(f"(?P<side_{vote}>{either(patterns)})" for vote, patterns in self.sides.items())
        self.head = re.compile(rf"(?:{sides})(?: ?[:,–—-]? ?(?P<total>\d{{1,4}})| ?:| \(cont[\w’'.]*\))?(?: |$)")
        self.small_words = {"of", "and", *profile.particles}
        self.voters = lru_cache(maxsize=1 << 12)(self._voters)

    def line(self, paragraph: Paragraph, before: list[Span]) -> Span | None:
        """The span of a paragraph that starts a vote list, or carries on the one that the spans before it end in."""
        last = before[-1] if before else None
        last = before[-2] if last and last.kind == "mark" and len(before) > 1 else last
        listed = last.paragraph if last and last.kind == "vote" else None
        if not listed and not self.head.match(paragraph.text):
            return None
        ballot = self.heads(paragraph.text)
        if ballot is None and listed and not paragraph.style & HEADING:
            leaves_list = not paragraph.cell and (listed.cell or paragraph.style & ~listed.style & BOLD)
            ballot = None if leaves_list else self.voters(paragraph.text)
        if ballot is None:
            return None
        rule = "head of a vote list" if ballot.heads else "under the head of a vote list"
        return Span("vote", rule, paragraph.text, paragraph, ballot=ballot)

    def heads(self, text: str) -> Ballot | None:
        """The heads that make up this line. Made from a PDF, the first voters can follow them."""
        ballot, at = Ballot(), 0
        while found := self.head.match(text, at):
            vote = next(vote for vote in self.sides if found[f"side_{vote}"])
            ballot.heads.append((vote, int(found["total"]) if found["total"] else None))
            at = found.end()
        if at < len(text):
            voters = self._ranked(text[at:]) if ballot.heads and ballot.heads[-1][1] is not None else []
            if not voters:
                return None
            ballot.voters = voters
        return ballot

    def _voters(self, text: str) -> Ballot | None:
        """The voters on a line of a list; none for a scrap of a name; None if the list has ended."""
        if len(text) > _LONGEST_LINE or ":" in text or split_number(text)[0]:
            return None
        if any(word[0].islower() and word not in self.small_words and word[1:].islower() for word in text.split()):
            return None
        if voters := self._ranked(text) or self._surname_first(text):
            return Ballot(voters=voters)
        is_sentence = text.endswith((".", "?", "!")) and "," not in text
        return None if is_sentence or text.isupper() or text.startswith("The ") else Ballot()

    def _ranked(self, text: str) -> list[Label]:
        """`Senator A Deputy B`, or `Councillors A, B and C`, where a title holds until the next."""
        text = " ".join(any_of(self.profile.voter_noise).sub("", text).split()).rstrip(".")
        starts = [found.start() for found in self.labels.starts_with_rank.finditer(text)]
        if not starts or (starts[0] and not self.labels.read(text.partition(",")[0])):
            return []
        voters = []
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
            entry = text[start:end].strip(" ,;").removesuffix(" and")
            whole = self.labels.read(entry)
            if whole and ((whole.seat and " of " in entry) or not _SEPARATOR.search(entry)):
                voters.append(whole)
                continue
            rank, _, names = entry.partition(" ")
            listed = (self.labels.read(f"{rank} {name}") for name in _SEPARATOR.split(names))
            voters += [voter for voter in listed if voter]
        return voters

    def _surname_first(self, text: str) -> list[Label]:
        found = _SURNAME_FIRST.fullmatch(text) if self.profile.surname_first else None
        voter = found and self.labels.read(f"{found['given']} {found['surname']}", True)
        return [Label(text, "member", voter.name)] if voter else []
