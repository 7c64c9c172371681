"""Where speeches are numbered, each numbered label at a question time is a question."""

from hansard.parliaments.profile import Profile
from hansard.parser.business.agenda import Item
from hansard.parser.questions.tracker import QuestionTracker, same_person
from hansard.parser.spans import Span, number_parts
from hansard.record.sitting import Label, Question, QuestionType, Speech
from hansard.record.words import fold


class NumberedQuestions(QuestionTracker):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.answerers: set[Label] = set()  # of the lead and its supplementaries

    def close(self) -> None:
        super().close()
        self.answerers = set()

    def label(self, span: Span, item: Item) -> None:
        label, time = span.label, item.question_time
        if not span.numbered or not label or not time or time.type == "written" or label.role != "member":
            return
        self._settle_answer()
        lead, depth = self.lead, len(number_parts(span.number))
        if _holds(label, lead.addressee if lead else item.addressee):
            return
        same_minister = depth != 2 or bool(item.addressee)
        if same_minister and any(same_person(minister, label) for minister in self.answerers):
            return
        if not depth and lead:
            follows = time.type != "without notice" or same_person(lead.asker, label)
        else:
            follows = depth > 2 and lead is not None
        self._open("supplementary" if follows else time.type, label, span, item)

    def turn(self, speech: Speech, span: Span, item: Item) -> None:
        if not self.current or speech.label.role in ("chair", "other"):
            return
        if not same_person(self.current.asker, speech.label):
            self.replies.append(speech)
        elif not self.replies:
            self.current.asking.append(speech)

    def _open(self, kind: QuestionType, asker: Label, span: Span, item: Item) -> Question:
        question = super()._open(kind, asker, span, item)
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
    office = fold(label.office).removeprefix("the ")
    return bool(office) and office == fold(addressee).removeprefix("the ")
