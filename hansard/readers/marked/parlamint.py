"""ParlaMint's TEI, of any country, plain or annotated."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from hansard.readers.format import Beside, MarkedDay
from hansard.readers.marked.builder import Builder
from hansard.readers.marked.exported import EDITION
from hansard.readers.marked.exported.parlamint import ExportedTei
from hansard.readers.marked.parlamint_people import People, embed_lists
from hansard.readers.marked.parsing import XML_ID, Element, date_of, name_of, stored, streamed, tree_of
from hansard.readers.marked.questions import Cue
from hansard.readers.marked.roots import unknown
from hansard.readers.marked.text import Markup, clock
from hansard.record.sitting import Sitting

_CORPUS = re.compile(r"ParlaMint-(?P<country>[A-Z]{2}(?:-[A-Z\d]{1,3})?)(?P<translated>-[a-z]{2})?")
_DIRECTIONS = ("kinesic", "vocal", "incident", "gap")
_OUR_PARLIAMENT = "{*}teiHeader//{*}setting/{*}name[@type='parliament']"
_CUES: dict[str, Cue] = {"#question": "question", "#answer": "answer"}


def days(stream: BinaryIO, beside: Beside) -> Iterator[MarkedDay]:
    for element in streamed(stream, "TEI", "s"):
        if name_of(element) == "s":
            _drop_annotation(element)
        elif name_of(element) == "TEI":
            if element.find(".//{*}u") is not None:
                yield _day(element, beside)
            elif not _CORPUS.match(element.get(XML_ID, "")):
                raise unknown("TEI")
            element.clear(keep_tail=True)


def _drop_annotation(sentence: Element) -> None:
    """Only the text of an annotated sentence is kept, which is a thirtieth of it."""
    etree.strip_elements(sentence, "{*}linkGrp", "{*}measure", with_tail=False)
    for part in sentence.iter("{*}s", "{*}name", "{*}phr", "{*}date", "{*}num", "{*}unit", "{*}time", "{*}email"):
        part.text = (part.text or "").strip()
        for child in part:
            child.tail = (child.tail or "").strip()
    for token in list(sentence.iter("{*}w", "{*}pc")):
        if len(token) and not (token.text or "").strip():
            token.text = "".join(part.text or "" for part in token.iterchildren("{*}w"))
        etree.strip_elements(token, "{*}w")
        token.text = (token.text or "").strip() + ("" if token.get("join") in ("right", "both") else " ")
    etree.strip_tags(sentence, *(f"{{*}}{tag}" for tag in ("w", "pc", "name", "phr")))
    sentence.attrib.clear()
    previous = sentence.getprevious()
    if previous is not None and name_of(previous) == "s":
        previous.tail = (previous.tail or "").strip()


def _day(tei: Element, beside: Beside) -> MarkedDay:
    name = tei.get(XML_ID, "")
    corpus = _CORPUS.match(name)
    dated = (tei.find(f"{{*}}teiHeader//{{*}}{holder}//{{*}}date") for holder in ("settingDesc", "sourceDesc"))
    when = next((when for one in dated if one is not None and (when := one.get("when") or one.get("from"))), None)
    date = date_of(when, 'the header\'s <setting> as <date when="…">')
    place = tei.find("{*}teiHeader//{*}setting/{*}name[@type='country']")
    country = corpus["country"] if corpus else "" if place is None else place.get("key", "")
    kinds = " ".join(one.get("ana", "") for one in (tei, *tei.iterfind("{*}teiHeader//{*}meeting")))
    house = re.search(r"parla\.(lower|upper)\b", kinds)
    parliament = "-".join(re.findall(r"[a-z\d]+", f"{country} {house[1] if house else ''}".lower())) or "generic"
    if _is_our_export(tei):
        parliament = "-".join(re.findall(r"[a-z\d]+", tei.findtext(_OUR_PARLIAMENT, ""))) or parliament
    embed_lists(tei, beside, corpus[0] if corpus else re.split(r"[_.]", name)[0])
    # A corpus comes plain, annotated and translated. Where several are loaded, the plain one counts.
    form = "1-translated" if corpus and corpus["translated"] else "2-annotated" if name.endswith(".ana") else "3-plain"
    sitting_name = name.removesuffix(".ana").removeprefix(corpus[0] if corpus else "").lstrip("_")
    edition = f"{sitting_name}:{form}" if sitting_name and not _is_our_export(tei) else ""
    return MarkedDay(stored(tei), date, parliament, edition)


def _is_our_export(tei: Element) -> bool:
    return tei.findtext("{*}teiHeader/{*}fileDesc/{*}editionStmt/{*}edition", "").startswith(EDITION)


def sitting(text: str) -> Sitting:
    root, distrust = tree_of(text)
    reader = ExportedTei(root, _Reader.markup) if _is_our_export(root) else _Reader(root)
    read = reader.build(root, distrust)
    read.finds_questions = bool(read.questions)
    if reader.people.unlisted and not read.distrust:
        read.distrust = "some speakers are in no list of people. Load it again with the corpus's listPerson beside it"
    return read


class _Reader(Builder):
    markup = Markup(
        frozenset(("seg", "p")),
        frozenset(("lb", "pb", "desc")),
        {"note": "narration", **dict.fromkeys(_DIRECTIONS, "direction")},
    )
    structure = ("u", "div", "head")

    def __init__(self, root: Element) -> None:
        super().__init__()
        self.people = People(root)
        self.printed = ""  # the label of the coming utterance

    def read(self, element: Element) -> None:
        match element.tag:
            case "teiHeader":
                self.note("furniture", element)
            case "head":
                self._heading(element)
            case "u":
                self._utterance(element)
            case "note":
                self._note(element)
            case tag if tag in _DIRECTIONS:
                self.note("direction", element)
            case "text" | "body" | "div":
                self.read_children(element)
            case _:
                self.read_unknown(element)

    def _heading(self, element: Element) -> None:
        text = self.note("heading", element)
        if text and element.get("type") != "chairman":
            self.enter(text)

    def _note(self, element: Element) -> None:
        if element.get("type") == "speaker":
            self.printed = self.note("label", element, '<note type="speaker">')
        elif element.get("type") == "time":
            text, time = self.note("mark", element, '<note type="time">'), element.find("time")
            self.mark_time(clock(text if time is None else time.get("when") or time.get("from")))
        else:
            self.note("narration", element)

    def _utterance(self, element: Element) -> None:
        kinds = element.get("ana", "").split()
        label = self.people.label(element.get("who", ""), kinds, self.printed)
        self.yield_floor()
        if label:
            self.give_floor(
                label, element.get(XML_ID, ""), next((_CUES[one] for one in kinds if one in _CUES), "other")
            )
        self.read_children(element)
        self.yield_floor()
        self.printed = ""
