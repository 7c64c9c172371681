"""The UK's historic Hansard: a scanned volume of many days, in which each speaker is marked but not identified."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from lxml import etree
from msgspec.structs import replace

from hansard.readers.dates.written import with_month_name
from hansard.readers.format import Beside, MarkedDay
from hansard.readers.marked.builder import Builder
from hansard.readers.marked.historic_votes import VoteTables
from hansard.readers.marked.labels import label_of, recased
from hansard.readers.marked.parsing import Element, date_of, name_of, stored, streamed, tree_of
from hansard.readers.marked.phrases import NARRATION
from hansard.readers.marked.roots import HISTORIC_DAYS, unknown
from hansard.readers.marked.text import Fragment, Line, Markup, clock, parted_at, text_of
from hansard.readers.marked.votes import side_of
from hansard.record.errors import Refused
from hansard.record.sitting import Label, Sitting

_HOUSES = {
    "housecommons": "uk-commons",
    "westminsterhall": "uk-commons",
    "houselords": "uk-lords",
    "grandcommitteereport": "uk-lords",
}
_WRITTEN = ("writtenanswers", "writtenstatements")
_NUMBER = re.compile(r"\W*(Q?\.? ?\d{1,3})\b")
_ASKS = re.compile(r"\W*(?:asked|To ask|I beg to ask) (?:the [A-Z]|H(?:is|er) Majesty|Mr\b)")
_UNMARKED_ASKER = re.compile(
    r"(?P<asker>(?:M(?:r|rs|s|iss)|Dr|Sir|Dame|Lord|Baroness)\.?(?: [A-Z][\w.'’-]*){1,4}):? (?=(?:asked|To ask) )"
)
_REFERENCE = re.compile(r"\[((?:HL)?\d{1,6})\]\W*$")
_DATELINE = re.compile(r"\w+day,? \d\d?(?:st|nd|rd|th)? \w+,? \d{4}\.?")
_TIME = re.compile(r"\W*\d{1,2}\.\d{1,2} ?[ap]\.? ?m\W*$")
_PART = re.compile(r"(?:new )?(?:clause|schedule)\b|\[?\w+ reading\b", re.I)
_COURTESY = re.compile(r"the (?:noble|right (?:rev|hon)|hon\.)", re.I)
_MOVER = re.compile(r"The noble (?:and \w+ )?(?P<rank>\w+) said")
_COMMONERS = ("Mr", "Mrs", "Miss", "Ms", "Dr")
_OPENING = " \t\r\n\xa0:;,.—–"
_LONGEST_NARRATION = 60  # words; a longer paragraph that names nobody is most likely a speech whose mark was lost
_FIRST_PERSON = re.compile(r"\b(?:I (?!\.)|[Ww]e |[Mm]y (?:Lords|noble|hon|right)|noble (?:Lord|Earl|Friend))")


def days(stream: BinaryIO, beside: Beside) -> Iterator[MarkedDay]:
    house, date, refusals = "", None, list[Refused]()
    for element in streamed(stream, *HISTORIC_DAYS, "index", "frontmatter"):
        parent = element.getparent()
        is_inside = next(element.iterancestors(*HISTORIC_DAYS), None) is not None
        if is_inside and element.tag in _WRITTEN and element.find("date") is None:
            continue  # printed in the middle of a sitting, and read with it
        if element.tag in HISTORIC_DAYS:
            house = _house_of(element) or house or "uk-commons"
            try:
                date = _date_of(element, date)
            except Refused as refusal:
                refusals.append(Refused(f"the day at line {element.sourceline} was not read: {refusal}"))
            else:
                yield MarkedDay(b"<hansard>%b</hansard>" % stored(element).partition(b"?>")[2], date, house)
        elif parent is None and not house and element.find("titlepage") is None:
            raise unknown("hansard")
        if parent is not None:
            element.clear(keep_tail=True)
    if refusals:
        raise Refused(". Also, ".join(map(str, refusals[:5])))


def _house_of(day: Element) -> str:
    """By its title before its tag, which the scanners sometimes mistook. Written answers follow their house."""
    titled = re.search(r"HOUSE OF (LORDS|COMMONS)", text_of(day.find("title")), re.I)
    if titled or day.tag in _HOUSES:
        return f"uk-{titled[1].lower()}" if titled else _HOUSES[name_of(day)]
    names = [text_of(member) for member in day.iter("member")]
    peers = sum(bool(re.search(r"\b(?:lord|earl|baroness|viscount)\b", name, re.I)) for name in names)
    return "" if not names else "uk-lords" if peers * 2 > len(names) else "uk-commons"


def _date_of(day: Element, last: datetime.date | None) -> datetime.date:
    own = day.find("date")
    if own is None and (printed := _printed_date(day)):
        return printed
    if own is None and last and day.tag in _WRITTEN:
        return last
    return date_of(None if own is None else own.get("format"), '<date format="…">')


def _printed_date(day: Element) -> datetime.date | None:
    """A Grand Committee's date is only a paragraph under its title."""
    for paragraph in day.findall("p")[:4]:
        if _DATELINE.fullmatch(text := text_of(paragraph)):
            with suppress(ValueError):
                if date := with_month_name(text.lower()):
                    return date
    return None


def sitting(text: str) -> Sitting:
    root, distrust = tree_of(text)
    for seat in root.iter("memberconstituency"):
        seat.text = f" {seat.text or ''}"
    read = _Reader().build(root, distrust or _date_doubt(root.find("*/date")))
    read.finds_questions = bool(read.questions)
    return read


def _date_doubt(date: Element | None) -> str:
    marked, printed = ("", "") if date is None else (date.get("format", ""), text_of(date))
    numbers = re.search(r"\b(\d\d?)(?:st|nd|rd|th)? \w+,? (\d{4})\b", printed)
    if numbers and (numbers[2], f"{int(numbers[1]):02}") != (marked[:4], marked[-2:]):
        return f"it is marked {marked}, but its heading says {printed.rstrip('.')}"
    return ""


def _reference(question: str) -> str:
    found = _REFERENCE.search(question[-20:])
    return found[1] if found else ""


def _manner_of(member: Element) -> Element | None:
    """A note in italic between the name and the words, such as `(seated and covered)`."""
    note = member.getnext()
    if note is None or note.tag != "i" or (member.tail or "").strip() or (note.tail or "").strip():
        return None
    words = note.getnext()
    return note if words is not None and words.tag == "membercontribution" and text_of(note).startswith("(") else None


class _Reader(Builder):
    markup = Markup(frozenset(("p", "lb", "tr", "li", "quote")), asides={"col": "furniture"})
    structure = ("section", "member", "title", "division")

    def __init__(self) -> None:
        super().__init__()
        self.tables = VoteTables(self)
        self.written = self.oral = False
        self.depth = 0
        self.seats: dict[str, str] = {}
        self.in_full: dict[tuple[str, str, str], Label | None] = {}  # by item, title and surname

    def read(self, element: Element) -> None:
        match element.tag:
            case "p" if len(element) and (members := [child for child in element[:] if child.tag == "member"]):
                self._contributions(element, members)
            case tag if tag in HISTORIC_DAYS:
                outer, self.written = self.written, tag in _WRITTEN
                self.read_children(element)
                self.written = outer
            case "oralquestions":
                self.oral = True
                self.read_children(element)
                self.oral = False
                self.questions.close()
            case "section" | "group":
                self.depth += 1
                self.read_children(element)
                self.depth -= 1
            case "debates" | "division":
                self.read_children(element)
            case "title":
                self._title(element)
            case "col" | "date" | "image":
                self.note("furniture", element)
            case "table" if self.tables.takes(element):
                pass
            case "p" | "quote" | "table" | "ul" | "ol":
                self._unmarked(element)
            case _:
                self.read_unknown(element)

    def _title(self, element: Element) -> None:
        if side := side_of(self.markup.text(element)):
            self.tables.head(side, self.note("vote", element, "the head of a vote list"))
            return
        is_section = self.depth == 0 or any(one.tag == "section" for one in element.itersiblings())
        text = self.note("section" if is_section else "heading", element)
        if self.item and _PART.match(text):
            self.enter_part(text)
        elif text:
            self.enter(text, section=is_section)

    def _unmarked(self, element: Element) -> None:
        """A paragraph outside any contribution is the reporter's, or is nobody's. It is never the last speaker's."""
        if len(element) and next(element.iter("member"), None) is not None:
            self.read_children(element)
            return
        for line in self._lines(element):
            text = line.text
            if self.written and (asks := _UNMARKED_ASKER.match(text)):
                self.table(label_of(asks["asker"]), reference=_reference(text))
                self.say(line)
                self.yield_floor()
            elif self.written:
                self.reply(None)
                self.say(line)
                self.yield_floor()
            elif _TIME.match(text):
                self.mark_time(clock(self.note_line("mark", "a time", line)))
            elif NARRATION.match(text) or (text.count(" ") < _LONGEST_NARRATION and not _FIRST_PERSON.search(text)):
                self._narration(line)
            else:
                self.say(line)

    def _narration(self, line: Line) -> None:
        self.tables.hear(line.text)
        self.note_line("narration", "the reporter's words", line)

    def _lines(self, element: Element | Fragment) -> Iterator[Line]:
        """An element's lines. A vote list can be inside a paragraph, and is read in its place."""
        tables = [child for child in element[:] if child.tag == "table"]
        for at, part in enumerate(parted_at(tables, element) if tables else [element]):
            if at and not self.tables.takes(tables[at - 1]):
                yield from self.markup.lines(tables[at - 1])
            yield from self.markup.lines(part)

    def _contributions(self, paragraph: Element, members: list[Element]) -> None:
        manners = [_manner_of(member) for member in members]
        etree.strip_tags(paragraph, "membercontribution")
        lead, *contributions = parted_at(members, paragraph)
        number = _NUMBER.match(self.note_lines("label", "before <member>", self.markup.lines(lead)))
        for member, manner, words in zip(members, manners, contributions, strict=True):
            label = self._label(member)
            if manner is not None:
                self.note("direction", manner, "between the name and the words")
                words = Fragment(manner.tail, words[1:])
            words.text = words.text.lstrip(_OPENING)
            self._speak(label, words, paragraph.get("id", ""), number[1] if number else "")

    def _label(self, member: Element) -> Label:
        label = self._in_full(label_of(self.note("label", member)))
        if label.seat:
            self.seats[label.name] = label.seat
        label = replace(label, seat=self.seats.get(label.name, "")) if label.name else label
        if not _COURTESY.match(label.printed):
            return label
        # After the terms of a motion, `The noble Earl said:` is its mover going on.
        last = self.sitting.speeches[-1] if self.sitting.speeches else None
        said = _MOVER.fullmatch(label.printed)
        if last and said and last.subject == self.subject and said["rank"] in f"{last.label.title} {last.label.name}":
            return replace(last.label, printed=label.printed)
        return Label(label.printed, "member", office=recased(label.printed))

    def _in_full(self, label: Label) -> Label:
        """Within an item, a member who has been named in full goes by surname, unless two have it."""
        if not label.name or label.role != "member" or label.title not in _COMMONERS:
            return label
        key = (self.item, label.title, label.name.rpartition(" ")[2])
        known = self.in_full.get(key)
        if " " in label.name or label.office:
            is_same = key not in self.in_full or (known and known.name in (label.name, key[2]))
            self.in_full[key] = (known if known and known.office else label) if is_same else None
            return label
        return replace(known, printed=label.printed) if known else label

    def _speak(self, label: Label, words: Fragment, anchor: str, number: str) -> None:
        said = words.opening()[:80]
        asks = bool(_ASKS.match(said))
        if self.written and (asks or number or said.startswith("asked ")):
            self.table(label, number=number, reference=_reference(self.markup.text(words)))
        elif self.written:
            self.reply(label)
        else:
            tabled = (self.oral and bool(number)) or (asks and (self.oral or not self.proposition))
            self.give_floor(label, anchor, "question" if tabled else "", number)
        for line in self._lines(words):
            text = line.text
            is_formula = NARRATION.match(text)
            if is_formula and not self.written and text.count(" ") < _LONGEST_NARRATION:
                self._narration(line)
                continue
            if is_formula:
                self.tables.hear(text)
            self.say(line)
        self.yield_floor()
