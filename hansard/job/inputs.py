"""The main job's spec, and its input: one line of JSON for each day."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import groupby
from typing import TYPE_CHECKING, BinaryIO

import msgspec

from hansard.parliaments.profile import Profile
from hansard.readers.streams import reader_of
from hansard.workspace.catalog import Day
from hansard.workspace.packs import Packs
from pipeline.spec import Job

if TYPE_CHECKING:
    from hansard.readers.records import Record
    from hansard.readers.registry import Content

STEPS = Job(
    name="hansard",
    mapper="hansard.job.steps:DayMapper",
    combiner="hansard.job.steps:combine",
    reducer="hansard.job.steps:reduce",
    codec="fields",
    lone_values_stand=True,
    records_share_no_key=True,
    packages=("hansard", "lxml", "regex", "ftfy", "rapidfuzz", "w3lib", "tinycss2"),
)


def main_job(profile: Profile, reducers: int | None = None) -> Job:
    settings = msgspec.json.decode(msgspec.json.encode({"profile": profile}))
    return msgspec.structs.replace(STEPS, name=f"hansard {profile.name}", reducers=reducers, settings=settings)


class RecordsAsDays:
    """Any file as the job's input, with no workspace. Neighbours of one date are the parts of that day."""

    def __init__(self, records: BinaryIO, chosen: Profile | None, say: Callable[[str], None]) -> None:
        from hansard.readers.recognition import Profiles

        self.records, self.profiles, self.say = records, Profiles(chosen), say
        self.refused = False

    def streams(self) -> Iterator[tuple[Profile, BinaryIO]]:
        """The input for each run of one parliament's transcripts."""
        for parliament, records in groupby(self._accepted(), lambda record: record.parliament):
            days = groupby(records, lambda record: record.date)
            lines = (_line_of(day, [(one.source, one.content) for one in parts]) for day, parts in days)
            yield self.profiles.named(parliament), reader_of(lines)

    def _accepted(self) -> Iterator["Record"]:
        from hansard.readers.files import stream_source
        from hansard.readers.records import PassedOver, Record, read_records

        for found in read_records(stream_source("standard input", self.records), self.profiles.profile_for):
            if isinstance(found, Record):
                yield found
            elif isinstance(found, PassedOver):
                self.say(f"Passed over {found}")
            elif found.lost:
                self.refused = True
                self.say(f"Refused {found}")


def day_line(packs: Packs, day: Day) -> bytes:
    """A day as the job takes it, on any machine."""
    return _line_of(day.date, packs.contents_of(day))


def _line_of(day: date, transcripts: list[tuple[str, "Content"]]) -> bytes:
    return msgspec.json.encode({"date": day, "transcripts": transcripts}) + b"\n"
