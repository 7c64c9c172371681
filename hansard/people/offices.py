"""Ministers' offices with their dates, and the office that a question was put to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hansard.people.office_names import ANY_MINISTER, Key, bare, is_acting, key_of, overlap
from hansard.people.persons import YEAR, Person
from hansard.people.roster import Member

_REACH = YEAR // 4  # how far outside its known dates an office is still taken to be its holder's
_BREAK = 4 * YEAR  # a silence after which an office is taken to have been held twice


class Answer(NamedTuple):
    day: int
    addressee: str
    answerer: Member


class Tenure(NamedTuple):
    member: Member
    office: str
    first: int
    last: int
    basis: str  # `label` where the transcript prints it, and `answers` where they took most of its questions
    weight: int


class Offices:
    """One parliament's."""

    def __init__(self, persons: Mapping[Member, Person], answers: Iterable[Answer]) -> None:
        self._held: dict[Member, list[Tenure]] = defaultdict(list)
        self._spellings: dict[Key, Counter[str]] = defaultdict(Counter)
        for member, person in persons.items():
            self._add_printed(member, person)
        asked: dict[Key, list[Answer]] = defaultdict(list)
        for answer in answers:
            key = self._note(answer.addressee, 1)
            if key and key not in ANY_MINISTER and not is_acting(key) and answer.answerer in persons:
                asked[key].append(answer)
        # The commonest wording first, so that rarer ones are found to be short or long for it.
        for key in sorted(asked, key=lambda key: (-len(asked[key]), sorted(key))):
            self._add_answering(key, [one for one in asked[key] if not self._like(key, one.answerer, one.day)])
        self._by_key: dict[Key, list[Tenure]] = defaultdict(list)
        for tenure in self.tenures():
            self._by_key[key_of(tenure.office)].append(tenure)

    def tenures(self) -> list[Tenure]:
        return [tenure for own in self._held.values() for tenure in own]

    def asked(self, addressee: str, answerer: Member | None, day: int) -> str:
        """An addressee in its usual wording. `The minister` is whoever answers."""
        key = key_of(addressee)
        if key in ANY_MINISTER:
            held = self._on(answerer, day)
            return max(held, key=lambda one: (one.first <= day <= one.last, one.weight)).office if held else ""
        for one in self._by_key.get(key, ()):  # a colleague with a longer title may answer for its holder
            if one.basis == "answers" and one.first <= day <= one.last:
                return one.office
        return self._like(key, answerer, day) or (self._usual(key) if key in self._spellings else bare(addressee))

    def _note(self, office: str, weight: int) -> Key:
        if key := key_of(office):
            self._spellings[key][bare(office)] += weight
        return key

    def _usual(self, key: Key) -> str:
        return max(self._spellings[key].items(), key=lambda pair: (pair[1], pair[0]))[0]

    def _on(self, member: Member | None, day: int) -> list[Tenure]:
        held = self._held.get(member, []) if member else []
        return [one for one in held if one.first - _REACH <= day <= one.last + _REACH]

    def _like(self, key: Key, member: Member | None, day: int) -> str:
        """An office of this member's of which these words are a shorter or longer form."""
        held = [(key_of(one.office), one) for one in self._on(member, day)]
        alike = [(own == key, one.weight, one.office) for own, one in held if key and overlap(key, own)]
        return max(alike)[2] if alike else ""

    def _add_printed(self, member: Member, person: Person) -> None:
        days: dict[Key, set[int]] = defaultdict(set)
        for usage in person.usages:
            if usage.label.minister and (key := self._note(usage.label.office, sum(usage.times.values()))):
                days[key].update(usage.times)
        for key, own in days.items():
            printed = min(bare(one.label.office) for one in person.usages if key_of(one.label.office) == key)
            for spell in _spells(own) if key not in ANY_MINISTER else ():
                self._held[member].append(Tenure(member, printed, spell[0], spell[-1], "label", len(spell)))

    def _add_answering(self, key: Key, answers: list[Answer]) -> None:
        """Colleagues stand in for a minister, so only whoever takes most of the questions for a time is one."""
        days: dict[Member, set[int]] = defaultdict(set)
        for answer in answers:
            days[answer.answerer].add(answer.day)
        taken = [one for one in self.tenures() if key_of(one.office) == key]
        spells = [(member, spell) for member, own in days.items() for spell in _spells(own)]
        for member, spell in sorted(spells, key=lambda pair: (-len(pair[1]), pair[0].member_id)):
            free = [day for day in spell if not any(one.first <= day <= one.last for one in taken)]
            during = [one.answerer for one in answers if free and free[0] <= one.day <= free[-1]]
            if len(free) > 1 and 2 * during.count(member) > len(during):
                taken.append(Tenure(member, self._usual(key), free[0], free[-1], "answers", len(free)))
                self._held[member].append(taken[-1])


def _spells(days: set[int]) -> list[list[int]]:
    spells: list[list[int]] = []
    for day in sorted(days):
        if not spells or day - spells[-1][-1] > _BREAK:
            spells.append([])
        spells[-1].append(day)
    return spells
