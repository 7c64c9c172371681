"""Where speeches are numbered, each numbered label at a question time is a question."""

from rapidfuzz import fuzz

from hansard.parliaments.profile import Profile
from hansard.parser.business.agenda import Item
from hansard.parser.questions.tracker import QuestionTracker, same_person
from hansard.parser.spans import Span, number_parts
from hansard.record.sitting import Label, Question, QuestionType, Speech
from hansard.record.words import fold

_SAME_OFFICE = 94  # of 100: a slip, where an Assistant Minister is further from the Minister


class NumberedQuestions(QuestionTracker):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.answerers: set[Label] = set()  # of the lead and its supplementaries

    def close(self) -> None:
        super().close()
        self.answerers = set()

    def label(self, span: Span, item: Item) -> None:
        label, time = span.label, item.question_time
        if not label:
            self._lose_the_thread(span)
            return
        if not span.numbered or not time or time.type == "written" or label.role != "member":
            return
        self._settle_answer()
        number = number_parts(span.number)
        if self._answers(label, len(number), item):
            return
        kind: QuestionType = "supplementary" if self._follows_lead(label, number, time.type) else time.type
        question = self._open(kind, label, span, item)
        if len(number) < 2:
            question.number = ""  # a list's count from 1
        if span.header:
            question.addressee = span.header.addressee

    def _lose_the_thread(self, span: Span) -> None:
        """What follows a question whose asker cannot be read is no answer to the one before."""
        if span.numbered and len(number_parts(span.number)) == 2:
            self.close()
        elif span.numbered:
            self.end_part()

    def _answers(self, label: Label, depth: int, item: Item) -> bool:
        if _holds(label, self.lead.addressee if self.lead else item.addressee):
            return True
        same_minister = depth != 2 or bool(item.addressee)
        return same_minister and any(same_person(minister, label) for minister in self.answerers)

    def _follows_lead(self, asker: Label, number: tuple[int, ...], kind: QuestionType) -> bool:
        """A list's dash or count says nothing of depth. A question with notice has a header, if it has its number."""
        if not self.lead or len(number) > 2:
            return self.lead is not None
        if kind == "without notice":
            return len(number) < 2 and same_person(self.lead.asker, asker)
        leads = number_parts(self.lead.number)
        return len(number) < 2 or len(leads) < 2 or number == leads

    def turn(self, speech: Speech, span: Span, item: Item) -> None:
        if not self.current or speech.label.role in ("chair", "other"):
            return
        if not same_person(self.current.asker, speech.label):
            self.replies.append(speech)
        elif not self.replies:
            self.current.asking.append(speech)

    def _open(self, kind: QuestionType, asker: Label, span: Span, item: Item) -> Question:
        question = super()._open(kind, asker, span, item)
        question.number = question.number.strip("-–•")
        if not question.parent and kind != "without notice":
            self.answerers = set()
        return question

    def _settle_answer(self) -> None:
        """The answerer is the first minister to reply."""
        if not self.current or not self.replies:
            return
        labels = [reply.label for reply in self.replies]
        known = (one for one in labels if one.minister or any(same_person(one, other) for other in self.answerers))
        answerer = self.current.answerer = next(known, labels[0])
        self.answerers |= {answerer, *(one for one in labels if one.minister)}
        self.current.answering = [reply for reply in self.replies if same_person(reply.label, answerer)]


def _holds(label: Label, addressee: str) -> bool:
    office, asked = (fold(one).removeprefix("the ") for one in (label.office, addressee))
    return bool(office) and fuzz.ratio(office, asked) >= _SAME_OFFICE
