"""A workspace's output as tables."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import Any

from hansard.job.day_record import Tally
from hansard.job.results import read_tally
from hansard.people.corrections import read_corrections
from hansard.people.directory import Directory, Heard
from hansard.people.offices import Answer, Offices
from hansard.people.roll import Roll
from hansard.people.roster import Roster, Sighting
from hansard.record.errors import NotCurrent, UsageError
from hansard.warehouse import member_rows, schema
from hansard.warehouse.bills import Bills
from hansard.warehouse.facts import DayFacts
from hansard.warehouse.registers import register_of
from hansard.warehouse.subjects import respell_tally, usual_spellings
from hansard.workspace import Workspace
from hansard.workspace.catalog import Day
from hansard.workspace.output import Output


class Warehouse:
    """Refuses to open on output that is not current, unless `last_good` asks for whatever was last run."""

    def __init__(self, workspace: Workspace, last_good: bool = False) -> None:
        self.workspace = workspace
        self.output = Output(workspace.path)
        loaded = workspace.days()
        self.stale_days = self.output.stale(loaded)
        if not workspace.catalog.transcripts:
            raise NotCurrent(f"No transcripts are loaded in {workspace.path}. Add some with: hansard load FILE")
        if self.stale_days and not (last_good and self.output.days):
            raise NotCurrent(
                f"{len(self.stale_days):,} of {len(loaded):,} loaded day(s) have changed or have not been run, "
                f"such as {self.stale_days[0].date}. First: hansard run"
            )
        self.days = [day for day in loaded if day.key in self.output.days]
        self.tallies: dict[str, Tally] = {day.key: read_tally(self.output, day.key) for day in self.days}
        self.spellings = self._respell()
        self.bills = Bills((day.parliament, day.date, self.tallies[day.key]) for day in self.days)
        self.corrections = read_corrections(workspace.path / "corrections.toml", schema.TAKEN_COLUMNS)
        self.people = self._directory()

    def _respell(self) -> dict[str, dict[str, str]]:
        """Give each subject its usual spelling in the tallies, and return each day's changes."""
        changes: dict[str, dict[str, str]] = {}
        for name in {day.parliament for day in self.days}:
            tallies = {day.key: self.tallies[day.key] for day in self.days if day.parliament == name}
            usual = usual_spellings(tallies.values(), self.workspace.profile(name))
            changes |= {key: respell_tally(tally, usual) for key, tally in tallies.items()}
        return changes

    def fingerprint(self, day_key: str) -> str:
        """Changes when the day is run with another result, or other days change how its subjects are spelt."""
        return f"{self.output.days[day_key].fingerprint}{self.spellings[day_key] or ''}"

    def _directory(self) -> Directory:
        heard = []
        sightings: dict[str, dict[int, list[Sighting]]] = defaultdict(dict)
        for day in self.days:
            tally = self.tallies[day.key]
            sightings[day.parliament][day.date.toordinal()] = tally.sightings
            subjects = [(share.label, share.subject) for share in tally.subtotals]
            heard.append(Heard(day.parliament, day.date, tally.sightings, subjects))
        rolls = {
            name: Roll(Roster(self.workspace.profile(name), days), register_of(self.workspace, name))
            for name, days in sightings.items()
        }
        return Directory(rolls, self.corrections, heard)

    @cached_property
    def offices(self) -> dict[str, Offices]:
        """By parliament. They are learned from all its questions, so this reads every day's record."""
        answers: dict[str, list[Answer]] = defaultdict(list)
        for facts in self.facts():
            answers[facts.parliament] += (
                Answer(facts.date.toordinal(), asked.addressee, facts.members[asked.answerer])
                for asked in facts.business.questions
                if asked.answerer is not None and asked.parent is None
            )
        return {name: Offices(self.people.persons_of(name), own) for name, own in answers.items()}

    def facts(self, since: date | None = None, until: date | None = None) -> Iterator[DayFacts]:
        """Each day in the period, both ends included."""
        for day in self._days_in(since, until):
            facts = DayFacts(self.output, day.parliament, day.date, self.tallies[day.key], self.people)
            facts.spellings, facts.bill_ids = self.spellings[day.key], self.bills.ids_on(day.parliament, day.date)
            yield facts

    def doubtful(self, since: date | None = None, until: date | None = None) -> list[bool]:
        """Whether each sitting in the period is."""
        return [bool(one.distrust) for day in self._days_in(since, until) for one in self.tallies[day.key].sittings]

    def _days_in(self, since: date | None, until: date | None) -> list[Day]:
        return [day for day in self.days if (since or date.min) <= day.date <= (until or date.max)]

    def columns(self, table: str) -> tuple[str, ...]:
        """A table's own columns, and then any that the registers and corrections add, which hold text."""
        if table not in schema.TABLES:
            raise UsageError(f"There is no table called {table!r}. Choose from {', '.join(schema.TABLES)}.")
        own = schema.TABLES[table]._fields
        return own + tuple(name for name in self.people.columns if table in schema.WIDENED and name not in own)

    def rows(self, table: str, since: date | None = None, until: date | None = None) -> Iterator[tuple[Any, ...]]:
        """Rows by date, parliament and the order printed; those about members by their id, and subjects by name."""
        added = self.columns(table)[len(schema.TABLES[table]._fields) :]
        for row in self._rows(table, since, until):
            yield (*row, *map(self.people.details(row.member_id, _day_of(row)).get, added)) if added else row

    def _rows(self, table: str, since: date | None, until: date | None) -> Iterator[Any]:
        period = (since or date.min).toordinal(), (until or date.max).toordinal()
        if table == "members":
            return member_rows.members(self.people, period)
        if table == "terms":
            return member_rows.terms(self.people, period)
        if table == "ministers":
            return member_rows.ministers(self.people, self.offices.values(), period)
        if table == "subjects":
            return self._subjects(since, until)
        if table == "bills":
            return self.bills.rows(self.facts(since, until))
        if table == "stages":
            return (row for day in self.facts(since, until) for row in self.bills.stage_rows(day))
        if table == "questions":
            return (row for day in self.facts(since, until) for row in day.questions(self.offices[day.parliament]))
        return (row for day in self.facts(since, until) for row in getattr(day, table)())

    def _subjects(self, since: date | None, until: date | None) -> Iterator[schema.SubjectRow]:
        """Those taken up in the period, with the first and last of all their days."""
        days: dict[tuple[str, str], list[date]] = defaultdict(list)
        for facts in self.facts():
            spoken = {share.subject for share in facts.tally.subtotals}
            for subject in spoken | set(facts.tally.voted_on):
                days[facts.parliament, subject].append(facts.date)
        for key, seen in sorted(days.items()):
            if any((since or date.min) <= day <= (until or date.max) for day in seen):
                yield schema.SubjectRow(*key, seen[0], seen[-1])


def _day_of(row: schema.ContributionRow | schema.TermRow | schema.MemberRow) -> date | None:
    """The day whose values a row takes in the added columns. None is the member's last."""
    if isinstance(row, schema.TermRow):
        return row.first_day or row.last_day
    return row.date if isinstance(row, schema.ContributionRow) else None
