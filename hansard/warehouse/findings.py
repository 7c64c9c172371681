"""What to distrust in the warehouse, with the words at stake and the correction for each."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from hansard.job.results import warning_about
from hansard.people.duplicates import likely_duplicates
from hansard.people.roster import Member
from hansard.warehouse.facts import DayFacts
from hansard.warehouse.tables import Warehouse

TITLES = {
    "doubtful sitting": "Sittings whose numbers should not be published unread",
    "correction": "Corrections that were not applied",
    "unresolved label": "Labels that are tied to nobody",
    "likely duplicate": "People who may be one",
    "register": "Speakers who are not tied to the register",
    "visitor": "Speakers who were taken for visitors",
    "missed label": "Paragraphs that look like missed labels",
    "vote list": "Vote lists",
    "date": "Dates that disagree",
}


class Finding(NamedTuple):
    kind: str
    parliament: str
    date: date | None
    sitting_id: str
    paragraph: int | None
    member_id: str
    words: int  # at stake
    detail: str
    correction: str  # to paste into corrections.toml


def findings(warehouse: Warehouse) -> list[Finding]:
    """By kind, and then with the most words at stake first."""
    found, words = list[Finding](), Counter[Member]()
    for day, facts in zip(warehouse.days, warehouse.facts(), strict=True):
        for share in facts.tally.subtotals:
            words[facts.members[share.label]] += share.words
        found += _in_sittings(facts, [transcript.printed_date for transcript in day.transcripts])
    people = _People(warehouse, words)
    found += [*people.unresolved(), *people.duplicates(), *people.unlisted(), *people.visitors()]
    found += unapplied_corrections(warehouse)
    return sorted(found, key=lambda finding: (list(TITLES).index(finding.kind), -finding.words))


def unapplied_corrections(warehouse: Warehouse) -> Iterator[Finding]:
    for line, parliament, cause in sorted(warehouse.people.corrected.unapplied):
        detail = f"{warehouse.corrections.path.name}, line {line}: {cause}"
        yield Finding("correction", parliament, None, "", None, "", 0, detail, "")


def _in_sittings(facts: DayFacts, printed_dates: list[date | None]) -> Iterator[Finding]:
    def finding(kind: str, sitting_id: str, words: int, detail: str, paragraph: int | None = None) -> Finding:
        return Finding(kind, facts.parliament, facts.date, sitting_id, paragraph, "", words, detail, "")

    for sitting in facts.tally.sittings:
        total = sitting.words + sitting.unattributed_words
        if warning := warning_about(sitting):
            yield finding("doubtful sitting", sitting.sitting_id, total, warning)
        printed = printed_dates[sitting.position] if sitting.position < len(printed_dates) else None
        if printed not in (None, facts.date):
            detail = f"its date field says {facts.date} and its title {printed}; if the title is right, mend the record"
            yield finding("date", sitting.sitting_id, total, detail)
        for doubt in sitting.doubts:
            yield finding(doubt.kind, sitting.sitting_id, doubt.words, doubt.detail, doubt.paragraph)


class _People:
    def __init__(self, warehouse: Warehouse, words: Counter[Member]) -> None:
        self.warehouse, self.people, self.words = warehouse, warehouse.people, words

    def finding(self, kind: str, member: Member, detail: str, correction: str = "") -> Finding:
        parliament, first = self.people.parliament(member), date.fromordinal(self.people.persons[member].first)
        return Finding(kind, parliament, first, "", None, member.member_id, self.words[member], detail, correction)

    def seen(self, member: Member) -> str:
        person = self.people.persons[member]
        first, last = date.fromordinal(person.first), date.fromordinal(person.last)
        return f"{member.name}, on {len(person.days):,} day(s) from {first} to {last}"

    def unresolved(self) -> Iterator[Finding]:
        for member, person in self.people.persons.items():
            label = person.usages[0].label
            if member.kind != "unresolved" or label.role == "other":
                continue  # an unnamed voice is nobody's to claim
            roster = self.people.rolls[self.people.parliament(member)].roster
            near = roster.holders_near(label, person.first) if label.seat else []
            hint = f"; others in that seat: {', '.join(one.name for one in near[:3])}" if near else ""
            correction = (
                f'[[holder]]\noffice = {_quoted(member.member_id)}\nmember = ""  # fill in who it was\n'
                f"from = {date.fromordinal(person.first)}\nuntil = {date.fromordinal(person.last)}"
            )
            yield self.finding("unresolved label", member, self.seen(member) + hint, correction)

    def duplicates(self) -> Iterator[Finding]:
        for parliament in self.people.rolls:
            for rare, usual in likely_duplicates(self.people.persons_of(parliament)):
                if not self.are_known_apart(rare, usual):
                    together = len(self.people.persons[rare].days & self.people.persons[usual].days)
                    detail = f"{rare.name} may be {usual.name}; both appear on {together:,} day(s)"
                    members = f"members = [{_quoted(usual.member_id)}, {_quoted(rare.member_id)}]"
                    correction = f"[[merge]]  # or [[distinct]], if they are two people\n{members}"
                    yield self.finding("likely duplicate", rare, detail, correction)

    def are_known_apart(self, one: Member, other: Member) -> bool:
        """By the user's word, by the register, or by voting in one division."""
        if {one, other} in self.people.corrected.distinct or all(
            self.people.careers[at].entries for at in (one, other)
        ):
            return True
        days = map(date.fromordinal, self.people.persons[one].voted & self.people.persons[other].voted)
        return any(
            {one, other} <= {facts.members[label] for label, _ in division.votes}
            for day in days
            for facts in self.warehouse.facts(day, day)
            for division in facts.business.divisions
        )

    def unlisted(self) -> Iterator[Finding]:
        for parliament, roll in self.people.rolls.items():
            for member in self.people.unlisted(parliament):
                if rows := roll.unclear.get(member):
                    fits = " or ".join(f"{one.name} ({one.terms[0].seat or one.terms[0].party})" for one in rows[:5])
                    cause = f"may be {fits.replace(' ()', '')}; give the register their seat, dates or name as printed"
                else:
                    cause = "is in no row; add one, or spell theirs as printed"
                yield self.finding("register", member, f"{self.seen(member)}, {cause}")

    def visitors(self) -> Iterator[Finding]:
        for member, why in self.people.visitors.items():
            if not self.people.careers[member].role(self.people.careers[member].last_day):
                correction = f'[[member]]\nmember = {_quoted(member.member_id)}\nrole = "other"  # or "member", if not'
                yield self.finding("visitor", member, f"{self.seen(member)}: {why}", correction)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
