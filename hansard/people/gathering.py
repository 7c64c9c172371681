"""Named labels are gathered into persons. A wrong merge is worse than a split, so each join needs evidence."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from hansard.people.names import Name, name_key, name_parts, own_words, shortens, without_place
from hansard.people.namesakes import bearers
from hansard.people.persons import YEAR, Person, Usage
from hansard.people.slips import IsSoleSeat, without_slips, without_slips_of_title
from hansard.people.voters import may_be_mingled, with_their_votes


def gather(usages: Iterable[Usage], is_sole_seat: IsSoleSeat) -> tuple[list[Person], list[Usage]]:
    """The persons behind named labels, and the usages that fit more than one of them."""
    by_id: dict[str, list[Usage]] = defaultdict(list)
    by_name: dict[tuple[str, str], list[Usage]] = defaultdict(list)
    for usage in sorted(usages, key=attrgetter("label")):
        parts = name_parts(usage.label.name)
        if usage.label.person_id:
            by_id[usage.label.person_id].append(usage)
        else:
            by_name[name_key(parts), usage.label.rank if len(parts) == 1 else ""].append(usage)
    persons, loose = [Person(own) for own in by_id.values()], set[Person]()
    for key in sorted(by_name):
        named, unmarked = bearers(by_name[key])
        persons += named
        loose.update(unmarked)
    gathering = _Gathering(_surnames_come_last([person.parts for person in persons]))
    for person in sorted([*without_slips(persons, is_sole_seat), *loose], key=lambda one: _order(one, one in loose)):
        gathering.add(person, person in loose)
    return without_slips_of_title(with_their_votes(gathering.persons, _could_be)), gathering.ambiguous


def _surnames_come_last(names: list[Name]) -> bool:
    """Whether the bare names of this chamber are nearly always the ends of full ones, and not their starts."""
    bare = {name[0] for name in names if len(name) == 1}
    full = [name for name in names if len(name) > 1 and "of" not in name]
    starts, ends = ({name[at] for name in full} & bare for at in (0, -1))
    return len(ends - starts) >= 5 * max(1, len(starts - ends))


def _order(person: Person, is_loose: bool) -> tuple[object, ...]:
    """Whoever can take another's labels comes before them."""
    letters = len("".join(person.parts))
    is_unranked = person.ranks == {""}
    return not person.publisher_id, -len(person.parts), -letters, is_loose, is_unranked, person.parts, person.first


class _Gathering:
    """`A. Name` joins `A.B. Name` for good. A bare surname, or a name that fits two, is settled day by day."""

    def __init__(self, surnames_come_last: bool) -> None:
        self._surnames_come_last = surnames_come_last
        self.persons: list[Person] = []
        self.ambiguous: list[Usage] = []
        self._by_word: dict[str, list[tuple[Name, Person]]] = defaultdict(list)

    def add(self, short: Person, is_loose: bool) -> None:
        related = {} if short.publisher_id else self._related(short, is_loose)
        if len(short.usages) > 1 and sum(person.parts == short.parts for person in related) > 1:
            for usage in short.usages:  # among namesakes, one label's seat says nothing of another's
                self.add(Person([usage]), is_loose=True)
            return
        fits = [person for person in related if _could_be(short, person) and not may_be_mingled(person, short)]
        if len(fits) == 1 and related[fits[0]] == "whole" and not is_loose:
            fits[0].absorb(short.usages, names_it=True)
            return
        left = self._settle_by_day(short, fits, is_rare=len(related) == 1) if fits else short.usages
        if left and len(short.parts) > 1 and any(person.parts == short.parts for person in fits):
            self.ambiguous += left
        elif left:
            self._keep(Person(left, short.suffix) if fits else short)

    def _keep(self, person: Person) -> None:
        self.persons.append(person)
        for name in sorted({name_parts(usage.label.name) for usage in person.spellings}):
            for word in {*name, name_key(name)}:
                self._by_word[word].append((name, person))

    def _related(self, short: Person, is_loose: bool) -> dict[Person, str]:
        """Those whose name this one shortens or repeats, and how."""
        name, related = short.parts, dict[Person, str]()
        is_bare = len(name) == 1
        holding = min((self._by_word[word] for word in name if len(word) > 1), key=len, default=[])
        for full, person in holding:
            if how := shortens(name, full):
                related[person] = how
        for full, person in self._by_word[name_key(name)]:
            lacks_its_rank = is_bare and short.ranks == {""} != person.ranks
            if name_key(full) == name_key(name) and (is_loose or person.publisher_id or lacks_its_rank):
                related[person] = "part" if is_bare else "whole"
        if is_bare and self._surnames_come_last:
            by_surname = {one: how for one, how in related.items() if not _is_forename(name[0], one.parts)}
            return by_surname if by_surname or short.voted else related
        return related

    def _settle_by_day(self, short: Person, fits: list[Person], is_rare: bool) -> list[Usage]:
        """Hand each day's usages to the one fuller name that is present, and return those that nobody takes."""
        remaining: list[Usage] = []
        for usage in short.usages:
            shares: dict[tuple[Person, ...], set[int]] = defaultdict(set)
            seated = [person for person in fits if usage.label.seat and person.sits_for(usage.label.seat)]
            reach = _reach(usage, bool(seated), is_rare)
            for day in usage.times:
                present = [person for person in seated or fits if day in person.days]
                if not present and reach:
                    present = [person for person in seated or fits if person.sits_around(day, reach)]
                shares[tuple(present)].add(day)
            for takers, days in shares.items():
                if len(takers) == 1:
                    takers[0].absorb([usage.on(days)])
                else:
                    (self.ambiguous if takers else remaining).append(usage.on(days))
        return remaining


def _is_forename(word: str, name: Name) -> bool:
    return len(without_place(name)) > 1 and word not in name[1:]


def _reach(usage: Usage, is_seated: bool, is_rare: bool) -> int:
    """How many days from a fuller name's career a short one can still be theirs, on a day when they are not seen."""
    if usage.label.rank or is_seated:
        return YEAR
    if is_rare and usage.label.role in ("member", "chair"):
        return 2 * YEAR
    return YEAR // 2 if usage.only_votes else 0  # a vote list tells its namesakes apart


def _could_be(short: Person, full: Person) -> bool:
    if not short.may_rank_with(full) or short.is_addressed_unlike(full) or short.holds_another_post_than(full):
        return False
    if short.parts != full.parts and not short.voted.isdisjoint(full.voted):
        return False
    words = len(own_words(short.parts))
    if short.has_other_seats_than(full):
        # Members do change seats, but only a forename is evidence enough of that.
        if words < 2 or short.ranks != {""} or (short.first < full.last and full.first < short.last):
            return False
    elif short.seats and full.seats and words < 3:
        return short.gap(full) <= 8 * YEAR
    return short.gap(full) <= (20 if words >= 3 else 4) * YEAR
