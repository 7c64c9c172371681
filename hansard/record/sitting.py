"""A transcript as read: where every format meets."""

from typing import Literal

import msgspec

Role = Literal["member", "chair", "officer", "other"]
QuestionType = Literal["written", "oral", "urgent", "without notice", "supplementary"]
Vote = Literal["for", "against", "abstain"]


class Label(msgspec.Struct, frozen=True, array_like=True, order=True, cache_hash=True, gc=False):
    """A speaker, asker or voter as printed, and the parts of it."""

    printed: str
    role: Role
    name: str = ""  # without title, seat or office
    rank: str = ""  # a title that goes with a seat in the chamber, such as Senator
    seat: str = ""
    office: str = ""
    minister: bool = False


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


class Doubt(msgspec.Struct, array_like=True):
    """Something in a transcript that a person should look at."""

    kind: Literal["missed label", "vote list"]
    paragraph: int
    words: int
    detail: str


class Sitting(msgspec.Struct):
    """One transcript, parsed."""

    sitting_id: str
    source: str = ""
    speeches: list[Speech] = []
    questions: list[Question] = []
    divisions: list[Division] = []
    doubts: list[Doubt] = []
    unattributed_words: int = 0
    opening_text: str = ""  # its first paragraphs, which tell whose Hansard it is

    @property
    def words(self) -> int:
        return sum(speech.words for speech in self.speeches)
