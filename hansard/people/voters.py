"""When a name that is seen only in vote lists is a speaker's."""

from collections import defaultdict
from collections.abc import Callable

from hansard.people.names import Name, own_words, without_place
from hansard.people.persons import Person

_RANKS_OF_A_PLACE = {"duke", "duchess", "marquess", "earl", "countess"}


def with_their_votes(persons: list[Person], could_be: Callable[[Person, Person], bool]) -> list[Person]:
    """Lists give `A.B. Name` for `Ann Name`, and `Name, E.` for an earl. They are one if nobody else could be."""
    alike: dict[Name, list[Person]] = defaultdict(list)
    for person in persons:
        if key := _as_listed(person):
            alike[key].append(person)
    joined = set()
    for pair in (pair for pair in alike.values() if len(pair) == 2):
        voter, speaker = sorted(pair, key=lambda person: ("of" in person.parts[1:2], len(person.parts[0])))
        is_peer = speaker.parts[1:2] == ("of",) and speaker.parts[2:] == voter.parts
        is_initial = len(voter.parts[0]) == 1 < len(speaker.parts[0]) and not voter.gap(speaker)
        if voter.only_votes and not voter.publisher_id and (is_peer or is_initial) and could_be(voter, speaker):
            speaker.absorb(voter.usages)
            joined.add(voter)
    return [person for person in persons if person not in joined]


def may_be_mingled(voter: Person, speaker: Person) -> bool:
    """Two columns can run together into one long name, which holds two speakers' names and is neither's."""
    if not voter.only_votes or voter.publisher_id or speaker.only_votes:
        return False
    listed, spoken = (len(own_words(without_place(one.parts))) for one in (voter, speaker))
    return listed > max(3, spoken + 1)


def _as_listed(person: Person) -> Name:
    """A peer's rank and place, or else an initial and a surname."""
    parts, titles = person.parts, {usage.label.title.casefold() for usage in person.usages}
    if parts[1:2] == ("of",) and parts[0] in _RANKS_OF_A_PLACE:
        return parts[0], *parts[2:]
    if ranks := titles & _RANKS_OF_A_PLACE:
        return min(ranks), *parts
    surname = own_words(parts[1:])
    return (parts[0][0], surname[-1]) if surname else ()
