"""How the text inside an element is set, given how the text around it is."""

import re
from collections.abc import Mapping
from functools import lru_cache

from hansard.readers.dates.dateline import PAGE_TITLE
from hansard.readers.printed.html import css, tags
from hansard.readers.printed.html.tags import CAPITALS, CONTROL, HIDDEN, PREFORMATTED
from hansard.record.paragraph import BOLD, CENTRED, FIRST_FREE_BIT, HEADING, ITALIC, LINK

_USUAL_SIZE = 12.0
_POINTS = {"pt": 1.0, "px": 0.75, "in": 72.0, "cm": 28.35, "mm": 2.835, "pc": 12.0, "rem": _USUAL_SIZE, "": 0.75}
_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,9})([a-z%]*)")
_FONT_SIZES = {"1": 7.5, "2": 10.0, "3": 12.0, "4": 13.5, "5": 18.0, "6": 24.0, "7": 36.0}
_SWITCHES = (
    ("font-weight", BOLD, re.compile(r"bold|[6-9]00")),
    ("font-style", ITALIC, re.compile(r"italic|oblique")),
    ("text-align", CENTRED, re.compile(r"center")),
    ("text-transform", CAPITALS, re.compile(r"uppercase")),
    ("white-space", PREFORMATTED, re.compile(r"pre")),
)


Attributes = tuple[str, str, str, str, str, int]  # class, id, style, align, size, and the style bits of the rest
NO_ATTRIBUTES: Attributes = ("", "", "", "", "", 0)


def bearing_on_type(tag: str, attributes: Mapping[str, str], sheet: css.Sheet) -> Attributes:
    get = attributes.get
    flags = HIDDEN if "hidden" in attributes else 0
    if tag == "a" and (address := get("href")) is not None:
        flags |= LINK | CONTROL * (address == "#" or address.startswith(("javascript:", "mailto:")))
    name = get("id", "").lower()
    return (
        get("class", ""),
        name if name in sheet.ids else "",
        get("style", ""),
        get("align", ""),
        get("size", ""),
        flags,
    )


class Setting:
    """Never changed once made. Pages use few of these many times over, so they are made once and known by identity."""

    __slots__ = ("block_face", "face", "indent", "is_block", "is_box", "is_plain", "size", "style", "within")

    def __init__(self, style: int) -> None:
        self.style = style
        self.face = self.block_face = ""
        self.size: float = 0
        self.indent: float = 0
        self.is_block = self.is_box = False
        self.is_plain = style < FIRST_FREE_BIT and not style & LINK  # its text needs no looking into
        self.within: frozenset[css.Compound] = frozenset()


PAGE, UNMARKED_TEXT = Setting(0), Setting(PREFORMATTED)


@lru_cache(maxsize=1 << 12)
def inside(outer: Setting, sheet: css.Sheet, tag: str, attributes: Attributes = NO_ATTRIBUTES) -> Setting:
    class_, id_, style, align, font_size, flags = attributes
    classes = class_.lower().split()
    parts = frozenset((tag, f"#{id_}", *(f".{name}" for name in classes)))
    declared = {"text-align": align.lower()} if align and tag != "table" else {}
    declared |= sheet.declared(parts, outer.within) | (css.inline(style) if style else {})
    for name in classes:
        flags |= tags.CLASSES.get(name, 0)
    if tag not in ("html", "body") and _hides(declared):
        flags |= HIDDEN
    inner = Setting(_restyled(outer.style | flags | tags.STYLES.get(tag, 0), declared))
    inner.is_block = tag in tags.BLOCKS and not (tag == "button" and outer.style & HEADING)  # it opens a section
    inner.is_box = inner.is_block and tag in tags.BOXES
    inner.within = outer.within | sheet.as_ancestor(parts)
    size = _points(declared.get("font-size", ""), outer.size) or _FONT_SIZES.get(font_size)
    inner.size = round(size or outer.size, 1)
    face = PAGE_TITLE if tag == "title" else class_.strip()
    if inner.is_block:
        margin = _points(declared.get("margin-left", ""), inner.size) or 30 * (tag == "blockquote")
        inner.block_face, inner.indent = face or outer.block_face, max(0, round(outer.indent + margin))
    else:
        inner.face, inner.block_face, inner.indent = face or outer.face, outer.block_face, outer.indent
        inner.style = inner.style & ~CENTRED | outer.style & CENTRED
        inner.is_plain = inner.is_plain and not inner.face
    return inner


def _restyled(style: int, declared: css.Declarations) -> int:
    if "font" in declared:
        declared = {"font-weight": declared["font"], "font-style": declared["font"]} | declared
    if family := declared.get("font-family"):  # a page that is made from a PDF names each face
        style |= BOLD * ("bold" in family) | ITALIC * ("italic" in family or "oblique" in family)
    for name, flag, pattern in _SWITCHES:
        if (value := declared.get(name)) and value not in ("inherit", "unset"):
            style = style | flag if pattern.search(value) else style & ~flag
    return style


def _hides(declared: css.Declarations) -> bool:
    return (
        declared.get("display") == "none"
        or declared.get("visibility") == "hidden"
        or declared.get("mso-hide") == "all"
        or declared.get("clip", "auto") != "auto"
        or any(_points(declared.get(name, ""), 0) < -700 for name in ("left", "text-indent"))
    )


def _points(length: str, size: float) -> float:
    if not (found := _LENGTH.fullmatch(length)):
        return 0
    size = min(size or _USUAL_SIZE, 100)
    return float(found[1]) * {"em": size, "%": size / 100, **_POINTS}.get(found[2], 0)
