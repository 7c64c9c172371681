"""Stretches that follow one another along a line become pieces, with spaces where a reader sees them."""

from collections.abc import Iterator
from itertools import pairwise

from hansard.readers.printed.layout.pieces import Piece, quantile
from hansard.readers.printed.pdf.characters import Stretch
from hansard.record.paragraph import BOLD, Run

# Gaps, in ems.
_NARROWEST_SPACE, _WIDEST_SPACE, _WIDEST_JUSTIFIED = 0.12, 0.7, 3
_LIGATURES = ("fi", "fl", "ff")  # some programs follow one with a space of no width


def pieces_of(stretches: list[Stretch]) -> list[Piece]:
    pieces: list[Piece] = []
    cell_edges: set[float] = set()  # where a full cell leaves no more than a space before the next
    for line, gaps in _lines(_struck_once(stretches)):
        pieces.append(_piece(line[0]))
        widest = _widest_space(line, gaps) if len(gaps) > 1 else _WIDEST_SPACE
        for at, gap in enumerate(gaps, 1):
            if gap > _WIDEST_JUSTIFIED:
                cell_edges.add(line[at].left)
            if gap < widest and not (gap > _NARROWEST_SPACE and line[at].left in cell_edges):
                _add(pieces[-1], line[at], gap)
            else:
                pieces.append(_piece(line[at]))
    return pieces


def _lines(stretches: list[Stretch]) -> Iterator[tuple[list[Stretch], list[float]]]:
    """Those drawn in turn from left to right, and the gaps between them."""
    line, gaps = stretches[:1], list[float]()
    for before, after in pairwise(stretches):
        size = max(before.type.size, after.type.size)
        gap = (after.left - before.left - before.width) / size
        if gap > -0.5 and abs(after.baseline - before.baseline) < 0.5 * size:
            line.append(after)
            gaps.append(gap)
        else:
            yield line, gaps
            line, gaps = [after], []
    yield line, gaps


def _widest_space(line: list[Stretch], gaps: list[float]) -> float:
    """Justifying a line widens all of its spaces alike, where a tab or a gutter is one wide gap among narrow ones."""
    if max(gaps) < _WIDEST_SPACE:
        return _WIDEST_SPACE
    inner = [0.25] * sum(stretch.text.count(" ") for stretch in line)
    spaces = inner + [gap for gap in gaps if gap > _NARROWEST_SPACE]
    return min(max(_WIDEST_SPACE, 1.5 * quantile(spaces, 0.45)), _WIDEST_JUSTIFIED)


def _piece(stretch: Stretch) -> Piece:
    runs = [Run(stretch.text, stretch.type.style)]
    return Piece(stretch.text, runs, stretch.left, stretch.left + stretch.width, stretch.baseline, stretch.type.size)


def _add(piece: Piece, stretch: Stretch, gap: float) -> None:
    if len(stretch.text) > len(piece.text):  # neither a raised figure nor a large initial speaks for the line
        in_small_capitals = piece.text.isupper() and stretch.text.isupper() and 1 < piece.size / stretch.type.size < 1.4
        piece.size, piece.baseline = piece.size if in_small_capitals else stretch.type.size, stretch.baseline
    if gap > _NARROWEST_SPACE or (stretch.after_space and not piece.text.endswith(_LIGATURES)):
        piece.text += " "
        piece.runs[-1].text += " "
    piece.text += stretch.text
    piece.right = stretch.left + stretch.width
    if piece.runs[-1].style == stretch.type.style:
        piece.runs[-1].text += stretch.text
    else:
        piece.runs.append(Run(stretch.text, stretch.type.style))


def _struck_once(stretches: list[Stretch]) -> list[Stretch]:
    """Text that is printed again a hair's breadth away is bold."""
    latest: dict[tuple[str, int], Stretch] = {}
    kept = []
    for stretch in stretches:
        key = stretch.text, round(stretch.baseline / 4)
        first = latest.get(key)
        if not first or abs(first.left - stretch.left) > 0.12 * stretch.type.size:
            latest[key] = stretch
            kept.append(stretch)
        elif (first.left, first.baseline) != (stretch.left, stretch.baseline):
            first.type.style |= BOLD
    return kept
