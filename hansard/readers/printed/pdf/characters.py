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
_AFTER_LIGATURE = re.compile(r"f[fil] ")
_SPELLED_OUT = str.maketrans({"\ufffe": "-", "\x02": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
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
_font_at = _unchecked(pdfium.FPDFText_GetFontInfo, ctypes.c_ulong)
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
        self.types: dict[int, Type] = {}
        self.fonts: dict[bytes, int] = {}
        self.x, self.y, self.box, self.matrix = (
            ctypes.c_double(),
            ctypes.c_double(),
            pdfium.FS_RECTF(),
            pdfium.FS_MATRIX(),
        )
        self.colour = [ctypes.c_uint() for _ in range(4)]
        self.name, self.flags = ctypes.create_string_buffer(128), ctypes.c_int()
        # Where PDFium writes its answers.
        self.to_x, self.to_y, self.to_box, self.to_matrix = map(ctypes.byref, (self.x, self.y, self.box, self.matrix))
        self.to_colour = [ctypes.byref(part) for part in self.colour]
        self.to_font = (self.name, ctypes.c_ulong(len(self.name)), ctypes.byref(self.flags))

    def stretches(self) -> list[Stretch]:
        found: list[Stretch] = []
        for line in _LINE.finditer(self.text):
            start, end = line.span()
            while start < end:
                stop = self._end_of_stretch(start, end)
                stretch = self._stretch(start, stop)
                is_wide = stretch.width > _WIDEST_LETTERS * stretch.type.size * (stop - start)
                if " " in stretch.text and (is_wide or _AFTER_LIGATURE.search(stretch.text)):
                    found += [self._stretch(*word.span()) for word in _WORD.finditer(self.text, start, stop)]
                else:
                    found.append(stretch)
                start = word.start() if (word := _WORD.search(self.text, stop, end)) else end
        return found

    def _end_of_stretch(self, start: int, end: int) -> int:
        """The end of the words that one text object draws, or else of a word in one type, or of part of one."""
        address = self.address
        drawn_by = _object_at(address, start)
        if _object_at(address, end - 1) == drawn_by:
            return end
        ends = [word.end() for word in _WORD.finditer(self.text, start, end)]
        if whole := bisect_left(ends, True, key=lambda stop: _object_at(address, stop - 1) != drawn_by):
            return ends[whole - 1]
        # A capital inside a word may follow a space that was kerned too tightly for PDFium to see.
        if self.text[start + 1 : ends[0]].islower() and self._type(ends[0] - 1) == self._type(start):
            return ends[0]
        return bisect_left(range(ends[0]), True, start + 1, key=lambda at: _object_at(address, at) != drawn_by)

    def _stretch(self, start: int, end: int) -> Stretch:
        type, box = self._type(start), self.box
        _origin_at(self.address, start, self.to_x, self.to_y)
        _box_at(self.address, end - 1, self.to_box)
        x, y = self.x.value, self.y.value
        width = (box.top - y, x - box.left, y - box.bottom, 0)[type.quarter - 1] if type.quarter else box.right - x
        text = self.text[start:end]
        if not text.isascii():
            text = text.translate(_SPELLED_OUT).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Stretch(text, type, x, -y, width, self.text[start - 1 : start] == " ")

    def _type(self, at: int) -> Type:
        address = _object_at(self.address, at)
        if address not in self.types:
            self.types[address] = self._read_type(at, address)
        return self.types[address]

    def _read_type(self, at: int, drawn_by: int | None) -> Type:
        page, matrix = self.address, self.matrix
        _matrix_at(page, at, self.to_matrix)
        size, quarter, style = _shape(_size_at(page, at), matrix.a, matrix.b, matrix.c, matrix.d)
        style |= self._font_style(at)
        mode = _mode_of(ctypes.c_void_p(drawn_by))
        if mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE:
            style |= BOLD
        red, green, blue, alpha = self.colour
        if not _colour_at(page, at, *self.to_colour):
            red.value, alpha.value = 0, 255
        unpainted = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or not alpha.value
        return Type(size, style, quarter, unpainted, red.value + green.value + blue.value > WHITE)

    def _font_style(self, at: int) -> int:
        self.name.value = b""
        _font_at(self.address, at, *self.to_font)
        name = self.name.value
        if not name or name not in self.fonts:
            flags = self.flags.value
            # The weight is worked out from the stems' width, which many files give wrongly: a name counts for more.
            heavy = not _LIGHT_NAME.search(name) and pdfium.FPDFText_GetFontWeight(self.page, at) >= 600
            bold = _BOLD_NAME.search(name) or flags & _FORCE_BOLD_FLAG or heavy
            italic = _ITALIC_NAME.search(name) or flags & _ITALIC_FLAG
            self.fonts[name] = (BOLD if bold else 0) | (ITALIC if italic else 0)
        return self.fonts[name]
