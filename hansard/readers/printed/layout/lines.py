"""Blocks become lines, each measured from the margin of its column."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from hansard.readers.printed.layout.columns import Block
from hansard.readers.printed.layout.margins import with_margin_read
from hansard.readers.printed.layout.pieces import Line, Piece, joined, quantile, rows_of
from hansard.readers.printed.layout.wording import NUMBERED, is_finished, is_prose, label_of

Margins = tuple[float, float]

_CATCHLINE = re.compile(r"\[(?!.*chair)[^\W\d]+\.? [^\d\[\]]{2,50}\]", re.IGNORECASE)


def lines_of(blocks: list[Block]) -> list[Line]:
    rows = [rows_of(block.pieces) for block in blocks]
    wholes = [[joined(row) for row in block] for block in rows]
    lines: list[Line] = []
    for number, (left, right) in enumerate(_margins(blocks, wholes)):
        page, measure = blocks[number].page, right - left
        for row, whole in zip(rows[number], wholes[number], strict=True):
            start, end = whole.left - left, whole.right - left
            lines.append(
                Line(whole.text, whole.runs, start, end, whole.baseline, whole.size, page, number, measure, row)
            )
            for piece in row:
                piece.left -= left
                piece.right -= left
    lines = with_margin_read(_without_catchlines(lines))
    _mark_full(lines)
    _mark_centred(lines)
    return lines


def _without_catchlines(lines: list[Line]) -> list[Line]:
    """Some reports head a column with the name of whoever is still speaking, even in the middle of a sentence."""
    heads = [(above, line) for above, line in pairwise(lines) if above.block != line.block]
    named = [(above, line) for above, line in heads if _CATCHLINE.fullmatch(line.text) and not is_prose(line.text)]
    if all(is_finished(above.text) for above, _ in named):
        return lines
    dropped = {id(line) for _, line in named}
    return [line for line in lines if id(line) not in dropped]


def unmeasured_lines(pages: list[list[Piece]]) -> list[Line]:
    rows = ((number, row, joined(row)) for number, page in enumerate(pages, 1) for row in rows_of(page))
    return [
        Line(whole.text, whole.runs, whole.left, whole.right, whole.baseline, whole.size, page, page, 0, row)
        for page, row, whole in rows
    ]


def _margins(blocks: list[Block], wholes: list[list[Piece]]) -> list[Margins]:
    """A block's own where it has enough full lines, since scans shift. Otherwise those of its like on other pages."""
    prose = [[line for line in block if is_prose(line.text)] for block in wholes]
    by_column, by_side = defaultdict[str, list[Piece]](list), defaultdict[tuple[str, int], list[Piece]](list)
    for block, lines in zip(blocks, prose, strict=True):
        by_column[block.column] += lines
        by_side[block.column, block.page % 2] += lines
    columns = {column: _extent(lines) for column, lines in by_column.items() if len(lines) >= 2}
    sides = {side: _extent(lines) for side, lines in by_side.items() if len(lines) >= 10}
    margins = []
    for block, lines, every in zip(blocks, prose, wholes, strict=True):
        left, right = sides.get((block.column, block.page % 2)) or columns.get(block.column) or _extent(every)
        own = _extent(lines)
        share = 0.96 if len(lines) < 15 else 0.7
        margins.append(own if len(lines) >= 5 and own[1] - own[0] > share * (right - left) else (left, right))
    return _widened(blocks, margins)


def _widened(blocks: list[Block], margins: list[Margins]) -> list[Margins]:
    """What stands across columns is measured against them all."""
    spans: dict[tuple[int, str], Margins] = {}
    for block, (left, right) in zip(blocks, margins, strict=True):
        for depth in range(len(block.column)):
            known = spans.get(key := (block.page, block.column[:depth]), (left, right))
            spans[key] = min(left, known[0]), max(right, known[1])
    spanned = (spans.get((block.page, block.column), own) for block, own in zip(blocks, margins, strict=True))
    return [max(own, span, key=lambda both: both[1] - both[0]) for own, span in zip(margins, spanned, strict=True)]


def _extent(lines: list[Piece]) -> Margins:
    return quantile([line.left for line in lines], 0.04), quantile([line.right for line in lines], 0.93)


def _mark_full(lines: list[Line]) -> None:
    """A quotation or a list may be justified to a margin of its own."""
    for at, line in enumerate(lines):
        if (
            line.left > line.size
            and line.measure / 2 < line.right - line.left
            and line.right < line.measure - line.size
        ):
            near = [one for one in lines[max(0, at - 4) : at + 5] if one.block == line.block and one.left > one.size]
            flush = sum(abs(one.right - line.right) < 0.7 for one in near)
            line.full = flush >= 3 and all(one.right < line.right + 1 for one in near)


def _is_in_passage(lines: list[Line], at: int) -> bool:
    """It goes on from a full line, or starts where a neighbour's text does and ends elsewhere."""
    line, above = lines[at], lines[max(0, at - 1)]
    hangs = above.left > above.size and -1 < line.left - above.left < 3 * line.size
    if hangs and above.right > above.measure - above.size and not is_finished(above.text):
        return True
    return any(
        abs(piece.left - line.left) < 1 and abs(other.right - line.right) > line.size and is_prose(other.text)
        for other in lines[max(0, at - 1) : at + 2]
        if abs(other.baseline - line.baseline) < 1.6 * line.size
        for piece in other.pieces
    )


def _mark_centred(lines: list[Line]) -> None:
    """A line is not centred for being, by chance, as short at the right as its paragraph is indented."""
    inset = [(at, line) for at, line in enumerate(lines) if line.left > 0.8 * line.size]
    indents = Counter(round(line.left / 2) for _, line in inset if not line.is_balanced)
    for at, line in inset:
        if line.is_balanced and line.measure - line.right > 0.5 * line.size and not line.full:
            place = round(line.left / 2)
            is_usual = sum(indents[place + near] for near in (-1, 0, 1)) >= max(2, len(lines) / 300)
            is_speech = is_prose(line.text) or label_of(line.text)
            is_indented = is_usual and (is_speech or NUMBERED.match(line.text) or line.left < 4 * line.size)
            line.centred = not is_indented and (line.text.isupper() or not _is_in_passage(lines, at))
