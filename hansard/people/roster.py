"""The dated roster: who a label stands for on a day. The mapper learns it from one day, the warehouse from all."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec

from hansard.parliaments.profile import Profile
from hansard.people.gathering import gather
from hansard.people.names import id_slug, name_parts
from hansard.people.persons import YEAR, Person, Usage
from hansard.record.sitting import Label
from hansard.record.words import fold

# How far from the nearest sitting that names a seat's holder its short form is still theirs.
_REACH_IN_A_TERM = 2 * YEAR
_REACH_WITHOUT_TERMS = YEAR // 2
_REACH_BETWEEN_SIGHTINGS = 8 * YEAR
_BEFORE_AN_OFFICE = ("the", "mr", "madam", "madame", "mdm", "h", "m", "hm", "her", "his", "majesty", "s")


class Sighting(msgspec.Struct, array_like=True, gc=False):
    """A label on one day."""

    label: Label
    times: int
    voted: bool


class Member(msgspec.Struct, frozen=True, cache_hash=True, gc=False):
    member_id: str
    name: str
    kind: Literal["person", "office", "unresolved"]


class Roster:
    def __init__(self, profile: Profile, days: Mapping[int, Iterable[Sighting]]) -> None:
        """`days` maps a date's ordinal to its sightings. Their order makes no difference."""
        self.profile = profile
        # A term that is dated to the first of a month may have begun on any day of it.
        self._term_starts = [(one.toordinal(), one.toordinal() + (30 if one.day == 1 else 0)) for one in profile.terms]
        self._shared_seats = {fold(seat) for seat in profile.shared_seats}
        self._always: dict[Label, Member] = {}
        self._on_day: dict[tuple[Label, int], Member] = {}
        self._usages = usages_in(days)
        named_ids = {label.person_id for label in self._usages if label.person_id and name_parts(label.name)}
        named, unnamed = list[Usage](), list[Usage]()
        for label, usage in self._usages.items():
            (named if name_parts(label.name) or label.person_id in named_ids else unnamed).append(usage)
        persons, ambiguous = gather(named, self.is_sole_seat)
        self.persons = self._named(persons)
        self._seats: dict[tuple[str, str], dict[int, list[Person]]] = defaultdict(lambda: defaultdict(list))
        for person, member in self.persons.items():
            for usage in person.usages:
                self._assign(usage, member)
            for post in person.seats:
                for day in person.posts[post]:
                    self._seats[post][day].append(person)
        self._add_days_without_a_seat()
        left = [*ambiguous, *(self._tie_short_form(usage) for usage in unnamed if usage.label.seat)]
        self._leave_as_printed([*left, *self._tie_offices([usage for usage in unnamed if not usage.label.seat])])

    def member(self, label: Label, day: int) -> Member:
        return self._always.get(label) or self._on_day[label, day]

    def everyone(self) -> list[Member]:
        return sorted({*self._always.values(), *self._on_day.values()}, key=lambda member: member.member_id)

    def holders_near(self, label: Label, day: int) -> list[Member]:
        """Who is known to have held a short form's seat, the nearest to that day first."""
        by_day = self._seats.get((label.rank, label.seat), {})
        nearest = sorted(by_day, key=lambda seen: (abs(seen - day), seen))
        return list(dict.fromkeys(self.persons[person] for seen in nearest for person in by_day[seen]))

    def is_sole_seat(self, rank: str, seat: str) -> bool:
        return fold(f"{rank} of {seat}") not in self._shared_seats

    def _named(self, persons: list[Person]) -> dict[Person, Member]:
        named, taken = {}, Counter[str]()
        for person in sorted(persons, key=lambda person: person.first):
            slug = person.slug
            taken[slug] += 1
            member_id = f"{self.profile.name}-{slug}" + (f"-{taken[slug]}" if taken[slug] > 1 else "")
            named[person] = Member(member_id, person.name, "person")
        return named

    def _add_days_without_a_seat(self) -> None:
        """Labels often drop the seat. Whoever has held only one under a title is still in it on those days."""
        for post, by_day in self._seats.items():
            for person in dict.fromkeys(person for holders in list(by_day.values()) for person in holders):
                if [seat for rank, seat in person.seats if rank == post[0]] == [post[1]]:
                    for day in person.posts.get((post[0], ""), ()):
                        by_day.setdefault(day, [person])

    def _assign(self, usage: Usage, member: Member) -> None:
        if len(usage.times) == len(self._usages[usage.label].times):
            self._always[usage.label] = member
        else:
            self._on_day.update(((usage.label, day), member) for day in usage.times)

    def _tie_short_form(self, usage: Usage) -> Usage:
        """Tie each day that can be to the seat's holder, and return the rest."""
        post, untied = (usage.label.rank, usage.label.seat), Usage(usage.label)
        by_day = self._seats.get(post, {})
        holders = {day: self._usual_holder(persons, post) for day, persons in by_day.items()}
        known = sorted(day for day, person in holders.items() if person)
        for day, times in usage.times.items():
            holder = holders[day] if day in by_day else self._holder_between(post, known, holders, day)
            if holder:
                self._on_day[usage.label, day] = self.persons[holder]
            else:
                untied.times[day] = times
        return untied

    def _usual_holder(self, persons: list[Person], post: tuple[str, str]) -> Person | None:
        """The one person printed with a seat on a day, passing over anyone for whom it was a slip."""

        def slipped(person: Person) -> bool:
            mine = person.posts[post]
            others = (
                days for other, days in person.posts.items() if other != post and other[0] == post[0] and other[1]
            )
            return any(len(days) > len(mine) and min(days) <= min(mine) and max(mine) <= max(days) for days in others)

        holders = [person for person in persons if len(person.seats) == 1 or not slipped(person)]
        return holders[0] if len(holders) == 1 else None

    def _holder_between(
        self, post: tuple[str, str], known: list[int], holders: dict[int, Person | None], day: int
    ) -> Person | None:
        if not self.is_sole_seat(*post):
            return None
        at = bisect_left(known, day)
        around = known[max(0, at - 1) : at + 1]
        on_both_sides = len(around) == 2 and holders[around[0]] is holders[around[1]]
        if on_both_sides and around[1] - around[0] <= _REACH_BETWEEN_SIGHTINGS:
            return holders[around[0]]
        reach = _REACH_IN_A_TERM if self._term_starts else _REACH_WITHOUT_TERMS
        same_term = [seen for seen in around if self._in_one_term(*sorted((seen, day)))]
        if len(same_term) != 1 or abs(same_term[0] - day) > reach:
            return None
        holder = holders[same_term[0]]
        assert holder
        start, end = sorted((same_term[0], day))
        elsewhere = (
            days for other, days in holder.posts.items() if other[0] != post[0] or other[1] not in ("", post[1])
        )
        return None if any(start <= seen <= end for days in elsewhere for seen in days) else holder

    def _in_one_term(self, first: int, last: int) -> bool:
        return not any(first < latest and earliest <= last for earliest, latest in self._term_starts)

    def _tie_offices(self, usages: list[Usage]) -> list[Usage]:
        """An office is its holder's only on a day whose transcript names one, and one only."""
        wanted = {office_key(usage.label.office) for usage in usages}
        holders: dict[tuple[str, int], set[Member]] = defaultdict(set)
        for label, usage in self._usages.items():
            if (label.name or label.seat) and label.office and (office := office_key(label.office)) in wanted:
                for day in usage.times:
                    if member := self._always.get(label) or self._on_day.get((label, day)):
                        holders[office, day].add(member)
        left = []
        for usage in usages:
            left.append(Usage(usage.label))
            for day, times in usage.times.items():
                named = holders.get((office_key(usage.label.office), day), ())
                if len(named) == 1:
                    (self._on_day[usage.label, day],) = named
                else:
                    left[-1].times[day] = times
        return left

    def _leave_as_printed(self, usages: list[Usage]) -> None:
        groups: dict[tuple[bool, str], list[Usage]] = defaultdict(list)
        for usage in usages:
            label = usage.label
            is_office = not label.name and not label.seat and (label.minister or label.role in ("chair", "officer"))
            key = office_key(label.office) if is_office else fold(_as_printed(label))
            if usage.times:
                groups[is_office, f"{key} {id_slug(label.person_id)}".strip()].append(usage)
        for (is_office, key), group in groups.items():
            spellings = Counter[str]()
            for usage in group:
                spellings[_as_printed(usage.label)] += sum(usage.times.values())
            name = max(spellings, key=lambda spelling: (spelling.startswith("The "), spellings[spelling], spelling))
            kind: Literal["office", "unresolved"] = "office" if is_office else "unresolved"
            member = Member(f"{self.profile.name}-{kind}-{key.removeprefix('the ').replace(' ', '-')}", name, kind)
            for usage in group:
                self._assign(usage, member)


def office_key(office: str) -> str:
    """The same for `The Attorney General` and `H.M. Attorney-General`."""
    words = fold(office).split()
    start = next((at for at, word in enumerate(words) if word not in _BEFORE_AN_OFFICE), 0)
    return " ".join(words[start:])


def _as_printed(label: Label) -> str:
    if label.name:
        return label.printed.partition(" (")[0]
    return f"The {label.rank} of {label.seat}" if label.seat and label.rank else label.office or label.printed


def usages_in(days: Mapping[int, Iterable[Sighting]]) -> dict[Label, Usage]:
    usages: dict[Label, Usage] = {}
    for day, sightings in days.items():
        for sighting in sightings:
            usage = usages.get(sighting.label)
            if usage is None:
                usage = usages[sighting.label] = Usage(sighting.label)
            usage.times[day] = sighting.times
            if sighting.voted:
                usage.voted.add(day)
    return usages
