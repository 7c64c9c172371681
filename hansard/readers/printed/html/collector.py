"""The target of lxml's parser. Its events are used, since its tree limits depth and ends at a stray `</html>`."""

import re
from collections.abc import Mapping

import msgspec
from lxml import etree

from hansard.readers.printed.html import tags
from hansard.readers.printed.html.css import sheet_of
from hansard.readers.printed.html.runs import as_shown, lines_of, may_have_button
from hansard.readers.printed.html.setting import PAGE, UNMARKED_TEXT, Setting, bearing_on_type, inside
from hansard.readers.printed.html.tags import CONTROL, HIDDEN, PREFORMATTED, UNREAD
from hansard.record.paragraph import BOLD, FIRST_FREE_BIT, LINK, Paragraph, Run, paragraph_of
from hansard.record.tidying import tidy

# libxml2 searches all open tags for each stray end tag. Starting afresh past this depth keeps that linear.
_DEEPEST = 1000
_MOST_SHEETS = 50
_UNSEEN = UNREAD | HIDDEN
_SPECIAL = frozenset((*tags.TABLE_PARTS, *tags.BOXES, "br", "meta"))
_META_DATE = re.compile(r"(?:dc|dcterms)\.(?:date|title)|og:title|.*(?:sitting|meeting|debate|hansard).?date", re.I)


class Box(msgspec.Struct, gc=False):
    """An element that holds paragraphs: those from `start` up to `end`, counted from 0."""

    tag: str
    name: str  # its class, or else its id
    role: str
    start: int
    end: int = 0


class Collector:
    def __init__(self, preformatted: bool) -> None:
        self.paragraphs: list[Paragraph] = []
        self.boxes: list[Box] = []  # in the order of their ends
        self.hidden: list[int] = []  # the paragraphs that a browser would not show
        self.controls: set[int] = set()  # those with a link that acts as a button
        self.after_break: dict[int, bool] = {}  # those under one line break, and whether they are indented
        self.meta_dates: list[str] = []
        self.left_open: list[str] = []
        self.sheet = sheet_of(())
        self.setting = UNMARKED_TEXT if preformatted else PAGE
        self.outer: list[Setting] = []
        self.open_boxes: list[Box] = []
        self.texts: list[str] = []
        self.data = self.texts.append
        self.runs: list[Run] = []
        self.styles = self.longest = 0  # of those runs
        self.size: float = 0
        self.indented = False
        self.break_at = -1
        self.rows = self.column = 0
        self.cell: tuple[int, int] | None = None
        self.anchor = ""  # of the paragraph in hand
        self.anchors: set[str] = set()
        self.ending = False
        self.parser = self.new_parser()

    def new_parser(self) -> etree.HTMLParser:
        parser: etree.HTMLParser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
        parser.feed(b"<html>")
        return parser

    def feed(self, markup: bytes) -> None:
        self.parser.feed(markup)
        if len(self.outer) > _DEEPEST:
            self.parser.close()
            self.parser = self.new_parser()

    def finish(self) -> None:
        self.ending = True
        self.parser.close()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer = self.setting
        if attributes:
            inner = inside(outer, self.sheet, tag, bearing_on_type(tag, attributes, self.sheet))
        else:
            inner = inside(outer, self.sheet, tag)
        if tag in _SPECIAL:
            self.start_special(tag, attributes, inner)
        elif inner.is_block:
            texts = self.texts
            if len(texts) == 1 and not self.runs and texts[0].isspace():
                texts.clear()
            elif texts or self.runs:
                self.end_paragraph()
            self.break_at = -1
        elif self.texts:
            self.end_run()
        if attributes and (name := attributes.get("id") or (tag == "a" and attributes.get("name"))):
            # The last before a paragraph's words is its own. A browser goes only to the first of a name.
            if name not in self.anchors and not (inner.style & _UNSEEN or (self.anchor and self.runs)):
                self.anchor = name
            self.anchors.add(name)
        self.outer.append(outer)
        self.setting = inner

    def start_special(self, tag: str, attributes: Mapping[str, str], inner: Setting) -> None:
        if tag == "meta":
            self.note_date(attributes)
            return
        if not inner.is_block:
            self.end_run()
            return
        count = len(self.paragraphs)
        self.end_paragraph()
        self.break_at = len(self.paragraphs) if tag == "br" and len(self.paragraphs) > count else -1
        if inner.is_box:
            name = attributes.get("class") or attributes.get("id", "")
            self.open_boxes.append(Box(tag, name, attributes.get("role", ""), len(self.paragraphs)))
        if tag in ("table", "tr"):
            self.rows += 1
            self.column = 0
        elif tag in ("td", "th"):
            self.cell = (self.rows, self.column)
            colspan = attributes.get("colspan", "1")
            self.column += int(colspan) if colspan.isdecimal() and len(colspan) < 4 else 1

    def note_date(self, attributes: Mapping[str, str]) -> None:
        if _META_DATE.fullmatch((attributes.get("name") or attributes.get("property", ""))[:50]):
            self.meta_dates += filter(None, [tidy(re.sub(r"(?<=\d)[T ]\d\d:.*", "", attributes.get("content", "")))])

    def end(self, tag: str) -> None:
        inner = self.setting
        if self.ending:
            self.left_open.append(tag)
        if tag == "style":
            self.add_sheet()
        elif inner.is_block:
            if self.texts or self.runs:
                self.end_paragraph()
        elif self.texts:
            self.end_run()
        if inner.is_box:
            box = self.open_boxes.pop()
            box.end = len(self.paragraphs)
            if box.end > box.start:
                self.boxes.append(box)
            if tag == "table":
                self.cell = None
        self.setting = self.outer.pop()

    def close(self) -> None:
        self.end_paragraph()

    def add_sheet(self) -> None:
        css = "".join(self.texts)
        self.texts.clear()
        if css not in self.sheet.sources and len(self.sheet.sources) < _MOST_SHEETS:
            self.sheet = sheet_of((*self.sheet.sources, css))

    def end_run(self) -> None:
        setting, runs = self.setting, self.runs
        text = "".join(self.texts)
        self.texts.clear()
        if setting.style & UNREAD or (not runs and text.isspace() and not setting.style & PREFORMATTED):
            self.indented = self.indented or "\xa0" in text
            return
        if len(text) > self.longest:
            self.longest, self.size = len(text), setting.size
        self.styles |= setting.style
        if runs and runs[-1].style == setting.style and runs[-1].face == setting.face and len(runs[-1].text) < 1000:
            runs[-1].text += text
        else:
            runs.append(Run(text, setting.style, setting.face))

    def end_paragraph(self) -> None:
        setting = self.setting
        if self.runs or not setting.is_plain or self.break_at >= 0:
            self.end_runs()
            return
        text = "".join(self.texts)
        self.texts.clear()
        if text := tidy(text):
            style, paragraphs = setting.style, self.paragraphs
            lead = text if style & BOLD else ""
            paragraphs.append(
                Paragraph(
                    len(paragraphs) + 1,
                    text,
                    style,
                    lead,
                    self.cell,
                    setting.block_face,
                    (),
                    setting.size,
                    setting.indent,
                    0,
                    self.anchor,
                )
            )
            self.anchor = ""

    def end_runs(self) -> None:
        if self.texts:
            self.end_run()
        if not self.setting.style & PREFORMATTED:
            self.add(self.runs, "\xa0")
        else:
            for line in lines_of(self.runs):
                self.break_at = len(self.paragraphs) if self.add(line, " \t\xa0") else -1
        self.runs, self.styles, self.longest, self.indented = [], 0, 0, False

    def add(self, runs: list[Run], indents: str) -> bool:
        at, unseen, controls = len(self.paragraphs), False, False
        if self.styles >= FIRST_FREE_BIT or (self.styles & LINK and may_have_button(runs)):
            runs, unseen = as_shown(runs)
            controls = any(run.style & CONTROL for run in runs)
            for run in runs:
                run.style %= FIRST_FREE_BIT
        if not (paragraph := paragraph_of(at + 1, runs)):
            return False
        paragraph.cell, paragraph.face = self.cell, self.setting.block_face
        paragraph.size, paragraph.indent = self.size, self.setting.indent
        paragraph.anchor, self.anchor = self.anchor, ""
        self.paragraphs.append(paragraph)
        if unseen:
            self.hidden.append(at)
        if controls:
            self.controls.add(at)
        if self.break_at == at:
            self.after_break[at] = self.indented or runs[0].text.lstrip("\r\n")[:1] in indents
        return True
