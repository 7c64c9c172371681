"""When one name is two people."""

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations, pairwise

from hansard.people.names import forms_of_address, name_parts, same_seat
from hansard.people.persons import BETWEEN_GENERATIONS, YEAR, Person, Usage

_BETWEEN_PARLIAMENTS = 5 * YEAR  # after which a bare surname in a vote list may well be another member
_DAYS_THAT_MAKE_A_HABIT = 3  # beside which a post that is printed on one day only is a slip


def bearers(usages: list[Usage]) -> tuple[list[Person], list[Person]]:
    """The persons who bear one name, and its labels that do not say which of them is meant."""
    persons, loose = list[Person](), list[Person]()
    for generation in _generations(usages):
        holders, unmarked = _told_apart(generation)
        persons += holders
        loose += [Person(unmarked)] if unmarked else []
    return persons, loose


def _generations(usages: list[Usage]) -> list[list[Usage]]:
    days = sorted({day for usage in usages for day in usage.times})
    is_bare_voter = len(name_parts(usages[0].label.name)) == 1 and all(usage.only_votes for usage in usages)
    careers = [{days[0]}]
    for before, day in pairwise(days):
        if day - before >= (_BETWEEN_PARLIAMENTS if is_bare_voter else BETWEEN_GENERATIONS):
            careers.append(set())
        careers[-1].add(day)
    if len(careers) == 1:
        return [usages]
    return [[usage.on(own) for usage in usages if (own := career.intersection(usage.times))] for career in careers]


def _told_apart(usages: list[Usage]) -> tuple[list[Person], list[Usage]]:
    """A full name is split by posts held side by side. A bare surname is split by any difference of seat or title."""
    if len({(usage.label.rank, usage.label.seat, _mr_or_mrs(usage)) for usage in usages} - {("", "", "")}) < 2:
        return [Person(usages)], []
    is_bare = len(name_parts(usages[0].label.name)) == 1
    seats = _usual_spellings([usage.label.seat for usage in usages])
    tests: list[tuple[Callable[[Usage], str], Callable[[Person, Person], bool]]] = [
        (lambda usage: usage.label.rank, _side_by_side),
        (lambda usage: seats[usage.label.seat], lambda one, other: is_bare or _in_two_seats(one, other)),
        (_mr_or_mrs, lambda one, other: is_bare),
    ]
    for mark, are_two in tests:
        groups: dict[str, list[Usage]] = defaultdict(list)
        for usage in usages:
            groups[mark(usage)].append(usage)
        holders = [Person(group, "-".join(name_parts(value))) for value, group in groups.items() if value]
        if any(are_two(one, other) for one, other in combinations(holders, 2)):
            if mark is _mr_or_mrs or not any(usage.label.rank for usage in usages):
                min(holders, key=lambda one: (one.first, -one.times)).suffix = ""  # so a newcomer changes no id
            return holders, groups[""]
    return [Person(usages)], []


def _usual_spellings(seats: list[str]) -> dict[str, str]:
    usual = {"": ""}
    for seat in sorted(set(seats) - {""}, key=lambda seat: (-len(seat), seat)):
        usual[seat] = next((other for other in usual.values() if other and same_seat(seat, other)), seat)
    return usual


def _mr_or_mrs(usage: Usage) -> str:
    return {"m": "mr", "f": "ms"}.get("".join(forms_of_address(usage.label.title)), "")


def _side_by_side(one: Person, other: Person) -> bool:
    return 2 * len(one.days & other.days) > min(len(one.days), len(other.days)) and not _is_a_slip_among(one, other)


def _in_two_seats(one: Person, other: Person) -> bool:
    """One member's seats follow each other. Two members' are printed on the same days, or by turns."""
    parties = [{usage.label.party for usage in person.usages} - {""} for person in (one, other)]
    if all(parties) and parties[0].isdisjoint(parties[1]) and one.days & other.days:
        return True
    during = (sum(b.sits_around(day, 0) for day in a.days) for a, b in ((one, other), (other, one)))
    return _side_by_side(one, other) or min(during) >= _DAYS_THAT_MAKE_A_HABIT


def _is_a_slip_among(one: Person, other: Person) -> bool:
    rare, usual = sorted((one, other), key=lambda person: (len(person.days), person.times))
    is_habit = len(usual.days) >= _DAYS_THAT_MAKE_A_HABIT or (rare.times == 1 and usual.times >= 10)
    return len(rare.days) == 1 and is_habit and not one.voted & other.voted
