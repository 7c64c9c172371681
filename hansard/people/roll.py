"""One parliament's people: the roster, as its register merges, splits and adds to it."""

from collections import defaultdict

from hansard.people.names import id_slug, name_parts, same_seat, slug_of
from hansard.people.persons import Person
from hansard.people.register.entries import Entry, Register
from hansard.people.roster import Member, Roster
from hansard.people.ties import Ties, are_namesakes
from hansard.record.sitting import Label


class Roll:
    def __init__(self, roster: Roster, register: Register) -> None:
        self.roster, self.register = roster, register
        self.entries: dict[Member, list[Entry]] = defaultdict(list)
        self.merged: dict[Member, Member] = {}  # into whom
        self._heard = roster.everyone()
        self._ids = {member.member_id for member in self._heard}
        self._owners: dict[Entry, Member] = {}
        self._namesakes: dict[Member, list[Entry]] = {}
        self._by_seat: dict[str, list[Entry]] = {}
        self._persons = {member: person for person, member in roster.persons.items()}
        ties = Ties(roster.persons if register.entries else (), register.entries)
        for person, fits in ties.fits.items():  # the earliest first, so that theirs is the id that stays
            self._tie(person, sorted(fits, key=lambda entry: min(term.span for term in entry.terms)))
        self.unclear = {roster.persons[one]: entries for one, entries in ties.unclear.items() if not ties.fits[one]}
        # An entry that may be a speaker's is not known to be silent.
        undecided = {entry for entries in self.unclear.values() for entry in entries}
        for entry in register.entries:
            if entry not in self._owners and entry not in undecided:
                self._own(entry, self.new_person(entry.name, id_slug(entry.ids[0]) if ties.by_id else ""))

    def member(self, label: Label, day: int) -> Member:
        member = self.roster.member(label, day)
        if namesakes := self._namesakes.get(member):
            return self._owners[min(namesakes, key=lambda entry: entry.distance(day, day))]
        if member.kind == "unresolved" and label.seat and not label.name:
            return self._holder(label, day) or member
        return self.merged.get(member, member)

    def everyone(self) -> list[Member]:
        return list(dict.fromkeys([*self._heard, *self.entries]))

    def new_person(self, name: str, slug: str = "") -> Member:
        plain = member_id = f"{self.roster.profile.name}-{slug or slug_of(name_parts(name))}"
        number = 1
        while member_id in self._ids:
            number += 1
            member_id = f"{plain}-{number}"
        self._ids.add(member_id)
        return Member(member_id, name, "person")

    def _tie(self, person: Person, entries: list[Entry]) -> None:
        member = self.roster.persons[person]
        if not person.publisher_id and any(are_namesakes(entries[0], other) for other in entries[1:]):
            self._namesakes[member] = entries
            for entry in entries:
                if entry not in self._owners:
                    self._own(entry, self.new_person(entry.name) if member in self.entries else member)
            return
        owner = next((self._owners[entry] for entry in entries if entry in self._owners), member)
        other = self._persons.get(owner)
        if owner != member and not (person.publisher_id and other and other.publisher_id):
            self.merged[member], member = owner, owner
        for entry in entries:
            self._own(entry, member)

    def _own(self, entry: Entry, member: Member) -> None:
        self._owners.setdefault(entry, member)
        if entry not in self.entries[member]:
            self.entries[member].append(entry)

    def _holder(self, label: Label, day: int) -> Member | None:
        """Whom the register has in a seat on a day, leaving out any who are known to sit there under another rank."""
        if label.seat not in self._by_seat:
            self._by_seat[label.seat] = [one for one in self.register.entries if _holds(one, label.seat, None)]
        holders = [one for one in self._by_seat[label.seat] if _holds(one, label.seat, day)]
        holders = [one for one in holders if label.rank in (self._ranks(one) or {label.rank})]
        is_sole = len(holders) == 1 and self.roster.is_sole_seat(label.rank, label.seat)
        return self._owners.get(holders[0]) if is_sole and (self._ranks(holders[0]) or not label.rank) else None

    def _ranks(self, entry: Entry) -> set[str]:
        person = self._persons.get(self._owners[entry]) if entry in self._owners else None
        return {entry.rank, *(person.ranks if person else ())} - {""}


def _holds(entry: Entry, seat: str, day: int | None) -> bool:
    """Only a term with dates tells who held a seat."""
    terms = (term for term in entry.terms if term.is_dated and term.seat and not (day and term.distance(day, day)))
    return any(same_seat(term.seat, seat) for term in terms)
