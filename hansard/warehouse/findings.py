"""What to distrust in the warehouse, with the words at stake and the correction for each."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import combinations
from typing import NamedTuple

from rapidfuzz.distance import OSA

from hansard.job.results import warning_about
from hansard.people.names import name_parts, shortens
from hansard.people.roster import Member
from hansard.record.sitting import Label
from hansard.warehouse.facts import DayFacts
from hansard.warehouse.tables import Warehouse

KINDS = ("bad sitting", "unresolved label", "likely duplicate", "missed label", "vote list", "date", "attribution")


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
    """By kind, and then with the most words at stake first. Every sitting has an `attribution` row."""
    people, found = _People(warehouse), list[Finding]()
    for day, facts in zip(warehouse.days, warehouse.facts(), strict=True):
        people.hear(facts)
        found += _in_sittings(facts, [transcript.printed_date for transcript in day.transcripts])
    found += [*people.unresolved(), *people.duplicates()]
    return sorted(found, key=lambda finding: (KINDS.index(finding.kind), -finding.words))


def _in_sittings(facts: DayFacts, printed_dates: list[date | None]) -> Iterator[Finding]:
    def finding(kind: str, sitting_id: str, words: int, detail: str, paragraph: int | None = None) -> Finding:
        return Finding(kind, facts.parliament, facts.date, sitting_id, paragraph, "", words, detail, "")

    for sitting in facts.tally.sittings:
        total = sitting.words + sitting.unattributed_words
        share = f"{sitting.words / total if total else 0:.2%} of {total:,} words attributed"
        yield finding("attribution", sitting.sitting_id, sitting.unattributed_words, share)
        if warning := warning_about(sitting):
            yield finding("bad sitting", sitting.sitting_id, total, warning)
        printed = printed_dates[sitting.position] if sitting.position < len(printed_dates) else None
        if printed not in (None, facts.date):
            detail = f"its date field says {facts.date} and its title {printed}; if the title is right, mend the record"
            yield finding("date", sitting.sitting_id, total, detail)
        for doubt in sitting.doubts:
            yield finding(doubt.kind, sitting.sitting_id, doubt.words, doubt.detail, doubt.paragraph)


class _People:
    def __init__(self, warehouse: Warehouse) -> None:
        self.warehouse = warehouse
        self.words = Counter[Member]()
        self.days: dict[Member, set[date]] = defaultdict(set)
        self.voted: dict[Member, set[date]] = defaultdict(set)
        self.first: dict[Member, tuple[str, Label]] = {}

    def hear(self, facts: DayFacts) -> None:
        for share in facts.tally.subtotals:
            self.words[facts.members[share.label]] += share.words
        for member, sighting in zip(facts.members, facts.tally.sightings, strict=True):
            self.days[member].add(facts.date)
            self.first.setdefault(member, (facts.parliament, sighting.label))
            if sighting.voted:
                self.voted[member].add(facts.date)

    def unresolved(self) -> Iterator[Finding]:
        for member, (parliament, label) in self.first.items():
            if member.kind != "unresolved" or label.role == "other":
                continue  # an unnamed voice is nobody's to claim
            start, end = min(self.days[member]), max(self.days[member])
            near = self.warehouse.rosters[parliament].holders_near(label, start.toordinal()) if label.seat else []
            hint = f"; others in that seat: {', '.join(one.name for one in near[:3])}" if near else ""
            detail = f"{member.name}, on {len(self.days[member]):,} day(s) from {start} to {end}{hint}"
            holder = _quoted(near[0].name if near else "A.N. Other")
            correction = (
                f"[[holder]]\noffice = {_quoted(member.member_id)}\nmember = {holder}  # check who held it\n"
                f"from = {start}\nuntil = {end}"
            )
            yield Finding(
                "unresolved label",
                parliament,
                start,
                "",
                None,
                member.member_id,
                self.words[member],
                detail,
                correction,
            )

    def duplicates(self) -> Iterator[Finding]:
        persons = sorted((one for one in self.first if one.kind == "person"), key=lambda one: one.member_id)
        for pair in combinations(persons, 2):
            major, minor = sorted(pair, key=lambda one: -self.words[one])
            parliament = self.first[major][0]
            if parliament != self.first[minor][0] or not _alike(major.name, minor.name):
                continue
            if self.voted[major] & self.voted[minor]:
                continue
            together = len(self.days[major] & self.days[minor])
            detail = f"{minor.name} may be {major.name}; both appear on {together:,} day(s)"
            correction = f"[[merge]]\nmembers = [{_quoted(major.member_id)}, {_quoted(minor.member_id)}]"
            first = min(self.days[minor])
            yield Finding(
                "likely duplicate", parliament, first, "", None, minor.member_id, self.words[minor], detail, correction
            )


def _alike(one: str, other: str) -> bool:
    first, second = name_parts(one), name_parts(other)
    if first[0][0] != second[0][0] and first[-1] != second[-1]:
        return False
    if OSA.distance("".join(first), "".join(second), score_cutoff=1) <= 1:
        return True
    # Jim and James, as well as J. and James.
    same_ends = len(first) > 1 < len(second) and first[-1] == second[-1] and first[0][0] == second[0][0]
    return same_ends or bool(shortens(first, second) or shortens(second, first))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
