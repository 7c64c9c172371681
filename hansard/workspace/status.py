"""What is loaded, as rows."""

import datetime
from collections import Counter, defaultdict
from typing import NamedTuple

from hansard.workspace import Workspace
from hansard.workspace.catalog import Day
from hansard.workspace.output import Output


class ParliamentRow(NamedTuple):
    parliament: str
    transcripts: int  # that count
    days: int
    first_day: datetime.date | None
    last_day: datetime.date | None
    set_aside: int
    stale_days: int


class TranscriptRow(NamedTuple):
    id: str
    date: datetime.date
    parliament: str
    state: str
    source: str
    format: str
    digest: str
    damaged: bool


def parliament_rows(workspace: Workspace) -> list[ParliamentRow]:
    every_day = workspace.days()
    days: dict[str, list[Day]] = defaultdict(list)
    for day in every_day:
        days[day.parliament].append(day)
    stale = Counter(day.parliament for day in Output(workspace.path).stale(every_day))
    aside = Counter(one.parliament for one in workspace.catalog.transcripts if one.state != "current")

    def row(name: str) -> ParliamentRow:
        own = days[name]
        first, last = (own[0].date, own[-1].date) if own else (None, None)
        count = sum(len(day.transcripts) for day in own)
        return ParliamentRow(name, count, len(own), first, last, aside[name], stale[name])

    return [row(name) for name in sorted({*days, *aside})]


def transcript_rows(workspace: Workspace) -> list[TranscriptRow]:
    """Each is read, to see that it is as it was loaded."""
    is_whole = workspace.packs.is_whole
    return [
        TranscriptRow(
            one.id, one.date, one.parliament, one.state, one.source, one.format, one.digest, not is_whole(one)
        )
        for one in sorted(workspace.catalog.transcripts, key=lambda one: one.date)
    ]
