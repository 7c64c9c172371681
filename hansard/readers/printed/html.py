"""HTML, however malformed, becomes Paragraphs."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from lxml import etree

from hansard.readers.format import TextFormat
from hansard.readers.printed.html_styles import BLOCK, BLOCK_TAGS, HIDDEN, PREFORMATTED, TABULAR, TAGS, declared_style
from hansard.record.paragraph import BOLD, LINK, Paragraph, Run, paragraph_of
from hansard.record.tidying import tidy

_ANY_TAG = re.compile(r"<[a-zA-Z!/]")
_FIRST_CHUNK, _LARGEST_CHUNK = 1 << 11, 1 << 15
# libxml2 searches all open tags for each stray end tag. Starting afresh past this depth keeps that linear.
_DEEPEST = 1000


def read_paragraphs(html: str) -> Iterator[Paragraph]:
    """The page is parsed as its paragraphs are taken, so that a reader of the first ones pays for no more.

    The parser's events are used, not its tree, which limits depth and drops what follows a stray `</html>`.
    """
    collector = _Collector(0 if _ANY_TAG.search(html) else PREFORMATTED)
    start = 0
    while start < len(html):
        end = html.find("<", start + min(start + _FIRST_CHUNK, _LARGEST_CHUNK))
        end = len(html) if end < 0 else end
        collector.feed(_prepared(html[start:end]))
        start = end
        yield from collector.take()
    collector.parser.close()
    yield from collector.take()


def _prepared(html: str) -> bytes:
    markup = html.encode("utf-8", "replace")
    if b"\xcc" in markup:  # how an accent starts that is a character of its own
        markup = unicodedata.normalize("NFC", markup.decode()).encode()
    return markup.replace(b"\0", b"")


class _Collector:
    """Feeds lxml's parser, and is the target of its events."""

    def __init__(self, style: int) -> None:
        self.style = style
        self.face = self.block_face = ""
        self.outer: list[tuple[int, str, str]] = []
        self.pieces: list[str] = []
        self.data = self.pieces.append
        self.runs: list[Run] = []
        self.paragraphs: list[Paragraph] = []
        self.count = 0
        self.rows = 0
        self.column = -1
        self.cell: tuple[int, int] | None = None
        self.parser = self.new_parser()

    def new_parser(self) -> etree.HTMLParser:
        parser: etree.HTMLParser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
        parser.feed(b"<html>")
        return parser

    def take(self) -> list[Paragraph]:
        taken, self.paragraphs = self.paragraphs, []
        return taken

    def feed(self, markup: bytes) -> None:
        self.parser.feed(markup)
        if len(self.outer) > _DEEPEST:
            self.parser.close()
            self.parser = self.new_parser()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.outer.append((self.style, self.face, self.block_face))
        added, face = TAGS.get(tag, 0), ""
        if attributes:
            added |= LINK if "href" in attributes else declared_style(attributes.get("style"), attributes.get("align"))
            face = attributes.get("class", "")
        if added & BLOCK:
            if self.pieces or self.runs:
                self.end_paragraph()
            if added & TABULAR:
                self.enter_table_part(tag, attributes.get("colspan", "1"))
            self.style |= added & ~(BLOCK | TABULAR)
            self.block_face = face or self.block_face
        elif added or face:
            self.restyle(self.style | added, face or self.face)

    def end(self, tag: str) -> None:
        style, face, block_face = self.outer.pop()
        if tag in BLOCK_TAGS:
            if self.pieces or self.runs:
                self.end_paragraph()
            if tag == "table":
                self.cell = None
            self.style, self.face, self.block_face = style, face, block_face
        elif style != self.style or face != self.face:
            self.restyle(style, face)

    def close(self) -> None:
        self.end_paragraph()

    def enter_table_part(self, tag: str, colspan: str) -> None:
        if tag in ("table", "tr"):
            self.rows += 1
            self.column = 0
        else:
            self.cell = (self.rows, self.column)
            self.column += int(colspan) if colspan.isdecimal() and len(colspan) < 4 else 1

    def restyle(self, style: int, face: str) -> None:
        if self.pieces:
            if not self.style & HIDDEN:
                self.runs.append(Run("".join(self.pieces), self.style, self.face))
            self.pieces.clear()
        self.style, self.face = style, face

    def end_paragraph(self) -> None:
        style = self.style
        if self.runs or self.face or style & (HIDDEN | PREFORMATTED):
            self.end_runs()
            return
        text = "".join(self.pieces)
        self.pieces.clear()
        if not text.isspace() and (text := tidy(text)):
            self.count += 1
            lead = text if style & BOLD else ""
            self.paragraphs.append(Paragraph(self.count, text, style, lead, self.cell, self.block_face))

    def end_runs(self) -> None:
        self.restyle(self.style, self.face)
        runs, self.runs = self.runs, []
        for line in _lines(runs) if self.style & PREFORMATTED else [runs]:
            if paragraph := paragraph_of(self.count + 1, line):
                self.count += 1
                paragraph.cell, paragraph.face = self.cell, self.block_face
                self.paragraphs.append(paragraph)


def _lines(runs: list[Run]) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = re.split(r"\r\n?|\n", run.text)
        lines[-1].append(Run(first, run.style, run.face))
        lines += [[Run(text, run.style, run.face)] for text in others]
    return lines


FORMAT = TextFormat("html", lambda head: b"<" in head, read_paragraphs)
