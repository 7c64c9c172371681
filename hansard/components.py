"""The parser as a component, for jobs that are configured in a job file."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import msgspec

from hansard.job.day_record import sightings_in
from hansard.parliaments import find_profile, shipped_names
from hansard.people.roster import Roster
from hansard.readers.day import read_day
from hansard.readers.files import stream_source
from hansard.readers.recognition import Profiles
from hansard.readers.records import PassedOver, Refusal, read_records
from pipeline.components import Component, Record
from pipeline.errors import PipelineError


class Speeches(Component):
    """Turn a transcript into a record for each speech. It takes a whole file, or what `parse_json` made of a line.

    `parliament` is the name of a profile, or of a shipped .toml file. Without it, each transcript is recognised.
    Members are named as that one transcript allows.
    """

    def __init__(self, parliament: str = "") -> None:
        self._own_profile = parliament.lower().endswith(".toml")
        self._parliament = parliament
        if parliament and not self._own_profile and parliament.lower() not in shipped_names():
            raise ValueError(f"parliament must be a shipped .toml file or one of: {', '.join(shipped_names())}.")

    def setup(self) -> None:
        named = self.context.file(self._parliament) if self._own_profile else self._parliament
        self._profiles = Profiles(find_profile(named) if named else None)

    def process(self, record: Record) -> Iterator[Record]:
        whole_file = self.context.job.format == "binary"
        stream = record["stream"] if whole_file else BytesIO(msgspec.json.encode(record))
        for transcript in read_records(stream_source(self.context.input_name, stream), self._profiles.profile_for):
            if isinstance(transcript, PassedOver):
                continue
            if isinstance(transcript, Refusal):
                raise PipelineError(str(transcript) if whole_file else f"The record was refused: {transcript.cause}.")
            profile = self._profiles.named(transcript.parliament)
            ((_, sitting),) = read_day([transcript.content], profile, transcript.date)
            day = transcript.date.toordinal()
            roster = Roster(profile, {day: sightings_in([sitting])})
            self.context.count("transcripts")
            shared: dict[str, Any] = {"date": str(transcript.date), "parliament": profile.name}
            for speech in sitting.speeches:
                yield shared | {
                    "section": speech.section,
                    "subject": speech.subject,
                    "proposition": speech.proposition,
                    "label": speech.label.printed,
                    "member": roster.member(speech.label, day).name,
                    "role": speech.label.role,
                    "words": speech.words,
                    "text": speech.text,
                }
