"""Akoma Ntoso debates, of any publisher and either version. The Oireachtas's are the best known."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from hansard.readers.format import Beside, MarkedDay
from hansard.readers.marked.akoma_ntoso_meta import References, date_and_house
from hansard.readers.marked.builder import Builder
from hansard.readers.marked.exported import EDITION_ID
from hansard.readers.marked.exported.akoma_ntoso import ExportedDebate
from hansard.readers.marked.parsing import Element, name_of, stored, tree_of, whole
from hansard.readers.marked.phrases import NARRATION
from hansard.readers.marked.questions import Cue
from hansard.readers.marked.roots import unknown
from hansard.readers.marked.text import Line, Markup, clock, line_of, text_of, times_within
from hansard.readers.marked.votes import side_of
from hansard.record.sitting import Label, Sitting

_SECTIONS = (
    "debateSection", "administrationOfOath", "prayers", "oralStatements", "writtenStatements", "personalStatements",
    "ministerialStatements", "resolutions", "nationalInterest", "declarationOfVote", "communication", "petitions",
    "papers", "noticesOfMotion", "questions", "address", "proceduralMotions", "pointOfOrder", "adjournment",
)  # fmt: skip
_NUMBER = re.compile(r"\d{1,5}\b")
_PART = re.compile(r"(?:new )?(?:section|schedule|clause|title)\b", re.I)
_REFERENCE = re.compile(r"\[(\d+/\d+)\]\W*$")
_QUESTION_TIME = re.compile(r"Leaders['’]? Questions|Ceisteanna ó Cheannairí", re.I)
_CUES: dict[str, Cue] = {"question": "question", "answer": "answer"}
_LONGEST_FORMULA = 80


def days(stream: BinaryIO, beside: Beside) -> Iterator[MarkedDay]:
    root = whole(stream)
    debate = root.find(".//{*}debate")
    if debate is None:
        raise unknown(" ".join(["akomaNtoso>", *(f"<{name_of(one)}>" for one in root.findall("*")[:1])])[:-1])
    yield MarkedDay(stored(root), *date_and_house(debate))


def sitting(text: str) -> Sitting:
    root, distrust = tree_of(text)
    is_our_export = root.find(f"debate/meta/identification[@source='#{EDITION_ID}']") is not None
    return (ExportedDebate(root, _Reader.markup) if is_our_export else _Reader(root)).build(root, distrust)


def _is_tabled(question: Element) -> bool:
    """A question that is printed from the order paper, and was not spoken, has a number or `asked` and no label."""
    opening = text_of(question)[:200]
    return question.find("from") is None and (opening[:1].isdigit() or " asked the " in opening)


class _Reader(Builder):
    markup = Markup(
        frozenset(("p", "tr", "li", "item", "block", "listIntroduction", "listWrapUp", "caption", "tblock")),
        frozenset(("br", "td", "th", "eol", "eop", "num")),
        {"remark": "direction", "recordedTime": "mark", "authorialNote": "furniture", "noteRef": "furniture"},
    )
    structure = ("speech", "question", "answer", "debateSection", "narrative", "summary", "scene")

    def __init__(self, root: Element) -> None:
        super().__init__()
        self.references = References(root)
        self.times = times_within(root, "recordedTime")
        self.depth = 0
        self.in_writing = False
        self.in_turn = False

    def read(self, element: Element) -> None:
        match element.tag:
            case "p" if self.in_turn and self.speech and not len(element):
                self._say_plain(line_of(element.text), follows=bool(self.speech.passages))
            case "speech" | "question" | "answer":
                self._turn(element)
            case "from":
                self.note("label", element)
            case "debateSection" if element.get("name") in ("division", "vote", "voting"):
                self._division(element)
            case tag if tag in _SECTIONS:
                self._section(element)
            case "heading" if not self.in_turn:
                self._heading(element)
            case "num" | "subheading" if not self.in_turn:
                self.note("crosshead", element)
            case "scene" | "remark":
                self.note("direction", element)
            case "summary" | "narrative" | "other" | "rollCall":
                self._narration(element)
            case "p" | "table" | "block" if not self.in_turn:
                self._narration(element)
            case "meta" | "preface" | "coverPage" | "conclusions" | "attachments":
                self.note("furniture", element)
            case _:
                self.read_unknown(element)

    def _say_plain(self, line: Line, follows: bool) -> None:
        if follows and len(line.text) < _LONGEST_FORMULA and NARRATION.match(line.text):
            self.note_line("narration", "the reporter's formula", line)
        else:
            self.say(line)

    def _section(self, element: Element) -> None:
        outer = self.in_writing, self.subject, self.proposition, self.questions.anyone_may_ask
        self.in_writing |= "written" in f"{name_of(element)} {element.get('name')}".lower()
        self.depth += 1
        self.read_children(element)
        self.depth -= 1
        self.questions.close()
        self.in_writing, self.subject, self.proposition, self.questions.anyone_may_ask = outer

    def _heading(self, element: Element) -> None:
        self._mark_times(element)
        text = self.note("section" if self.depth <= 1 else "heading", element)
        if self.proposition and self.depth > 1 and _PART.match(text):
            self.enter_part(text)
        elif text:
            self.enter(text, section=self.depth <= 1)
            self.questions.anyone_may_ask = bool(_QUESTION_TIME.search(text))
            self.questions.type = "without notice" if self.questions.anyone_may_ask else "oral"

    def _narration(self, element: Element) -> None:
        if next(element.iterdescendants("speech", "question", "answer"), None) is not None:
            self.read_children(element)
            return
        self._mark_times(element)
        self.note("narration", element)

    def _mark_times(self, element: Element) -> None:
        for time in self.times.get(element, ()):
            self.mark_time(time)

    def _turn(self, element: Element) -> None:
        self.yield_floor()
        self.mark_time(clock(element.get("startTime")))
        leads = [child for child in element[:] if child.tag == "from"]
        for lead in leads:
            self._mark_times(lead)
        label = self.references.speaker(element, self.markup.text(leads[0]) if leads else "")
        if label and element.tag == "question" and (self.in_writing or _is_tabled(element)):
            self._table(element, label)
        elif self.in_writing:
            self.reply(label)
        elif label:
            self.give_floor(label, element.get("eId") or element.get("id", ""), _CUES.get(str(element.tag), ""))
        self.in_turn, asked = True, len(self.sitting.questions)
        self.read_children(element)
        self.in_turn = False
        self.yield_floor()
        self._mark_times(element)
        for question in self.sitting.questions[asked:]:
            question.addressee = self.references.shown(element.get("to")) or question.addressee

    def _table(self, element: Element, asker: Label) -> None:
        for bold in element.iter("b"):
            bold.text = f" {bold.text or ''}"
        text = self.markup.text(element)
        number, reference = _NUMBER.match(text), _REFERENCE.search(text[-40:])
        question = self.table(asker, "written" if self.in_writing else "oral", number[0] if number else "")
        question.reference = reference[1] if reference else ""
        question.addressee = self.references.shown(element.get("to"))

    def _division(self, element: Element) -> None:
        """Totals are quantities in its summary or counts in the analysis. Each side's voters are a section."""
        count = self.start_division()
        put = element.find("summary/entity")
        count.division.motion = "" if put is None else self.references.shown(put.get("refersTo"))
        for total in (*self.references.counts(element), *element.iter("quantity")):
            count.total(side_of(total.get("refersTo")), total.get("value") or total.get("normalized") or text_of(total))
        for vote in element.iter("vote"):
            count.vote(self.references.voter(vote.get("by"), text_of(vote)), side_of(vote.get("choice")))
        self.say(line_of(element.text))
        for child in element:
            if child.tag == "debateSection" and (side := side_of(child.get("name"))):
                for person in child.iter("person"):
                    count.vote(self.references.voter(person.get("refersTo"), text_of(person)), side)
                etree.strip_tags(child, "person")  # which leaves each name as a plain paragraph
                self.note("vote", child, "a side of a division")
            elif child.tag == "heading":
                self.note("crosshead", child)
            else:
                self.read(child)
            self.say(line_of(child.tail))
        self.end_division()
