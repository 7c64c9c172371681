"""A PDF becomes HTML: its lines joined into paragraphs, without running headers or page numbers."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import pairwise, takewhile
from statistics import median_low

import msgspec
import pypdfium2
import pypdfium2.raw as pdfium

from hansard.readers import limits
from hansard.record.errors import Refused

_LINE = re.compile(r"[^\s](?:[^\r\n]*[^\s])?")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?#(?: of #)?\W*")
_NUMBERED = re.compile(r"\d+(?:\.\d+)*\.?\s+[A-Z]|\[\d+[:.]\d\d\]")
_EDGE_LINES = 4


class Line(msgspec.Struct):
    text: str
    bold: int  # characters, from its start
    left: float
    right: float
    baseline: float
    page: int


def pdf_to_html(content: bytes) -> str:
    try:
        with pypdfium2.PdfDocument(content) as document:
            if len(document) > limits.PDF_PAGES:
                raise Refused(f"it has more than {limits.PDF_PAGES} pages. Split it into one file a sitting")
            pages = list(_read_pages(document))
            width = document.get_page_size(0)[0]
    except pypdfium2.PdfiumError as error:
        raise Refused(f"it is a damaged or locked PDF ({str(error).rstrip('.')}). Download it again") from None
    if sum(bool(page) for page in pages) * 2 < len(pages) or not any(pages):
        raise Refused("it is a scan without text. Put it through OCR (such as ocrmypdf) and load the result")
    running, body = _without_running_lines(pages)
    # One copy of the running lines is kept aside, since only they may print the date.
    aside = [f"<nav>{escape(text)}</nav>" for text in running]
    return "\n".join([*aside, *map(_markup, _paragraphs(body, width))])


def _read_pages(document: pypdfium2.PdfDocument) -> Iterator[list[Line]]:
    characters = 0
    for number in range(len(document)):
        page = document[number]
        text = page.get_textpage()
        characters += text.count_chars()
        if characters > limits.EXPANDED_BYTES:
            raise limits.too_large("its text", limits.EXPANDED_BYTES)
        yield [_line(text, found, number) for found in _LINE.finditer(text.get_text_range())]
        text.close()
        page.close()


def _line(page: pypdfium2.PdfTextPage, found: re.Match[str], number: int) -> Line:
    def index(offset: int) -> int:
        return max(0, pdfium.FPDFText_GetCharIndexFromTextIndex(page, offset))

    bold = 0
    for word in re.finditer(r"\S+", found[0]):
        if not _is_bold(page, index(found.start() + word.start())):
            break
        bold = word.end()
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(page, index(found.start()), x, y)
    # PDFium joins a line that ends in a hyphen to the next, and marks the place with U+FFFE.
    text = found[0].replace("\ufffe", "-")
    return Line(text, bold, x.value, page.get_charbox(index(found.end() - 1))[2], y.value, number)


def _is_bold(page: pypdfium2.PdfTextPage, index: int) -> bool:
    font = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(page, index, font, len(font), None)
    return b"bold" in font.value.lower() or pdfium.FPDFText_GetFontWeight(page, index) >= 700


def _without_running_lines(pages: list[list[Line]]) -> tuple[list[str], list[Line]]:
    """Running lines stand at a page's edge and recur at the same height, but for their digits."""

    def shape(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", " ".join(line.text.lower().split())), round(line.baseline / 4)

    def edges(page: list[Line]) -> tuple[list[Line], list[Line]]:
        from_top = sorted(page, key=lambda line: -line.baseline)
        return from_top[:_EDGE_LINES], from_top[::-1][:_EDGE_LINES]

    seen = Counter(found for page in pages for found in {shape(line) for edge in edges(page) for line in edge})

    def is_running(line: Line) -> bool:
        recurs = seen[shape(line)] >= max(2, len(pages) / 3) and not line.text.endswith((":", "?", "]"))
        return recurs or bool(_PAGE_NUMBER.fullmatch(shape(line)[0]) and "[" not in line.text)

    running = {id(line): line for page in pages for edge in edges(page) for line in takewhile(is_running, edge)}
    kept = {shape(line)[0]: line.text for line in running.values()}
    return list(kept.values()), [line for page in pages for line in page if id(line) not in running]


def _paragraphs(lines: list[Line], page_width: float) -> Iterator[list[Line]]:
    if not lines:
        return
    steps = [(above, above.baseline - below.baseline) for above, below in pairwise(lines) if above.page == below.page]
    margins = _right_margins(lines, page_width)
    full = [step for line, step in steps if step > 1 and line.right > 0.9 * margins[line.left > page_width / 2]]
    pitch = median_low(full or [page_width])
    paragraph = [lines[0]]
    for above, below in pairwise(lines):
        letter = abs(above.right - above.left) / len(above.text)
        had_room = above.right + letter * (len(below.text.split()[0]) + 4) < margins[above.left > page_width / 2]
        spaced = above.page == below.page and above.baseline - below.baseline > 1.3 * pitch
        restyled = (above.bold == len(above.text)) != bool(below.bold)
        if had_room or spaced or restyled or above.text.endswith(":") or _NUMBERED.match(below.text):
            yield paragraph
            paragraph = []
        paragraph.append(below)
    yield paragraph


def _right_margins(lines: list[Line], page_width: float) -> tuple[float, float]:
    """Where the lines end that start in the left half of the page, and in the right."""
    in_right_half = sum(line.left > page_width / 2 for line in lines)
    if in_right_half > len(lines) / 3:
        return page_width / 2, max(line.right for line in lines)
    ends = sorted(line.right for line in lines)
    margin = max(ends[len(ends) * 9 // 10], page_width * 0.75)
    return margin, margin


def _markup(paragraph: list[Line]) -> str:
    parts = (
        f"<b>{escape(line.text[: line.bold])}</b>{escape(line.text[line.bold :])}" if line.bold else escape(line.text)
        for line in paragraph
    )
    return f"<p>{' '.join(parts)}</p>"
