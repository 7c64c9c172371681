"""Running headers and footers: rows at a page's edge that recur, count the pages, or stand where such rows do."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

import msgspec

from hansard.readers.printed.layout.pieces import Piece, joined, quantile, rows_of
from hansard.readers.printed.layout.wording import is_finished, is_prose, label_of, runs_on

_EDGE_ROWS = 6
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(r"[-–—\s]*(?:(?:page|pg|p|col)\.?\s*)?\d{1,5}(?:\s*(?:of|/)\s*\d+)?[-–—\s]*", re.IGNORECASE)
_STAMP = re.compile(r"\d{1,4}[/.-] ?\d\d?[/.-] ?\d{1,4},? \d\d?:\d\d(?:\s[AaPp][Mm])?")
_NUMBER = re.compile(r"(?<![\d.:,])\d{1,5}(?![.:,]?\d)")


class _Row(msgspec.Struct):
    pieces: list[Piece]
    whole: Piece
    letters: str
    detached: bool  # from the next row inwards
    running: bool = False

    @property
    def may_be_spoken(self) -> bool:
        text = self.whole.text
        return bool(label_of(text)) or (is_finished(text) and text[-1] != "]") or text[0].islower()

    @property
    def may_be_speech(self) -> bool:
        return self.may_be_spoken or is_prose(self.whole.text)


def without_furniture(pages: list[list[Piece]]) -> tuple[list[str], list[list[Piece]]]:
    """One copy of each running line, and the pages without any."""
    rows = [rows_of(page) for page in pages]
    steps = (below[0].baseline - above[0].baseline for page in rows for above, below in pairwise(page))
    pitch = quantile(steps, 0.5)
    printed = Counter(row[0].text for page in rows for row in page if len(row) == 1)
    copies: dict[str, str] = {}
    dropped: set[int] = set()
    for inwards in (1, -1):
        edges = [_edge(page[::inwards], pitch) for page in rows]
        _mend_misreadings(edges)
        _mark_recurring(edges, printed)
        _mark_numbered(edges)
        _mark_stamped(edges)
        _mark_by_place(edges, inwards)
        for row in (row for edge in edges for row in _running(edge)[::inwards]):
            dropped.update(map(id, row.pieces))
            copies.setdefault(row.letters, row.whole.text)
    for piece in _strays(rows):
        dropped.add(id(piece))
        copies.setdefault(_letters(piece.text), piece.text)
    bodies = [[piece for piece in page if id(piece) not in dropped] for page in pages]
    return [text for letters, text in copies.items() if letters or not _PAGE_NUMBER.fullmatch(text)], bodies


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.lower())


def _strays(pages: list[list[list[Piece]]]) -> list[Piece]:
    """Text drawn from columns can have its header anywhere: a short line that nearly every other page has once."""
    alike = defaultdict[tuple[str | int, int], list[tuple[int, Piece]]](list)
    for number, rows in enumerate(pages):
        for piece in (row[0] for row in rows if len(row) == 1 and len(row[0].text) < 50):
            if piece.text.isdecimal():
                alike[int(piece.text) - number, number % 2].append((number, piece))
            elif not (piece.text[0].islower() or ":" in piece.text or is_finished(piece.text)):
                alike[piece.text, number % 2].append((number, piece))
    fewest = max(4, 0.4 * len(pages))
    series = (found for found in alike.values() if len(found) == len({number for number, _ in found}) >= fewest)
    return [piece for found in series for _, piece in found]


def _edge(rows: list[list[Piece]], pitch: float) -> list[_Row]:
    wholes = [joined(row) for row in rows[: _EDGE_ROWS + 1]]
    gaps = [abs(inner.baseline - outer.baseline) for outer, inner in pairwise(wholes)] + [float("inf")]
    return [
        _Row(row, whole, _letters(whole.text), gap > 1.3 * pitch)
        for row, whole, gap in zip(rows[:_EDGE_ROWS], wholes, gaps, strict=False)
    ]


def _running(edge: list[_Row]) -> list[_Row]:
    """The rows from the edge to the last that is running, past at most one that changes from page to page."""
    count = 0
    for at, row in enumerate(edge):
        if row.running:
            count = at + 1
        elif at > count or row.may_be_speech:
            break
    return edge[:count]


def _mend_misreadings(edges: list[list[_Row]]) -> None:
    """OCR reads a header differently from page to page. Each reading is taken for the commonest that is like it."""
    from rapidfuzz import fuzz, process

    rows = [row for edge in edges for row in edge[:3] if len(row.letters) > 15]
    commonest: list[str] = []
    mended: dict[str, str] = {}
    for letters, _ in Counter(row.letters for row in rows).most_common():
        if like := process.extractOne(letters, commonest, scorer=fuzz.ratio, score_cutoff=85):
            mended[letters] = like[0]
        elif len(commonest) < 40:
            commonest.append(letters)
    for row in rows:
        row.letters = mended.get(row.letters, row.letters)


def _mark_recurring(edges: list[list[_Row]], printed: Counter[str]) -> None:
    """`printed` counts the lines of all pages, since a speaker's name may stand at an edge now and then by chance."""
    pages = sum(map(bool, edges))
    places = Counter((row.letters, at) for edge in edges for at, row in enumerate(edge) if len(row.letters) > 2)
    usual = {letters for (letters, _), count in places.items() if count >= max(2, pages / 4)}
    constant = {letters for (letters, _), count in places.items() if count >= max(3, pages * 0.7)}
    for number, edge in enumerate(edges):
        for at, row in enumerate(edge):
            if row.may_be_spoken and row.letters not in constant and (len(row.letters) < 40 or pages < 5):
                continue
            if is_prose(row.whole.text) and row.letters not in constant and not _is_set_off(edge[at:]):
                continue
            heads_a_section = (
                len(row.letters) > 10
                and row.detached
                and not row.may_be_spoken
                and printed[row.whole.text] <= 3 * places[row.letters, at]
                and any(other.letters == row.letters for _, other in _neighbours(edges, number, at))
            )
            row.running = row.letters in usual or heads_a_section


def _is_set_off(rows: list[_Row]) -> bool:
    return rows[0].detached or (
        len(rows) > 1 and rows[1].detached and not runs_on(rows[0].whole.text, rows[1].whole.text)
    )


def _neighbours(edges: list[list[_Row]], number: int, at: int, spread: int = 0) -> list[tuple[int, _Row]]:
    """The rows at this depth on the two pages either side, each with how many pages on it is."""
    near = (other for other in range(max(0, number - 2), min(len(edges), number + 3)) if other != number)
    return [(other - number, row) for other in near for row in edges[other][max(0, at - spread) : at + spread + 1]]


def _mark_numbered(edges: list[list[_Row]]) -> None:
    """A page's number goes up by one a page, and a column's by two."""
    enough = min(2, sum(map(bool, edges)) - 1)
    for number, edge in enumerate(edges):
        for at, row in enumerate(edge[:4]):
            if row.running or not (numbers := _folios(row)):
                continue
            # A line's number is the same on every page.
            numbers = numbers.difference(*(_folios(other) for _, other in _neighbours(edges, number, at)))
            outermost = all(outer.running for outer in edge[:at])
            alone = _PAGE_NUMBER.fullmatch(row.whole.text)
            if alone and outermost and (at == 0 or row.detached):
                row.running = True
            elif alone or not row.may_be_spoken or (len(row.pieces) > 1 and row.detached):
                others = _neighbours(edges, number, at, spread=1)
                in_step = {
                    on for on, other in others for n in _folios(other) if n - on in numbers or n - 2 * on in numbers
                }
                row.running = len(in_step) >= enough > 0


def _mark_stamped(edges: list[list[_Row]]) -> None:
    """A browser prints the time in one corner and `1/1` in another, which tell even a lone page's header and footer."""
    for number, edge in enumerate(edges, 1):
        counts = (f"{number}/{len(edges)}", f"{number} of {len(edges)}")
        for row in edge[:1]:
            row.running |= any(piece.text in counts or _STAMP.fullmatch(piece.text) for piece in row.pieces)


def _folios(row: _Row) -> set[int]:
    """The numbers that start or end a piece of the row."""
    ends = (word for piece in row.pieces for word in (piece.text.partition(" ")[0], piece.text.rpartition(" ")[2]))
    return {int(word) for word in (word.strip("[]()-–") for word in ends) if _NUMBER.fullmatch(word)}


def _mark_by_place(edges: list[list[_Row]], inwards: int) -> None:
    """A header may name the page's subject or speaker, and is then known by the place that it shares with others."""
    reach = [running[-1].whole.baseline * inwards for edge in edges if (running := _running(edge))]
    if len(reach) < max(2, len(edges) / 3):
        return
    limit = quantile(reach, 0.5)
    firsts = (next((row for row in edge if not row.running and row.may_be_speech), None) for edge in edges)
    body = quantile((row.whole.baseline * inwards for row in firsts if row), 0.05, float("inf"))
    for edge in edges[1:]:
        for at, row in enumerate(edge):
            place, size = row.whole.baseline * inwards, row.whole.size
            if place < min(limit + 0.8 * size, body - size) and not row.may_be_speech:
                row.running = row.running or row.detached or any(inner.running for inner in edge[at:])
