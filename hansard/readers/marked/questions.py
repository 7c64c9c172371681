"""Turns become questions and their answers, by what the markup calls them, or else by who follows whom."""

from typing import Literal

from hansard.readers.marked.phrases import ADDRESSEE
from hansard.record.sitting import Label, Question, QuestionType, Speech

# What the markup calls a turn. `other` is known to be neither a question nor an answer.
Cue = Literal["question", "supplementary", "answer", "other", ""]

_POINT_OF_ORDER = ("point of order", "rappel au règlement", "j'invoque le règlement", "j’invoque le règlement")
_LONGEST_HECKLE = 15  # words
_LONGEST_SUPPLEMENTARY = 400


def who(label: Label) -> str:
    return label.person_id or label.name or label.printed


def addressee_in(text: str) -> str:
    found = ADDRESSEE.search(text, 0, 400)
    return found["addressee"] if found else ""


def _is_point_of_order(speech: Speech) -> bool:
    opening = speech.passages[0].text[:120].lower()
    return any(phrase in opening for phrase in _POINT_OF_ORDER)


class Questions:
    def __init__(self, asked: list[Question]) -> None:
        self.asked = asked
        self.type: QuestionType = "oral"
        self.anyone_may_ask = False  # in a question time where none is tabled
        self.tabled: list[Question] = []  # under this heading: those that supplementaries follow
        self.current: list[Question] = []  # those that the next answer is to
        self.answerers: set[str] = set()
        self.addressee = ""  # where the reporter names one for a run of questions
        self._broke_off = False

    def close(self) -> None:
        self.tabled, self.current = [], []

    def table(self, question: Question) -> None:
        """Questions that follow each other with no answer between are answered together."""
        if not self._waiting() or self.current[-1].parent:
            self.close()
        self.asked.append(question)
        self.tabled.append(question)
        self.current.append(question)

    def hear(self, speech: Speech, cue: Cue, number: str = "", reference: str = "") -> None:
        interrupts, self._broke_off = self._broke_off, speech.passages[-1].text.endswith(("—", "--"))
        if cue == "other" or not (cue or self.current or self.anyone_may_ask):
            return
        if speech.label.role == "chair" or (speech.label.role != "member" and not cue):
            return
        if not cue and _is_point_of_order(speech):
            return
        own = next((one for one in self.current if who(one.asker) == who(speech.label)), None)
        if own and self._waiting() and not (number or reference):
            own.asking.append(speech)
            return
        match cue or self._cue_for(speech, interrupts):
            case "answer":
                self._answer(speech)
            case "question" if number or reference or not own:
                self._ask(speech, number, reference)
            case "question" | "supplementary":
                self._follow(speech)

    def _waiting(self) -> bool:
        return bool(self.current) and self.current[-1].answerer is None

    def _cue_for(self, speech: Speech, interrupts: bool) -> Cue:
        speaker, asks = who(speech.label), "?" in speech.text
        may_answer = speech.label.minister or speaker in self.answerers
        if self._waiting() and (may_answer or (not interrupts and self._replies(speech, asks))):
            return "answer"
        if self.current and (answerer := self.current[-1].answerer) and who(answerer) == speaker:
            return "answer"
        follows = any(who(one.asker) == speaker for one in self.tabled)
        is_heckle = speech.words <= _LONGEST_HECKLE and (not asks or self._waiting() or self.anyone_may_ask)
        if may_answer or interrupts or is_heckle:
            return "other"
        if not (follows or self.anyone_may_ask) and speech.words > _LONGEST_SUPPLEMENTARY:
            self.close()  # the question has opened a debate
            return "other"
        return "question" if self.anyone_may_ask and not follows else "supplementary"

    def _replies(self, speech: Speech, asks: bool) -> bool:
        """Whether someone who is not yet known to answer questions is doing so."""
        if self.anyone_may_ask:
            return not self.answerers and not asks and speech.words > _LONGEST_HECKLE
        if not self.current[-1].parent:
            return not speech.text.endswith("?")
        return not asks and speech.words > _LONGEST_HECKLE

    def _ask(self, speech: Speech, number: str, reference: str) -> None:
        if self.anyone_may_ask:
            self.close()
        question = self._question(self.type, speech)
        question.number, question.reference = number, reference
        question.addressee = addressee_in(speech.passages[0].text) or self.addressee
        self.table(question)

    def _follow(self, speech: Speech) -> None:
        if not self.tabled:
            self._ask(speech, "", "")
            return
        question = self._question("supplementary", speech)
        question.parent = next((one for one in self.tabled if who(one.asker) == who(speech.label)), self.tabled[0])
        question.addressee = question.parent.addressee
        self.asked.append(question)
        self.current = [question]

    def _question(self, type: QuestionType, speech: Speech) -> Question:
        paragraph = speech.passages[0].paragraph
        return Question(type, speech.label, speech.subject, paragraph, topic=speech.subject, asking=[speech])

    def _answer(self, speech: Speech) -> None:
        for question in self.current:
            question.answerer = question.answerer or speech.label
            question.answering.append(speech)
            self.answerers.add(who(speech.label))
