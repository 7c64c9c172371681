"""What a division's list shows beyond each vote: who went against their party, and whether it can show an absence."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from hansard.job.day_record import DivisionEntry
from hansard.people.directory import Voice
from hansard.record.words import fold

# What registers call members who follow no whip, and so have nobody to rebel against.
_NO_PARTY = frozenset(
    """ind indep independent independents independant independente independiente crossbench crossbencher crossbenchers
    xb nonaffiliated unaffiliated nonaligned noninscrit nonparty nonpartisan noparty none na other others unknown
    nominated nmp bishop bishops speaker deputyspeaker""".split()
)


@cache
def is_a_party(party: str | None) -> bool:
    return bool(party) and fold(party).replace(" ", "") not in _NO_PARTY


def rebels(votes: Iterable[tuple[Voice, str]]) -> set[str]:
    """The ids of those on their party's smaller side. To abstain, or to vote both ways, is to take neither."""
    sides: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    for voice, vote in votes:
        sides[voice.party, vote].add(voice.member.member_id)
    found: set[str] = set()
    for party in {party for party, _ in sides if is_a_party(party)}:
        ayes, noes = sides[party, "for"], sides[party, "against"]
        if len(ayes) != len(noes):
            found |= min(ayes - noes, noes - ayes, key=len)
    return found


def shows_absence(division: DivisionEntry) -> bool:
    """Where only one side is named, the other side's voters would all seem absent."""
    named = {vote for _, vote in division.votes}
    return bool(named) and all(side in named for side, total in division.totals.items() if total)
