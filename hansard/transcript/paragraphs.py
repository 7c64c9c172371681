"""HTML, however malformed, becomes a list of Paragraphs."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain

import msgspec
from lxml import etree

from hansard.transcript.styles import (
    BLOCK,
    BLOCK_TAGS,
    BOLD,
    HIDDEN,
    LINK,
    PREFORMATTED,
    TABULAR,
    TAGS,
    declared_style,
    heading_level,
)
from hansard.transcript.tidying import has_only_spacing_to_tidy, tidy

_ANY_TAG = re.compile(r"<[a-zA-Z!/]")
# Empty anchors are half the tags of many pages, and each would cost two calls.
_EMPTY_ANCHOR = re.compile(rb"<a[ ][^>]{0,200}+></a>")
# Most of a report is paragraphs with no markup but a bold opening. Taking them whole is far cheaper than their events.
_PLAIN_PARAGRAPH = re.compile(
    rb"""(?P<whole>
        <p (?:[ ](?:class|id|lang|dir)="[\w -]*+")*+ > (?:%(anchor)b)?+
        (?: <(?P<tag>strong|b)> (?:%(anchor)b)?+ (?P<bold>[\d. ]*+[A-Za-z][^<&]*+) </(?P=tag)> )?+
        (?P<rest>[^<]*+)
        </p> [ \r\n\t]*+
    )"""
    % {b"anchor": _EMPTY_ANCHOR.pattern},
    re.VERBOSE,
)
_LETTER = re.compile(r"[^\W\d_]")
_LINE_END = ["\n"]
_CHUNK = 1 << 15
# libxml2 searches all open tags for each stray end tag. Starting afresh past this depth keeps that linear.
_DEEPEST = 1000


class Paragraph(msgspec.Struct, gc=False):
    """A run of text between block tags or line breaks."""

    number: int  # from 1, in the order of the page
    text: str
    style: int = 0  # what all of its words share
    lead: str = ""  # the bold words that it starts with
    cell: tuple[int, int] | None = None  # row, counted through the page, and column

    @property
    def level(self) -> int:
        return heading_level(self.style)


def read_paragraphs(html: str) -> list[Paragraph]:
    return list(chain.from_iterable(stream_paragraphs(html)))


def stream_paragraphs(html: str, chunk: int = _CHUNK) -> Iterator[list[Paragraph]]:
    """Yield the paragraphs a few at a time, so that a reader of the first ones pays for no more.

    The parser's events are used, not its tree, which limits depth and drops what follows a stray `</html>`.
    """
    collector = _Collector(0 if _ANY_TAG.search(html) else PREFORMATTED)
    start = 0
    while start < len(html):
        end = html.find("<", start + chunk)
        end = len(html) if end < 0 else end
        collector.read(_prepared(html[start:end]))
        start = end
        yield collector.take()
    collector.parser.close()
    yield collector.take()


def _prepared(html: str) -> bytes:
    markup = html.encode("utf-8", "replace")
    if b"\xcc" in markup:  # how an accent starts that is a character of its own
        markup = unicodedata.normalize("NFC", markup.decode()).encode()
    return markup.replace(b"\0", b"")


class _Collector:
    """Feeds lxml's parser, and is the target of its events."""

    def __init__(self, style: int) -> None:
        self.style = style
        self.outer_styles: list[int] = []
        self.pieces: list[str] = []
        self.data = self.pieces.append
        self.runs: list[tuple[str, int]] = []
        self.paragraphs: list[Paragraph] = []
        self.count = 0
        self.rows = 0
        self.column = -1
        self.cell: tuple[int, int] | None = None
        self.opened_plain_paragraph = False
        self.parser = self.new_parser()

    def new_parser(self) -> etree.HTMLParser:
        parser: etree.HTMLParser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
        parser.feed(b"<html>")
        return parser

    def take(self) -> list[Paragraph]:
        taken, self.paragraphs = self.paragraphs, []
        return taken

    def read(self, markup: bytes) -> None:
        """Take the plain paragraphs directly, and leave all else to the parser."""
        *parts, tail = _PLAIN_PARAGRAPH.split(markup)
        only_spacing = bool(parts) and has_only_spacing_to_tidy(markup)
        direct = False
        for before, whole, _, bold, rest in zip(*[iter(parts)] * 5, strict=True):
            text = rest.decode()
            if before or not direct or "&" in text:
                self.feed(before)
                direct = self.offer(whole, has_entities="&" in text)
                if not direct:
                    continue
            style, lead = self.style, ""
            if bold:
                lead = bold.decode()
                style |= 0 if text[1:2].isalpha() or _LETTER.search(text) else BOLD
                text, lead = lead + text, _tidy_lead(lead)
            if text := text.strip() if only_spacing and "\n" not in text and "  " not in text else tidy(text):
                self.count += 1
                self.paragraphs.append(Paragraph(self.count, text, style, text if style & BOLD else lead, self.cell))
        self.feed(tail)
        if len(self.outer_styles) > _DEEPEST:
            self.parser.close()
            self.parser = self.new_parser()

    def feed(self, markup: bytes) -> None:
        self.parser.feed(_EMPTY_ANCHOR.sub(b"", markup))

    def offer(self, paragraph: bytes, has_entities: bool) -> bool:
        """Whether a plain paragraph is ours to take. In a comment, say, it is not, and the parser is given it all."""
        inside = paragraph.index(b">") + 1
        self.opened_plain_paragraph = False
        self.parser.feed(paragraph[:inside])
        ours = self.opened_plain_paragraph and not self.style & (HIDDEN | PREFORMATTED) and not has_entities
        self.feed(b"</p>" if ours else paragraph[inside:])
        return ours

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        style = self.style
        self.outer_styles.append(style)
        added = TAGS.get(tag, 0)
        if attributes:
            added |= LINK if "href" in attributes else declared_style(attributes.get("style"), attributes.get("align"))
        if added & BLOCK:
            if self.pieces == _LINE_END and not self.runs:
                self.pieces.clear()
            elif self.pieces or self.runs:
                self.end_paragraph()
            self.opened_plain_paragraph = added == BLOCK and tag == "p"
            if added & TABULAR:
                self.enter_table_part(tag, attributes.get("colspan", "1"))
            self.style = style | added & ~(BLOCK | TABULAR)
        elif added:
            self.restyle(style | added)

    def end(self, tag: str) -> None:
        outer = self.outer_styles.pop()
        if tag in BLOCK_TAGS:
            if self.pieces or self.runs:
                self.end_paragraph()
            if tag == "table":
                self.cell = None
            self.style = outer
        elif outer != self.style:
            self.restyle(outer)

    def close(self) -> None:
        self.end_paragraph()

    def enter_table_part(self, tag: str, colspan: str) -> None:
        if tag in ("table", "tr"):
            self.rows += 1
            self.column = 0
        else:
            self.cell = (self.rows, self.column)
            self.column += int(colspan) if colspan.isdecimal() and len(colspan) < 4 else 1

    def restyle(self, style: int) -> None:
        if self.pieces:
            if not self.style & HIDDEN:
                self.runs.append(("".join(self.pieces), self.style))
            self.pieces.clear()
        self.style = style

    def end_paragraph(self) -> None:
        style, lead = self.style, ""
        if self.runs:
            self.restyle(style)
            text, style, lead = _merge_runs(self.runs)
            self.runs.clear()
        else:
            text = "".join(self.pieces)
            self.pieces.clear()
        if style & HIDDEN or text.isspace():
            return
        for line in text.splitlines() if style & PREFORMATTED else (text,):
            if line := tidy(line):
                self.count += 1
                self.paragraphs.append(Paragraph(self.count, line, style, line if style & BOLD else lead, self.cell))


def _merge_runs(runs: list[tuple[str, int]]) -> tuple[str, int, str]:
    """The text of differently styled runs, the style that their words share, and their bold opening."""
    whole: list[str] = []
    shared, lead = -1, None
    for text, style in runs:
        if text[1:2].isalpha() or _LETTER.search(text):
            shared &= style
            if lead is None and not style & BOLD:
                lead = _tidy_lead("".join(whole))
        whole.append(text)
    return "".join(whole), runs[-1][1] if shared < 0 else shared, lead or ""


@lru_cache(maxsize=1024)
def _tidy_lead(text: str) -> str:
    """A number before plain words is no bold opening."""
    return tidy(text) if _LETTER.search(text) else ""
