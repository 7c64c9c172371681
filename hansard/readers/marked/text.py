"""The text of an element, as paragraphs, with whatever stands in it that nobody said."""

import re
from collections.abc import Mapping
from functools import lru_cache

import msgspec
from lxml import etree

from hansard.readers.marked.parsing import Element
from hansard.record.sitting import Kind
from hansard.record.tidying import tidy

_CLOCK = re.compile(r"(?:T|^|[\s(\[])0?(\d{1,2})[:.](\d\d)(?::\d\d)?(?: ?([ap])\.? ?m)?", re.I)


class Aside(msgspec.Struct, gc=False):
    """Words inside a paragraph that are not part of it, such as a column number."""

    kind: Kind
    rule: str
    text: str


Line = list[str | Aside]  # a paragraph: tidy runs of text, none of them empty, and the asides between them


class Markup(msgspec.Struct, frozen=True):
    """How a format's elements part its text. Any other element is only type, such as bold, and parts nothing."""

    blocks: frozenset[str]
    spaces: frozenset[str] = frozenset(("br", "td", "th"))
    asides: Mapping[str, Kind] = {}

    def lines(self, element: Element) -> list[Line]:
        if self.is_plain(element):
            return [line] if (line := line_of(_raw(element))) else []
        raw: list[Line] = [[]]
        self._gather(element, raw)
        return [line for pieces in raw if (line := _tidied(pieces))]

    def is_plain(self, element: Element) -> bool:
        """Whether nothing in it parts its text."""
        for inner in element.iterdescendants() if len(element) else ():
            tag = inner.tag
            if tag in self.blocks or tag in self.spaces or tag in self.asides:
                return False
        return True

    def _gather(self, element: Element, lines: list[Line]) -> None:
        lines[-1].append(element.text or "")
        for child in element:
            tag = str(child.tag)
            if kind := self.asides.get(tag):
                lines[-1].append(Aside(kind, f"<{tag}>", text_of(child)))
            elif tag in self.blocks:
                lines.append([])
                self._gather(child, lines)
                lines.append([])
            elif tag in self.spaces:
                lines[-1].append(" ")
                self._gather(child, lines)
                lines[-1].append(" ")
            else:
                self._gather(child, lines)
            lines[-1].append(child.tail or "")

    def text(self, element: Element | None) -> str:
        return "" if element is None else " ".join(filter(None, map(words_of, self.lines(element))))


def _tidied(pieces: Line) -> Line:
    line: Line = []
    run = ""
    for piece in pieces:
        if isinstance(piece, str):
            run += piece
        elif piece.text:
            line += (*line_of(run), piece)
            run = ""
    return line + line_of(run)


def line_of(text: str | None) -> Line:
    return [tidied] if text and not text.isspace() and (tidied := tidy(text.strip())) else []


def words_of(line: Line) -> str:
    """The text on both sides of any asides, with no space left before a stop."""
    if len(line) == 1 and isinstance(line[0], str):
        return line[0]
    text = ""
    for run in line:
        if isinstance(run, str):
            text += run if not text or run[:2].rstrip() in ".,;:?!" else f" {run}"
    return text


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return tidy(_raw(element).strip())


def opening_of(element: Element, length: int) -> str:
    """The start of its text, without the cost of tidying the rest."""
    raw = _raw(element).lstrip()
    short = tidy(raw[: 2 * length])
    return (short if len(short) > length or len(raw) <= 2 * length else tidy(raw))[:length]


def _raw(element: Element) -> str:
    if len(element):
        return etree.tostring(element, method="text", encoding="unicode", with_tail=False)
    return element.text or ""


def fields_of(element: Element) -> str:
    """The text of an element whose children are data, and not runs of type."""
    return tidy(" ".join(map(str, element.itertext())))


def is_wholly(element: Element, *tags: str) -> bool:
    """Whether all of a paragraph's words are inside children of these tags."""
    if not len(element) or any(letter.isalnum() for letter in (element.text or "")[:20]):
        return False
    outside = "".join((child.tail or "") + ("" if child.tag in tags else text_of(child)) for child in element)
    return not any(letter.isalnum() for letter in outside)


@lru_cache(maxsize=256)
def clock(text: str | None) -> str:
    """A time as HH:MM."""
    found = _CLOCK.search(text or "")
    if not found:
        return ""
    hour = int(found[1]) % 12 + 12 * (found[3] in "pP") if found[3] else int(found[1])
    return f"{hour:02}:{found[2]}"
