"""All that the job keeps of a day, in one record. Its parts refer to each other by position."""

from collections import Counter

import msgspec

from hansard.people.roster import Sighting
from hansard.record.sitting import Doubt, Label, Passage, QuestionType, Sitting, Stage, Vote


class SittingEntry(msgspec.Struct, array_like=True):
    sitting_id: str
    source: str
    position: int  # among the day's transcripts as the job was given them
    words: int
    unattributed_words: int
    finds_questions: bool
    distrust: str
    doubts: list[Doubt]
    stages: list[Stage]


class SpeechEntry(msgspec.Struct, array_like=True, gc=False):
    sitting: int
    label: int
    section: str
    item: str
    subject: str
    proposition: str
    time: str
    anchor: str
    words: int
    passages: list[Passage]
    interruptions: int | None


class QuestionEntry(msgspec.Struct, array_like=True, gc=False):
    sitting: int
    paragraph: int
    type: QuestionType
    number: str
    reference: str
    subject: str
    proposition: str
    asker: int
    addressee: str
    answerer: int | None
    topic: str
    parent: int | None
    asking: list[int]
    answering: list[int]
    written: list[Passage]
    written_answer: list[Passage]


class DivisionEntry(msgspec.Struct, array_like=True):
    sitting: int
    paragraph: int
    subject: str
    proposition: str
    kind: str
    motion: str
    result: str
    totals: dict[Vote, int]
    votes: list[tuple[int, Vote]]


class Subtotal(msgspec.Struct, array_like=True, gc=False):
    """What one label did under one subject, in one sitting."""

    sitting: int
    subject: str
    proposition: str
    label: int
    words: int = 0
    speeches: int = 0
    questions: int = 0


class Tally(msgspec.Struct):
    """A day without its text: small, and enough for the roster and the contributions."""

    sittings: list[SittingEntry]
    sightings: list[Sighting]
    subtotals: list[Subtotal]
    voted_on: list[str]  # the subject of each division


class Business(msgspec.Struct):
    """The last fields of a DayRecord, which can be read without its speeches. Those are nearly all of it."""

    questions: list[QuestionEntry]
    divisions: list[DivisionEntry]


class DayRecord(msgspec.Struct):
    sightings: list[Sighting]
    sittings: list[SittingEntry] = []
    speeches: list[SpeechEntry] = []
    questions: list[QuestionEntry] = []
    divisions: list[DivisionEntry] = []

    def tally(self) -> Tally:
        subtotals: dict[tuple[int, str, str, int], Subtotal] = {}

        def subtotal(*key: *tuple[int, str, str, int]) -> Subtotal:
            return subtotals.get(key) or subtotals.setdefault(key, Subtotal(*key))

        for speech in self.speeches:
            own = subtotal(speech.sitting, speech.subject, speech.proposition, speech.label)
            own.words += speech.words
            own.speeches += 1
        for question in self.questions:
            subtotal(question.sitting, question.subject, question.proposition, question.asker).questions += 1
        return Tally(self.sittings, self.sightings, list(subtotals.values()), [one.subject for one in self.divisions])


def record_of(sittings: list[tuple[int, Sitting]]) -> DayRecord:
    """The record of a day's sittings, each given with the position of its transcript."""
    recorder = _Recorder(sightings_in([sitting for _, sitting in sittings]))
    for position, sitting in sittings:
        recorder.add(position, sitting)
    return recorder.record


def sightings_in(sittings: list[Sitting]) -> list[Sighting]:
    labels = [speech.label for sitting in sittings for speech in sitting.speeches]
    for question in (question for sitting in sittings for question in sitting.questions):
        spoken = [speech.label for speech in question.asking + question.answering]
        labels += [label for label in (question.asker, question.answerer) if label and label not in spoken]
    voters = Counter(voter for one in sittings for division in one.divisions for voter, _ in division.votes)
    return [Sighting(label, times, label in voters) for label, times in (Counter(labels) + voters).items()]


class _Recorder:
    def __init__(self, sightings: list[Sighting]) -> None:
        self.record = DayRecord(sightings)
        self.labels: dict[Label, int] = {sighting.label: at for at, sighting in enumerate(sightings)}
        self.positions: dict[int, int] = {}  # of each speech and question, by its identity

    def add(self, position: int, sitting: Sitting) -> None:
        at = len(self.record.sittings)
        self.add_speeches(at, sitting)
        self.add_questions(at, sitting)
        self.add_divisions(at, sitting)
        totals = (sitting.words, sitting.unattributed_words, sitting.finds_questions, sitting.distrust)
        self.record.sittings.append(
            SittingEntry(sitting.sitting_id, sitting.source, position, *totals, sitting.doubts, sitting.stages)
        )

    def add_speeches(self, at: int, sitting: Sitting) -> None:
        entries = self.record.speeches
        for one in sitting.speeches:
            self.positions[id(one)] = len(entries)
            place = (one.section, one.item, one.subject, one.proposition, one.time, one.anchor)
            entries.append(SpeechEntry(at, self.labels[one.label], *place, one.words, one.passages, one.interruptions))

    def add_questions(self, at: int, sitting: Sitting) -> None:
        for question in sitting.questions:
            self.positions[id(question)] = len(self.record.questions)
            self.record.questions.append(
                QuestionEntry(
                    sitting=at,
                    paragraph=question.paragraph,
                    type=question.type,
                    number=question.number,
                    reference=question.reference,
                    subject=question.subject,
                    proposition=question.asking[0].proposition if question.asking else "",
                    asker=self.labels[question.asker],
                    addressee=question.addressee,
                    answerer=self.labels[question.answerer] if question.answerer else None,
                    topic=question.topic,
                    parent=self.positions[id(question.parent)] if question.parent else None,
                    asking=[self.positions[id(speech)] for speech in question.asking],
                    answering=[self.positions[id(speech)] for speech in question.answering],
                    written=question.written,
                    written_answer=question.written_answer,
                )
            )

    def add_divisions(self, at: int, sitting: Sitting) -> None:
        for one in sitting.divisions:
            votes = [(self.labels[voter], vote) for voter, vote in one.votes]
            put = (one.subject, one.proposition, one.kind, one.motion, one.result)
            self.record.divisions.append(DivisionEntry(at, one.paragraph, *put, one.totals, votes))
