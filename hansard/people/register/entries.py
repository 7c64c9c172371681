"""What a register says of one person."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

import msgspec

from hansard.people.names import name_key, name_parts, same_seat
from hansard.people.persons import BETWEEN_GENERATIONS


class Term(msgspec.Struct, frozen=True):
    """A time in one seat and party. An end that the register does not give is None."""

    party: str = ""
    seat: str = ""
    first: date | None = None
    last: date | None = None
    details: dict[str, str] = {}  # the register's other columns
    sits: bool = True  # False where this tells of the person, but not that they were a member

    @property
    def span(self) -> tuple[int, int]:
        return (self.first or date.min).toordinal(), (self.last or date.max).toordinal()

    @property
    def is_dated(self) -> bool:
        return bool(self.first or self.last)

    def distance(self, first: int, last: int) -> int:
        """The days between this and a period of ordinals; 0 where they overlap."""
        start, end = self.span
        return max(0, start - last, first - end)


class Entry(msgspec.Struct, eq=False):
    names: list[str]  # without titles or honours; the first is the usual one
    terms: list[Term]
    ids: list[str] = []  # the first is the person's own, and the rest any that stand for them
    rank: str = ""

    @property
    def name(self) -> str:
        return self.names[0]

    def distance(self, first: int, last: int) -> int:
        return min(term.distance(first, last) for term in self.terms)


class Register(msgspec.Struct):
    entries: list[Entry]
    notes: list[str] = []  # what was assumed in reading it

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for entry in self.entries for term in entry.terms for name in term.details))


def known_day(ordinal: int) -> date | None:
    """An end of a span, as a term holds it."""
    day = date.fromordinal(ordinal)
    return None if day in (date.min, date.max) else day


def persons_of(rows: Iterable[Entry]) -> list[Entry]:
    """Rows of one term each are one person's if they share an id or, without ids, a name and no time in two seats."""
    alike: dict[str, list[Entry]] = defaultdict(list)
    persons = []
    for row in rows:
        earlier = alike[row.ids[0] or name_key(name_parts(row.name))]
        person = next((one for one in earlier if row.ids[0] or _is_another_term(row.terms[0], one)), None)
        if person is None:
            earlier.append(row)
            persons.append(row)
        else:
            person.names += [name for name in row.names if name not in person.names]
            person.ids += [one for one in row.ids if one not in person.ids]
            person.terms += [term for term in row.terms if term not in person.terms]
    return persons


def _is_another_term(term: Term, person: Entry) -> bool:
    start, end = term.span
    at_once = [other for other in person.terms if max(start, other.span[0]) < min(end, other.span[1])]
    if any(not same_seat(term.seat, other.seat) for other in at_once):
        return False
    return person.distance(start, end) < BETWEEN_GENERATIONS
