"""The main job on this machine. A line of its input only names a day, which the mapper reads from the workspace."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from hansard.job.steps import DayMapper, Pair
from hansard.record.errors import HansardError
from hansard.workspace.catalog import Day
from hansard.workspace.packs import Packs
from pipeline.engines.embedded import Generated
from pipeline.errors import TaskFailed
from pipeline.spec import Job


class StoredDayMapper(DayMapper):
    def map(self, line: str) -> Iterator[Pair]:
        day, packs = msgspec.json.decode(line, type=Day), Packs(Path(self.context.settings["workspace"]))
        try:
            transcripts = packs.contents_of(day)
        except HansardError as error:
            raise TaskFailed(str(error)) from error
        return self.map_day(day.date, transcripts)


def reading_from(packs: Packs, job: Job) -> Job:
    settings = job.settings | {"workspace": str(packs.workspace)}
    return msgspec.structs.replace(job, mapper=f"{__name__}:{StoredDayMapper.__name__}", settings=settings)


def as_input(day: Day) -> Generated:
    size = sum(transcript.length for transcript in day.transcripts)
    return Generated(f"the day {day.date}", size, f"{__name__}:{_line.__name__}", msgspec.to_builtins(day))


def _line(day: dict[str, Any]) -> Iterator[bytes]:
    yield msgspec.json.encode(day) + b"\n"
