"""Text and where it stands. Distances are in points, rightwards and downwards."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

import msgspec

from hansard.record.paragraph import Run

_LEFT = attrgetter("left")


class Piece(msgspec.Struct, gc=False):
    """Words on one baseline, with no more than a space between them."""

    text: str
    runs: list[Run]
    left: float
    right: float
    baseline: float
    size: float


class Line(Piece, gc=False):
    """A line of one column, measured from that column's left margin."""

    page: int
    block: int  # the lines of a block stand one below another
    measure: float  # the column's width
    pieces: Sequence[Piece] = ()
    centred: bool = False
    full: bool = False  # it reaches the right margin of an inset passage
    starts: bool = False  # its place shows that it starts a paragraph
    cell: tuple[int, int] | None = None

    @property
    def is_balanced(self) -> bool:
        return abs(self.left - (self.measure - self.right)) < 1.2 * self.size + 0.1 * self.left


def _extend(runs: list[Run], more: Iterable[Run]) -> None:
    for run in more:
        if runs and runs[-1].style == run.style:
            runs[-1].text += run.text
        else:
            runs.append(Run(run.text, run.style))


def joined(pieces: Sequence[Piece]) -> Piece:
    """Pieces of one row, as one."""
    if len(pieces) == 1:
        return pieces[0]
    runs: list[Run] = []
    right = 0.0
    for piece in pieces:
        if runs and not -0.1 < (piece.left - right) / piece.size < 0.1:
            runs[-1].text += " "
        _extend(runs, piece.runs)
        right = piece.right
    main = max(pieces, key=lambda piece: len(piece.text))
    return Piece("".join([run.text for run in runs]), runs, pieces[0].left, right, main.baseline, main.size)


def rows_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """From the top down, and each from the left."""
    rows: list[list[Piece]] = []
    anchor = None
    for piece in sorted(pieces, key=attrgetter("baseline")):
        if anchor and piece.baseline - anchor.baseline < 0.5 * min(piece.size, anchor.size) + 0.5:
            rows[-1].append(piece)
            if len(piece.text) > len(anchor.text):
                anchor = piece
        else:
            rows.append([anchor := piece])
    for row in rows:
        if len(row) > 1:
            row.sort(key=_LEFT)
    return rows


def parted(row: Sequence[Piece], ems: float) -> list[Piece]:
    """A row's pieces, joined except across gaps of this width."""
    groups: list[list[Piece]] = []
    for piece in row:
        if groups and piece.left - groups[-1][-1].right < ems * piece.size:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [joined(group) for group in groups]


def quantile(values: Iterable[float], share: float, default: float = 0) -> float:
    ordered = sorted(values)
    return ordered[int(share * len(ordered))] if ordered else default
