"""mySociety's ParlParse: Westminster, Holyrood, Stormont and the Senedd. It is flat: headings, speeches, divisions."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain
from typing import BinaryIO

from hansard.readers.format import Beside, MarkedDay
from hansard.readers.marked.bills import bills_in
from hansard.readers.marked.builder import Builder
from hansard.readers.marked.labels import label_of
from hansard.readers.marked.parlparse_people import Speakers, Turn, is_named
from hansard.readers.marked.parlparse_votes import VoteParagraphs
from hansard.readers.marked.parsing import Element, date_of, stored, tree_of, whole
from hansard.readers.marked.phrases import NARRATION
from hansard.readers.marked.questions import Cue
from hansard.readers.marked.text import Line, Markup, clock, fields_of, is_wholly, line_of, text_of, times_within
from hansard.readers.marked.votes import side_of
from hansard.record.errors import Refused
from hansard.record.sitting import Label, Sitting

_ID = re.compile(r"uk\.org\.publicwhip/(?P<stream>.+)[/_](?P<date>\d{4}-\d\d-\d\d)(?P<letter>[a-z]*)(?:\.|$)")
_PARLIAMENTS = {
    "lords": "uk-lords",
    "spor": "scotland",
    "spwa": "scotland",
    "spdivision": "scotland",
    "ni": "northern-ireland",
    "senedd": "wales",
    "london-mayors-questions": "london-assembly",
}
_IN_THE_LORDS = re.compile(r"publicwhip/lord/|/pa/ld|/Lords/|\bHL(?:WS)?\d|^(?:The )?(?:Lord|Baroness|Earl|Viscount) ")
_BODY = ("speech", "ques", "reply", "division")
_LISTS = ("mplist", "lordlist", "msplist", "mslist")
_CUES: dict[str, Cue] = {"Start Question": "question", "Start SupplementaryQuestion": "supplementary"}
_CUES |= {"Start Answer": "answer", "Start TopicalQuestion": "question", "Start PointOfOrder": "other"}
_TABLED = re.compile(
    r"(?:\(Urgent Question\)\W*|(?P<number>T?\d{1,2})\. )?"
    r"(?:To ask (?:the|H[ie][sr])|(?:(?:M[a-z]{1,3}|Dr|Lord) [^.,]{1,40} )?asked the) "
    r"|(?P<numbered>\d{1,2})\. (?=.*\bOA?Q\W?\d)"
)
_REFERENCE = re.compile(r"\b(?:S\d[A-Z]-\d+|AQ[OTW] \d+/[\d-]+|OA?Q\d+|HL\d+)")
_IN_THE_CHAIR = re.compile(r"[\s—–-]*[\[(][^\[\]]{1,100} in the Chair ?[\])]\.?(?:$|\s*[—–-]\s*)", re.I)
_STAGE = re.compile(r"(?i:\[|(?:new )?(?:clause|schedule) \w|\w+ reading\b|motion to |(?:report|committee)(?:$| \())")
_WAS_ASKED = re.compile(r"(.{1,200}?),? was asked—")
_QUOTES = ("Resolved", "Ordered", "Motion agreed to", "Motion, as amended, agreed to")


def days(stream: BinaryIO, beside: Beside) -> Iterator[MarkedDay]:
    root = whole(stream)
    if next(root.iter(*_BODY), None) is None:
        return
    for day in _by_date(root):
        found = next((found for one in day.iter("*") if (found := _ID.match(one.get("id", "")))), None)
        if not found:
            raise Refused("no id in it gives a house and a date. Load ParlParse's file as it was published")
        yield MarkedDay(stored(day), date_of(found["date"], "its ids"), _parliament(day, found), _edition(day, found))


def _by_date(root: Element) -> list[Element]:
    """A file is one day, but for recent written answers, whose ids give the day on which each was asked."""
    parts: dict[str, list[Element]] = {}
    date = ""
    for child in root:
        found = _ID.match(child.get("id", ""))
        if found and (not date or (found["stream"] == "wrans" and str(child.tag).endswith("-heading"))):
            parts.setdefault(found["date"], [] if date else parts.pop("", []))
            date = found["date"]
        parts.setdefault(date, []).append(child)
    if len(parts) == 1:
        return [root]
    own = [root.makeelement(root.tag, root.attrib) for _ in parts]
    for day, children in zip(own, parts.values(), strict=True):
        day.extend(map(deepcopy, children))
    return own


def _parliament(day: Element, found: re.Match[str]) -> str:
    stream = found["stream"].partition("/")[0]
    if stream in ("wrans", "wms"):
        named = [one for one in day.iterchildren("ques", "speech") if is_named(one)]
        signs = [[*one.attrib.values(), *(p.get("qnum", "") for p in one)] for one in named]
        if sum(any(map(_IN_THE_LORDS.search, map(str, own))) for own in signs) * 2 > len(named):
            return "uk-lords"
    return _PARLIAMENTS.get(stream, "uk-commons")


def _edition(day: Element, found: re.Match[str]) -> str:
    stream, _, language = found["stream"].partition("/")
    if stream == "senedd":
        return f"senedd:{language}"  # the English counts where both are loaded
    letter = found["letter"] or day.get("scrapeversion") or day.get("scraperversion") or "0"
    return f"{found['stream']}:{'-' * _is_extract(day)}{letter}"


def _is_extract(day: Element) -> bool:
    """ParlParse also publishes each day with only its motions and divisions, under the same ids."""
    spoken = (p for speech in day.iterchildren("speech") if is_named(speech) for p in speech.iterchildren("p"))
    first = next(spoken, None)
    only_motions = first is not None and all(p.get("pwmotiontext") for p in chain([first], spoken))
    return only_motions and day.find("division") is not None


def sitting(text: str) -> Sitting:
    root, distrust = tree_of(text)
    return _Reader(root).build(root, distrust or "it holds only the day's motions and votes" * _is_extract(root))


class _Reader(Builder):
    markup = Markup(frozenset(("p", "tr", "li", "div", "blockquote", "caption")))
    structure = _BODY

    def __init__(self, root: Element) -> None:
        super().__init__()
        self.speakers = Speakers(root, self.markup)
        self.committed = bills_in(text_of(root.find("bill")))  # what a bill committee's whole sitting is on
        self.times = times_within(root, "place-holder")
        self.in_writing = False
        self.lists = VoteParagraphs()

    def read(self, element: Element) -> None:
        self.mark_time(clock(element.get("time")))
        match element.tag:
            case "speech":
                self._speech(element)
            case "oral-heading" if element.find("speech") is not None:
                self.read_children(element)  # Northern Ireland's first files put the whole question time in it
            case "oral-heading" | "major-heading" | "minor-heading":
                self._heading(element)
            case "ques":
                self._written_question(element)
            case "reply":
                self.reply(self._writer(element))
                self.say_all(element)
                self.yield_floor()
            case "division" | "divisioncount":
                self._division(element)
            case "bill" | "committee" | "witnesses" | "source":
                self.note("furniture", element)
            case _:
                self.read_unknown(element)

    def _heading(self, element: Element) -> None:
        is_minor = element.tag == "minor-heading"
        text = self.note("heading" if is_minor else "section", element)[:999]
        if "n the chair" in text.lower():
            self.speakers.take_chair(text)
            text = _IN_THE_CHAIR.sub("", text)
        if not text:
            return
        if is_minor and self.item and (_STAGE.match(text) or (self.proposition and self.item == self.section)):
            self.enter_part(text)
            return
        self.enter(text, section=not is_minor)
        if self.committed:
            self.item = self.committed[0].title
            self.take_up(self.committed, "committee stage")
        if not is_minor:
            self.questions.addressee = ""
            self.in_writing = text == "QNR"  # the Senedd's questions that were not reached
        self.questions.anyone_may_ask = text.lower() == "topical questions"

    def _speech(self, element: Element) -> None:
        if not (turn := self.speakers.turns.get(element)):
            for line in self.markup.lines(element):
                self._narration(line.text, "in a speech with no speaker")
            return
        label = self.speakers.label(turn)
        if "/wms/" in turn.anchor or self.in_writing:
            if self.in_writing and not (self.questions.current and not self.questions.current[-1].answerer):
                self.table(label)
            else:
                self.reply(label)
            self.say_all(element)
        else:
            self.give_floor(label, turn.anchor, *self._cue_of(element, turn))
            self._paragraphs(element, turn)
        self.yield_floor()

    def _cue_of(self, element: Element, turn: Turn) -> tuple[Cue, str, str]:
        # A numbered question's reference is at its end.
        opening = turn.opening[: 1000 if turn.opening[:1].isdigit() else 100]
        tabled = _TABLED.match(opening)
        number = element.get("oral-qnum") or element.get("questionnumber") or turn.number
        reference = "" if turn.first is None else turn.first.get("qnum", "")
        if not (tabled or number or reference):
            # Recent files also give these types to the exchanges that follow a statement.
            kind = element.get("type", "") if self.questions.tabled or self.questions.anyone_may_ask else ""
            return _CUES.get(kind, "other" if kind.endswith(("Speech", "Statement")) else ""), "", ""
        self.questions.type = "urgent" if opening.startswith("(Urgent") else "oral"
        printed = _REFERENCE.search(turn.opening, 0, 1000)
        number = number or (tabled and (tabled["number"] or tabled["numbered"])) or ""
        return "question", number, reference or (printed[0] if printed else "")

    def _paragraphs(self, speech: Element, turn: Turn) -> None:
        children = speech[:]
        if "".join([speech.text or "", *[child.tail or "" for child in children]]).strip():
            self.say_all(speech)
            return
        quoting = False  # the reporter, and not the speaker
        for child in children:
            if child.tag == "division" or child.tag in _LISTS:
                self._division(child)
                continue
            had_asker = len(child) and self._take_asker(child)
            for line in turn.lines if child is turn.first and not had_asker else self.markup.lines(child):
                text = line.text
                if (
                    self.count
                    and (self.lists.side or text.startswith(("Ayes", "AYES")))
                    and self.lists.takes(text, self)
                ):
                    self.note_line("vote", "in a vote list", line)
                elif self._is_narration(child, text) or (quoting and text.startswith("That ")):
                    self._narration(text, "the reporter's italic or formula")
                    quoting = text.rstrip(",:") in _QUOTES
                else:
                    quoting = False
                    self.say(line)
            for time in self.times.get(child, ()):
                self.mark_time(time)

    def _take_asker(self, paragraph: Element) -> bool:
        """A question that is printed under its asker's name in bold can be left inside the chair's speech."""
        if paragraph.text or not (paragraph[0].tail or "").startswith(" asked the "):
            return False
        name = paragraph[0]
        if name.tag not in ("b", "strong") and "bold" not in name.get("class", "").lower():
            return False
        self.give_floor(label_of(self.note("label", name, "in bold, before `asked`")), cue="question")
        self.questions.type = "urgent" if "urgent" in self.section.lower() else "oral"
        name.clear(keep_tail=True)
        return True

    def _is_narration(self, paragraph: Element, text: str) -> bool:
        style = paragraph.get("class", "")
        italic = "italic" in style or ("indent" not in style and is_wholly(paragraph, "em", "i", "I"))
        return italic or bool(NARRATION.match(text) or (self.count and text.isupper() and side_of(text)))

    def _narration(self, text: str, rule: str) -> None:
        if "the Chair" in text and len(text) < 200:
            self.speakers.take_chair(text)
        if text.endswith("asked—") and (asked := _WAS_ASKED.fullmatch(text)):
            self.questions.addressee = asked[1]
        self.note_line("vote" if self.lists.takes(text, self) else "narration", rule, Line(text))

    def _writer(self, element: Element) -> Label | None:
        turn = self.speakers.turns.get(element)
        return self.speakers.label(turn) if turn else None

    def _written_question(self, element: Element) -> None:
        numbered = [p for p in element.iterchildren("p") if p.get("qnum")]
        label = self._writer(element) or label_of("", "", element.get("speakeroffice", ""))
        printed = _REFERENCE.search(text_of(element))
        self.table(label, reference=numbered[0].get("qnum", "") if numbered else printed[0] if printed else "")
        if len(numbered) < 2:
            self.say_all(element)
        else:
            self.say(line_of(element.text))
            for child in element:
                if child in numbered[1:]:
                    self.table(label, reference=child.get("qnum", ""))
                self.say_all(child)
                self.say(line_of(child.tail))
        self.yield_floor()

    def _division(self, element: Element) -> None:
        count = self.start_division()
        count.division.motion = element.get("title", "")
        for tally in element.iter("divisioncount"):
            for side, total in tally.attrib.items():
                count.total(side_of(str(side)), str(total))
        for names in element.iter(*_LISTS):
            vote = side_of(names.get("vote"))
            for name in names:
                count.vote(self.speakers.voter(name), vote, name.get("teller") == "yes")
        if element.tag not in _LISTS:
            self.note_parts("vote", element)
        else:
            self.note_line("vote", "a vote list", Line(fields_of(element)))
        self.end_division()
