"""The tables of a Word 97 file: where its text lies, and its styles, type and lists. Names are those of [MS-DOC]."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from struct import unpack_from
from typing import NamedTuple

from hansard.readers.printed.word.numbering import LEVELS, NUMBER_FORMATS, Numbering, Properties

Modifiers = dict[int, int]  # the operand of each sprm
BOLD_SPRM, ITALIC_SPRM, CAPITALS_SPRM, HIDDEN_SPRM, DELETED_SPRM = 0x0835, 0x0836, 0x083B, 0x083C, 0x0800
_TOGGLES = (BOLD_SPRM, ITALIC_SPRM, CAPITALS_SPRM, HIDDEN_SPRM, DELETED_SPRM)
_AS_THE_STYLE = 0x80  # and one more is its opposite
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, 0, 3)
_TABLE_DEFINITION = 0xD608
_PAGE = 512
_DEEPEST_STYLE = 20


class Piece(NamedTuple):
    start: int  # in characters of the text
    end: int
    offset: int  # in the stream
    width: int  # of a character, in bytes


def pieces_in(clx: bytes) -> Iterator[Piece]:
    at = 0
    while clx[at] == 1:
        at += 3 + unpack_from("<H", clx, at + 1)[0]
    count = (unpack_from("<I", clx, at + 1)[0] - 4) // 12
    starts = unpack_from(f"<{count + 1}I", clx, at + 5)
    for piece in range(count):
        (offset,) = unpack_from("<I", clx, at + 11 + 4 * count + 8 * piece)
        width = 1 if offset >> 30 & 1 else 2
        yield Piece(starts[piece], starts[piece + 1], (offset & 0x3FFFFFFF) * width // 2, width)


@lru_cache(maxsize=1024)
def modifiers_in(grpprl: bytes) -> Modifiers:
    """Those of fixed length. No others matter here."""
    found, at = {}, 0
    while at + 2 < len(grpprl):
        (sprm,) = unpack_from("<H", grpprl, at)
        at += 2
        if size := _OPERAND_BYTES[sprm >> 13]:
            found[sprm] = int.from_bytes(grpprl[at : at + size], "little", signed=size > 1)
        else:
            size = 1 + (int.from_bytes(grpprl[at : at + 2], "little") if sprm == _TABLE_DEFINITION else grpprl[at])
        at += size
    return found


def applied(style: Modifiers, own: Modifiers) -> Modifiers:
    relative = (sprm for sprm in _TOGGLES if own.get(sprm, 0) >= _AS_THE_STYLE)
    return style | own | {sprm: style.get(sprm, 0) ^ (own[sprm] & 1) for sprm in relative}


def toggled(paragraph: Modifiers, character: Modifiers) -> Modifiers:
    """A switch that is on in both styles is off."""
    return paragraph | character | {sprm: paragraph.get(sprm, 0) ^ character.get(sprm, 0) for sprm in _TOGGLES}


class Formatting:
    """The Chpx or the Papx for each stretch of the stream."""

    def __init__(self, stream: bytes, bins: bytes, of_paragraphs: bool) -> None:
        count = (len(bins) - 4) // 8
        stretches = []
        for number in set(unpack_from(f"<{count}I", bins, 4 * count + 4)):
            start = (number & 0x3FFFFF) * _PAGE
            page = stream[start : start + _PAGE]
            for at, end in enumerate(unpack_from(f"<{page[-1]}I", page, 4)):
                place = 2 * page[4 * page[-1] + 4 + at * (13 if of_paragraphs else 1)]
                stretches.append((end, _properties_at(page, place, of_paragraphs) if place else b""))
        self.stretches = [*sorted(stretches), (1 << 40, b"")]
        self.ends = [end for end, _ in self.stretches]

    def at(self, offset: int) -> tuple[int, bytes]:
        """Where the stretch ends, and what it has."""
        return self.stretches[bisect_right(self.ends, offset)]


def _properties_at(page: bytes, at: int, of_paragraph: bool) -> bytes:
    if not of_paragraph:
        return page[at + 1 : at + 1 + page[at]]
    return page[at + 1 : at + 2 * page[at]] if page[at] else page[at + 2 : at + 2 + 2 * page[at + 1]]


class Style(NamedTuple):
    name: str
    heading: int
    base: int
    modifiers: Modifiers


NO_STYLE = Style("", 0, -1, {})


def styles_in(stsh: bytes) -> dict[int, Style]:
    """Each with what it takes from those that it is based on."""
    header, count, fixed = unpack_from("<3H", stsh)
    own, at = {}, 2 + header
    for number in range(count):
        (size,) = unpack_from("<H", stsh, at)
        if size:
            own[number] = _style(stsh[at + 2 : at + 2 + size], fixed)
        at += 2 + size + size % 2

    def whole(number: int, depth: int) -> Modifiers:
        return applied(whole(own[number].base, depth - 1), own[number].modifiers) if depth and number in own else {}

    return {number: style._replace(modifiers=whole(number, _DEEPEST_STYLE)) for number, style in own.items()}


def _style(std: bytes, fixed: int) -> Style:
    built_in, kind = unpack_from("<2H", std)
    name, at = _counted_text(std, fixed)
    at += 2
    modifiers: Modifiers = {}
    for skipped in {1: (2, 0), 2: (0,)}.get(kind & 15, ()):  # a paragraph style has two sets, a character style one
        size = int.from_bytes(std[at : at + 2], "little")
        modifiers |= modifiers_in(std[at + 2 + skipped : at + 2 + size])
        at += 2 + size + size % 2
    return Style(name, built_in & 0xFFF if built_in & 0xFFF <= LEVELS else 0, kind >> 4, modifiers)


def _counted_text(data: bytes, at: int) -> tuple[str, int]:
    end = at + 2 + 2 * unpack_from("<H", data, at)[0]
    return data[at + 2 : end].decode("utf-16-le", "replace"), end


def numbering_in(lists: bytes, overrides: bytes) -> Numbering:
    """`lists` runs on past the PlfLst, to the levels that follow it."""
    numbering, defined = Numbering(), dict[int, dict[int, Properties]]()
    if not (lists and overrides):
        return numbering
    (count,) = unpack_from("<H", lists)
    at = 2 + 28 * count
    for number in range(count):
        name, flags = unpack_from("<I22xB", lists, 2 + 28 * number)
        defined[name] = {}
        for depth in range(1 if flags & 1 else LEVELS):
            defined[name][depth], at = _level(lists, at)
    (count,) = unpack_from("<I", overrides)
    at = 4 + 16 * count
    for number in range(count):
        name, changed = unpack_from("<I8xB", overrides, 4 + 16 * number)
        levels, at = dict(defined.get(name, {})), at + 4
        for _ in range(changed):
            start, flags = unpack_from("<iI", overrides, at)
            at += 8
            if flags & 0x20:
                levels[flags & 15], at = _level(overrides, at)
                start = int(levels[flags & 15]["start"])
            if flags & 0x10:
                numbering.restarts[str(number + 1), flags & 15] = start
        numbering.lists[str(number + 1)] = str(name), levels
    return numbering


def _level(data: bytes, at: int) -> tuple[Properties, int]:
    start, form, flags, *sizes = unpack_from("<iBB18xBB", data, at)
    text, end = _counted_text(data, at + 28 + sum(sizes))
    return {
        "start": str(start),
        "numFmt": NUMBER_FORMATS.get(form, "decimal"),
        "isLgl": str(flags >> 2 & 1),
        "lvlText": text.translate({depth: f"%{depth + 1}" for depth in range(LEVELS)}),
    }, end
