"""Where speeches have no numbers, a question is known by its words and by the chair's call."""

import re
from collections import Counter

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business.agenda import Item
from hansard.parser.questions.tracker import QuestionTracker, same_person
from hansard.parser.spans import Span
from hansard.record.sitting import Label, Question, QuestionType, Speech

_ASKS = re.compile(r"\b(?:[Qq]uestion|ask|[Ww]ill the|[Cc]an the|[Cc]ould the)\b")
# Without numbers to go by, anything shorter than this is a heckle.
_WORDS_OF_A_QUESTION = 15
_WORDS_WHEN_CALLED = 4
_WORDS_OUT_OF_TURN = 40


class UnnumberedQuestions(QuestionTracker):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.new_question_cue = any_of(profile.new_question_cues).search
        self.supplementary_cue = any_of(profile.supplementary_cues).search
        self.called: QuestionType | None = None
        self.before_lead: list[tuple[Speech, Span]] = []  # turns under a topic that has no question yet

    def close(self) -> None:
        super().close()
        self.called, self.before_lead = None, []

    def label(self, span: Span, item: Item) -> None:
        """A label alone tells nothing."""

    def turn(self, speech: Speech, span: Span, item: Item) -> None:
        """A speech has ended; `span` is its label."""
        label = speech.label
        if label.role == "chair":
            self._hear_chair(speech, item)
            return
        if not span.header:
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
        is_sure = self.called is not None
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
        self.called = None
        return super()._open(kind, asker, span, item)

    def _settle_answer(self) -> None:
        """Hecklers are reported too, so the answerer is the one who says most."""
        if not self.current or not self.replies:
            return
        words = Counter[Label]()
        for reply in self.replies:
            words[reply.label] += reply.words
        answerer = self.current.answerer = words.most_common(1)[0][0]
        self.current.answering = [reply for reply in self.replies if same_person(reply.label, answerer)]


def _asks(speech: Speech) -> bool:
    text = speech.text
    return "?" in text or bool(_ASKS.search(text))
