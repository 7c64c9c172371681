"""How a page's text looks on paper: what cannot be seen, and what is bold by being printed twice."""

import ctypes
from collections import Counter
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium

from hansard.readers.printed.layout.pieces import quantile
from hansard.readers.printed.pdf.characters import WHITE, Stretch, Type
from hansard.record.paragraph import BOLD

_SMALLEST = 3  # points


def visible(stretches: list[Stretch], page: pypdfium2.PdfPage) -> list[Stretch]:
    """What can be seen or, on a scan, the unseen words that OCR read from it."""
    left, bottom, right, top = page.get_bbox()
    on_page = [
        s for s in stretches if left - 20 < s.left < right and bottom < -s.baseline < top and s.type.size >= _SMALLEST
    ]
    shades = _shades(page) if any(stretch.type.white for stretch in on_page) else []
    seen = [s for s in on_page if not s.type.unpainted and (not s.type.white or _is_on(shades, s))]
    is_scan = len(seen) < len(on_page) and 2 * length_of(seen) < length_of(on_page)
    kept = on_page if is_scan else seen
    if is_scan or _sizes_wander(kept):  # OCR guesses them from each line's letters
        size = quantile((stretch.type.size for stretch in kept), 0.5)
        for stretch in kept:
            stretch.type.size = size
    return kept


def length_of(stretches: list[Stretch]) -> int:
    return sum([len(stretch.text) for stretch in stretches])


def _sizes_wander(stretches: list[Stretch]) -> bool:
    sizes = Counter[int]()
    for size, count in Counter([stretch.type.size for stretch in stretches]).items():
        sizes[round(10 * size)] += count
    return len(sizes) > 7 and max(sizes.values()) < len(stretches) / 2


def _shades(page: pypdfium2.PdfPage) -> list[list[float]]:
    """The boxes that are filled with a colour, such as a table's head."""
    shades = []
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    for at in range(pdfium.FPDFPage_CountObjects(page)):
        drawn = pdfium.FPDFPage_GetObject(page, at)
        if pdfium.FPDFPath_GetDrawMode(drawn, fill, stroke) and fill.value:
            pdfium.FPDFPageObj_GetFillColor(drawn, red, green, blue, alpha)
            if alpha.value and red.value + green.value + blue.value < WHITE:
                shades.append(_bounds(drawn))
    return shades


def _is_on(shades: list[list[float]], stretch: Stretch) -> bool:
    return any(left <= stretch.left < right and low < -stretch.baseline < high for left, low, right, high in shades)


def _bounds(drawn: object) -> list[float]:
    sides = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(drawn, *sides)
    return [side.value for side in sides]


def embolden_struck_twice(types: dict[int | None, Type], page: pypdfium2.PdfPage) -> None:
    """PDFium leaves out a text object that repeats the one before, a hair's breadth away, to look bold."""
    if any(type.style & BOLD or type.unpainted for type in types.values()):
        return
    objects = (pdfium.FPDFPage_GetObject(page, at) for at in range(pdfium.FPDFPage_CountObjects(page)))
    typed = ((drawn, types.get(ctypes.addressof(drawn.contents))) for drawn in objects)
    for (first, type), (second, read) in pairwise(typed):
        if type and not read and pdfium.FPDFPageObj_GetType(second) == pdfium.FPDF_PAGEOBJ_TEXT:
            shift = max(abs(a - b) for a, b in zip(_bounds(first), _bounds(second), strict=True))
            if 0 < shift < 0.1 * type.size:
                type.style |= BOLD
