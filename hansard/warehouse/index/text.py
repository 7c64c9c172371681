"""One day's speeches and questions. Of who a label stands for, only the role is in their rows."""

from sqlite3 import Connection
from typing import NamedTuple

from hansard.record.sitting import Passage
from hansard.warehouse.index.ids import ids_of_day
from hansard.warehouse.index.rows import DayRows, Place
from hansard.warehouse.schema import QuestionRow, SpeechRow

TABLES = ("turns", "texts", "questions", "question_texts")


class _Turn(NamedTuple):
    place: Place
    kind: str
    words: int
    anchor: str
    passages: list[Passage]
    time: str = ""
    section: str = ""
    item: str = ""
    source_anchor: str = ""
    interruptions: int | None = None


def add_text(rows: DayRows) -> None:
    speeches = rows.facts.speeches()
    questions = rows.facts.questions(speeches=speeches)
    turns = [*_spoken(rows, speeches), *_written(rows, questions)]
    turns.sort(key=lambda turn: (turn.place.sitting, turn.passages[0].paragraph))
    ids = {}
    for turn in turns:
        ids[turn.anchor] = rows.add("turns", *turn.place, turn.kind, turn.words, turn.anchor)
        numbers = " ".join(str(passage.paragraph) for passage in turn.passages)
        about = (turn.time, turn.section, turn.item, turn.source_anchor, turn.interruptions)
        rows.add("texts", *about, numbers, "\n".join(passage.text for passage in turn.passages))
    _add_questions(rows, questions, speeches, ids)
    rows.save()


def index_text(index: Connection, day_id: int) -> None:
    """Quickest for many days in a row, since most other writes make FTS5 empty its buffer."""
    index.executemany("INSERT INTO search (rowid, text) VALUES (?, ?)", _texts(index, day_id))


def unindex_text(index: Connection, day_id: int) -> None:
    index.executemany("INSERT INTO search (search, rowid, text) VALUES ('delete', ?, ?)", _texts(index, day_id))


def name_offices(index: Connection, day_id: int, offices: list[str]) -> None:
    """Later days can show which office a question was put to."""
    query = "UPDATE questions SET office = :office WHERE id = :id AND office != :office"
    index.executemany(query, ({"id": at, "office": office} for at, office in enumerate(offices, day_id)))


def _texts(index: Connection, day_id: int) -> list[tuple[int, str]]:
    return index.execute("SELECT id, text FROM texts WHERE id BETWEEN ? AND ?", ids_of_day(day_id)).fetchall()


def _spoken(rows: DayRows, speeches: list[SpeechRow]) -> list[_Turn]:
    turns = []
    for one, row in zip(rows.facts.record.speeches, speeches, strict=True):
        place = rows.place(one.sitting, one.label, one.subject, one.proposition)
        about = (one.time, one.section, one.item, one.anchor, one.interruptions)
        turns.append(_Turn(place, "speech", one.words, row.speech_id, one.passages, *about))
    return turns


def _written(rows: DayRows, questions: list[QuestionRow]) -> list[_Turn]:
    turns = []
    for asked, row in zip(rows.facts.record.questions, questions, strict=True):
        if not asked.asking:
            place = rows.place(asked.sitting, asked.asker, asked.subject, "")
            passages = asked.written or [Passage(asked.paragraph, asked.topic)]
            turns.append(_Turn(place, "question", 0, row.question_id, passages, item=asked.number))
        if asked.written_answer:
            answerer = rows.nobody if asked.answerer is None else asked.answerer
            place = rows.place(asked.sitting, answerer, asked.subject, "")
            turns.append(_Turn(place, "answer", 0, _answer_anchor(row), asked.written_answer, item=asked.number))
    return turns


def _add_questions(rows: DayRows, questions: list[QuestionRow], speeches: list[SpeechRow], ids: dict[str, int]) -> None:
    for asked, row in zip(rows.facts.record.questions, questions, strict=True):
        place = rows.place(asked.sitting, asked.asker, asked.subject, asked.proposition)
        answerer = None if asked.answerer is None else rows.day_id + asked.answerer
        answer = speeches[asked.answering[0]].speech_id if asked.answering else _answer_anchor(row)
        turns = (ids[row.speech_id or row.question_id], answerer, ids.get(answer))
        printed = (row.paragraph, row.type, row.number, row.reference, row.addressee, row.topic)
        rows.add("questions", *place, *turns, row.question_id, row.parent_id, *printed, "")
        rows.add("question_texts", row.text, row.answer)


def _answer_anchor(question: QuestionRow) -> str:
    return f"{question.question_id}-answer"
