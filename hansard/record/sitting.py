"""A transcript as read: where every format meets."""

from operator import attrgetter
from typing import Literal

import msgspec

Role = Literal["member", "chair", "officer", "other"]
QuestionType = Literal["written", "oral", "urgent", "without notice", "supplementary"]
Vote = Literal["for", "against", "abstain"]
Result = Literal["carried", "lost", ""]
Kind = Literal[
    "speech",
    "label",
    "question header",
    "question mark",
    "answer mark",
    "written",
    "section",
    "heading",
    "crosshead",
    "mark",
    "direction",
    "narration",
    "vote",
    "contents",
    "furniture",
    "unattributed",
]
BILL_STAGES = (
    "first reading",
    "time allocation",
    "second reading",
    "committee stage",
    "report stage",
    "third reading",
    "royal assent",
)
WRITTEN_QUESTIONS = "Written Questions"  # the subject under which questions are counted, and no words


class Label(msgspec.Struct, frozen=True, array_like=True, order=True, cache_hash=True, gc=False):
    """A speaker, asker or voter as printed, and the parts of it."""

    printed: str
    role: Role
    name: str = ""  # without title, seat or office
    rank: str = ""  # a title that goes with a seat in the chamber, such as Senator
    seat: str = ""
    office: str = ""
    minister: bool = False
    title: str = ""  # a title that goes with the person, such as Mrs or Lord
    party: str = ""
    person_id: str = ""  # the publisher's, which decides who this is

    @property
    def is_placed(self) -> bool:
        """Whether it gives a seat, a party or an office besides the name."""
        return bool(self.seat or self.party or (self.name and self.office))


class Passage(msgspec.Struct, array_like=True, gc=False):
    """Words that stand in one paragraph of the transcript."""

    paragraph: int
    text: str


class Speech(msgspec.Struct):
    """One turn at speaking."""

    label: Label
    section: str
    item: str  # the item's printed number
    subject: str
    proposition: str
    time: str  # the last time mark before it, as HH:MM
    passages: list[Passage] = []
    words: int = 0
    anchor: str = ""  # its own id in the publisher's page
    interruptions: int | None = None  # None where they were not looked for

    @property
    def text(self) -> str:
        return "\n".join(passage.text for passage in self.passages)


class Question(msgspec.Struct):
    type: QuestionType
    asker: Label
    subject: str
    paragraph: int
    number: str = ""
    reference: str = ""
    addressee: str = ""
    topic: str = ""
    parent: "Question | None" = None
    answerer: Label | None = None
    # A spoken question and its answer are speeches; a written one has passages.
    asking: list[Speech] = []
    answering: list[Speech] = []
    written: list[Passage] = []
    written_answer: list[Passage] = []


class Division(msgspec.Struct):
    subject: str
    proposition: str
    paragraph: int
    totals: dict[Vote, int] = {}
    votes: list[tuple[Label, Vote]] = []
    kind: str = ""  # what was put, such as `second reading` or `closure`
    motion: str = ""  # the question as it was put
    result: Result = ""


class Stage(msgspec.Struct, array_like=True):
    """A bill is taken up, or something is decided about it."""

    proposition: str  # its number, as `Bill 148`, or else its title; empty where only its long title is read out
    title: str
    long_title: str
    kind: str  # one of BILL_STAGES, or the kind of a division on the way; empty where the report does not say
    subject: str
    paragraph: int
    mover: str = ""  # a name, without titles
    result: Result = ""  # empty where nothing was decided
    division: int | None = None  # its position in the sitting's


class Doubt(msgspec.Struct, array_like=True):
    """Something in a transcript that a person should look at."""

    kind: Literal["missed label", "vote list"]
    paragraph: int
    words: int
    detail: str


class Verdict(msgspec.Struct, array_like=True, gc=False):
    """What some words of the transcript were taken for, and by which rule. It is what `explain` prints."""

    paragraph: int
    kind: Kind
    rule: str  # for people; no logic reads it
    text: str


class Sitting(msgspec.Struct):
    """One transcript, read."""

    sitting_id: str = ""
    source: str = ""
    starts: str = ""  # the first time that it gives, as HH:MM
    speeches: list[Speech] = []
    questions: list[Question] = []
    divisions: list[Division] = []
    stages: list[Stage] = []
    finds_questions: bool = True  # False where nothing marks them, so that none found does not mean none asked
    doubts: list[Doubt] = []
    distrust: str = ""  # why its numbers should not be published unread, if there is a reason
    unattributed_words: int = 0
    verdicts: list[Verdict] = []

    @property
    def words(self) -> int:
        return sum(map(attrgetter("words"), self.speeches))
