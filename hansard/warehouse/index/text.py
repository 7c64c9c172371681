"""One day's speeches and questions. Of who a label stands for, only the role is in their rows."""

from sqlite3 import Connection

import msgspec

from hansard.record.sitting import Passage
from hansard.warehouse.facts import text_of
from hansard.warehouse.index.ids import IDS_IN_A_DAY, ids_of_day
from hansard.warehouse.index.rows import DayRows, Place
from hansard.warehouse.schema import QuestionRow

TABLES = ("turns", "texts", "questions", "question_texts")


class _Turn(msgspec.Struct, gc=False):
    place: Place
    kind: str
    words: int
    anchor: str
    passages: list[Passage]
    text: str
    time: str = ""
    section: str = ""
    item: str = ""
    source_anchor: str = ""
    interruptions: int | None = None


def add_text(rows: DayRows) -> None:
    questions = rows.facts.questions()
    turns = [*_spoken(rows), *_written(rows, questions)]
    turns.sort(key=lambda turn: (turn.place[0], turn.passages[0].paragraph))
    ids = {}
    for turn in turns:
        ids[turn.anchor] = rows.add("turns", *turn.place, turn.kind, turn.words, turn.anchor)
        numbers = " ".join([str(passage.paragraph) for passage in turn.passages])
        rows.add(
            "texts", turn.time, turn.section, turn.item, turn.source_anchor, turn.interruptions, numbers, turn.text
        )
    _add_questions(rows, questions, ids)


def index_text(index: Connection, day_ids: list[int]) -> None:
    """Quickest for many days at once, since FTS5 empties its buffer after each statement."""
    query = """
        INSERT INTO search (rowid, text)
        SELECT texts.id, text FROM json_each(?) CROSS JOIN texts ON texts.id BETWEEN value AND value + ?"""
    index.execute(query, (str(day_ids), IDS_IN_A_DAY - 1))


def unindex_text(index: Connection, day_id: int) -> None:
    texts = index.execute("SELECT id, text FROM texts WHERE id BETWEEN ? AND ?", ids_of_day(day_id)).fetchall()
    index.executemany("INSERT INTO search (search, rowid, text) VALUES ('delete', ?, ?)", texts)


def name_offices(index: Connection, day_id: int, offices: list[str]) -> None:
    """Later days can show which office a question was put to."""
    query = "UPDATE questions SET office = :office WHERE id = :id AND office != :office"
    index.executemany(query, ({"id": at, "office": office} for at, office in enumerate(offices, day_id)))


def _spoken(rows: DayRows) -> list[_Turn]:
    turns, facts = [], rows.facts
    for one, speech_id, text in zip(facts.record.speeches, facts.speech_ids, facts.speech_texts, strict=True):
        place = rows.place(one.sitting, one.label, one.subject, one.proposition)
        about = (one.time, one.section, one.item, one.anchor, one.interruptions)
        turns.append(_Turn(place, "speech", one.words, speech_id, one.passages, text, *about))
    return turns


def _written(rows: DayRows, questions: list[QuestionRow]) -> list[_Turn]:
    turns = []
    for asked, row in zip(rows.facts.record.questions, questions, strict=True):
        if not asked.asking:
            place = rows.place(asked.sitting, asked.asker, asked.subject, "")
            passages = asked.written or [Passage(asked.paragraph, asked.topic)]
            turns.append(_Turn(place, "question", 0, row.question_id, passages, text_of(passages), item=asked.number))
        if asked.written_answer:
            answerer = rows.nobody if asked.answerer is None else asked.answerer
            place = rows.place(asked.sitting, answerer, asked.subject, "")
            passages = asked.written_answer
            turns.append(_Turn(place, "answer", 0, _answer_anchor(row), passages, text_of(passages), item=asked.number))
    return turns


def _add_questions(rows: DayRows, questions: list[QuestionRow], ids: dict[str, int]) -> None:
    for asked, row in zip(rows.facts.record.questions, questions, strict=True):
        place = rows.place(asked.sitting, asked.asker, asked.subject, asked.proposition)
        answerer = None if asked.answerer is None else rows.day_id + asked.answerer
        answer = rows.facts.speech_ids[asked.answering[0]] if asked.answering else _answer_anchor(row)
        turns = (ids[row.speech_id or row.question_id], answerer, ids.get(answer))
        printed = (row.paragraph, row.type, row.number, row.reference, row.addressee, row.topic)
        rows.add("questions", *place, *turns, row.question_id, row.parent_id, *printed, "")
        rows.add("question_texts", row.text, row.answer)


def _answer_anchor(question: QuestionRow) -> str:
    return f"{question.question_id}-answer"
