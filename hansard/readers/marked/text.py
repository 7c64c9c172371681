"""The text of an element, as paragraphs, with whatever stands in it that nobody said."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import msgspec
from lxml import etree

from hansard.readers.marked.parsing import Element
from hansard.record.sitting import Kind
from hansard.record.tidying import tidy

_CLOCK = re.compile(r"(?:T|^|[\s(\[])0?(\d{1,2})[:.](\d\d)(?::\d\d)?(?: ?([ap])\.? ?m)?", re.I)
_OPENING_LENGTH = 160
_TEXTS = etree.XPath("descendant::text()", smart_strings=False, regexp=False)


class Aside(msgspec.Struct, gc=False):
    """Words inside a paragraph that are not part of it, such as a column number."""

    kind: Kind
    rule: str
    text: str


class Line(msgspec.Struct, gc=False):
    """A paragraph."""

    text: str  # tidy, and without its asides
    pieces: Sequence[str | Aside] = ()  # where it has asides: they, and the runs of text between them


class Fragment(list[Element]):
    """Some neighbouring children of an element, and the text before the first, to be read as if they were all of it."""

    def __init__(self, text: str | None, children: list[Element]) -> None:
        super().__init__(children)
        self.text = text or ""

    def opening(self) -> str:
        """Enough of its text to tell how it starts."""
        raw = self.text
        for child in self:
            if len(raw) > _OPENING_LENGTH:
                break
            raw += _raw(child) + (child.tail or "")
        return tidied(raw.lstrip()[:_OPENING_LENGTH])


class Markup(msgspec.Struct, frozen=True):
    """How a format's elements part its text. Any other element is only type, such as bold, and parts nothing."""

    blocks: frozenset[str]
    spaces: frozenset[str] = frozenset(("br", "td", "th"))
    asides: Mapping[str, Kind] = {}

    def lines(self, element: Element | Fragment) -> list[Line]:
        """Its paragraphs, none of them blank."""
        lines: list[Line] = []
        pieces: list[str | Aside] = []
        run = element.text or ""
        for part in self._parts_inside(element) if len(element) else ():
            if isinstance(part, str):
                run += part
            elif part is None:
                _end_line(lines, pieces, run)
                pieces, run = [], ""
            elif part.text:
                pieces += (tidied(run), part)
                run = ""
        _end_line(lines, pieces, run)
        return lines

    def _parts_inside(self, element: Element | Fragment) -> list[str | Aside | None]:
        """What it holds from its first child on. None stands between paragraphs."""
        parts: list[str | Aside | None] = []
        for child in element[:]:
            tag = child.tag
            if tag in self.asides:
                parts.append(Aside(self.asides[str(tag)], f"<{tag!s}>", text_of(child)))
            else:
                edge = None if tag in self.blocks else " " if tag in self.spaces else ""
                inner = self._parts_inside(child) if len(child) else ()
                parts += (edge, child.text or "", *inner, edge)
            parts.append(child.tail or "")
        return parts

    def text(self, element: Element | Fragment | None) -> str:
        return "" if element is None else " ".join([line.text for line in self.lines(element) if line.text])


def _end_line(lines: list[Line], pieces: list[str | Aside], run: str) -> None:
    if pieces:
        lines.append(line_from([*pieces, tidied(run)]))
    elif text := tidied(run):
        lines.append(Line(text))


def parted_at(marks: list[Element], element: Element | Fragment) -> list[Fragment]:
    """What stands before, between and after these children of it."""
    parts, cuts = [Fragment(element.text, [])], set(marks)
    for child in element[:]:
        if child in cuts:
            parts.append(Fragment(child.tail, []))
        else:
            parts[-1].append(child)
    return parts


def line_from(pieces: list[str | Aside]) -> Line:
    """Its text is that on both sides of any asides, with no space left before a stop."""
    pieces, text = list(filter(None, pieces)), ""
    for run in pieces:
        if isinstance(run, str):
            text += run if not text or run[:2].rstrip() in ".,;:?!" else f" {run}"
    return Line(text, pieces)


def line_of(text: str | None) -> Line:
    return Line(tidied(text or ""))


def tidied(text: str) -> str:
    """XML is indented, so that much of its text is blank and much starts on a new line."""
    return (text := text.strip()) and tidy(text)


def text_of(element: Element | None) -> str:
    return "" if element is None else tidied(_raw(element))


def _raw(element: Element) -> str:
    if len(element):
        return etree.tostring(element, method="text", encoding=str, with_tail=False)
    return element.text or ""


def fields_of(element: Element) -> str:
    """The text of an element whose children are data, and not runs of type."""
    return tidy(" ".join(_TEXTS(element)) if len(element) else element.text or "")


def is_wholly(element: Element, *tags: str) -> bool:
    """Whether all of a paragraph's words are inside children of these tags."""
    if not len(element) or any(map(str.isalnum, (element.text or "")[:20])):
        return False
    outside = "".join((child.tail or "") + ("" if child.tag in tags else text_of(child)) for child in element)
    return not any(map(str.isalnum, outside))


def times_within(root: Element, tag: str) -> dict[Element, list[str]]:
    """The times that marks of this tag give, for each element that is such a mark or holds some."""
    times: dict[Element, list[str]] = {}
    for mark in root.iter(tag):
        if time := clock(mark.get("time")):
            for holder in (mark, *mark.iterancestors()):
                times.setdefault(holder, []).append(time)
    return times


@lru_cache(maxsize=256)
def clock(text: str | None) -> str:
    """A time as HH:MM."""
    found = _CLOCK.search(text or "")
    if not found:
        return ""
    hour = int(found[1]) % 12 + 12 * (found[3] in "pP") if found[3] else int(found[1])
    return f"{hour:02}:{found[2]}"
