"""What following a question time takes, whether or not its speeches have numbers."""

from abc import ABC, abstractmethod
from functools import lru_cache

from hansard.parliaments.profile import Profile
from hansard.parser.business.agenda import Item
from hansard.parser.spans import Span
from hansard.record.sitting import WRITTEN_QUESTIONS, Label, Passage, Question, QuestionType, Speech
from hansard.record.words import fold


class QuestionTracker(ABC):
    """Follows the turns of a day. `asked` is the list that new questions go to."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.asked: list[Question] = []
        self.lead: Question | None = None  # the question that supplementaries follow
        self.current: Question | None = None
        self.replies: list[Speech] = []
        self.answer_started = False

    @abstractmethod
    def label(self, span: Span, item: Item) -> None:
        """Somebody is about to speak."""

    @abstractmethod
    def turn(self, speech: Speech, span: Span, item: Item) -> None:
        """A speech at a question time has ended; `span` is its label."""

    def note(self, span: Span) -> None:  # noqa: B027
        """The reporter says something."""

    @abstractmethod
    def _settle_answer(self) -> None:
        """Say who answered the current question, and in which of the replies."""

    @property
    def written(self) -> Question | None:
        """The written question whose text or answer is being read."""
        return self.current if self.current and self.current.type == "written" else None

    def close(self) -> None:
        self._settle_answer()
        self.lead = self.current = None

    def end_part(self) -> None:
        """A supplementary in the next part of the day still has its parent; nothing else runs over."""
        self._settle_answer()
        self.current, self.replies = None, []

    def header(self, span: Span, kind: QuestionType, item: Item) -> None:
        assert span.label and span.header
        grouped = self.written if kind == "written" and not self.answer_started else None
        question = self._open(kind, span.label, span, item)
        question.addressee, question.reference = span.header.addressee, span.header.reference
        question.topic = span.header.topic or item.topic
        if grouped and grouped.topic == question.topic:  # printed together, to take one answer
            question.written_answer = grouped.written_answer

    def write(self, passage: Passage) -> None:
        assert self.current
        (self.current.written_answer if self.answer_started else self.current.written).append(passage)

    def _open(self, kind: QuestionType, asker: Label, span: Span, item: Item) -> Question:
        self._settle_answer()
        subject = WRITTEN_QUESTIONS if kind == "written" else item.spoken_subject
        question = Question(kind, asker, subject, span.paragraph.number, span.number)
        if kind == "supplementary" and self.lead:
            question.parent, question.addressee, question.topic = self.lead, self.lead.addressee, self.lead.topic
        else:
            question.addressee, question.topic = item.addressee, item.topic
            self.lead = question
        self.asked.append(question)
        self.current, self.replies, self.answer_started = question, [], False
        return question


@lru_cache(maxsize=1 << 12)
def same_person(one: Label, other: Label) -> bool:
    """Whether two labels in one exchange can be taken for one person. The roster has the last word."""
    if one == other:
        return True
    if one.name and other.name:
        shorter, longer = sorted((set(fold(one.name).split()), set(fold(other.name).split())), key=len)
        return one.rank == other.rank and shorter <= longer
    if one.seat and other.seat:
        return (one.rank, one.seat) == (other.rank, other.seat)
    return bool(one.office) and fold(one.office).split()[-2:] == fold(other.office).split()[-2:]
