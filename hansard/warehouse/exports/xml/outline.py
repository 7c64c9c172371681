"""A day's business in the order printed, cut into items, as both kinds of XML want it."""

from itertools import groupby
from typing import NamedTuple

from hansard.job.day_record import DivisionEntry, QuestionEntry, SpeechEntry
from hansard.warehouse.facts import DayFacts
from hansard.warehouse.schema import DivisionRow, QuestionRow, SpeechRow


class Spoken(NamedTuple):
    entry: SpeechEntry
    row: SpeechRow


class Asked(NamedTuple):
    entry: QuestionEntry
    row: QuestionRow


class Counted(NamedTuple):
    entry: DivisionEntry
    row: DivisionRow


Event = Spoken | Asked | Counted


class Heading(NamedTuple):
    sitting: int
    section: str
    number: str
    subject: str
    proposition: str


class Day(NamedTuple):
    facts: DayFacts
    speeches: list[Spoken]
    questions: list[Asked]
    items: list[tuple[Heading, list[Event]]]  # a question is among these only for its written parts

    @property
    def doubt(self) -> str:
        return "; ".join(dict.fromkeys(one.distrust for one in self.facts.tally.sittings if one.distrust))

    @property
    def unattributed_words(self) -> int:
        return sum(one.unattributed_words for one in self.facts.tally.sittings)

    def cues(self) -> dict[str, str]:
        """`question` or `answer`, by the id of each speech that is one."""
        cues = {at: "answer" for one in self.questions for at in one.entry.answering}
        cues |= {at: "question" for one in self.questions for at in one.entry.asking}
        return {self.speeches[at].row.speech_id: cue for at, cue in cues.items()}


def outline(facts: DayFacts) -> Day:
    speeches = list(map(Spoken, facts.record.speeches, facts.speeches()))
    questions = list(map(Asked, facts.record.questions, facts.questions()))
    written = [one for one in questions if one.entry.written or one.entry.written_answer]
    events: list[Event] = [*speeches, *written, *map(Counted, facts.record.divisions, facts.divisions())]
    events.sort(key=lambda event: (event.entry.sitting, event.row.paragraph))
    headed, heading = [], Heading(-1, "", "", "", "")
    for event in events:
        heading = _heading_of(event, heading)
        headed.append((heading, event))
    items = [(heading, [event for _, event in own]) for heading, own in groupby(headed, lambda pair: pair[0])]
    return Day(facts, speeches, questions, items)


def _heading_of(event: Event, before: Heading) -> Heading:
    """Only a speech records its section and its item's number."""
    entry = event.entry
    if isinstance(entry, SpeechEntry):
        return Heading(entry.sitting, entry.section, entry.item, entry.subject, entry.proposition)
    if (entry.sitting, entry.subject, entry.proposition) == (before.sitting, before.subject, before.proposition):
        return before
    return Heading(entry.sitting, "", "", entry.subject, entry.proposition)
