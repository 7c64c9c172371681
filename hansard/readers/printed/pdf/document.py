"""A PDF's pages, each as the pieces of text that a reader of it would see."""

from collections import defaultdict
from collections.abc import Iterator

import pypdfium2

from hansard.readers import limits
from hansard.readers.printed.layout.pieces import Piece, quantile
from hansard.readers.printed.pdf.characters import Characters, Stretch
from hansard.readers.printed.pdf.ink import embolden_struck_twice, length_of, visible
from hansard.readers.printed.pdf.spacing import pieces_of
from hansard.record.errors import Refused


def pages_of(content: bytes) -> list[list[Piece]]:
    try:
        with pypdfium2.PdfDocument(content) as document:
            if len(document) > limits.PDF_PAGES:
                raise Refused(f"it has more than {limits.PDF_PAGES} pages. Split it into one file a sitting")
            pages = list(_read_pages(document))
    except pypdfium2.PdfiumError as error:
        raise Refused(f"it is a damaged or locked PDF ({str(error).rstrip('.')}). Download it again") from None
    if sum(bool(page) for page in pages) * 2 < len(pages) or not any(pages):
        raise Refused("it is a scan without text. Put it through OCR (such as ocrmypdf) and load the result")
    return pages


def _read_pages(document: pypdfium2.PdfDocument) -> Iterator[list[Piece]]:
    count = 0
    for page in document:
        text = page.get_textpage()
        count += text.count_chars()
        if count > limits.EXPANDED_BYTES:
            raise limits.too_large("its text", limits.EXPANDED_BYTES)
        characters = Characters(text)
        stretches = visible(characters.stretches(), page)
        embolden_struck_twice(characters.types, page)
        yield pieces_of(_upright(stretches)) if stretches else []
        text.close()
        page.close()


def _upright(stretches: list[Stretch]) -> list[Stretch]:
    """Turned so that most of the text is level. What runs another way is a watermark or a stamp."""
    ways = defaultdict[int, list[Stretch]](list)
    for stretch in stretches:
        ways[stretch.type.quarter].append(stretch)
    kept = max(ways.values(), key=length_of)
    for _ in range(kept[0].type.quarter % 4):
        for stretch in kept:
            stretch.left, stretch.baseline = -stretch.baseline, stretch.left
    if skew := _skew(kept):
        for stretch in kept:
            left, baseline = stretch.left, stretch.baseline
            stretch.left, stretch.baseline = left + skew * baseline, baseline - skew * left
    return kept


def _skew(stretches: list[Stretch]) -> float:
    """How far the lines of a crooked scan fall for each point across."""
    slopes = [
        (after.baseline - before.baseline) / (after.left - before.left)
        for before, after in zip(stretches, stretches[3:], strict=False)
        if after.left - before.left > 30 and abs(after.baseline - before.baseline) < 0.5 * before.type.size
    ]
    slope = quantile(slopes, 0.5) if len(slopes) > len(stretches) / 4 else 0
    return slope if abs(slope) > 0.001 else 0
