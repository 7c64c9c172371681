"""Everyone in a workspace, and what each label stands for on its day."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from hansard.people.careers import Career
from hansard.people.corrected import CorrectedRolls
from hansard.people.corrections import Corrections
from hansard.people.persons import Person, Usage
from hansard.people.roll import Roll
from hansard.people.roster import Member, Sighting
from hansard.people.visitors import visitors
from hansard.record.sitting import Label

# What registers give as the party of one who has left theirs to preside. Markup may name them as it does any member.
_PARTY_OF_THE_CHAIR = frozenset({"speaker", "spk", "lord speaker", "presiding officer", "ceann comhairle"})
_MOST, _NEARLY = 0.5, 0.8


class Heard(NamedTuple):
    """One day of one parliament."""

    parliament: str
    date: date
    sightings: list[Sighting]
    subjects: list[tuple[int, str]]  # that each spoke under, by the position of their sighting


class Voice(NamedTuple):
    """A label on one day."""

    member: Member
    role: str
    party: str | None


class Directory:
    def __init__(self, rolls: Mapping[str, Roll], corrections: Corrections, days: list[Heard]) -> None:
        self.rolls = rolls
        self.corrected = CorrectedRolls(rolls, corrections)
        listed = (name for roll in rolls.values() for name in roll.register.columns)
        self.columns = tuple(dict.fromkeys([*corrections.columns, *listed]))
        self._members = {
            (day.parliament, day.date): [
                self.corrected.member(day.parliament, one.label, day.date) for one in day.sightings
            ]
            for day in days
        }
        self.persons = self._persons(days)
        entries = self.corrected.entries()
        # Whom the register lists without a seat, and nobody heard, is not known to be a member.
        silent = (one for one, own in entries.items() if any(term.sits for entry in own for term in entry.terms))
        self.careers = {
            member: Career(self.persons.get(member), entries.get(member, []), self.corrected.details.get(member, []))
            for member in sorted({*self.persons, *silent}, key=lambda member: member.member_id)
        }
        self.visitors = self._visitors(days)
        self._date_the_silent(days)
        self._by_id = {member.member_id: career for member, career in self.careers.items()}

    def parliament(self, member: Member) -> str:
        return self.corrected.parliaments[member]

    def persons_of(self, parliament: str) -> dict[Member, Person]:
        """Everyone who was heard there, but the offices and labels that are tied to nobody."""
        own = ((member, one) for member, one in self.persons.items() if self.parliament(member) == parliament)
        return {member: person for member, person in own if member.kind == "person"}

    def speaking_members(self, parliament: str) -> list[Member]:
        persons = self.persons_of(parliament).items()
        return [one for one, person in persons if one not in self.visitors and person.roles & {"member", "chair"}]

    def unlisted(self, parliament: str) -> list[Member]:
        """The members who were heard and are not tied to its register, if it has one."""
        members = self.speaking_members(parliament) if self.rolls[parliament].register.entries else []
        return [member for member in members if not self.careers[member].entries]

    def voices(self, parliament: str, day: date, sightings: list[Sighting]) -> list[Voice]:
        return [
            self._voice(member, one.label, day)
            for member, one in zip(self._members[parliament, day], sightings, strict=True)
        ]

    def details(self, member_id: str, day: date | None = None) -> dict[str, str]:
        """The values of `columns` for a member on a day, or else on their last."""
        career = self._by_id[member_id]
        return career.details(day or career.last_day) if self.columns else {}

    def _voice(self, member: Member, label: Label, day: date) -> Voice:
        career, role = self.careers[member], label.role
        party = career.party(day)
        if role in ("member", "other") and (stated := career.role(day)):
            return Voice(member, stated, party)
        if role == "member" and party and party.lower() in _PARTY_OF_THE_CHAIR:
            return Voice(member, "chair", party)
        return Voice(member, "other" if role == "member" and member in self.visitors else role, party)

    def _persons(self, days: list[Heard]) -> dict[Member, Person]:
        usages: dict[Member, dict[Label, Usage]] = defaultdict(dict)
        for day in days:
            ordinal = day.date.toordinal()
            for member, one in zip(self._members[day.parliament, day.date], day.sightings, strict=True):
                usage = usages[member].get(one.label) or usages[member].setdefault(one.label, Usage(one.label))
                usage.times[ordinal] = one.times
                if one.voted:
                    usage.voted.add(ordinal)
        return {member: Person(list(own.values()), name=member.name) for member, own in usages.items()}

    def _date_the_silent(self, days: list[Heard]) -> None:
        """A list without dates is of the time in which it has most of those who speak. Its silent members sat then."""
        silent = [member for member, career in self.careers.items() if career.has_no_dates]
        for parliament in {self.parliament(member) for member in silent}:
            members = set(self.speaking_members(parliament))
            listed = {member for member in members if self.careers[member].entries}
            shares = {
                day.date.toordinal(): len(heard & listed) / len(heard)
                for day in days
                if day.parliament == parliament and (heard := members.intersection(self._members[parliament, day.date]))
            }
            if (best := max(shares.values(), default=0)) > _MOST:
                covered = [day for day, share in shares.items() if share >= _NEARLY * best]
                for member in silent:
                    if self.parliament(member) == parliament:
                        self.careers[member].listed_for = min(covered), max(covered)

    def _visitors(self, days: list[Heard]) -> dict[Member, str]:
        subjects: dict[Member, set[str]] = defaultdict(set)
        for day in days:
            members = self._members[day.parliament, day.date]
            for at, subject in day.subjects:
                subjects[members[at]].add(subject)
        found: dict[Member, str] = {}
        for parliament in self.rolls:
            own = {member: person for member, person in self.persons.items() if self.parliament(member) == parliament}
            found |= visitors(own, subjects)
        return {member: why for member, why in found.items() if not self._has_a_seat(member)}

    def _has_a_seat(self, member: Member) -> bool:
        """A register may list the Crown's representative too, and so a row without seat or party says nothing."""
        terms = (term for entry in self.careers[member].entries for term in entry.terms if term.sits)
        return any(term.seat or term.party for term in terms)
