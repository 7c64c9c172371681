"""The rolls, with the user's corrections. One that cannot be applied is left out, and `check` says why."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from itertools import combinations
from typing import NamedTuple

from hansard.people.corrections import Correction, Corrections, Details, Distinct, Holder, Kind, Merge, Split
from hansard.people.lookup import Lookup
from hansard.people.names import name_key, name_parts
from hansard.people.register.entries import Entry
from hansard.people.roll import Roll
from hansard.people.roster import Member, office_key
from hansard.record.sitting import Label
from hansard.record.words import fold

_STANDS_FOR_NOBODY = ("", "a n other")


class Unapplied(NamedTuple):
    line: int
    parliament: str
    cause: str


class _CannotApply(Exception):
    pass


class CorrectedRolls:
    """Splits apply first, then holders, then merges; so a merge can name what the others made."""

    def __init__(self, rolls: Mapping[str, Roll], corrections: Corrections) -> None:
        self.rolls = rolls
        self.unapplied: list[Unapplied] = []
        self.details: dict[Member, list[Details]] = defaultdict(list)
        self.distinct: set[frozenset[Member]] = set()
        self.parliaments: dict[Member, str] = {}
        self._named: dict[str, list[Member]] = defaultdict(list)  # by id, and by the key of their name
        self._splits: dict[Member, list[tuple[Split, Member]]] = defaultdict(list)
        self._holders: dict[Member, list[tuple[Holder, Member]]] = defaultdict(list)
        self._merged: dict[Member, Member] = {}
        self._labels = {member: one.usages for roll in rolls.values() for one, member in roll.roster.persons.items()}
        for parliament, roll in rolls.items():
            for member in roll.everyone():
                self._know(member, parliament)
        self._apply(corrections.splits, self._add_split)
        self._apply(corrections.holders, self._add_holder)
        self._apply(corrections.merges, self._add_merge)
        self._apply(corrections.distinct, self._add_distinct)
        self._apply(corrections.details, self._add_details)

    def member(self, parliament: str, label: Label, day: date) -> Member:
        member = self.rolls[parliament].member(label, day.toordinal())
        for split, other in self._splits.get(member, ()):
            if split.covers(day) and (not split.label or f" {fold(split.label)} " in f" {fold(label.printed)} "):
                member = other
                break
        for holder, person in self._holders.get(member, ()):
            if holder.covers(day):
                return self.after_merges(person)
        return self.after_merges(member)

    def after_merges(self, member: Member) -> Member:
        return self._merged.get(member, member)

    def entries(self) -> dict[Member, list[Entry]]:
        """What the registers say of each member."""
        entries: dict[Member, list[Entry]] = {}
        for roll in self.rolls.values():
            for member, own in roll.entries.items():
                entries.setdefault(self.after_merges(member), []).extend(own)
        return entries

    def _know(self, member: Member, parliament: str) -> Member:
        self.parliaments[member] = parliament
        office = [f"office {office_key(member.name)}"] if member.kind != "person" else []
        for key in (f"id {member.member_id}", name_key(name_parts(member.name)), *office):
            self._named[key].append(member)
        return member

    def _apply(self, corrections: Iterable[Kind], add: Callable[[Kind], None]) -> None:
        for correction in corrections:
            try:
                add(correction)
            except _CannotApply as cause:
                self._report(correction, cause)

    def _report(self, correction: Correction, cause: _CannotApply) -> None:
        self.unapplied.append(Unapplied(correction.line, correction.parliament, str(cause)))

    def _add_split(self, split: Split) -> None:
        member = self._find(split.member, split.parliament)
        parliament = self.parliaments[member]
        earlier = [other for _, other in self._splits[member] if other.name == split.name]
        roll = self.rolls[parliament]
        listed = [one for one in self._exact(split.name, parliament) if one in roll.entries and one not in self._labels]
        self._splits[member].append((split, next(iter(earlier + listed), None) or self._new(split.name, parliament)))

    def _add_holder(self, holder: Holder) -> None:
        if fold(holder.member) in _STANDS_FOR_NOBODY:
            raise _CannotApply("`member` is still to be filled in with the holder's name.")
        office = self._find(holder.office, holder.parliament)
        if office.kind == "person":
            raise _CannotApply(f"{office.name} is a person, not an office. Use [[split]] or [[merge]].")
        for other, _ in self._holders[office]:
            if other.since <= holder.until and holder.since <= other.until:
                raise _CannotApply(f"this period overlaps the one on line {other.line}.")
        parliament = self.parliaments[office]
        is_new = not self._matches(holder.member, parliament) and not self._is_an_id(holder.member)
        person = self._new(holder.member, parliament) if is_new else self._find(holder.member, parliament)
        self._holders[office].append((holder, person))

    def _add_merge(self, merge: Merge) -> None:
        named = self._each_found(merge)
        if len({self.parliaments[member] for member in named}) > 1:
            raise _CannotApply("these members sit in different parliaments.")
        if groups := [self.after_merges(member) for member in named]:
            first = next((member for member in groups if member.kind == "person"), groups[0])
            one = Member(first.member_id, merge.name or first.name, first.kind)
            self.parliaments[one] = self.parliaments[first]
            self._merged |= {member: one for member, into in self._merged.items() if into in groups}
            self._merged |= dict.fromkeys(named, one)

    def _add_distinct(self, distinct: Distinct) -> None:
        members = [self.after_merges(member) for member in self._each_found(distinct)]
        self.distinct.update(map(frozenset, combinations(members, 2)))
        if len(set(members)) < len(members):
            raise _CannotApply("the register or a merge makes these one person. Mend that, or use [[split]].")

    def _add_details(self, details: Details) -> None:
        self.details[self.after_merges(self._find(details.member, details.parliament))].append(details)

    def _new(self, name: str, parliament: str) -> Member:
        return self._know(self.rolls[parliament].new_person(name), parliament)

    def _each_found(self, correction: Merge | Distinct) -> list[Member]:
        """One member who is no longer loaded does not undo the correction for the rest."""
        found = []
        for reference in correction.members:
            try:
                found.append(self._find(reference, correction.parliament))
            except _CannotApply as cause:
                self._report(correction, cause)
        return found

    def _find(self, reference: str, parliament: str) -> Member:
        matches = self._matches(reference, parliament)
        if len(matches) > 1:
            ids = " or ".join(sorted(member.member_id for member in matches)[:10])
            raise _CannotApply(f"{reference!r} could be {ids}. Give the id.")
        if not matches:
            hint = "".join(
                f" Did you mean {one.name!r}?" for one in self._lookup(parliament).suggestions(reference)[:1]
            )
            raise _CannotApply(f"no member who is loaded has the id or name {reference!r}.{hint}")
        return matches[0]

    def _matches(self, reference: str, parliament: str) -> list[Member]:
        """A correction is applied unseen, so it takes no guess at a spelling, and no other first initial."""
        found = self._exact(reference, parliament)
        if not found and not self._is_an_id(reference):
            first = name_parts(reference)[0]
            fitting = self._lookup(parliament).fitting(reference, guessing=False)
            found = [one for one in fitting if len(first) > 1 or fold(one.name).startswith(first)]
        return list(dict.fromkeys(self.rolls[self.parliaments[one]].merged.get(one, one) for one in found))

    def _exact(self, reference: str, parliament: str) -> list[Member]:
        keys = (f"id {reference.strip()}", name_key(name_parts(reference)), f"office {office_key(reference)}")
        return [one for key in keys for one in self._named.get(key, ()) if parliament in ("", self.parliaments[one])]

    def _is_an_id(self, reference: str) -> bool:
        return " " not in reference.strip() and reference.islower() and "-" in reference

    def _lookup(self, parliament: str) -> Lookup:
        members = (own[0] for key, own in self._named.items() if key.startswith("id "))
        return Lookup(
            (member for member in members if parliament in ("", self.parliaments[member])),
            lambda member: (usage.label.printed for usage in self._labels.get(member, ())),
        )
