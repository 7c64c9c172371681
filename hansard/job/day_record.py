"""What the job writes about a day besides its counts and text. Labels and speeches are referred to by position."""

import msgspec

from hansard.people.roster import Sighting
from hansard.record.sitting import Doubt, QuestionType, Vote


class SittingTotals(msgspec.Struct, array_like=True):
    sitting_id: str
    source: str
    position: int  # among the day's transcripts as the job was given them
    words: int
    unattributed_words: int
    resembles: str  # another parliament, whose Hansard this seems to be


class Share(msgspec.Struct, array_like=True, gc=False):
    """What one label did under one subject."""

    subject: str
    proposition: str
    label: int
    words: int = 0
    speeches: int = 0
    questions: int = 0


class Tally(msgspec.Struct):
    """The `tally` key: small, and enough for the roster and the contributions."""

    sittings: list[SittingTotals]
    sightings: list[Sighting]
    shares: list[Share]


class Turn(msgspec.Struct, array_like=True, gc=False):
    """A speech. Its words are the next `paragraphs` of the `text` key for its subject and member."""

    sitting: int
    label: int
    section: str
    item: str
    subject: str
    proposition: str
    time: str
    words: int
    paragraphs: int


class Asked(msgspec.Struct, array_like=True):
    """A question. A written one's text is the next `paragraphs` of its asker's `text` key."""

    sitting: int
    paragraph: int
    type: QuestionType
    number: str
    reference: str
    subject: str
    asker: int
    addressee: str
    answerer: int | None
    topic: str
    parent: int | None
    asking: list[int]
    answering: list[int]
    paragraphs: int
    written_answer: str


class Counted(msgspec.Struct, array_like=True):
    """A division."""

    sitting: int
    paragraph: int
    subject: str
    proposition: str
    totals: dict[Vote, int]
    votes: list[tuple[int, Vote]]


class Detail(msgspec.Struct):
    """The `detail` key."""

    members: list[str]  # for each label, the name in that day's `count` and `text` keys
    turns: list[Turn]
    questions: list[Asked]
    divisions: list[Counted]
    doubts: list[tuple[int, Doubt]]
