"""Australia's House and Senate. Until 2011 each speaker had an element; since then a speech is a page of Word's."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from hansard.readers import streams
from hansard.readers.format import Beside, MarkedDay
from hansard.readers.marked.australian_labels import (
    Lead,
    Talkers,
    bare_voter,
    leading_label,
    marked_names,
    unmarked_label,
)
from hansard.readers.marked.australian_sgml import as_xml
from hansard.readers.marked.builder import Builder
from hansard.readers.marked.labels import voter_of
from hansard.readers.marked.parsing import Element, child_of, date_of, name_of, stored, tree_of, whole
from hansard.readers.marked.phrases import NARRATION
from hansard.readers.marked.questions import Cue, who
from hansard.readers.marked.roots import AUSTRALIAN_SGML, kind_of
from hansard.readers.marked.text import Line, Markup, clock, fields_of, is_wholly, line_of, text_of
from hansard.readers.marked.votes import side_of
from hansard.record.errors import Refused
from hansard.record.sitting import Label, Sitting

_TURNS: dict[str, Cue] = {"speech": "other", "question": "question", "answer": "answer"}
_HEADINGS = ("HPS-Debate", "HPS-SubDebate", "HPS-SubSubDebate")
_NUMBER = re.compile(r"\(Question No\.? ?(\d+)\)")
_FIRST_PERSON = re.compile(r"\bI [a-z]{2}")
_PUT = re.compile(r"(?:Original )?[Qq]uestion put\W*[:—-]")
_DASH = re.compile(r"^[\s.:]*[-—–]+ ?")


def days(stream: BinaryIO, beside: Beside) -> Iterator[MarkedDay]:
    head, chunks = streams.peeked(streams.chunks_of(stream))
    root = as_xml(streams.whole(chunks)) if kind_of(head) == AUSTRALIAN_SGML else whole(streams.reader_of(chunks))
    chamber = text_of(root.find("session.header/chamber"))
    house = "senate" if "sen" in chamber[:3].lower() else "representatives" if "rep" in chamber.lower() else chamber
    if not house:
        raise Refused("it does not say which house it is of. Write REPS or SENATE in its <chamber>")
    parliament = "-".join(["australia", *re.findall(r"[a-z]+", house.lower())])
    yield MarkedDay(stored(root), date_of(text_of(root.find("session.header/date")), "<date>"), parliament)


def sitting(text: str) -> Sitting:
    root, distrust = tree_of(text)
    return _Reader(root).build(root, distrust)


class _Reader(Builder):
    markup = Markup(frozenset(("p", "para", "row", "tr", "item")), frozenset(("br", "td", "entry", "name", "title")))
    structure = ("p", "para", "talker", "speech", "division", "title")

    def __init__(self, root: Element) -> None:
        super().__init__()
        self.talkers = Talkers(root)
        self.marked_names = marked_names(root, self.markup)
        for page in list(root.iter("body")):
            etree.strip_tags(page, "span")  # every run of Word's has one, and they tell nothing more
        self.questions.type = "without notice"
        self.in_writing = False
        self.number = ""
        self.cue: Cue | None = None  # of the speech, question or answer in hand
        self.main: Label | None = None  # whose it is

    def read(self, element: Element) -> None:
        match element.tag:
            case "p" | "para":
                self._paragraph(element)
            case (
                "session.header" | "petitioninfo" | "petition.groupinfo" | "adjournmentinfo" | "no.signed" | "day.start"
            ):
                self._details(element)
            case "debateinfo" | "subdebateinfo":
                self._heading(element)
            case "answers.to.questions":
                self.in_writing = True
                self.read_children(element)
                self.in_writing = False
            case "speech" | "question" | "answer":
                self._turn(element)
            case "interjection" | "continue":
                self._interruption(element)
            case "petition" | "petition.group":
                self.yield_floor()
                self.note("narration", element, "a petition, as it was lodged")
            case "talker":
                self._talker(element)
            case "table":
                for line in self.markup.lines(element):
                    self._line(line)
            case "division":
                self._division(element)
            case _:
                self.read_unknown(element)

    def _details(self, element: Element) -> None:
        self.note_line("furniture", f"<{name_of(element)}>", Line(fields_of(element)))

    def _heading(self, element: Element) -> None:
        holder = element.getparent()
        title = self.markup.text(child_of(element, "title"))
        self.note_parts("furniture", element, {"title": "section" if element.tag == "debateinfo" else "heading"})
        number = _NUMBER.search(f"{title} {text_of(child_of(element, 'subtitle'))}")
        self.number = number[1] if number else ""
        is_stage = holder is not None and (holder.tag not in ("debate", "subdebate.1") or self._is_stage(holder))
        if title and not is_stage:
            self.enter(_NUMBER.sub("", title), section=element.tag == "debateinfo")

    def _is_stage(self, holder: Element) -> bool:
        """In the older form a bill is the debate, and each stage is under it."""
        return holder.tag == "subdebate.1" and bool(self.proposition) and self.subject == self.section

    def _turn(self, element: Element) -> None:
        self.yield_floor()
        outer = self.cue, self.main
        self.cue, self.main = _TURNS[name_of(element)], None
        self.read_children(element)
        self.yield_floor()
        self.cue, self.main = outer

    def _interruption(self, element: Element) -> None:
        if not any(text_of(one) for one in element.iter("p", "para")):
            self._details(element)  # the newer form lists these again after the speech, with no words
            return
        self.read_children(element)
        if element.tag == "interjection" or self.cue is None:
            self._give(self.main)

    def _talker(self, element: Element) -> None:
        label = self.talkers.labels[element]
        self.note_line("label", "<talker>", Line(fields_of(element)))
        self.mark_time(clock(text_of(child_of(element, "time.stamp"))))
        if self.cue is not None and self.main is None:
            self.main = label
            if self.in_writing and label and self.cue == "question":
                self.table(label, number=self.number)
            elif self.in_writing:
                self.reply(label)
        self._give(label)

    def _give(self, label: Label | None) -> None:
        if self.in_writing:
            return
        if label is None:
            self.yield_floor()
            return
        own = self.main and who(label) == who(self.main)
        self.give_floor(label, cue=self.cue if own and self.cue else "other")

    def _paragraph(self, element: Element) -> None:
        if not self.speech and element.get("class") in _HEADINGS:
            self.note("crosshead", element, "the heading again")
            return
        lines = self.markup.lines(element)
        if found := self._lead(element, " ".join([line.text for line in lines])):
            printed, rest, key, time = found
            self.mark_time(time)
            if not rest or NARRATION.match(f"{printed}{rest}") or "interjecting" in printed:
                self.note("direction", element, "an interjection with no words")
                return
            self._give(self.talkers.printed(printed, key, self.main))
            self.note_line("label", "opens the paragraph", line_of(printed))
            labelled, self.paragraph = self.paragraph, self.paragraph - 1  # the words share the label's paragraph
            self._line(Line(rest))
            self.paragraph = labelled
            if self.speech and self.speech.label.role == "other":
                self._give(self.main)
            elif self.cue is None:
                self.yield_floor()
        elif (
            self.speech
            and self.speech.passages
            and element.tag == "para"
            and is_wholly(element, "inline")
            and _is_italic(element)
        ):
            self.note("narration", element, "wholly in italic")
        else:
            for line in lines:
                self._line(line)

    def _lead(self, paragraph: Element, text: str) -> Lead | None:
        if self.in_writing and paragraph.tag == "para":
            return None
        name = self.marked_names.get(paragraph)
        marked = leading_label(text, *name) if name else None
        return marked or unmarked_label(paragraph, text)

    def _line(self, line: Line) -> None:
        if self.speech and not self.speech.passages:
            line = Line(_DASH.sub("", line.text))
        text, is_outside = line.text, self.cue is None and not self.speech
        if is_outside and self.in_writing:
            self.note_line("written", "among the written answers", line)
        elif is_outside and not _FIRST_PERSON.search(text):
            self.note_line("narration", "outside any speech", line)
        elif not self.in_writing and (NARRATION.match(text) or (text.startswith("That ") and self._is_being_put())):
            self.note_line("narration", "the reporter's formula", line)
        else:
            self.say(line)

    def _is_being_put(self) -> bool:
        return any(one.kind == "narration" and _PUT.fullmatch(one.text) for one in self.sitting.verdicts[-1:])

    def _division(self, element: Element) -> None:
        resumes = self.speech.label if self.speech else None
        self.yield_floor()
        count = self.start_division()
        for part in element:
            for names in part.iterchildren("ayes", "noes"):
                side = side_of(name_of(names))
                count.total(side, text_of(names.find("num.votes")))
                for name in names.iter("name"):
                    printed = text_of(name)
                    bare = bare_voter(printed)
                    count.vote(self.talkers.voter(voter_of(bare), name.get("id", "")), side, bare != printed)
        self.note_parts("narration", element, {"division.data": "vote"})
        self.end_division()
        self._give(resumes)


def _is_italic(element: Element) -> bool:
    return all(one.get("font-style") == "italic" for one in element)
