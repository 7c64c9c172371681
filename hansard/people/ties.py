"""Tying a register's entries to speakers: by the publisher's id, and then by name, seat and dates."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from hansard.people.likeness import Fit, best_fit
from hansard.people.names import Name, id_slug, name_key, name_parts, own_words, same_seat, without_place
from hansard.people.persons import BETWEEN_GENERATIONS, Person
from hansard.people.register.entries import Entry, Term

_FORMS_OF_GENDER = {"m": "m", "male": "m", "man": "m", "f": "f", "female": "f", "woman": "f"}


class Ties:
    """`fits` has one entry for most speakers; several where the register splits them, or lists them twice."""

    def __init__(self, persons: Iterable[Person], entries: list[Entry]) -> None:
        self._names = {entry: [name_parts(name) for name in entry.names] for entry in entries}
        self._by_id: dict[str, list[Entry]] = defaultdict(list)
        self._by_word: dict[str, list[Entry]] = defaultdict(list)
        for entry, names in self._names.items():
            for key in {id_slug(one) for one in entry.ids if one}:
                self._by_id[key].append(entry)
            for word in {word for name in names for word in _keys(name)}:
                self._by_word[word].append(entry)
        self.unclear: dict[Person, list[Entry]] = {}
        self.fits = {person: self._fitting(person) for person in persons}
        self._doubt_bare_surnames()
        self._settle_rivals()

    @property
    def by_id(self) -> bool:
        """Whether the register's ids are the publisher's."""
        return any(Fit.ID in fits.values() for fits in self.fits.values())

    def _fitting(self, person: Person) -> dict[Entry, Fit]:
        names = _spellings(person)
        if person.publisher_id and (same := [one for one in self._by_id[person.slug] if self._has_id(one, person)]):
            return dict.fromkeys(same, Fit.ID)
        near = dict.fromkeys(entry for name in names for word in _keys(name) for entry in self._by_word[word])
        fits = {entry: best_fit(names, self._names[entry]) for entry in near}
        fits = {entry: how for entry, how in fits.items() if _may_be(person, entry, how)}
        seated = {entry: how for entry, how in fits.items() if _shares_a_seat(person, entry.terms)}
        firm: dict[Entry, Fit] = {entry: how for entry, how in fits.items() if how != Fit.INITIAL}
        if fits and not (seated or firm):
            self.unclear[person] = list(fits)
        return self._likeliest(person, seated or firm)

    def _has_id(self, entry: Entry, person: Person) -> bool:
        """A bare number may be anyone's, so it needs a word of the name as well."""
        if person.publisher_id in entry.ids and not person.publisher_id.isdigit():
            return True
        words = {word for name in _spellings(person) for word in own_words(name)}
        return any(words.intersection(name) for name in self._names[entry])

    def _likeliest(self, person: Person, fits: dict[Entry, Fit]) -> dict[Entry, Fit]:
        """The best fit on each of their days. Where two are as good, the speaker is tied to neither."""
        chosen: dict[Entry, Fit] = {}
        for day in sorted(person.days) if len(fits) > 1 else ():
            sitting = {entry: how for entry, how in fits.items() if not entry.distance(day, day)}
            best = [entry for entry, how in sitting.items() if how == max(sitting.values())]
            if len(best) > 1:
                self.unclear[person] = best
                return {}
            chosen |= {entry: fits[entry] for entry in best}
        return chosen if len(fits) > 1 else fits

    def _doubt_bare_surnames(self) -> None:
        """A surname alone may be that of a speaker whom the register lacks."""
        unlisted: dict[str, list[Person]] = defaultdict(list)
        for person in (one for one, fits in self.fits.items() if not fits and "member" in one.roles):
            unlisted[person.parts[-1]].append(person)
        for person, fits in self.fits.items():
            is_bare = len(person.parts) == 1 and not any(_shares_a_seat(person, entry.terms) for entry in fits)
            if (
                fits
                and is_bare
                and Fit.ID not in fits.values()
                and any(not one.gap(person) for one in unlisted[person.parts[0]])
            ):
                self.unclear[person], self.fits[person] = list(fits), {}

    def _settle_rivals(self) -> None:
        """An entry is several speakers' only if they can all be one person. Otherwise it is the best fit's, if any."""
        claims: dict[Entry, list[Person]] = defaultdict(list)
        for person, fits in self.fits.items():
            for entry in fits:
                claims[entry].append(person)
        for entry, persons in claims.items():
            merits = {one: (self.fits[one][entry], _shares_a_seat(one, entry.terms)) for one in persons}
            for one, other in combinations(persons, 2):
                if min(merits[one][0], merits[other][0]) == Fit.ID or not _are_two(one, other):
                    continue
                for loser, winner in ((one, other), (other, one)):
                    if merits[loser] <= merits[winner]:
                        self.fits[loser].pop(entry, None)
                    if merits[loser] == merits[winner]:
                        self.unclear[loser] = [entry]


def are_namesakes(one: Entry, other: Entry) -> bool:
    """Whether two entries that fit one speaker are two people, and not one who is listed under two spellings."""
    if one.ids[0] and other.ids[0]:
        return True
    names = [[name_parts(name) for name in entry.names] for entry in (one, other)]
    apart = min(one.distance(*term.span) for term in other.terms)
    return apart >= BETWEEN_GENERATIONS or best_fit(*names) < Fit.FORENAME


def _are_two(one: Person, other: Person) -> bool:
    if one.sits_beside(other) or one.is_addressed_unlike(other) or one.gap(other) >= BETWEEN_GENERATIONS:
        return True
    if one.publisher_id and other.publisher_id and one.days & other.days:
        return True
    if one.parts == other.parts and (one.suffix or other.suffix):  # namesakes, already told apart
        return True
    # Bob and R. have nothing in common but the entry, and two sets of initials may contradict each other.
    both_initials = len(one.parts[0]) == 1 == len(other.parts[0])
    return both_initials and not best_fit([one.parts], [other.parts])


def _may_be(person: Person, entry: Entry, how: Fit) -> bool:
    apart = entry.distance(person.first, person.last)
    if _has_another_id(person, entry) or apart >= BETWEEN_GENERATIONS:
        return False
    if how == Fit.NAME:
        return not (apart and _sits_elsewhere(person, entry))
    if apart or person.roles == {"other"} or _has_another_gender(person, entry):
        return False
    dated = [term for term in entry.terms if term.is_dated and not term.distance(person.first, person.last)]
    if how == Fit.NONE:  # a seat on a date, with the surname, tells more than a forename does
        return person.parts[-1] == name_parts(entry.name)[-1] and _alone_in_its_seat(person, dated)
    return how == Fit.FORENAME or not _sits_elsewhere(person, entry)


def _alone_in_its_seat(person: Person, terms: list[Term]) -> bool:
    """Seats that go with a rank are often shared, and by relatives too."""
    return person.ranks == {""} and _shares_a_seat(person, terms)


def _has_another_id(person: Person, entry: Entry) -> bool:
    scheme = person.publisher_id.rpartition("/")[0]
    return bool(scheme) and entry.ids[0].rpartition("/")[0] == scheme


def _has_another_gender(person: Person, entry: Entry) -> bool:
    given = (term.details.get("gender") or term.details.get("sex", "") for term in entry.terms)
    forms = {_FORMS_OF_GENDER[one.lower()] for one in given if one.lower() in _FORMS_OF_GENDER}
    return bool(forms and person.forms_of_address) and forms.isdisjoint(person.forms_of_address)


def _shares_a_seat(person: Person, terms: list[Term]) -> bool:
    return any(same_seat(term.seat, seat) for term in terms if term.seat for _, seat in person.seats)


def _sits_elsewhere(person: Person, entry: Entry) -> bool:
    return bool(person.seats) and all(term.seat for term in entry.terms) and not _shares_a_seat(person, entry.terms)


def _spellings(person: Person) -> list[Name]:
    """Their full names. A bare surname counts only where nothing fuller was printed."""
    names = sorted({name_parts(usage.label.name) for usage in person.spellings})
    return [name for name in names if len(name) > 1] or names


def _keys(name: Name) -> list[str]:
    """Any two names that can fit share one of these: a surname, a whole name, or a pair of words."""
    surname = without_place(name)
    endings = ("".join(surname[at:]) for at in range(len(surname)))
    pairs = (" ".join(pair) for pair in combinations(sorted(own_words(name)[:8]), 2))
    return [*endings, name_key(name), *pairs]
