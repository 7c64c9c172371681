"""Ministers' offices with their dates, and the office that a question was put to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hansard.people.persons import YEAR, Person
from hansard.people.roster import Member
from hansard.record.words import fold

Key = frozenset[str]

_FILLERS = {
    "the",
    "of",
    "for",
    "and",
    "to",
    "responsible",
    "hon",
    "le",
    "la",
    "les",
    "l",
    "de",
    "des",
    "du",
    "et",
    "aux",
}
_STEM = 5  # letters, which lets `Finance` meet `finances`
_GRADES = frozenset(
    word[:_STEM]
    for word in ("acting", "assistant", "associate", "deputy", "junior", "parliamentary", "second", "senior", "under")
)
_ANY_MINISTER = (frozenset({"minis"}), frozenset({"secre"}), frozenset({"secre", "state"}))
_ARTICLE = re.compile(r"(?:the|l[ae]) ", re.I)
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
            if key and key not in _ANY_MINISTER and "actin" not in key and answer.answerer in persons:
                asked[key].append(answer)
        # The commonest wording first, so that rarer ones are found to be short or long for it.
        for key in sorted(asked, key=lambda key: (-len(asked[key]), sorted(key))):
            self._add_answering(key, [one for one in asked[key] if not self._like(key, one.answerer, one.day)])

    def tenures(self) -> list[Tenure]:
        return [tenure for own in self._held.values() for tenure in own]

    def asked(self, addressee: str, answerer: Member | None, day: int) -> str:
        """An addressee in its usual wording. `The minister` is whoever answers."""
        key = _key(addressee)
        if key in _ANY_MINISTER:
            held = self._on(answerer, day)
            return max(held, key=lambda one: (one.first <= day <= one.last, one.weight)).office if held else ""
        return self._like(key, answerer, day) or (self._usual(key) if key in self._spellings else _bare(addressee))

    def _note(self, office: str, weight: int) -> Key:
        if key := _key(office):
            self._spellings[key][_bare(office)] += weight
        return key

    def _usual(self, key: Key) -> str:
        return max(self._spellings[key].items(), key=lambda pair: (pair[1], pair[0]))[0]

    def _on(self, member: Member | None, day: int) -> list[Tenure]:
        held = self._held.get(member, []) if member else []
        return [one for one in held if one.first - _REACH <= day <= one.last + _REACH]

    def _like(self, key: Key, member: Member | None, day: int) -> str:
        """An office of this member's of which these words are a shorter or longer form."""
        held = [(_key(one.office), one) for one in self._on(member, day)]
        alike = [(own == key, one.weight, one.office) for own, one in held if key and _overlap(key, own)]
        return max(alike)[2] if alike else ""

    def _add_printed(self, member: Member, person: Person) -> None:
        days: dict[Key, set[int]] = defaultdict(set)
        for usage in person.usages:
            if usage.label.minister and (key := self._note(usage.label.office, sum(usage.times.values()))):
                days[key].update(usage.times)
        for key, own in days.items():
            printed = min(_bare(one.label.office) for one in person.usages if _key(one.label.office) == key)
            for spell in _spells(own) if key not in _ANY_MINISTER else ():
                self._held[member].append(Tenure(member, printed, spell[0], spell[-1], "label", len(spell)))

    def _add_answering(self, key: Key, answers: list[Answer]) -> None:
        """Colleagues stand in for a minister, so only whoever takes most of the questions for a time is one."""
        days: dict[Member, set[int]] = defaultdict(set)
        for answer in answers:
            days[answer.answerer].add(answer.day)
        taken = [one for one in self.tenures() if _key(one.office) == key]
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


def _overlap(one: Key, other: Key) -> bool:
    return one & _GRADES == other & _GRADES and (one <= other or other <= one)


def _key(office: str) -> Key:
    stems = frozenset(word[:_STEM] for word in fold(office).split() if word not in _FILLERS)
    return stems - {"minis"} or stems


def _bare(office: str) -> str:
    bare = office[article.end() :] if (article := _ARTICLE.match(office)) else office
    return bare[:1].upper() + bare[1:]
