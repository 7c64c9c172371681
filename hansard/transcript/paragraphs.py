"""HTML, however malformed, becomes a list of Paragraphs."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache

import msgspec
from lxml import etree

# How text is set. Plain integers, since enum flags are slow and these are tested for every tag.
BOLD, ITALIC, LINK, CENTRED, LISTED, ASIDE, _HIDDEN, _PREFORMATTED, _BLOCK, _TABULAR = (1 << n for n in range(10))
_HEADING_SHIFT = 10  # the bits from here up stand for h1 to h6
HEADING = 0b111111 << _HEADING_SHIFT

_BLOCKS = "address article blockquote body br caption dd details div dl dt fieldset figcaption figure form hr html"
_TAGS = {
    **dict.fromkeys(f"{_BLOCKS} header legend main ol p section summary ul".split(), _BLOCK),
    **dict.fromkeys(("table", "tr", "td", "th"), _BLOCK | _TABULAR),
    **{f"h{level + 1}": _BLOCK | BOLD | 1 << _HEADING_SHIFT + level for level in range(6)},
    **dict.fromkeys(("nav", "footer", "button", "select", "title"), _BLOCK | ASIDE),
    **dict.fromkeys(("script", "style", "template", "xml", "svg", "iframe", "del"), _HIDDEN),
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em"), ITALIC),
    "center": _BLOCK | CENTRED,
    "li": _BLOCK | LISTED,
    "pre": _BLOCK | _PREFORMATTED,
}
_STYLES = {
    BOLD: re.compile(r"(?<![\w-])font-weight\s*:\s*(?:bold|[6-9]00)", re.I),
    ITALIC: re.compile(r"(?<![\w-])font-style\s*:\s*italic", re.I),
    CENTRED: re.compile(r"text-align\s*:\s*center", re.I),
}
_ANY_TAG = re.compile(r"<[a-zA-Z!/]")
# Empty anchors are half the tags of many pages, and each would cost two calls.
_TEXTLESS = re.compile(rb"<a [^>]{0,200}+></a>")
_LETTER = re.compile(r"[^\W\d_]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
# What UTF-8 looks like when read as Windows-1252 or Latin-1.
_GARBLED = re.compile("[ÂÃÅ][\x80-\xbf‚-›€™Œ-ž˜ˆƒ–—‘’]|â[€\x80]")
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
        """1 to 6 in a heading tag, else 0."""
        return (self.style >> _HEADING_SHIFT).bit_length()


def read_paragraphs(html: str) -> list[Paragraph]:
    return [paragraph for batch in stream_paragraphs(html) for paragraph in batch]


def stream_paragraphs(html: str, chunk: int = _CHUNK) -> Iterator[list[Paragraph]]:
    """Yield the paragraphs a few at a time, so that a reader of the first ones pays for no more.

    The parser's events are used, not its tree, which limits depth and drops what follows a stray `</html>`.
    """
    collector = _Collector(0 if _ANY_TAG.search(html) else _PREFORMATTED)
    parser = collector.parser()
    start = 0
    while start < len(html):
        end = html.find("<", start + chunk)
        end = len(html) if end < 0 else end
        parser.feed(_prepared(html[start:end]))
        start = end
        if len(collector.outer_styles) > _DEEPEST:
            parser.close()
            parser = collector.parser()
        yield collector.take()
    parser.close()
    yield collector.take()


def _prepared(html: str) -> bytes:
    markup = html.encode("utf-8", "replace")
    if b"\xcc" in markup:  # how an accent starts that is a character of its own
        markup = unicodedata.normalize("NFC", markup.decode()).encode()
    return _TEXTLESS.sub(b"", markup.replace(b"\0", b""))


class _Collector:
    """A target for lxml's parser."""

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

    def parser(self) -> etree.HTMLParser:
        parser: etree.HTMLParser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
        parser.feed(b"<html>")
        return parser

    def take(self) -> list[Paragraph]:
        taken, self.paragraphs = self.paragraphs, []
        return taken

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        style = self.style
        self.outer_styles.append(style)
        added = _TAGS.get(tag, 0)
        if attributes:
            added |= LINK if "href" in attributes else _declared_style(attributes.get("style"), attributes.get("align"))
        if added & _BLOCK:
            if self.pieces == _LINE_END and not self.runs:
                self.pieces.clear()
            elif self.pieces or self.runs:
                self.end_paragraph()
            if added & _TABULAR:
                self.enter_table_part(tag, attributes.get("colspan", "1"))
            self.style = style | added & ~(_BLOCK | _TABULAR)
        elif added:
            self.restyle(style | added)

    def end(self, tag: str) -> None:
        outer = self.outer_styles.pop()
        if tag in _BLOCK_TAGS:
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
            if not self.style & _HIDDEN:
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
        if style & _HIDDEN or text.isspace():
            return
        for line in text.splitlines() if style & _PREFORMATTED else (text,):
            if line := tidy(line):
                self.count += 1
                self.paragraphs.append(Paragraph(self.count, line, style, line if style & BOLD else lead, self.cell))


_BLOCK_TAGS = frozenset(tag for tag, flags in _TAGS.items() if flags & _BLOCK)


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


@lru_cache(maxsize=512)
def _declared_style(css: str | None, align: str | None) -> int:
    declared = sum(flag for flag, pattern in _STYLES.items() if css and pattern.search(css))
    return declared | CENTRED if align and align.lower() == "center" else declared


def tidy(text: str) -> str:
    """Mend garbled accents, drop invisible characters, and leave single spaces between words."""
    if ("Ã" in text or "â" in text or "Â" in text or "Å" in text) and _GARBLED.search(text):
        import ftfy

        text = ftfy.fix_encoding(text)
    if "  " in text or not text.isprintable():
        return " ".join(_INVISIBLE.sub("", text).split())
    return text.strip()


@lru_cache(maxsize=1024)
def _tidy_lead(text: str) -> str:
    """A number before plain words is no bold opening."""
    return tidy(text) if _LETTER.search(text) else ""
