"""One day's rows for the index. Of who a label stands for, only the role is in them."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from hansard.record.sitting import Passage
from hansard.warehouse.facts import DayFacts

_MEASURES = ("words", "speeches", "questions", "votes")


class _Place(NamedTuple):
    sitting: int
    voice: int
    role: str
    topic: int


class _Turn(NamedTuple):
    place: _Place
    kind: str
    words: int
    anchor: str
    heading: tuple[str, str, str]  # time, section and item
    passages: list[Passage]


class DayRows:
    def __init__(self, facts: DayFacts, first_id: int, topic_id: Callable[[str, str], int]) -> None:
        self._facts, self._first_id, self._topic_id = facts, first_id, topic_id
        self._shares: dict[_Place, Counter[str]] = defaultdict(Counter)
        self._nobody = len(facts.tally.sightings)  # the voice of a written answer that nobody signed
        self._questions = list(zip(facts.record.questions, facts.questions(), strict=True))
        self.tables: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
        for one in facts.sittings():
            health = (one.words, one.unattributed_words, one.doubtful, one.doubt)
            self._add("sittings", one.sitting_id, one.parliament, str(one.date), one.source, *health)
        turns = [*self._speeches(), *self._written()]
        turns.sort(key=lambda turn: (turn.place.sitting, turn.passages[0].paragraph))
        ids = {}
        for turn in turns:
            ids[turn.anchor] = self._add("turns", *turn.place, turn.kind, turn.words, turn.anchor)
            numbers = " ".join(str(passage.paragraph) for passage in turn.passages)
            self._add("texts", *turn.heading, numbers, "\n".join(passage.text for passage in turn.passages))
        self._add_questions(ids)
        self._add_divisions()
        self._add_totals()

    def _add(self, table: str, *values: Any) -> int:
        row_id = self._first_id + len(self.tables[table])
        self.tables[table].append((row_id, *values))
        return row_id

    def _place(self, sitting: int, label: int, subject: str, proposition: str) -> _Place:
        role = self._facts.voices[label].role if label != self._nobody else ""
        return _Place(self._first_id + sitting, self._first_id + label, role, self._topic_id(subject, proposition))

    def _speeches(self) -> list[_Turn]:
        turns, facts = [], self._facts
        for turn, row in zip(facts.record.speeches, facts.speeches(), strict=True):
            place = self._place(turn.sitting, turn.label, turn.subject, turn.proposition)
            self._shares[place]["words"] += turn.words
            self._shares[place]["speeches"] += 1
            turns.append(
                _Turn(place, "speech", turn.words, row.speech_id, (row.time, row.section, row.item), turn.passages)
            )
        return turns

    def _written(self) -> list[_Turn]:
        turns = []
        for asked, row in self._questions:
            heading = ("", "", asked.number)
            passages = asked.written or [Passage(asked.paragraph, asked.topic)]
            if not asked.asking:
                place = self._place(asked.sitting, asked.asker, asked.subject, "")
                turns.append(_Turn(place, "question", 0, row.question_id, heading, passages))
            if asked.written_answer:
                answerer = self._nobody if asked.answerer is None else asked.answerer
                place = self._place(asked.sitting, answerer, asked.subject, "")
                turns.append(_Turn(place, "answer", 0, f"{row.question_id}-answer", heading, asked.written_answer))
        return turns

    def _add_questions(self, turn_ids: dict[str, int]) -> None:
        for asked, row in self._questions:
            place = self._place(asked.sitting, asked.asker, asked.subject, asked.proposition)
            self._shares[place]["questions"] += 1
            printed = (row.paragraph, row.type, row.number, row.reference, row.addressee, row.topic)
            self._add("questions", *place, turn_ids[row.speech_id or row.question_id], row.question_id, *printed)

    def _add_divisions(self) -> None:
        for counted, row in zip(self._facts.record.divisions, self._facts.divisions(), strict=True):
            where = (self._first_id + counted.sitting, self._topic_id(row.subject, row.proposition))
            totals = (row.votes_for, row.votes_against, row.abstentions, row.listed)
            division = self._add(
                "divisions", *where, row.division_id, row.paragraph, *totals, row.kind, row.motion, row.result
            )
            for label, vote in counted.votes:
                place = self._place(counted.sitting, label, row.subject, row.proposition)
                self._shares[place]["votes"] += 1
                self._add("votes", *place, division, vote)

    def _add_totals(self) -> None:
        voices: dict[int, list[int]] = defaultdict(lambda: [0] * len(_MEASURES))
        for place, share in self._shares.items():
            amounts = [share[measure] for measure in _MEASURES]
            self._add("shares", *place, *amounts)
            voices[place.voice] = [held + more for held, more in zip(voices[place.voice], amounts, strict=True)]
        for at, sighting in enumerate(self._facts.tally.sightings):
            role = self._facts.voices[at].role
            self._add("voices", "", role, *voices[self._first_id + at], sighting.label.printed, None, None)
        self._add("voices", "", "", *voices[self._first_id + self._nobody], "", None, None)
