"""A workspace's output as tables."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any

from hansard.job.day_record import Tally
from hansard.job.results import read_tally
from hansard.people.corrections import CorrectedRoster, Corrections
from hansard.people.roster import Member, Roster, Sighting
from hansard.record.errors import NotCurrent, UsageError
from hansard.warehouse import schema
from hansard.warehouse.facts import DayFacts
from hansard.workspace import Workspace
from hansard.workspace.output import Output

_TAKE_USERS_COLUMNS = ("members", "contributions")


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
        sightings: dict[str, dict[int, list[Sighting]]] = defaultdict(dict)
        for day in self.days:
            sightings[day.parliament][day.date.toordinal()] = self.tallies[day.key].sightings
        self.rosters = {name: Roster(workspace.profile(name), days) for name, days in sightings.items()}
        self.corrections = Corrections.read(
            workspace.path / "corrections.toml", schema.ContributionRow._fields + schema.MemberRow._fields
        )
        self.people = CorrectedRoster(self.rosters, self.corrections)

    def facts(self, since: date | None = None, until: date | None = None) -> Iterator[DayFacts]:
        """Each day in the period, both ends included."""
        for day in self.days:
            if (since or date.min) <= day.date <= (until or date.max):
                tally = self.tallies[day.key]
                members = self.people.members(day.parliament, day.date, tally.sightings)
                yield DayFacts(self.output, day.parliament, day.date, tally, members)

    def columns(self, table: str) -> tuple[str, ...]:
        """A table's own columns, and then any that the user's corrections add, which hold text."""
        if table not in schema.TABLES:
            raise UsageError(f"There is no table called {table!r}. Choose from {', '.join(schema.TABLES)}.")
        return schema.TABLES[table]._fields + (self.corrections.columns if table in _TAKE_USERS_COLUMNS else ())

    def rows(self, table: str, since: date | None = None, until: date | None = None) -> Iterator[tuple[Any, ...]]:
        """Rows by date, parliament and the order printed; members by their id, and subjects by name."""
        widened = len(self.columns(table)) > len(schema.TABLES[table]._fields)
        if table == "members":
            for member in self._members(since, until):
                yield (*member, *self.people.extras(member.member_id, member.last_seen))
            return
        if table == "subjects":
            yield from self._subjects(since, until)
            return
        for facts in self.facts(since, until):
            rows = getattr(facts, table)()
            yield from ((*row, *self.people.extras(row.member_id, row.date)) for row in rows) if widened else rows

    def _members(self, since: date | None, until: date | None) -> Iterator[schema.MemberRow]:
        """Those seen in the period, with the first and last of all their days."""
        first: dict[Member, tuple[str, date]] = {}
        last: dict[Member, date] = {}
        in_period: set[Member] = set()
        for facts in self.facts():
            for member in facts.members:
                first.setdefault(member, (facts.parliament, facts.date))
                last[member] = facts.date
            if (since or date.min) <= facts.date <= (until or date.max):
                in_period.update(facts.members)
        for member in sorted(in_period, key=lambda member: member.member_id):
            parliament, first_seen = first[member]
            yield schema.MemberRow(member.member_id, parliament, member.name, member.kind, first_seen, last[member])

    def _subjects(self, since: date | None, until: date | None) -> Iterator[schema.SubjectRow]:
        """Those taken up in the period, with the first and last of all their days."""
        days: dict[tuple[str, str], list[date]] = defaultdict(list)
        for facts in self.facts():
            spoken = {share.subject for share in facts.tally.subtotals}
            for subject in spoken | {division.subject for division in facts.record.divisions}:
                days[facts.parliament, subject].append(facts.date)
        for key, seen in sorted(days.items()):
            if any((since or date.min) <= day <= (until or date.max) for day in seen):
                yield schema.SubjectRow(*key, seen[0], seen[-1])
