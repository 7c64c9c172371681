"""A page's columns, in the order of reading."""

from collections import Counter
from itertools import pairwise
from operator import attrgetter

import msgspec

from hansard.readers.printed.layout.pieces import Piece, quantile, rows_of
from hansard.readers.printed.layout.wording import is_prose

_FEWEST_LINES = 3
_MOST_COLUMNS = 6


class Block(msgspec.Struct):
    """A stretch of one column."""

    pieces: list[Piece]
    page: int
    column: str  # the side taken at each gutter, such as "RL" for the second of three; empty across the page


class _Band(msgspec.Struct):
    """What stands either side of a gutter, and then what crosses it."""

    left: list[Piece] = []
    right: list[Piece] = []
    across: list[Piece] = []


def blocks_of(pages: list[list[Piece]]) -> list[Block]:
    blocks = [
        Block(sorted(page, key=attrgetter("baseline")), number, "") for number, page in enumerate(pages, 1) if page
    ]
    for depth in range(_MOST_COLUMNS - 1):
        column = "R" * depth
        own = {id(block): _gutter(block.pieces) for block in blocks if block.column == column}
        found = {block.page: gutter for block in blocks if (gutter := own.get(id(block)))}
        if not found:
            break
        is_usual = len(found) >= len({block.page for block in blocks if block.column == column}) / 3
        parts: list[Block] = []
        for block in blocks:
            gutter = own.get(id(block))
            if not gutter and is_usual and block.column == column:
                gutter = _borrowed(found, block)
            parts += _split(block, gutter) if gutter else [block]
        blocks = parts
    return blocks


def _borrowed(found: dict[int, float], block: Block) -> float:
    """A page of short lines, or the last, shows no gutter of its own. Facing pages may have different ones."""
    near = sorted(found, key=lambda page: ((page - block.page) % 2, abs(page - block.page)))[:4]
    gutters = [found[page] + shift for page in near for shift in (0, -4)]
    return min(gutters, key=lambda x: sum(piece.left < x < piece.right for piece in block.pieces))


def _gutter(pieces: list[Piece]) -> float | None:
    """The first gap from the left that has running text on both sides."""
    size = quantile((piece.size for piece in pieces), 0.5)
    margin = min(piece.left for piece in pieces)
    inner = [piece.left for piece in pieces if piece.left > margin + 8 * size and is_prose(piece.text)]
    if len(inner) < _FEWEST_LINES:
        return None
    starts = Counter(round(left / 2) * 2 - 0.3 * size - 1 for left in inner)
    scores = {x: score for x, _ in starts.most_common(12) if (score := _score(pieces, x))}
    return max((x for x in sorted(scores) if x < min(scores) + 6 * size), key=scores.__getitem__, default=None)


def _score(pieces: list[Piece], gutter: float) -> int:
    return sum(len(band.left) + len(band.right) for band in _bands(pieces, gutter) if _has_columns(band))


def _has_columns(band: _Band) -> bool:
    if min(len(band.left), len(band.right)) < _FEWEST_LINES:
        return False
    left, right = ([p.right - p.left for p in side if is_prose(p.text)] for side in (band.left, band.right))
    if min(len(left), len(right)) < _FEWEST_LINES or len(left) + len(right) < (len(band.left) + len(band.right)) / 8:
        return False
    # Names or notes in a margin are much narrower than the text.
    return quantile(left, 0.8) > 0.6 * quantile(right, 0.8)


def _bands(pieces: list[Piece], gutter: float) -> list[_Band]:
    bands = [band := _Band()]
    for piece in pieces:
        if piece.left < gutter < piece.right:
            for side in (band.left, band.right):
                while side and piece.baseline - side[-1].baseline < 0.3 * piece.size:
                    band.across.append(side.pop())
            band.across.append(piece)
        elif band.across and piece.baseline - band.across[-1].baseline < 0.3 * piece.size:
            band.across.append(piece)
        else:
            if band.across:
                bands.append(band := _Band())
            (band.left if piece.left < gutter else band.right).append(piece)
    return bands


def _split(block: Block, gutter: float) -> list[Block]:
    parts: list[Block] = []

    def add(pieces: list[Piece], side: str) -> None:
        if parts and not side and parts[-1].column == block.column:
            parts[-1].pieces += pieces
        elif pieces:
            parts.append(Block(pieces, block.page, block.column + side))

    bands = _bands(block.pieces, gutter)
    for before, band in pairwise([_Band(), *bands]):
        _trim(before, band)
    for before, band in pairwise([_Band(), *bands]):
        is_whole_page = len(bands) == 1 and not band.across
        if is_whole_page or (_is_in_columns(band, gutter) and not _is_part_of_a_table(band, before.across)):
            add(band.left, "L")
            add(band.right, "R")
        else:
            add(band.left + band.right, "")
        add(band.across, "")
    return parts


def _is_in_columns(band: _Band, gutter: float) -> bool:
    if band.left and band.right and len(band.left) + len(band.right) > 2:
        return True
    full = sum(piece.right > gutter - 5 * piece.size and is_prose(piece.text) for piece in band.left)
    return full >= 2 and full > len(band.left) / 3


def _is_part_of_a_table(band: _Band, above: list[Piece]) -> bool:
    """In a list across the page, some of the middle column's names are too short to reach the gutter."""
    if any(is_prose(piece.text) for piece in band.left + band.right):
        return False
    return any(len(row) > 1 for row in rows_of(above)[-1:] + rows_of(band.across)[:1])


def _trim(before: _Band, band: _Band) -> None:
    """Short lines that are set off above or below both columns belong to what crosses the page there."""
    pieces = sorted(band.left + band.right, key=attrgetter("baseline"))
    gaps = [at for at, (a, b) in enumerate(pairwise(pieces), 1) if b.baseline - a.baseline > 1.8 * b.size]
    if not (gaps and band.left and band.right):
        return
    head, tail = pieces[: gaps[0]], pieces[gaps[-1] :]
    moved: list[Piece] = []
    if before.across and _is_part_of_a_table(_Band(left=head), before.across):
        before.across += head
        moved += head
    starts_text = len(tail) <= 3 and tail[0].baseline > band.right[-1].baseline
    if band.across and (starts_text or _is_part_of_a_table(_Band(left=tail, across=band.across), [])):
        band.across[:0] = tail
        moved += tail
    gone = set(map(id, moved))
    band.left, band.right = ([piece for piece in side if id(piece) not in gone] for side in (band.left, band.right))
