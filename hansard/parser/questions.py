"""Which turns at a question time are questions, and which answer them."""

import re
from collections import Counter
from functools import lru_cache

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business import Item
from hansard.parser.spans import Span, number_parts
from hansard.record.sitting import WRITTEN_QUESTIONS, Label, Passage, Question, QuestionType, Speech
from hansard.record.words import fold

_ASKS = re.compile(r"\b(?:[Qq]uestion|ask|[Ww]ill the|[Cc]an the|[Cc]ould the)\b")
# Without numbers to go by, anything shorter than this is a heckle.
_WORDS_OF_A_QUESTION = 15
_WORDS_WHEN_CALLED = 4
_WORDS_OUT_OF_TURN = 40


class QuestionTracker:
    """Follows the turns of a day. `asked` is the list that new questions go to."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.new_question_cue = any_of(profile.new_question_cues).search
        self.supplementary_cue = any_of(profile.supplementary_cues).search
        self.asked: list[Question] = []
        self.lead: Question | None = None  # the question that supplementaries follow
        self.current: Question | None = None
        self.replies: list[Speech] = []
        self.answerers: set[Label] = set()  # of the lead and its supplementaries
        self.answer_started = False
        self.called: QuestionType | None = None
        self.before_lead: list[tuple[Speech, Span]] = []  # turns under a topic that has no question yet

    @property
    def written(self) -> Question | None:
        """The written question whose text or answer is being read."""
        return self.current if self.current and self.current.type == "written" else None

    def close(self) -> None:
        self._settle_answer()
        self.lead = self.current = self.called = None
        self.before_lead, self.answerers = [], set()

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

    def numbered_label(self, span: Span, item: Item) -> None:
        """Where speeches are numbered, each numbered label at a question time is a question."""
        label, time = span.label, item.question_time
        if not label or not time or time.type == "written" or label.role != "member":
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
        """A speech has ended; `span` is its label."""
        label = speech.label
        if label.role == "chair":
            self._hear_chair(speech, item)
            return
        if not self.profile.numbered_items and not span.header:
            kind = self._unnumbered_question(speech, item)
            if not self.lead:
                self.before_lead.append((speech, span))
                if kind:
                    self._open_lead(kind, label, item)
                return
            if kind:
                question = self._open(kind, label, span, item)
                question.addressee = question.addressee if question.parent else self._addressee(speech)
        self._file(speech)

    def _open_lead(self, kind: QuestionType, asker: Label, item: Item) -> None:
        """The question began at its asker's first turn under the topic, though the asking may have come later."""
        start = next(at for at, (speech, _) in enumerate(self.before_lead) if same_person(speech.label, asker))
        turns, self.before_lead = self.before_lead[start:], []
        self._open(kind, asker, turns[0][1], item).addressee = self._addressee(turns[0][0])
        for speech, _ in turns:
            self._file(speech)

    def _file(self, speech: Speech) -> None:
        if not self.current or speech.label.role == "other":
            return
        if not same_person(self.current.asker, speech.label):
            self.replies.append(speech)
        elif not self._answered():
            self.current.asking.append(speech)

    def _hear_chair(self, speech: Speech, item: Item) -> None:
        last_words = speech.passages[-1].text[-120:]
        if self.new_question_cue(last_words):
            self.called = "oral"
        elif self.supplementary_cue(last_words):
            askers = [turn for turn, _ in self.before_lead if turn.label.role == "member" and not turn.label.minister]
            if askers and item.question_time:  # so there was a question, though it was not put as one
                self._open_lead(item.question_time.type, max(askers, key=lambda turn: turn.words).label, item)
            self.called = "supplementary"

    def _answered(self) -> bool:
        if not self.replies:
            return False
        is_sure = self.profile.numbered_items or self.called is not None
        return is_sure or any(reply.words >= _WORDS_OF_A_QUESTION for reply in self.replies)

    def _unnumbered_question(self, speech: Speech, item: Item) -> QuestionType | None:
        time, label = item.question_time, speech.label
        if not time or time.type == "written" or label.role != "member" or label.minister:
            return None
        if any_of(self.profile.not_questions).fullmatch(item.topic):
            return None
        if not self.lead:
            return time.type if _asks(speech) or self._addressee(speech) else None
        if not self._answered() or (self.lead.answerer and same_person(self.lead.answerer, label)):
            return None
        own = same_person(self.lead.asker, label)
        if self.called and speech.words >= (_WORDS_WHEN_CALLED if own else _WORDS_OF_A_QUESTION):
            if self.called == "supplementary":
                return "supplementary"
            return time.type if _asks(speech) else None
        enough = _WORDS_OF_A_QUESTION if own or self.lead.number else _WORDS_OUT_OF_TURN
        return "supplementary" if speech.words >= enough and _asks(speech) else None

    def _addressee(self, speech: Speech) -> str:
        opening = " ".join(passage.text for passage in speech.passages[:2])[:600]
        found = (any_of((pattern,)).search(opening) for pattern in self.profile.addressees)
        return next((match["addressee"] for match in found if match), "")

    def _open(self, kind: QuestionType, asker: Label, span: Span, item: Item) -> Question:
        self._settle_answer()
        subject = WRITTEN_QUESTIONS if kind == "written" else item.spoken_subject
        question = Question(kind, asker, subject, span.paragraph.number, span.number)
        if kind == "supplementary" and self.lead:
            question.parent, question.addressee, question.topic = self.lead, self.lead.addressee, self.lead.topic
        else:
            question.addressee, question.topic = item.addressee, item.topic
            self.lead, self.answerers = question, self.answerers if kind == "without notice" else set()
        self.asked.append(question)
        self.current, self.replies, self.answer_started, self.called = question, [], False, None
        return question

    def _settle_answer(self) -> None:
        """The answerer is the first minister to reply or, where hecklers are reported too, the one who says most."""
        if not self.current or not self.replies:
            return
        if self.profile.numbered_items:
            labels = [reply.label for reply in self.replies]
            known = (one for one in labels if one.minister or any(same_person(one, other) for other in self.answerers))
            answerer = next(known, labels[0])
            self.answerers |= {answerer, *(one for one in labels if one.minister)}
        else:
            words = Counter[Label]()
            for reply in self.replies:
                words[reply.label] += reply.words
            answerer = words.most_common(1)[0][0]
        self.current.answerer = answerer
        self.current.answering = [reply for reply in self.replies if same_person(reply.label, answerer)]


def _asks(speech: Speech) -> bool:
    text = speech.text
    return "?" in text or bool(_ASKS.search(text))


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


def _holds(label: Label, addressee: str) -> bool:
    office = fold(label.office).removeprefix("the ")
    return bool(office) and office == fold(addressee).removeprefix("the ")
