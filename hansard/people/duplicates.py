"""People who are likely to be one, though the evidence was too little to join them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from hansard.people.likeness import Fit, fit
from hansard.people.names import one_edit_apart, own_words, slip_keys
from hansard.people.persons import YEAR, Person
from hansard.people.roster import Member

_DAYS_OF_A_SLIP = 3
_BEARERS_OF_A_COMMON_NAME = 200  # past which a shared surname is no reason to look closer


def likely_duplicates(persons: Mapping[Member, Person]) -> Iterator[tuple[Member, Member]]:
    """Pairs from one parliament, the rarer spelling first."""
    by_key: dict[str, list[Member]] = defaultdict(list)
    for member, person in persons.items():
        for key in _keys(person):
            by_key[key].append(member)
    for member, person in persons.items():
        buckets = (by_key[key] for key in _keys(person) if len(by_key[key]) <= _BEARERS_OF_A_COMMON_NAME)
        near = sorted({other for bucket in buckets for other in bucket} - {member}, key=lambda one: one.member_id)
        alike = [other for other in near if _may_be_one(person, persons[other])]
        if len(person.parts) == 1:  # a bare surname is likely to be someone's only if just one bears it
            yield from ((member, other) for other in alike if len(alike) == 1 and _is_first(member, other, persons))
        else:
            yield from ((member, other) for other in alike if _is_first(member, other, persons))


def _keys(person: Person) -> set[str]:
    return {*slip_keys(person.parts), person.parts[-1], " ".join(sorted(own_words(person.parts)[:2]))}


def _is_first(one: Member, other: Member, persons: Mapping[Member, Person]) -> bool:
    first, second = ((len(persons[at].parts) > 1, persons[at].times, at.member_id) for at in (one, other))
    return first < second


def _may_be_one(one: Person, other: Person) -> bool:
    if (one.publisher_id and other.publisher_id) or one.gap(other) > 8 * YEAR or one.is_addressed_unlike(other):
        return False
    if one.has_other_seats_than(other) and not one.gap(other):
        return False
    if fit(one.parts, other.parts) > Fit.INITIAL:
        return one.parts != other.parts and one.voted.isdisjoint(other.voted) and one.roles & other.roles != set()
    rare, usual = sorted((one, other), key=lambda person: person.times)
    is_slip = len(rare.days) <= _DAYS_OF_A_SLIP and usual.times >= 2 * rare.times and rare.gap(usual) <= 4 * YEAR
    letters = "".join(rare.parts)
    return is_slip and len(letters) > 4 and one_edit_apart(letters, "".join(usual.parts))
