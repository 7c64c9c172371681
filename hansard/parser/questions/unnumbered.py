"""Where speeches have no numbers, a question is known by its words and by the chair's call."""

import re

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business.agenda import Item
from hansard.parser.interruptions import BROKEN_OFF
from hansard.parser.questions.addressees import addressee_in
from hansard.parser.questions.ministers import Ministers
from hansard.parser.questions.tracker import QuestionTracker, same_person
from hansard.parser.spans import Span
from hansard.record.sitting import Label, Question, QuestionType, Speech

_ASKS = re.compile(r"\b(?:[Qq]uestion|ask|[Ww]ill the|[Cc]an the|[Cc]ould the)\b")
_DENIES = re.compile(r"\bnot?\b|n[’']t\b")
_URGENT = re.compile(r"\(urgent question\)", re.I)
_NUMBER = re.compile(r"[A-Z]?\d+")
# Without numbers to go by, anything shorter than this is a heckle.
_WORDS_OF_A_QUESTION = 15
_WORDS_WHEN_CALLED = 4
_WORDS_OUT_OF_TURN = 40
_WORDS_OF_A_STATEMENT = 100
_WORDS_OF_A_SPEECH = 900


class UnnumberedQuestions(QuestionTracker):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.ministers = Ministers(profile)
        self.called: QuestionType | None = None
        self.before_lead: list[tuple[Speech, Span]] = []  # turns under a topic that has no question yet
        self.is_debate = False  # the topic has shown itself to be other business
        self.is_sure = False  # that the current one is a question, even if nobody answers it
        self.order_called = False
        self.objector: Label | None = None  # who is on a point of order
        self.lead_in = ""  # the reporter's `asked the Minister ...` after the last label
        self.unfinished: Question | None = None  # one that a heading may have cut in two
        self.waiting: list[Question] = []  # tabled questions that may be answered with the next

    def close(self) -> None:
        is_unfinished = self.current and self.is_sure and not self.current.number and not self._answers()
        self.unfinished = self.current if is_unfinished and self.current is self.lead else None
        super().close()
        self.called = self.objector = None
        self.before_lead, self.is_debate, self.order_called = [], False, False

    def label(self, span: Span, item: Item) -> None:
        self.lead_in = ""
        if span.label:
            self.ministers.hear(span.label)

    def note(self, span: Span) -> None:
        if any_of(self.profile.tabled_questions).match(span.text):
            self.lead_in = span.text

    def turn(self, speech: Speech, span: Span, item: Item) -> None:
        if speech.label.role == "chair":
            self._hear_chair(speech, item)
        elif span.header:
            self.is_sure = True
            self._file(speech)
        elif speech.label.role == "member" and not self._is_on_a_point_of_order(speech):
            self._hear_member(speech, span, item)

    def _hear_chair(self, speech: Speech, item: Item) -> None:
        last_words = speech.passages[-1].text[-120:]
        is_order = any_of(self.profile.points_of_order).search(last_words)
        self.order_called = bool(is_order) and not _DENIES.search(last_words)
        if any_of(self.profile.new_question_cues).search(last_words):
            self.called, self.objector, self.order_called = "oral", None, False
        elif any_of(self.profile.supplementary_cues).search(last_words):
            askers = [turn for turn, _ in self.before_lead if turn.label not in self.ministers]
            if askers and item.question_time:  # so there was a question, though it was not put as one
                self._open_lead(item.question_time.type, max(askers, key=lambda turn: turn.words).label, item)
            self.called, self.objector, self.order_called = "supplementary", None, False

    def _is_on_a_point_of_order(self, speech: Speech) -> bool:
        """Those who have the floor for the question or its answer are on one only while they say so."""
        label, was_called, self.order_called = speech.label, self.order_called, False
        says_so = any_of(self.profile.points_of_order).search(speech.passages[0].text, 0, 80)
        takes_part = label in self.ministers or (self.current and same_person(self.current.asker, label))
        if says_so or (was_called and not takes_part):
            self.objector = None if takes_part else label
            return True
        if label != self.objector and speech.words >= _WORDS_OF_A_QUESTION:
            self.objector = None
        return label == self.objector

    def _hear_member(self, speech: Speech, span: Span, item: Item) -> None:
        time, label = item.question_time, speech.label
        if not time or time.type == "written" or any_of(self.profile.not_questions).fullmatch(item.topic):
            return
        lead_type = "urgent" if _URGENT.search(label.printed + speech.passages[0].text[:20]) else time.type
        unfinished, self.unfinished = self.unfinished, None
        if unfinished and same_person(unfinished.asker, label) and not self.lead:
            self.lead, self.current, self.replies = unfinished, unfinished, []
            unfinished.topic, unfinished.subject = item.topic, item.spoken_subject
        elif label not in self.ministers and (tabled := span.number or self._tabled(speech)):
            question = self._open(lead_type, label, span, item)
            question.number = question.number or "".join(_NUMBER.findall(tabled)[:1])
            question.addressee, self.is_sure = self._addressee(speech) or item.addressee, True
            self.before_lead = []
        elif not self.lead:
            self._hear_before_lead(speech, span, item, lead_type)
            return
        elif kind := self._next_question(speech, time.type):
            was_called = self.called is not None
            question = self._open(kind, label, span, item)
            question.addressee = question.addressee if question.parent else self._addressee(speech) or item.addressee
            self.is_sure = was_called
        self._file(speech)

    def _tabled(self, speech: Speech) -> str:
        """The words by which a question shows that it is read from the order paper."""
        found = any_of(self.profile.tabled_questions).match(self.lead_in or speech.passages[0].text)
        return found[0] if found else ""

    def _hear_before_lead(self, speech: Speech, span: Span, item: Item, kind: QuestionType) -> None:
        is_minister = speech.label in self.ministers
        is_statement = is_minister and speech.words >= _WORDS_OF_A_STATEMENT and not self.before_lead
        moves = any_of(self.profile.moving).search(speech.passages[0].text, 0, 200)
        self.is_debate |= bool(is_statement or moves or speech.words > _WORDS_OF_A_SPEECH or speech.proposition)
        if self.is_debate and self.called != "oral":
            return
        self.before_lead.append((speech, span))
        if not is_minister and (_asks(speech) or self._addressee(speech)):
            self._open_lead(kind, speech.label, item)

    def _open_lead(self, kind: QuestionType, asker: Label, item: Item) -> None:
        """The question began at its asker's first turn under the topic, though the asking may have come later."""
        start = next(at for at, (speech, _) in enumerate(self.before_lead) if same_person(speech.label, asker))
        turns, self.before_lead = self.before_lead[start:], []
        own = (self._addressee(speech) for speech, _ in turns if same_person(speech.label, asker))
        addressee = next(filter(None, own), "")
        self._open(kind, asker, turns[0][1], item).addressee = addressee or item.addressee
        self.is_sure = bool(addressee)
        for speech, _ in turns:
            self._file(speech)

    def _next_question(self, speech: Speech, lead_type: QuestionType) -> QuestionType | None:
        assert self.lead
        label, answerer = speech.label, self.lead.answerer
        if label in self.ministers or (answerer and same_person(answerer, label)):
            return None
        own = same_person(self.lead.asker, label)
        if not self._answered():
            is_passed_over = self.called == "oral" and not own and self._addressee(speech)
            return lead_type if is_passed_over else None
        if self.called and speech.words >= (_WORDS_WHEN_CALLED if own else _WORDS_OF_A_QUESTION):
            if self.called == "supplementary":
                return "supplementary"
            return lead_type if _asks(speech) or self._addressee(speech) else None
        enough = _WORDS_OF_A_QUESTION if own or self.lead.number else _WORDS_OUT_OF_TURN
        if not enough <= speech.words <= _WORDS_OF_A_SPEECH or not _asks(speech):
            return None
        starts_afresh = lead_type == "without notice" or (not self.lead.number and self._addressee(speech))
        return lead_type if starts_afresh and not own else "supplementary"

    def _file(self, speech: Speech) -> None:
        if not self.current:
            return
        if not same_person(self.current.asker, speech.label):
            self.replies.append(speech)
        elif not self._answered():
            self.current.asking.append(speech)
            if speech.words >= _WORDS_WHEN_CALLED:
                self.replies, self.called = [], None  # they were heckles

    def _answered(self) -> bool:
        answers = self._answers()
        if not answers or self.called:
            return bool(answers)
        asking = self.current.asking if self.current else []
        was_cut_short = asking and asking[-1].passages[-1].text.endswith(BROKEN_OFF)
        return sum(one.words for one in answers) >= (_WORDS_OUT_OF_TURN if was_cut_short else _WORDS_OF_A_QUESTION)

    def _answers(self) -> list[Speech]:
        """Hecklers are reported too. Of the ministers who reply, or else of all, it is the one who says most."""
        if not self.replies:
            return []
        by_ministers = [reply for reply in self.replies if reply.label in self.ministers]
        words: dict[Label, int] = {}
        for reply in by_ministers or self.replies:
            words[reply.label] = words.get(reply.label, 0) + reply.words
        answerer = max(words, key=words.__getitem__)
        if not by_ministers and self.ministers.are_marked and words[answerer] < _WORDS_OUT_OF_TURN:
            return []
        return [reply for reply in self.replies if same_person(reply.label, answerer)]

    def _addressee(self, speech: Speech) -> str:
        opening = " ".join(passage.text for passage in speech.passages[:2])[:600]
        return addressee_in(self.lead_in or opening, self.profile)

    def _open(self, kind: QuestionType, asker: Label, span: Span, item: Item) -> Question:
        question = super()._open(kind, asker, span, item)
        self.called, self.is_sure = None, span.header is not None
        return question

    def _settle_answer(self) -> None:
        question = self.current
        if not question or question.type == "written":
            return
        if answers := self._answers():
            question.answerer, question.answering = answers[0].label, answers
            self._share_answer(question)
        elif not self.is_sure and self.asked and self.asked[-1] is question:
            self.asked.pop()
            self.lead = None if self.lead is question else self.lead
        elif not question.parent and question.number:
            self.waiting.append(question)

    def _share_answer(self, answered: Question) -> None:
        """Questions under one topic take one answer, and so do those that the minister takes together."""
        said = sum(reply.words for reply in answered.answering)
        if not self.waiting and said >= _WORDS_OUT_OF_TURN:
            return
        is_grouped = any_of(self.profile.answered_together).search(answered.answering[0].text, 0, 400)
        for question in self.waiting:
            if is_grouped or question.answering or question.topic == answered.topic:
                question.answerer, question.answering = answered.answerer, [*question.answering, *answered.answering]
        only_asks_leave = is_grouped and said < _WORDS_OUT_OF_TURN
        self.waiting = [*self.waiting, answered] if only_asks_leave else []


def _asks(speech: Speech) -> bool:
    text = speech.text
    return "?" in text or bool(_ASKS.search(text))
