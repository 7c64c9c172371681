"""The main job's spec, and its input: one line of JSON for each day."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import msgspec

from hansard.parliaments.profile import Profile
from hansard.readers.streams import reader_of
from hansard.record.errors import HansardError
from hansard.workspace.catalog import Day
from hansard.workspace.packs import Packs
from pipeline.errors import PipelineError
from pipeline.spec import Job

if TYPE_CHECKING:
    from hansard.readers.records import Record
    from hansard.readers.registry import Content
    from pipeline.engines.embedded import Generated

STEPS = Job(
    name="hansard",
    mapper="hansard.job.steps:DayMapper",
    combiner="hansard.job.steps:combine",
    reducer="hansard.job.steps:reduce",
    codec="fields",
    lone_values_stand=True,
    records_share_no_key=True,
    packages=("hansard", "lxml", "regex", "ftfy", "rapidfuzz"),
)


def main_job(profile: Profile, reducers: int | None = None) -> Job:
    settings = msgspec.json.decode(msgspec.json.encode({"profile": profile}))
    return msgspec.structs.replace(STEPS, name=f"hansard {profile.name}", reducers=reducers, settings=settings)


class RecordsAsDays:
    """Scraped records as the job's input, with no workspace. Neighbours of one date are the parts of that day."""

    def __init__(self, records: BinaryIO, profile: Profile, say: Callable[[str], None]) -> None:
        self.records, self.profile, self.say = records, profile, say
        self.refused = False

    def stream(self) -> BinaryIO:
        days = groupby(self._accepted(), lambda record: record.date)
        return reader_of(_line_of(day, [(one.source, one.content) for one in parts]) for day, parts in days)

    def _accepted(self) -> Iterator["Record"]:
        from hansard.readers.files import stream_source
        from hansard.readers.records import Record, Refusal, read_records

        for record in read_records(stream_source("standard input", self.records), lambda *_: self.profile):
            if isinstance(record, Record):
                yield record
            elif isinstance(record, Refusal) and record.lost:
                self.refused = True
                self.say(f"Refused {record}")


def generated_days(packs: Packs, days: list[Day]) -> list["Generated"]:
    """The days as the embedded engine's input. Its workers read the packs themselves, so nothing is copied."""
    from pipeline.engines.embedded import Generated

    return [
        Generated(
            f"the day {day.date}",
            sum(transcript.length for transcript in day.transcripts),
            f"{__name__}:{_generate.__name__}",
            [str(packs.workspace), msgspec.to_builtins(day)],
        )
        for day in days
    ]


def _generate(argument: list[Any]) -> Iterator[bytes]:
    workspace, day = argument
    try:
        yield day_line(Packs(Path(workspace)), msgspec.convert(day, Day))
    except HansardError as error:
        raise PipelineError(str(error)) from error


def day_line(packs: Packs, day: Day) -> bytes:
    """A day as the job takes it, on any machine."""
    return _line_of(day.date, [(transcript.source, packs.content(transcript)) for transcript in day.transcripts])


def _line_of(day: date, transcripts: list[tuple[str, "Content"]]) -> bytes:
    return msgspec.json.encode({"date": day, "transcripts": transcripts}) + b"\n"
