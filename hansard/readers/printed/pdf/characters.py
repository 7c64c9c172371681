"""What PDFium knows of a page's characters. Each call is dear, so we ask about the ends of a stretch, not all of it."""

import ctypes
import math
import re
from bisect import bisect_left
from functools import lru_cache
from typing import Any

import msgspec
import pypdfium2
import pypdfium2.raw as pdfium

from hansard.record.paragraph import BOLD, ITALIC

# PDFium puts U+FFFE for a hyphen that ends a line, and no line break after it.
_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?|\ufffe")
_WORD = re.compile(r"\S+")
_WHOLE_WORDS = re.compile(r".*\S(?=\s)")
_AFTER_LIGATURE = re.compile(r"f[fil] ")
_SPELLED_OUT = str.maketrans({"\ufffe": "-", "\x02": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_UNUSUAL = re.compile("[\x02\u6600\u7400\ud800-\udfffﬀ-ﬄ\ufffe]")
_SWAPPED = re.compile("[\u6600\u6900\u6c00\u7400]{2,}")  # f, i, l and t of a ligature, with their bytes swapped
_BOLD_NAME = re.compile(rb"bold|black|heavy|demi|[-,]bd|-medi(?!um)|cmbx|sfbx", re.IGNORECASE)
_LIGHT_NAME = re.compile(rb"regular|roman|book|light|arial|calibri|helvetica", re.IGNORECASE)
_ITALIC_NAME = re.compile(rb"ital|obli|[-d]it$|cmti", re.IGNORECASE)
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
WHITE = 750  # of red, green and blue together
_WIDEST_LETTERS = 0.56  # ems each, on average; a stretch that is wider may have a gap in it


def _unchecked(function: Any, result: type = ctypes.c_int) -> Any:
    """The same function without ctypes' conversion of each argument, which costs more than most of these calls."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result))


_object_at = _unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)  # an address, which can be compared
_origin_at = _unchecked(pdfium.FPDFText_GetCharOrigin)
_box_at = _unchecked(pdfium.FPDFText_GetLooseCharBox)
_matrix_at = _unchecked(pdfium.FPDFText_GetMatrix)
_size_at = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_colour_at = _unchecked(pdfium.FPDFText_GetFillColor)
_font_of = _unchecked(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)
_mode_of = _unchecked(pdfium.FPDFTextObj_GetTextRenderMode)


class Type(msgspec.Struct, gc=False):
    size: float
    style: int
    quarter: int  # turns anticlockwise; 4 for a slant
    unpainted: bool
    white: bool


class Stretch(msgspec.Struct, gc=False):
    """Characters in one type along one line."""

    text: str
    type: Type
    left: float
    baseline: float  # downwards
    width: float
    after_space: bool


@lru_cache(maxsize=256)
def _shape(font_size: float, a: float, b: float, c: float, d: float) -> tuple[float, int, int]:
    """The size, the quarter turns and any slant that a text matrix gives."""
    along = math.hypot(a, b) or 1
    turns = math.atan2(b, a) / (math.pi / 2)
    quarter = round(turns) % 4 if abs(turns - round(turns)) < 0.15 else 4
    is_slanted = abs(a * c + b * d) > 0.15 * along * math.hypot(c, d)
    return abs(font_size * (a * d - b * c) / along), quarter, ITALIC if is_slanted else 0


def _spelled_out(text: str) -> str:
    text = _SWAPPED.sub(lambda found: found[0].encode("utf-16-be").decode("utf-16-le"), text.translate(_SPELLED_OUT))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class Characters:
    def __init__(self, page: pypdfium2.PdfTextPage) -> None:
        self.page = page.raw
        self.address = ctypes.cast(page.raw, ctypes.c_void_p)
        self.text: str = page.get_text_range()
        if len(self.text) != page.count_chars():  # it leaves out characters that it cannot name
            codes = (pdfium.FPDFText_GetUnicode(self.page, at) for at in range(page.count_chars()))
            self.text = "".join(
                ["\ufffe" if code == 2 else chr(code) if 0 < code < 0x110000 else " " for code in codes]
            )
        self.types: dict[int | None, Type] = {}
        self.styles: dict[int | None, int] = {}  # by the address of a font
        self.x, self.y, self.box, self.matrix = (
            ctypes.c_double(),
            ctypes.c_double(),
            pdfium.FS_RECTF(),
            pdfium.FS_MATRIX(),
        )
        self.colour = [ctypes.c_uint() for _ in range(4)]
        # Where PDFium writes its answers.
        self.to_x, self.to_y, self.to_box, self.to_matrix = map(ctypes.byref, (self.x, self.y, self.box, self.matrix))
        self.to_colour = [ctypes.byref(part) for part in self.colour]

    def stretches(self) -> list[Stretch]:
        found: list[Stretch] = []
        text = self.text
        for line in _LINE.finditer(text):
            start, end = line.span()
            while start < end:
                drawn_by = _object_at(self.address, start)
                type = self.types.get(drawn_by) or self._read_type(start, drawn_by)
                stop = end if _object_at(self.address, end - 1) == drawn_by else self._stop(start, end, drawn_by)
                stretch = self._stretch(start, stop, type)
                is_wide = stretch.width > _WIDEST_LETTERS * type.size * (stop - start)
                if " " in stretch.text and (is_wide or _AFTER_LIGATURE.search(stretch.text)):
                    found += [self._stretch(*word.span(), type) for word in _WORD.finditer(text, start, stop)]
                else:
                    found.append(stretch)
                start = stop
                while start < end and text[start].isspace():
                    start += 1
        return found

    def _stop(self, start: int, end: int, drawn_by: int | None) -> int:
        """The end of the words that one text object draws, or else of a word in one type, or of part of one."""
        address, text = self.address, self.text
        own_end = bisect_left(range(end - 1), True, start + 1, key=lambda at: _object_at(address, at) != drawn_by)
        if words := _WHOLE_WORDS.match(text, start, own_end + 1):
            return words.end()
        word_end = start + len(text[start:end].split(maxsplit=1)[0])
        # A capital inside a word may follow a space that was kerned too tightly for PDFium to see.
        if text[start + 1 : word_end].islower() and self._type(word_end - 1) == self.types[drawn_by]:
            return word_end
        return own_end

    def _stretch(self, start: int, end: int, type: Type) -> Stretch:
        _origin_at(self.address, start, self.to_x, self.to_y)
        _box_at(self.address, end - 1, self.to_box)
        x, y, box = self.x.value, self.y.value, self.box
        width = (box.top - y, x - box.left, y - box.bottom, 0)[type.quarter - 1] if type.quarter else box.right - x
        text = self.text[start:end]
        if not text.isascii() and _UNUSUAL.search(text):
            text = _spelled_out(text)
        return Stretch(text, type, x, -y, width, self.text[start - 1 : start] == " ")

    def _type(self, at: int) -> Type:
        drawn_by = _object_at(self.address, at)
        return self.types.get(drawn_by) or self._read_type(at, drawn_by)

    def _read_type(self, at: int, drawn_by: int | None) -> Type:
        page, matrix, drawn = self.address, self.matrix, ctypes.c_void_p(drawn_by)
        _matrix_at(page, at, self.to_matrix)
        size, quarter, style = _shape(_size_at(page, at), matrix.a, matrix.b, matrix.c, matrix.d)
        if (font := _font_of(drawn)) not in self.styles:
            self.styles[font] = self._font_style(at)
        style |= self.styles[font]
        mode = _mode_of(drawn)
        if mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE:
            style |= BOLD
        red, green, blue, alpha = self.colour
        if not _colour_at(page, at, *self.to_colour):
            red.value, alpha.value = 0, 255
        unpainted = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or not alpha.value
        self.types[drawn_by] = Type(size, style, quarter, unpainted, red.value + green.value + blue.value > WHITE)
        return self.types[drawn_by]

    def _font_style(self, at: int) -> int:
        name, flags = ctypes.create_string_buffer(128), ctypes.c_int()
        pdfium.FPDFText_GetFontInfo(self.page, at, name, len(name), flags)
        # The weight is worked out from the stems' width, which many files give wrongly: a name counts for more.
        heavy = not _LIGHT_NAME.search(name.value) and pdfium.FPDFText_GetFontWeight(self.page, at) >= 600
        bold = _BOLD_NAME.search(name.value) or flags.value & _FORCE_BOLD_FLAG or heavy
        italic = _ITALIC_NAME.search(name.value) or flags.value & _ITALIC_FLAG
        return (BOLD if bold else 0) | (ITALIC if italic else 0)
