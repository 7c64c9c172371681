"""One member's parties, seats and days of service: by the corrections, then the register, then the transcripts."""

from bisect import bisect_left
from collections import defaultdict
from datetime import date
from functools import cached_property
from itertools import groupby

from hansard.people.corrections import Details
from hansard.people.persons import YEAR, Person
from hansard.people.register.entries import Entry, Term, known_day

Span = tuple[int, int]  # ordinals, both included

_REACH_BETWEEN_SIGHTINGS = 5 * YEAR


class Career:
    def __init__(self, person: Person | None, entries: list[Entry], corrections: list[Details]) -> None:
        """`person` is None for a member whom only the register knows."""
        self.person, self.entries, self._corrections = person, entries, corrections
        self._listed = [term for entry in entries for term in entry.terms]
        self._seats = [term for term in self._listed if term.sits]
        self.listed_for: Span | None = None  # of one who was never heard: the time that an undated register is of

    @property
    def has_no_dates(self) -> bool:
        return not self.person and not any(term.is_dated for term in self._seats)

    @property
    def is_listed_as_member(self) -> bool:
        return bool(self._seats)

    def party(self, day: date) -> str | None:
        for one in reversed(self._corrections):
            if one.party and one.covers(day):
                return one.party
        listed = {term.party for term in self._terms_on(day.toordinal()) if term.party} if self._listed else set()
        return listed.pop() if len(listed) == 1 else self._printed.party(day.toordinal()) or None

    def details(self, day: date) -> dict[str, str]:
        """The register's other columns and the user's own. What all their terms agree on holds outside them too."""
        listed = [self._constant, *(term.details for term in self._terms_on(day.toordinal()))]
        corrected = [one.values for one in self._corrections if one.covers(day)]
        return {name: value for values in listed + corrected for name, value in values.items() if value}

    def role(self, day: date) -> str:
        """As the user has set it, if they have."""
        for one in reversed(self._corrections):
            if one.role and one.covers(day):
                return one.role
        return ""

    @property
    def last_day(self) -> date:
        if self.person:
            return date.fromordinal(self.person.last)
        return date.fromordinal(max(term.span[1] for term in self._listed))

    def terms(self) -> list[Term]:
        """Cut wherever a correction changes the party."""
        stated = [
            Term(one.party, "", known_day(one.since.toordinal()), known_day(one.until.toordinal()))
            for one in self._corrections
            if one.party
        ]
        known = self._seats or self._printed.terms()
        if not known:
            return stated
        terms = [part for term in known for part in self._corrected(term, stated)]
        return sorted(terms, key=lambda term: (term.span, term.party, term.seat))

    def service(self) -> list[Span]:
        """The days on which they could have spoken: their terms where dated, and else from first to last seen."""
        seen = sorted(self.person.days) if self.person else []
        spans = sorted(_closed(term, seen or list(self.listed_for or ())) for term in self._seats)
        outside: dict[int, list[int]] = defaultdict(list)
        for day in seen:
            if not any(first <= day <= last for first, last in spans):
                outside[bisect_left(spans, (day, day))].append(day)
        joined: list[Span] = []
        for first, last in sorted([*spans, *((days[0], days[-1]) for days in outside.values())]):
            if joined and first <= joined[-1][1]:
                joined[-1] = joined[-1][0], max(last, joined[-1][1])
            elif first <= last:
                joined.append((first, last))
        return joined

    def turning_days(self) -> set[int]:
        """The only days on which the party or a detail can differ from the day before."""
        spans = [term.span for term in self._listed] + [(day, day) for day in self._printed.days_with_a_party]
        spans += [(one.since.toordinal(), one.until.toordinal()) for one in self._corrections]
        return {day for first, last in spans for day in (first, last + 1)}

    def _terms_on(self, day: int) -> list[Term]:
        """One term often ends on the day that the next starts, and then the later holds."""
        covering = [term for term in self._listed if not term.distance(day, day)]
        latest = max(((term.sits, term.span[0]) for term in covering), default=None)
        return [term for term in covering if (term.sits, term.span[0]) == latest]

    def _corrected(self, term: Term, stated: list[Term]) -> list[Term]:
        start, end = term.span
        edges = {edge for one in stated for edge in (one.span[0], one.span[1] + 1) if start < edge <= end}
        starts = sorted({start, *edges})
        parts = []
        for first, following in zip(starts, [*starts[1:], end + 1], strict=True):
            party = next((one.party for one in reversed(stated) if not one.distance(first, first)), term.party)
            parts.append(Term(party, term.seat, known_day(first), known_day(following - 1), term.details))
        return parts

    @cached_property
    def _constant(self) -> dict[str, str]:
        first, *rest = [term.details for term in self._listed] or [{}]
        return {name: value for name, value in first.items() if all(other.get(name) == value for other in rest)}

    @cached_property
    def _printed(self) -> "_Printed":
        return _Printed(self.person)


def _closed(term: Term, seen: list[int]) -> Span:
    """A register without dates does not say when a speaker came or went, so their appearances do."""
    first, last = term.span
    if seen and not term.first:
        first = seen[0]
    return first, seen[-1] if seen and not term.is_dated else last


class _Printed:
    """Most labels leave out the party and seat. Each holds between two days that agree on it."""

    def __init__(self, person: Person | None) -> None:
        self._person = person
        self._parties, self._seats = self._by_day("party"), self._by_day("seat")
        self.days_with_a_party = [day for day, _ in self._parties]

    def party(self, day: int) -> str:
        return _value_on(self._parties, day)

    def terms(self) -> list[Term]:
        days = sorted(self._person.days) if self._person else []
        runs = groupby(days, lambda day: (self.party(day), _value_on(self._seats, day)))
        spans = ((post, [date.fromordinal(day) for day in own]) for post, own in runs if any(post))
        return [Term(*post, own[0], own[-1]) for post, own in spans]

    def _by_day(self, field: str) -> list[tuple[int, str]]:
        commonest: dict[int, tuple[int, str]] = {}
        for usage in self._person.usages if self._person else ():
            if value := getattr(usage.label, field):
                for day, times in usage.times.items():
                    commonest[day] = max(commonest.get(day, (0, "")), (times, value))
        return [(day, commonest[day][1]) for day in sorted(commonest)]


def _value_on(printed: list[tuple[int, str]], day: int) -> str:
    at = bisect_left(printed, (day, ""))
    if at == len(printed):
        return ""
    (before, earlier), (after, value) = printed[at - 1], printed[at]
    return value if after == day or (at and earlier == value and after - before <= _REACH_BETWEEN_SIGHTINGS) else ""
