"""Text is set out as a typewriter would, and read as a PDF's pages are, unless each of its lines is a paragraph."""

import re
from itertools import pairwise

from hansard.readers.printed.layout.pieces import Piece, quantile
from hansard.readers.printed.layout.reading import read_lines, read_pages
from hansard.readers.printed.layout.wording import is_prose, runs_on
from hansard.readers.printed.text.pages import pages_in
from hansard.record.paragraph import Paragraph, Run

_SIZE, _LETTER, _LINE = 10, 6, 12  # points
_WIDEST_LINE = 250  # characters
_MARK, _CLOSING_MARK = re.compile(r"</?([A-Za-z]{1,20})>"), re.compile(r"</([A-Za-z]{1,20})>")
_LINE_NUMBER = re.compile(r"^\s*\d{1,3}(?:\s\s|$)")
_PIECE = re.compile(r"\S+(?: \S+)*")
_CELL = re.compile(r"\S+(?: {1,2}\S+)*")


def paragraphs_in(text: str) -> list[Paragraph]:
    pages = pages_in(_without_marks(text))
    if _is_wrapped([line for page in pages for line in page]):
        paragraphs = read_pages([_set_out(page, _PIECE, tab=8) for page in pages])
    else:
        paragraphs = read_lines([_set_out(page, _CELL, tab=64) for page in pages])
    for paragraph in paragraphs:
        paragraph.size = 0
        if len(pages) == 1:
            paragraph.page = 0
    return paragraphs


def _without_marks(text: str) -> str:
    """Someone may have marked the text up with tags of their own, which are opened and closed again and again."""
    closed = [name.lower() for name in _CLOSING_MARK.findall(text)]
    if len(closed) < 3:
        return text
    names = set(closed)
    return _MARK.sub(lambda mark: "" if mark[1].lower() in names else mark[0], text)


def _is_wrapped(lines: list[str]) -> bool:
    """Its longest lines often stop in mid-sentence."""
    texts = [text for line in lines if (text := " ".join(_LINE_NUMBER.sub("", line).split()))]
    width = quantile((len(text) for text in texts if is_prose(text)), 0.8)
    long = [(above, below) for above, below in pairwise(texts) if len(above) > max(20, 0.7 * width)]
    return width < _WIDEST_LINE and sum(runs_on(*pair) for pair in long) > len(long) / 5


def _set_out(lines: list[str], piece: re.Pattern[str], tab: int) -> list[Piece]:
    return [
        Piece(found[0], [Run(found[0])], found.start() * _LETTER, found.end() * _LETTER, row * _LINE, _SIZE)
        for row, line in enumerate(lines)
        for found in piece.finditer(line.replace("\xa0", " ").expandtabs(tab))
    ]
