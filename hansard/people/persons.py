"""Named labels are gathered into persons. A wrong merge is worse than a split, so each join needs evidence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import combinations
from operator import attrgetter

import msgspec

from hansard.people.names import Name, differs_by_a_slip, id_slug, name_key, name_parts, shortens, slug_of
from hansard.record.sitting import Label

YEAR = 365


class Usage(msgspec.Struct):
    """The days, as ordinals, on which a label was printed."""

    label: Label
    times: dict[int, int] = {}
    voted: set[int] = set()


class Person:
    def __init__(self, usages: list[Usage], suffix: str = "") -> None:
        self.usages = usages
        # Those that are no slip, and so can give the name and id.
        self.spellings = [usage for usage in usages if usage.label.name]
        self.publisher_id = usages[0].label.person_id
        self.parts: Name = name_parts(self.name)
        self.suffix = suffix  # tells namesakes apart

    def absorb(self, usages: list[Usage], names_it: bool = False) -> None:
        self.usages = [*self.usages, *usages]
        self.spellings += usages if names_it else []
        for derived in ("days", "times", "posts"):
            self.__dict__.pop(derived, None)

    @cached_property
    def days(self) -> set[int]:
        return set().union(*(usage.times for usage in self.usages))

    @cached_property
    def times(self) -> int:
        return sum(sum(usage.times.values()) for usage in self.usages)

    @cached_property
    def posts(self) -> dict[tuple[str, str], set[int]]:
        """The days on which each (rank, seat) was printed. The seat is often left out."""
        posts: dict[tuple[str, str], set[int]] = defaultdict(set)
        for usage in self.usages:
            posts[usage.label.rank, usage.label.seat].update(usage.times)
        return dict(posts)

    @property
    def ranks(self) -> set[str]:
        return {rank for rank, _ in self.posts}

    @property
    def seats(self) -> set[tuple[str, str]]:
        return {(usage.label.rank, usage.label.seat) for usage in self.usages if usage.label.seat}

    @property
    def name(self) -> str:
        """The fullest spelling: not one made from capitals, with its accents, and then the commonest."""
        if len(names := {usage.label.name for usage in self.spellings}) == 1:
            return names.pop()
        merits = Counter[tuple[int, bool, bool, str]]()
        for usage in self.spellings:
            name, printed = usage.label.name, usage.label.printed
            as_printed = name.rpartition(".")[2].strip() in printed
            merits[len(name_key(name_parts(name))), as_printed, not name.isascii(), name] += sum(usage.times.values())
        return max(merits, key=lambda merit: (merit[:3], merits[merit], merit[3]))[3]

    @property
    def slug(self) -> str:
        """From the publisher's id or else the earliest spelling, so that later sittings leave it as it is."""
        if self.publisher_id:
            return id_slug(self.publisher_id)
        _, parts = min([(min(usage.times), name_parts(usage.label.name)) for usage in self.spellings])
        return slug_of(parts) + (self.suffix and f"-{self.suffix}")

    def gap(self, other: "Person") -> int:
        """The days between two careers; 0 where they overlap."""
        return max(0, min(self.days) - max(other.days), min(other.days) - max(self.days))

    def sits_beside(self, other: "Person") -> bool:
        """Whether the two are seen at once: in one day's vote lists, or on one day in different posts."""
        if any(mine.voted & theirs.voted for mine in self.usages for theirs in other.usages):
            return True
        for day in self.days & other.days:
            mine, theirs = ([post for post, days in one.posts.items() if day in days] for one in (self, other))
            if {rank for rank, _ in mine}.isdisjoint(rank for rank, _ in theirs):
                return True
            seats = [{seat for _, seat in posts if seat} for posts in (mine, theirs)]
            if all(seats) and seats[0].isdisjoint(seats[1]):
                return True
        return False


def gather(usages: Iterable[Usage], is_sole_seat: Callable[[str, str], bool]) -> tuple[list[Person], list[Usage]]:
    """The persons behind named labels, and the usages that fit more than one of them."""
    by_id: dict[str, list[Usage]] = defaultdict(list)
    by_name: dict[tuple[str, str], list[Usage]] = defaultdict(list)
    for usage in sorted(usages, key=attrgetter("label")):
        parts = name_parts(usage.label.name)
        if usage.label.person_id:
            by_id[usage.label.person_id].append(usage)
        else:
            by_name[name_key(parts), usage.label.rank if len(parts) == 1 else ""].append(usage)
    identified = [Person(own) for own in by_id.values()]
    bearers: dict[str, list[Person]] = defaultdict(list)
    for person in identified:
        for key in {name_key(name_parts(usage.label.name)) for usage in person.spellings}:
            bearers[key].append(person)
    ambiguous: list[Usage] = []
    persons = list(identified)
    for key in sorted(by_name):
        left = [usage for usage in by_name[key] if not _joins(usage, bearers[key[0]], ambiguous)]
        persons += _namesakes(left, ambiguous) if left else []
    persons = _without_slips(persons, is_sole_seat)
    return _without_short_names(persons, ambiguous), ambiguous


def _joins(usage: Usage, bearers: list[Person], ambiguous: list[Usage]) -> bool:
    """A label without an id is the one bearer of that name whose seat and time agree."""
    fits = [person for person in bearers if _could_be(Person([usage]), person)]
    if len(fits) == 1:
        fits[0].absorb([usage])
    elif fits and (left := _settle_by_day(Person([usage]), fits, ambiguous)):
        ambiguous += left.usages
    return bool(fits)


def _namesakes(usages: list[Usage], ambiguous: list[Usage]) -> list[Person]:
    """One name is two people where it holds two posts side by side, not one after the other."""
    whole = Person(usages)
    if len(usages) == 1 or len({(usage.label.rank, usage.label.seat) for usage in usages}) == 1:
        return [whole]
    for field, least in (("rank", 1), ("seat", 2)):
        groups: dict[str, list[Usage]] = defaultdict(list)
        for usage in usages:
            groups[getattr(usage.label, field)].append(usage)
        holders = {value: Person(group, "-".join(name_parts(value))) for value, group in groups.items() if value}
        if any(_side_by_side(one, other, least) for one, other in combinations(holders.values(), 2)):
            ambiguous += groups.get("", [])
            return list(holders.values())
    return [whole]


def _side_by_side(one: Person, other: Person, least: int) -> bool:
    shared = len(one.days & other.days)
    return shared >= least and 2 * shared > min(len(one.days), len(other.days))


def _without_slips(persons: list[Person], is_sole_seat: Callable[[str, str], bool]) -> list[Person]:
    # One slip leaves one end of a name as it was.
    by_end: dict[str, list[Person]] = defaultdict(list)
    for person in persons:
        for end in {person.parts[0], person.parts[-1]}:
            by_end[end].append(person)
    kept = []
    for rare in persons:
        ends = {rare.parts[0], rare.parts[-1]}
        near = {person for end in ends for person in by_end[end] if person is not rare}
        meant = [person for person in near if _is_slip_for(rare, person, is_sole_seat)]
        if len(meant) == 1:
            meant[0].absorb(rare.usages)
            for end in ends:
                by_end[end].remove(rare)
        else:
            kept.append(rare)
    return kept


def _is_slip_for(rare: Person, usual: Person, is_sole_seat: Callable[[str, str], bool]) -> bool:
    slip = differs_by_a_slip(rare.parts, usual.parts)
    if not slip or rare.publisher_id or len(rare.days) > 3 or (rare.times, rare.parts) >= (usual.times, usual.parts):
        return False
    if not rare.ranks <= usual.ranks or not rare.seats <= usual.seats or rare.sits_beside(usual):
        return False
    during = min(usual.days) <= min(rare.days) and max(rare.days) <= max(usual.days)
    if any(is_sole_seat(*post) for post in rare.seats) and during:
        return True
    if slip == "initial":
        return during and rare.times == 1 and usual.times >= (2 if rare.seats else 3)
    if len(rare.parts[0]) == 1:
        return rare.gap(usual) <= YEAR and usual.times >= 2 * rare.times
    # Jim and Tim are two people, so without initials only a long last name can hold the slip.
    in_last_name = rare.parts[:-1] == usual.parts[:-1] and len(usual.parts[-1]) >= 7
    return in_last_name and rare.gap(usual) <= YEAR and usual.times >= 5 * rare.times


def _without_short_names(persons: list[Person], ambiguous: list[Usage]) -> list[Person]:
    """`A. Name` joins `A.B. Name` for good. A bare surname, or a name that fits two, is settled day by day."""
    by_word: dict[str, list[Person]] = defaultdict(list)
    kept = []
    for short in sorted(persons, key=lambda person: (-len(person.parts), -len("".join(person.parts)), person.parts)):
        fits = [
            (how, person)
            for person in by_word[short.parts[-1]]
            if not short.publisher_id and (how := shortens(short.parts, person.parts)) and _could_be(short, person)
        ]
        if len(fits) == 1 and fits[0][0] == "whole":
            fits[0][1].absorb(short.usages, names_it=True)
            continue
        left = _settle_by_day(short, [person for _, person in fits], ambiguous) if fits else short
        if left:
            kept.append(left)
            for word in set(left.parts):
                by_word[word].append(left)
    return kept


def _could_be(short: Person, full: Person) -> bool:
    if short.ranks.isdisjoint(full.ranks) or short.sits_beside(full):
        return False
    if short.seats and full.seats:
        return not short.seats.isdisjoint(full.seats) and short.gap(full) <= 8 * YEAR
    return short.gap(full) <= 4 * YEAR


def _settle_by_day(short: Person, fits: list[Person], ambiguous: list[Usage]) -> Person | None:
    """Hand each day's usages to the one fuller name that is present, and return what remains a person."""
    remaining: list[Usage] = []
    for usage in short.usages:
        shares: dict[int, Usage] = {}
        for day, times in usage.times.items():
            present = [at for at, person in enumerate(fits) if day in person.days]
            if not present and usage.label.rank:
                present = [at for at, one in enumerate(fits) if min(one.days) - YEAR <= day <= max(one.days) + YEAR]
            taker = present[0] if len(present) == 1 else -1 if present else -2
            shares.setdefault(taker, Usage(usage.label)).times[day] = times
        for taker, share in shares.items():
            if taker >= 0:
                fits[taker].absorb([share])
            else:
                (ambiguous if taker == -1 else remaining).append(share)
    return Person(remaining, short.suffix) if remaining else None
