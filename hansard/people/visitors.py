"""Who is printed as members are, but is none: the Crown's representative, and guests who address the house."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from hansard.people.names import slip_keys
from hansard.people.persons import YEAR, Person
from hansard.people.roster import Member
from hansard.record.words import fold

_HEAD_OF_STATE = re.compile(
    r"""(?:^|\() (?:the[ ]|l[ae][ ]|acting[ ])*
    (?: (?:lieutenante?|lt\.?)[ -]+go(?:vernor|uverneure?) | go(?:vernor|uverneure?)[ -]g[eé]n[eé]rale?
      | administrator[ ]of[ ]the[ ](?:province|government) | president[ ]of[ ]the[ ]republic
      | h(?:is|er)[ ]majesty[ ]the[ ](?:king|queen) )\b""",
    re.I | re.X,
)
_GUESTS_TITLE = re.compile(
    r"(?:(?:grand|regional|national) )?chief |elder |ambassador |h(?:is|er) excellency |president \w+ \w", re.I
)
_SHARE_OF_GUESTS = 0.1  # past which such a title is one that this house's members bear
_DAYS_OF_A_VISIT = 2
_DAYS_OF_VOTES_MISSED = 5  # within a year, and two of them on either side
_SHARE_OF_REGULARS_WHO_VOTE = 0.97


def visitors(persons: Mapping[Member, Person], subjects: Mapping[Member, set[str]]) -> dict[Member, str]:
    """Those of one parliament who are no members, each with the evidence."""
    votes = _VoteLists([person for member, person in persons.items() if member.kind == "person"])
    titled = {member for member, one in persons.items() if _has_a_guests_title(one)}
    found = {}
    for member, person in persons.items():
        if "member" not in person.roles or person.voted:
            continue
        if any(_HEAD_OF_STATE.search(usage.label.printed) for usage in person.usages):
            found[member] = "the label names the head of state, or their representative"
        elif member.kind != "person" or len(person.days) > _DAYS_OF_A_VISIT or _has_a_mark_of_membership(person):
            continue
        elif votes.were_missed_by(person):
            found[member] = "they are in no vote list before or after, though the members are"
        elif member in titled and len(titled) <= _SHARE_OF_GUESTS * len(persons):
            found[member] = "they have a title that this house's members do not"
        elif subjects.get(member) and all(_announces(subject, person) for subject in subjects[member]):
            found[member] = "they speak only under a heading that announces them"
    return found


def _has_a_mark_of_membership(person: Person) -> bool:
    labels = (usage.label for usage in person.usages)
    return any(
        one.seat or one.rank or one.party or one.person_id or one.office or one.role == "chair" for one in labels
    )


def _has_a_guests_title(person: Person) -> bool:
    return any(_GUESTS_TITLE.match(usage.label.printed) for usage in person.usages)


def _announces(subject: str, person: Person) -> bool:
    heading = fold(subject)
    is_address = (
        bool(re.match(r"(?:\w+ )?(?:address|visit) (?:by|of) ", heading)) and person.parts[-1] in heading.split()
    )
    return is_address or (len(person.parts) > 1 and heading in {fold(one.label.printed) for one in person.usages})


class _VoteLists:
    def __init__(self, persons: list[Person]) -> None:
        regulars = [one for one in persons if len(one.days) > _DAYS_OF_A_VISIT and one.roles == {"member"}]
        voting = sum(bool(one.voted) for one in regulars)
        name_everyone = bool(regulars) and voting >= _SHARE_OF_REGULARS_WHO_VOTE * len(regulars)
        self._days = sorted({day for one in persons for day in one.voted}) if name_everyone else []
        self._voters = {key for one in persons if one.voted and name_everyone for key in _likenesses(one)}

    def were_missed_by(self, person: Person) -> bool:
        days = self._days
        before = bisect_right(days, person.first) - bisect_left(days, person.first - YEAR)
        after = bisect_right(days, person.last + YEAR) - bisect_left(days, person.last)
        if min(before, after) < 2 or before + after < _DAYS_OF_VOTES_MISSED:
            return False
        return len(person.parts) > 1 and self._voters.isdisjoint(_likenesses(person))


def _likenesses(person: Person) -> set[str]:
    """Shared with any voter of whose name this could be another spelling."""
    return {f"{person.parts[0][0]} {person.parts[-1]}", *slip_keys(person.parts)}
