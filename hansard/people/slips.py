"""When a rare spelling is a slip for a usual one."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import chain

from hansard.people.names import differs_by_a_slip, slip_keys
from hansard.people.persons import YEAR, Person
from hansard.record.words import fold

_OFTEN = 10
IsSoleSeat = Callable[[str, str], bool]


def without_slips(persons: list[Person], is_sole_seat: IsSoleSeat) -> list[Person]:
    keys = Counter(chain.from_iterable(slip_keys(person.parts) for person in persons))
    shared = {key for key, times in keys.items() if times > 1}
    by_key: dict[str, list[Person]] = defaultdict(list)
    for person in persons:
        for key in slip_keys(person.parts) & shared:
            by_key[key].append(person)
    slips: set[Person] = set()
    for rare in persons:
        near = {person for key in slip_keys(rare.parts) & shared for person in by_key[key]} - {rare} - slips
        meant = [person for person in near if _is_slip_for(rare, person, is_sole_seat)]
        if len(meant) == 1:
            meant[0].absorb(rare.usages)
            slips.add(rare)
    return [person for person in persons if person not in slips]


def without_slips_of_title(persons: list[Person]) -> list[Person]:
    """`Ms Name`, printed once, is that day's `Mr Name` if he is often heard, named in full and has no namesake."""
    bearers: dict[str, list[Person]] = defaultdict(list)
    for person in persons:
        bearers[person.parts[-1]].append(person)
    slips = set()
    for pair in (pair for pair in bearers.values() if len(pair) == 2):
        rare, usual = sorted(pair, key=lambda person: person.times)
        label = rare.usages[0].label
        if rare.times > 1 or rare.voted or label.seat or label.office or label.party or label.person_id:
            continue
        that_day = (one.label for one in usual.usages if rare.first in one.times and one.label.name == label.name)
        is_misprint = any({fold(one.title), fold(label.title)} == {"mr", "ms"} for one in that_day)
        if is_misprint and len(rare.parts) == 1 < len(usual.parts) and usual.times >= _OFTEN:
            usual.absorb(rare.usages)
            slips.add(rare)
    return [person for person in persons if person not in slips]


def _is_slip_for(rare: Person, usual: Person, is_sole_seat: IsSoleSeat) -> bool:
    slip = differs_by_a_slip(rare.parts, usual.parts)
    if not slip or (rare.times, rare.parts) >= (usual.times, usual.parts) or not _agrees_with(rare, usual):
        return False
    if slip == "scan" and rare.gap(usual) <= YEAR and usual.times >= 3 * rare.times:
        return True
    if len(rare.days) > 3:
        return False
    during = usual.first <= rare.first and rare.last <= usual.last
    is_then = during or (slip == "letter" and rare.gap(usual) <= YEAR)
    if is_then and any(is_sole_seat(*post) for post in rare.seats):
        return True
    if slip == "initial":
        return during and rare.times == 1 and usual.times >= (2 if rare.seats else 3)
    if len(rare.parts[0]) == 1:
        return rare.gap(usual) <= YEAR and usual.times >= 2 * rare.times
    # Jim and Tim are two people, so without initials only a long surname or place can hold the slip.
    wrong = [meant for meant in usual.parts if meant not in rare.parts]
    is_forename = len(usual.parts) > 1 and wrong == [usual.parts[0]] and usual.parts[1] != "of"
    is_rare = usual.times >= 5 * rare.times or (len(usual.parts) > 1 and rare.times == 1 and rare.days <= usual.days)
    return not is_forename and len("".join(wrong)) >= 7 and rare.gap(usual) <= YEAR and is_rare


def _agrees_with(rare: Person, usual: Person) -> bool:
    if rare.publisher_id or rare.is_addressed_unlike(usual) or rare.sits_beside(usual):
        return False
    return rare.ranks <= usual.ranks and all(usual.sits_for(seat) for _, seat in rare.seats)
