"""The warehouse's tables, as typed rows. None is an empty cell: something that the transcript does not give."""

import datetime
from typing import NamedTuple


class Contribution(NamedTuple):
    date: datetime.date
    parliament: str
    subject: str
    proposition: str
    member: str
    member_id: str
    role: str
    words: int
    speeches: int
    questions: int | None


class Speech(NamedTuple):
    speech_id: str
    date: datetime.date
    parliament: str
    sitting_id: str
    paragraph: int
    time: str
    section: str
    item: str
    subject: str
    proposition: str
    label: str
    member: str
    member_id: str
    role: str
    words: int
    text: str


class Question(NamedTuple):
    question_id: str
    date: datetime.date
    parliament: str
    sitting_id: str
    paragraph: int
    subject: str
    type: str
    number: str
    reference: str
    asker: str
    asker_id: str
    addressee: str
    answerer: str | None
    answerer_id: str | None
    topic: str
    parent_id: str | None
    speech_id: str | None
    text: str
    answer: str


class Vote(NamedTuple):
    date: datetime.date
    parliament: str
    division_id: str
    subject: str
    proposition: str
    member: str
    member_id: str
    vote: str


class Division(NamedTuple):
    division_id: str
    date: datetime.date
    parliament: str
    sitting_id: str
    paragraph: int
    subject: str
    proposition: str
    votes_for: int | None
    votes_against: int | None
    abstentions: int | None
    listed: bool


class Member(NamedTuple):
    member_id: str
    parliament: str
    member: str
    kind: str
    first_seen: datetime.date
    last_seen: datetime.date


class Sitting(NamedTuple):
    sitting_id: str
    date: datetime.date
    parliament: str
    source: str
    words: int
    unattributed_words: int


Row = Contribution | Speech | Question | Vote | Division | Member | Sitting
TABLES: dict[str, type[Row]] = {
    "contributions": Contribution,
    "speeches": Speech,
    "questions": Question,
    "votes": Vote,
    "divisions": Division,
    "members": Member,
    "sittings": Sitting,
}
