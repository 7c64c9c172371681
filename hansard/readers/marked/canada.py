"""Canada's House of Commons, in English or French: its debates, and the evidence of its committees."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import BinaryIO

from msgspec.structs import replace

from hansard.parser.business.bills import Bill
from hansard.readers.format import Beside, MarkedDay
from hansard.readers.marked.builder import Builder
from hansard.readers.marked.cast import Cast
from hansard.readers.marked.labels import label_of, split_notes, voter_of
from hansard.readers.marked.parsing import XML_LANG, Element, child_of, date_of, name_of, stored, tree_of, whole
from hansard.readers.marked.questions import Cue
from hansard.readers.marked.roots import unknown
from hansard.readers.marked.text import Line, Markup, clock, line_of, text_of
from hansard.readers.marked.votes import side_of
from hansard.record.sitting import Label, Role, Sitting

_ROLES: dict[str, Role] = {"26": "officer", "27": "officer", "28": "other"}  # analysts, clerks and witnesses
_PERSONS = ("PersonSpeaking", "Questioner", "Responder")
_PARTY = re.compile(r", ?(?P<party>[A-Z][A-Za-z]{1,3}\.?)\)(?=\)*\W*$)")
_BILL = re.compile(r"\b([CS])[-‑–](\d+)(?:, (?P<title>(?:An Act|Loi) .*))?")
_IN_BRACKETS = re.compile(r"\((?![a-z\d]{1,4}\))[A-ZÀ-Ý].*\)\.?$|\[[^\]]*\]\.?$")
_HE_SAID = re.compile(r"\s*(?:(?:He|She|They) said ?:|(?:--|—) ?(?=M))")
_AFTER_QUESTIONS = re.compile(r"Points? of Order|Privil[eè]ge|Business of the House|Recours au|Les travaux", re.I)
_MOVED = re.compile(r"\W*(?:moved|propose|demande à)\b")


def days(stream: BinaryIO, beside: Beside) -> Iterator[MarkedDay]:
    root = whole(stream)
    if root.find("HansardBody") is None:
        raise unknown("Hansard")
    items = _items(root)
    date = date_of("-".join(items.get(f"MetaDateNum{part}", "") for part in ("Year", "Month", "Day")), "MetaDateNum…")
    # The two languages are versions of one sitting, and the English counts where both are loaded.
    language = "1-french" if root.get(XML_LANG, "").lower().startswith("fr") else "2-english"
    meeting = f"{items.get('Acronyme') or 'debates'}-{items.get('MetaNumberNumber', '').lstrip('0')}"
    yield MarkedDay(stored(root), date, "canada-commons", f"{meeting}:{language}")


def _items(root: Element) -> dict[str, str]:
    return {item.get("Name", ""): text_of(item) for item in root.iterfind("ExtractedInformation/ExtractedItem")}


def sitting(text: str) -> Sitting:
    root, distrust = tree_of(text)
    return _Reader(root).build(root, distrust)


@lru_cache(maxsize=1 << 11)
def _label(printed: str, kind: str = "") -> Label:
    """An Affiliation's DbId is of one post that a person holds, so it is not the person's id."""
    party = _PARTY.search(printed)
    label = label_of(_PARTY.sub(")", printed))
    label = replace(label, printed=printed.strip(": "), party=party["party"] if party else "")
    if kind in _ROLES:
        about = "; ".join(split_notes(printed)[1])
        return replace(label, role=_ROLES[kind], office=label.office or about, seat="", party="", minister=False)
    return label


class _Reader(Builder):
    markup = Markup(
        frozenset(("ParaText", "QuotePara", "row", "tr", "Line", "ListItem", "Item")),
        frozenset(("br", "entry", "td", "ExtractedItem")),
        {"Timestamp": "mark", "FloorLanguage": "mark", "ProceduralText": "narration"},
    )
    structure = ("Intervention", "ParaText", "Division", "SubjectOfBusiness", "WrittenQuestionResponse")

    def __init__(self, root: Element) -> None:
        super().__init__()
        items = _items(root)
        if items.get("MetaDocumentCategory") == "Committee":
            self.enter(items.get("InstitutionDebate", ""), section=True)
        posts = [post for one in root.iter(*_PERSONS) for post in one[:] if post.tag == "Affiliation"]
        self.posts = {post: _label(text_of(post), post.get("Type", "")) for post in posts}
        labels = [(post.get("DbId", ""), label) for post, label in self.posts.items()]
        # The chair's post passes from hand to hand within a day.
        self.cast = Cast((key, label) for key, label in labels if label.role != "chair")
        self.by_name = Cast((label.name, label) for _, label in labels)
        self.offices = {label.name: label for _, label in reversed(labels) if label.name and label.office}
        self.main: tuple[Label, str, Cue] | None = None  # whose intervention this is
        self.is_spoken = self.has_title = False

    def read(self, element: Element) -> None:
        match element.tag:
            case "ParaText" | "ThroneSpeechPara":
                self._paragraph(element)
            case "Intervention":
                self._intervention(element)
            case "PersonSpeaking" | "Questioner" | "Responder":
                self._person(element)
            case "OrderOfBusiness":
                self.questions.anyone_may_ask = element.get("Rubric") == "OralQuestionPeriod"
                self.has_title = False
                self.read_children(element)
            case "OrderOfBusinessTitle":
                self.enter(self.note("section", element) or self.section, section=True)
            case "SubjectOfBusinessTitle":
                self.has_title = True
                self.questions.anyone_may_ask &= not _AFTER_QUESTIONS.match(text_of(element))
                self.enter(self.note("heading", element) or self.subject)
            case "SubjectOfBusinessQualifier" if not self.has_title:
                self.enter(self.note("heading", element) or self.subject)
            case "SubjectOfBusinessQualifier" | "CatchLine":
                self.note("crosshead", element)
            case "ProceduralText" | "Prayer":
                self._procedure(element)
            case "Timestamp":
                self.note("mark", element)
                self.mark_time(clock(f"{element.get('Hr', '').strip()}:{element.get('Mn', '').strip():0>2}"))
            case "FloorLanguage":
                self.note("mark", element)
            case "WrittenQuestionResponse":
                self._written_question(element)
            case "QuestionID":
                self.note("question header", element)
            case "ResponseContent":
                self.reply(None)
                self.read_children(element)
            case "Division":
                self._division(element)
            case "StartPageNumber" | "DocumentTitle" | "ExtractedInformation" | "Appendix":
                self.note("furniture", element)
            case _:
                self.read_unknown(element)

    def _intervention(self, element: Element) -> None:
        self.yield_floor()
        self.main, self.is_spoken = None, True
        self.read_children(element)
        self.yield_floor()
        self.main, self.is_spoken = None, False

    def _written_question(self, element: Element) -> None:
        was_spoken, self.is_spoken = self.is_spoken, True
        self.questions.close()
        self.read_children(element)
        self.yield_floor()
        self.questions.close()
        self.is_spoken = was_spoken

    def _person(self, element: Element) -> None:
        printed, holder = self.note("label", element), element.getparent()
        if not printed.strip(": ") or holder is None:
            return
        post = child_of(element, "Affiliation")
        label = _label(printed) if post is None else self.posts[post]
        if post is not None and not label.printed:
            label = _label(printed, post.get("Type", ""))
        label = self._completed(label)
        if element.tag == "Questioner":
            number = re.search(r"\d+", text_of(holder.find("QuestionID")))
            self.table(label, number=number[0] if number else "")
        elif element.tag == "Responder":
            self.reply(label)
        else:
            cue: Cue = ""
            if self.questions.anyone_may_ask and label.role == "member":
                cue = "answer" if label.minister else "question" if holder.get("Type") == "Question" else ""
            self.main = (label, holder.get("id", ""), cue)
            self.give_floor(*self.main)

    def _completed(self, label: Label) -> Label:
        label, full = self.by_name.complete(label.name, label), self.offices.get(label.name)
        if full and not label.office and full.role != "chair" and label.role != "chair":
            return replace(label, role=full.role, office=full.office, minister=full.minister)
        return label

    def _paragraph(self, element: Element) -> None:
        if not self.is_spoken:
            self._procedure(element)
            return
        if self.main and len(element) and (label := self._interjector(element)):
            resumes = label.printed == self.main[0].printed or (label.name and label.name == self.main[0].name)
            self.give_floor(*(self.main if resumes else (label, "", "other")))
        elif self.main and self.speech and self.speech.label.role == "other" and self.speech.label != self.main[0]:
            self.give_floor(*self.main)
        opening = element.text or ""
        if said := _HE_SAID.match(opening):
            self.note_line("label", "the mover goes on to speak", line_of(said[0]))
            element.text = opening[said.end() :]
        elif not (self.speech and self.speech.passages) and _MOVED.match(opening):
            self._name_bill(text_of(element.find("Document")))
        for line in self.markup.lines(element):
            if self.main and _IN_BRACKETS.match(line.text):
                self.note_line("narration", "wholly in brackets", line)
            else:
                self.say(line)

    def _interjector(self, paragraph: Element) -> Label | None:
        """Take the label from a paragraph that opens with one, in bold or as an Affiliation."""
        lead = paragraph[0]
        if lead.tag not in ("B", "Affiliation") or (paragraph.text or "").strip():
            return None
        printed, rest = text_of(lead), (lead.tail or "").lstrip()
        colon = printed.endswith(":") or rest.startswith(":") or (not rest and text_of(lead.getnext()) == ":")
        label = _label(printed)
        if not (colon or paragraph.get("Interjection")) or not (label.title or label.office):
            return None
        self.note_line("label", "in bold, before a colon", Line(printed))
        lead.clear()
        lead.tail = rest.removeprefix(":")
        return self._completed(label)

    def _procedure(self, element: Element) -> None:
        text = self.note("narration", element, f"<{name_of(element)}> outside a speech")
        linked = text_of(element.find("Document"))
        found = _BILL.search(linked)
        if element.tag == "ProceduralText" or (found and self.proposition in ("", f"Bill {found[1]}-{found[2]}")):
            self._name_bill(linked if found else text)

    def _name_bill(self, text: str) -> None:
        """The heading is the bill's short title, or else names the Act that it amends."""
        if not (found := _BILL.search(text)):
            return
        bill = Bill(f"Bill {found[1]}-{found[2]}", self.item, found["title"] or "")
        if bill.proposition != self.proposition:
            self.take_up((bill,))
        elif bill.long_title:
            self.items[-1] = self.items[-1]._replace(bills=(bill,))
        if self.speech:
            self.speech.proposition = self.proposition

    def _division(self, element: Element) -> None:
        count = self.start_division()
        for part in element:
            side = side_of(part.get("vote-type")) or side_of(text_of(part.find("Type")))
            count.total(side, "0" if part.find("Nil") is not None else text_of(part.find("Total")))
            for name in part.iterchildren("Affiliation"):
                count.vote(self.cast.complete(name.get("DbId", ""), voter_of(text_of(name))), side)
        self.note_parts("vote", element)
        self.end_division()
