"""The warehouse's tables, as typed rows. None is an empty cell: something that the transcript does not give."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple, get_args


class ContributionRow(NamedTuple):
    date: datetime.date
    parliament: str
    subject: str
    proposition: str
    member: str
    member_id: str
    party: str | None
    role: str
    words: int
    speeches: int
    questions: int | None
    bill_id: str | None


class SpeechRow(NamedTuple):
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
    party: str | None
    role: str
    words: int
    text: str
    interruptions: int | None
    bill_id: str | None
    link: str | None


class QuestionRow(NamedTuple):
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
    asker_party: str | None
    addressee: str
    office: str
    answerer: str | None
    answerer_id: str | None
    answerer_party: str | None
    topic: str
    parent_id: str | None
    speech_id: str | None
    text: str
    answer: str


class VoteRow(NamedTuple):
    date: datetime.date
    parliament: str
    division_id: str
    subject: str
    proposition: str
    member: str
    member_id: str
    party: str | None
    vote: str
    kind: str
    motion: str
    bill_id: str | None


class DivisionRow(NamedTuple):
    division_id: str
    date: datetime.date
    parliament: str
    sitting_id: str
    paragraph: int
    subject: str
    proposition: str
    kind: str
    motion: str
    result: str
    votes_for: int | None
    votes_against: int | None
    abstentions: int | None
    listed: bool
    bill_id: str | None


class BillRow(NamedTuple):
    bill_id: str
    parliament: str
    proposition: str
    title: str
    long_title: str
    mover: str | None
    mover_id: str | None
    first_seen: datetime.date
    last_seen: datetime.date
    stage: str
    result: str


class StageRow(NamedTuple):
    bill_id: str
    date: datetime.date
    parliament: str
    sitting_id: str
    paragraph: int
    proposition: str
    title: str
    stage: str
    mover: str | None
    mover_id: str | None
    result: str
    division_id: str | None


class MemberRow(NamedTuple):
    member_id: str
    parliament: str
    member: str
    kind: str
    first_seen: datetime.date | None
    last_seen: datetime.date | None
    party: str | None


class TermRow(NamedTuple):
    member_id: str
    parliament: str
    member: str
    party: str | None
    seat: str | None
    first_day: datetime.date | None
    last_day: datetime.date | None


class MinisterRow(NamedTuple):
    member_id: str
    parliament: str
    member: str
    office: str
    first_day: datetime.date
    last_day: datetime.date
    basis: str


class SittingRow(NamedTuple):
    sitting_id: str
    date: datetime.date
    parliament: str
    source: str
    words: int
    unattributed_words: int
    doubtful: bool
    doubt: str


class SubjectRow(NamedTuple):
    parliament: str
    subject: str
    first_seen: datetime.date
    last_seen: datetime.date


Row = (
    ContributionRow
    | SpeechRow
    | QuestionRow
    | VoteRow
    | DivisionRow
    | BillRow
    | StageRow
    | MemberRow
    | TermRow
    | MinisterRow
    | SittingRow
    | SubjectRow
)
TABLES: dict[str, type[Row]] = {
    "contributions": ContributionRow,
    "speeches": SpeechRow,
    "questions": QuestionRow,
    "votes": VoteRow,
    "divisions": DivisionRow,
    "bills": BillRow,
    "stages": StageRow,
    "members": MemberRow,
    "terms": TermRow,
    "ministers": MinisterRow,
    "sittings": SittingRow,
    "subjects": SubjectRow,
}
# A register's other columns, and the user's own, follow those of these tables.
WIDENED = ("members", "terms", "contributions")
TAKEN_COLUMNS = frozenset(ContributionRow._fields + MemberRow._fields)

# Votes and stages have no key, since a report can print one twice, and nor have terms, whose dates may be unknown.
# Each table comes after those that it refers to.
KEYS: dict[str, tuple[str, ...]] = {
    "members": ("member_id",),
    "terms": (),
    "ministers": ("member_id", "office", "first_day"),
    "sittings": ("sitting_id",),
    "subjects": ("parliament", "subject"),
    "bills": ("bill_id",),
    "contributions": ("date", "parliament", "subject", "proposition", "member_id", "role"),
    "speeches": ("speech_id",),
    "questions": ("question_id",),
    "divisions": ("division_id",),
    "votes": (),
    "stages": (),
}
# Wherever a table has these columns, they hold the key of a row in the table named.
REFERENCES: dict[tuple[str, ...], str] = {
    ("member_id",): "members",
    ("asker_id",): "members",
    ("answerer_id",): "members",
    ("mover_id",): "members",
    ("bill_id",): "bills",
    ("sitting_id",): "sittings",
    ("parliament", "subject"): "subjects",
    ("speech_id",): "speeches",
    ("parent_id",): "questions",
    ("division_id",): "divisions",
}


class Column(NamedTuple):
    name: str
    type: type
    nullable: bool


def typed_columns(row_type: type, names: Iterable[str]) -> list[Column]:
    """A name that the row type lacks is a column of the user's own, and holds text."""
    columns = []
    for name in names:
        hint = row_type.__annotations__.get(name, str | None)
        choices = get_args(hint)
        columns.append(Column(name, choices[0] if choices else hint, nullable=bool(choices)))
    return columns
