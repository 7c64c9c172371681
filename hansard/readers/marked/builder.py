"""What every marked format's reader tells, and the Sitting that comes of it. Each word gets one verdict."""

from collections.abc import Mapping

from hansard.parser.business.bills import Bill
from hansard.readers.marked.bills import Item, bills_in
from hansard.readers.marked.outcomes import add_outcomes
from hansard.readers.marked.parsing import Element, name_of
from hansard.readers.marked.phrases import DIRECTION, subject_of
from hansard.readers.marked.questions import Cue, Questions, addressee_in
from hansard.readers.marked.stages import add_stages
from hansard.readers.marked.text import Aside, Line, Markup, fields_of, line_from, line_of
from hansard.readers.marked.votes import Count
from hansard.record.sitting import (
    WRITTEN_QUESTIONS,
    Division,
    Doubt,
    Kind,
    Label,
    Passage,
    Question,
    QuestionType,
    Sitting,
    Speech,
    Verdict,
)
from hansard.record.words import count_words

_MOST_UNATTRIBUTED = 0.1


class Builder:
    """A reader subclasses this and gives `read`. Nobody has the floor unless the markup has just given it."""

    markup: Markup
    structure: tuple[str, ...]  # the elements that may stand inside one that is not known

    def __init__(self) -> None:
        self.sitting = Sitting()
        self.questions = Questions(self.sitting.questions)
        self.section = self.item = self.subject = self.proposition = self.time = ""
        self.items: list[Item] = []
        self.paragraph = 0
        self.speech: Speech | None = None
        self.count: Count | None = None
        self._cue: tuple[Cue, str, str] = ("", "", "")
        self._written: list[list[Passage]] | None = None  # where words go while they are written and not spoken

    def read(self, element: Element) -> None:
        raise NotImplementedError

    def build(self, root: Element, distrust: str = "") -> Sitting:
        self.read_children(root)
        self.yield_floor()
        self.end_division()
        sitting = self.sitting
        self._find_addressees()
        add_outcomes(sitting)
        add_stages(sitting, self.items)
        unattributed = sitting.unattributed_words / max(1, sitting.words + sitting.unattributed_words)
        if unattributed > _MOST_UNATTRIBUTED:
            distrust = distrust or f"{unattributed:.0%} of its words have no speaker"
        sitting.distrust = distrust or sitting.distrust
        return sitting

    def read_children(self, element: Element) -> None:
        if (text := element.text) and not text.isspace():
            self.say(line_of(text))
        for child in element[:]:
            self.read(child)
            if (text := child.tail) and not text.isspace():
                self.say(line_of(text))

    def read_unknown(self, element: Element) -> None:
        """Inside a speech its words are the speaker's, as the markup says. Elsewhere they are a doubt."""
        for inner in element.iterdescendants() if len(element) else ():
            if inner.tag in self.structure:
                self.read_children(element)
                return
        before = self.sitting.unattributed_words
        self.say_all(element)
        if words := self.sitting.unattributed_words - before:
            detail = f"<{name_of(element)}> names no speaker that could be read: {self.sitting.verdicts[-1].text[:80]}"
            self.sitting.doubts.append(Doubt("missed label", self.paragraph, words, detail))

    def note(self, kind: Kind, element: Element, rule: str = "") -> str:
        """Take all of an element for something other than speech, and give back its text."""
        return self.note_lines(kind, rule or f"<{element.tag!s}>", self.markup.lines(element))

    def note_lines(self, kind: Kind, rule: str, lines: list[Line]) -> str:
        texts = []
        for line in lines:
            if self.note_line(kind, rule, line):
                texts.append(line.text)
        return " ".join(texts)

    def note_parts(self, kind: Kind, element: Element, others: Mapping[str, Kind] = {}) -> None:
        """Take each child of an element of data for one paragraph, of this kind unless its tag is given another."""
        rule = f"<{element.tag!s}>"
        self.note_line(kind, rule, line_of(element.text))
        for child in element[:]:
            self.note_line(others.get(str(child.tag), kind), rule, Line(fields_of(child)))
            if (text := child.tail) and not text.isspace():
                self.note_line(kind, rule, line_of(text))

    def note_line(self, kind: Kind, rule: str, line: Line) -> str:
        """Take a line for one paragraph of this kind, but for its asides, and give back its text."""
        if line.text or line.pieces:
            self.paragraph += 1
            for piece in line.pieces or (line.text,):
                if isinstance(piece, str):
                    self.sitting.verdicts.append(Verdict(self.paragraph, kind, rule, piece))
                else:
                    self.sitting.verdicts.append(Verdict(self.paragraph, piece.kind, piece.rule, piece.text))
        return line.text

    def enter(self, heading: str, section: bool = False) -> None:
        """Start an item of business, or a whole section."""
        self.yield_floor()
        self.end_division()
        self.questions.close()
        self.subject = self.item = subject_of(heading)
        self.take_up(bills_in(self.subject))
        if section:
            self.section = self.subject

    def take_up(self, bills: tuple[Bill, ...], stage: str = "") -> None:
        """From the paragraph just read, these bills are before the house, or none."""
        self.proposition = bills[0].proposition if bills else ""
        self.items.append(Item(self.paragraph, self.subject, bills, stage))

    def enter_part(self, heading: str) -> None:
        """Start a stage or clause of the item in hand, whose heading says little alone."""
        self.yield_floor()
        self.end_division()
        self.subject = f"{self.item} — {subject_of(heading)}"

    def mark_time(self, time: str) -> None:
        self.time = time or self.time
        self.sitting.starts = self.sitting.starts or time

    def give_floor(self, label: Label, anchor: str = "", cue: Cue = "", number: str = "", reference: str = "") -> None:
        self.yield_floor()
        self.speech = Speech(label, self.section, "", self.subject, self.proposition, self.time, anchor=anchor)
        self._cue = (cue, number, reference)

    def yield_floor(self) -> None:
        speech, self.speech, self._written = self.speech, None, None
        if speech and (words := count_words(" ".join([passage.text for passage in speech.passages]))):
            speech.words = words
            self.sitting.speeches.append(speech)
            self.questions.hear(speech, *self._cue)

    def table(self, asker: Label, type: QuestionType = "written", number: str = "", reference: str = "") -> Question:
        """A question whose text follows, as it was handed in."""
        self.yield_floor()
        subject = WRITTEN_QUESTIONS if type == "written" else self.subject
        question = Question(type, asker, subject, self.paragraph + 1, number, reference, topic=self.subject)
        self.questions.table(question)
        self._written = [question.written]
        return question

    def reply(self, answerer: Label | None) -> None:
        """What follows is written: the answer to the questions in hand, or a statement where there are none."""
        self.yield_floor()
        for question in self.questions.current:
            question.answerer = question.answerer or answerer
        self._written = [question.written_answer for question in self.questions.current]

    def say_all(self, element: Element) -> None:
        for line in self.markup.lines(element):
            self.say(line)

    def say(self, line: Line) -> None:
        """A paragraph of whoever has the floor."""
        if self._written is not None:
            if text := self.note_line("written", "marked as written", line):
                for passages in self._written:
                    passages.append(Passage(self.paragraph, text))
        elif self.speech:
            if "[" in line.text or "(" in line.text:
                line = _directions_apart(line)
            if text := self.note_line("speech", "marked as a speech", line):
                self.speech.passages.append(Passage(self.paragraph, text))
        else:
            text = self.note_line("unattributed", "the markup names no speaker", line)
            self.sitting.unattributed_words += count_words(text)

    def start_division(self) -> Count:
        self.end_division()
        self.count = Count(Division(self.subject, self.proposition, self.paragraph + 1))
        return self.count

    def end_division(self) -> None:
        if self.count:
            self.count.close(self.sitting)
        self.count = None

    def _find_addressees(self) -> None:
        for question in self.sitting.questions:
            if not question.addressee and question.parent:
                question.addressee = question.parent.addressee
            elif not question.addressee and question.written:
                question.addressee = addressee_in(question.written[0].text)


def _directions_apart(line: Line) -> Line:
    apart: list[str | Aside] = []
    for piece in line.pieces or (line.text,):
        if isinstance(piece, str):
            for at, part in enumerate(DIRECTION.split(piece)):
                apart.append(Aside("direction", "in brackets", part) if at % 2 else part.strip())
        else:
            apart.append(piece)
    return line_from(apart)
