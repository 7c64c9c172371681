"""A person, as far as the labels tell: their spellings, posts and days."""

from collections import Counter
from functools import cached_property

import msgspec

from hansard.people.names import Name, forms_of_address, id_slug, name_key, name_parts, own_words, same_seat, slug_of
from hansard.record.sitting import Label

YEAR = 365
BETWEEN_GENERATIONS = 30 * YEAR  # a name that returns after so long a silence is someone else's


class Usage(msgspec.Struct):
    """The days, as ordinals, on which a label was printed."""

    label: Label
    times: dict[int, int] = {}
    voted: set[int] = set()

    @property
    def only_votes(self) -> bool:
        return len(self.voted) == len(self.times)

    def on(self, days: set[int]) -> "Usage":
        return Usage(self.label, {day: self.times[day] for day in days}, self.voted & days)


class Person:
    def __init__(self, usages: list[Usage], suffix: str = "", name: str = "") -> None:
        self._name = name  # where it is already settled
        self.usages: list[Usage] = []
        self.spellings: list[Usage] = []  # those that are no slip, and so can give the name and id
        self.suffix = suffix  # tells namesakes apart
        self.publisher_id = max(usage.label.person_id for usage in usages)
        self.days: set[int] = set()
        self.voted: set[int] = set()
        self.times = 0
        self.posts: dict[tuple[str, str], set[int]] = {}  # the days of each (rank, seat); either may be left out
        self.first = self.last = next(iter(usages[0].times))
        self.absorb(usages, names_it=True)

    def absorb(self, usages: list[Usage], names_it: bool = False) -> None:
        self.usages += usages
        self.spellings += [usage for usage in usages if names_it and usage.label.name]
        for usage in usages:
            self.days.update(usage.times)
            self.voted |= usage.voted
            self.times += sum(usage.times.values())
            self.posts.setdefault((usage.label.rank, usage.label.seat), set()).update(usage.times)
            self.first, self.last = min(self.first, *usage.times), max(self.last, *usage.times)

    @cached_property
    def parts(self) -> Name:
        return name_parts(self.name)

    @property
    def ranks(self) -> set[str]:
        return {rank for rank, _ in self.posts}

    @property
    def seats(self) -> set[tuple[str, str]]:
        return {post for post in self.posts if post[1]}

    @property
    def only_votes(self) -> bool:
        return all(usage.only_votes for usage in self.usages)

    @property
    def roles(self) -> set[str]:
        return {usage.label.role for usage in self.usages}

    @property
    def forms_of_address(self) -> set[str]:
        return {form for usage in self.usages for form in forms_of_address(usage.label.title)}

    @property
    def name(self) -> str:
        """The fullest spelling: not one made from capitals, with its accents, and then the commonest."""
        if self._name or len(names := {usage.label.name for usage in self.spellings}) == 1:
            return self._name or names.pop()
        merits = Counter[tuple[int, bool, bool, str]]()
        spoken = max((_length(usage) for usage in self.spellings if not usage.only_votes), default=0)
        for usage in self.spellings:
            if usage.only_votes and _length(usage) > spoken > 1:
                continue  # a vote list adds no word to a speaker's full name
            name, printed = usage.label.name, usage.label.printed
            as_printed = name.rpartition(".")[2].strip() in printed and not name.isupper()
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
        return max(0, self.first - other.last, other.first - self.last)

    def sits_around(self, day: int, reach: int) -> bool:
        return self.first - reach <= day <= self.last + reach

    def sits_for(self, seat: str) -> bool:
        return any(same_seat(seat, own) for _, own in self.seats)

    def has_other_seats_than(self, other: "Person") -> bool:
        return bool(self.seats and other.seats) and not any(other.sits_for(seat) for _, seat in self.seats)

    def is_addressed_unlike(self, other: "Person") -> bool:
        """As Mr and Mrs are."""
        mine, theirs = self.forms_of_address, other.forms_of_address
        return bool(mine and theirs) and mine.isdisjoint(theirs)

    def may_rank_with(self, other: "Person") -> bool:
        """A member's label may leave the rank out, as a minister's often does. A visitor's has none to leave out."""
        labels = (usage.label for usage in (*self.usages, *other.usages))
        return not self.ranks.isdisjoint(other.ranks) or any(one.role == "member" and not one.rank for one in labels)

    def sits_beside(self, other: "Person") -> bool:
        """Whether the two are seen at once: in one day's vote lists, or on one day in different posts."""
        return not self.voted.isdisjoint(other.voted) or self.holds_another_post_than(other)

    def holds_another_post_than(self, other: "Person") -> bool:
        for day in self.days & other.days:
            mine, theirs = ([post for post, days in one.posts.items() if day in days] for one in (self, other))
            ranks = [{rank for rank, _ in posts if rank} for posts in (mine, theirs)]
            if all(ranks) and ranks[0].isdisjoint(ranks[1]):
                return True
            pairs = [same_seat(one, two) for _, one in mine for _, two in theirs if one and two]
            if pairs and not any(pairs):
                return True
        return False


def _length(usage: Usage) -> int:
    return len(own_words(name_parts(usage.label.name)))
