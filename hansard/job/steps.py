"""The main job's steps. Its input is one line a day; its keys are `day`, and `count`, `text` and `tally` from that."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain

import msgspec

from hansard.job.day_record import DayRecord, QuestionEntry, SpeechEntry, record_of
from hansard.parliaments.profile import Profile
from hansard.people.roster import Roster
from hansard.readers.day import read_day
from hansard.readers.registry import Content
from hansard.record.sitting import Passage
from pipeline import Mapper

Fields = tuple[str, ...]
Pair = tuple[Fields, Fields]


class _Input(msgspec.Struct):
    date: date
    transcripts: list[tuple[str, Content]]  # each with its source


class DayMapper(Mapper[Fields, Fields]):
    def setup(self) -> None:
        self.profile = msgspec.convert(self.context.settings["profile"], Profile)

    def map(self, line: str) -> Iterator[Pair]:
        given = msgspec.json.decode(line, type=_Input)
        return self.map_day(given.date, given.transcripts)

    def map_day(self, day: date, transcripts: list[tuple[str, Content]]) -> Iterator[Pair]:
        sources, contents = zip(*transcripts, strict=True)
        self.context.status(str(day))
        try:
            sittings = read_day(contents, self.profile, day)
        except Exception as error:
            error.add_note(f"In the transcript of {day}, from {' and '.join(sources)}.")
            raise
        for position, sitting in sittings:
            sitting.source = sources[position]
            self.context.count("transcripts")
            self.context.count("paragraphs", sitting.verdicts[-1].paragraph if sitting.verdicts else 0)
            self.context.count("unattributed words", sitting.unattributed_words)
        record = record_of(sittings)
        yield from _counts_and_texts(record, self.profile, day)
        for kind, value in (("day", record), ("tally", record.tally())):
            yield (kind, str(day), self.profile.name), (msgspec.json.encode(value).decode(),)


def combine(key: Fields, values: Iterable[Fields]) -> Iterator[Pair]:
    """Add up counts. All else passes as it is."""
    if key[0] == "count":
        yield key, (str(sum(int(value[0]) for value in values)),)
    else:
        yield from ((key, value) for value in values)


def reduce(key: Fields, values: Iterable[Fields]) -> Iterator[Pair]:
    """Give a count's sum, or a text's paragraphs in order. Each value is a whole record's, so its location sorts it."""
    if key[0] == "text":
        yield key, tuple(chain.from_iterable(sorted(values)))
    else:
        yield from combine(key, sorted(values))


def _counts_and_texts(record: DayRecord, profile: Profile, day: date) -> Iterator[Pair]:
    """Members are named as that one day allows."""
    roster = Roster(profile, {day.toordinal(): record.sightings})
    names = [roster.member(sighting.label, day.toordinal()).name for sighting in record.sightings]
    counts: dict[Fields, int] = defaultdict(int)
    texts: dict[Fields, list[str]] = defaultdict(list)

    def add(entry: SpeechEntry | QuestionEntry, label: int, amount: int, passages: list[Passage]) -> None:
        key, sitting_id = (entry.subject, names[label]), record.sittings[entry.sitting].sitting_id
        counts[key] += amount
        texts[key] += [f"[{sitting_id}:{passage.paragraph}] {passage.text}" for passage in passages]

    for speech in record.speeches:
        add(speech, speech.label, speech.words, speech.passages)
    for question in record.questions:
        if question.type == "written":
            add(question, question.asker, 1, question.written)
    for key, count in counts.items():
        yield ("count", str(day), *key), (str(count),)
        yield ("text", str(day), *key), tuple(texts[key])
