"""What stands in a margin beside the text: speakers' names, which are kept, and line numbers, which are not."""

import re
from collections import Counter
from itertools import groupby, pairwise
from operator import attrgetter

from msgspec.structs import replace

from hansard.readers.printed.layout.pieces import Line, Piece, joined
from hansard.readers.printed.layout.wording import ENUMERATOR, has_open_bracket, is_finished, is_prose

_MARKS_TO_A_STRAY = 20  # such as a word that overflows its line
_LINE_MARK = re.compile(r"\d{1,3}|[A-V]")


def with_margin_read(lines: list[Line]) -> list[Line]:
    read: list[Line] = []
    was_marked = False
    for _, group in groupby(lines, attrgetter("block")):
        marked = list(group)
        block = _without_line_marks(marked, fewest=1 if was_marked else 3)
        was_marked = block is not marked
        edge = _text_edge(block)
        read += block if edge is None else _with_names(block, edge)
    return read


def _of(line: Line, pieces: list[Piece]) -> Line:
    whole = joined(pieces)
    return replace(line, text=whole.text, runs=whole.runs, left=whole.left, right=whole.right, pieces=pieces)


def _without_line_marks(block: list[Line], fewest: int) -> list[Line]:
    """Numbers or letters for citing lines run down the page in even steps, with no text in their column."""
    for end in (0, -1):
        marked = [line for line in block if len(edge := line.pieces[end].text) < 4 and _LINE_MARK.fullmatch(edge)]
        if len(marked) < fewest:
            continue
        marks = [line.pieces[end] for line in marked]
        values = [int(mark.text) if mark.text.isdigit() else ord(mark.text) for mark in marks]
        step, count = Counter([b - a for a, b in pairwise(values)] or [1]).most_common(1)[0]
        own = set(map(id, marks))
        text = [piece for line in block for piece in line.pieces if id(piece) not in own]
        x = marks[len(marks) // 2].left + 1
        strays = sum(piece.left <= x if end == 0 else piece.right >= x for piece in text)
        is_clear = strays <= len(marks) // _MARKS_TO_A_STRAY
        has_prose = sum(is_prose(piece.text) for piece in text) > len(block) / 4
        if step in (1, 5, 10) and count >= 0.7 * (len(marks) - 1) and is_clear and has_prose:
            kept = ((line, [piece for piece in line.pieces if id(piece) not in own]) for line in block)
            block = [_of(line, pieces) for line, pieces in kept if pieces]
    return block


def _text_edge(block: list[Line]) -> float | None:
    """Where the text starts, if that is well inside the block and has words to its left."""
    if all(len(line.pieces) == 1 for line in block):
        return None
    starts = [piece.left for line in block for piece in line.pieces if is_prose(piece.text)]
    if len(starts) < 2:
        return None
    edge = Counter(round(left) for left in starts).most_common(1)[0][0] - 0.5 * block[0].size
    beside = [line for line in block if line.left < edge - 4 * line.size and line.right > edge]
    named = [line for line in beside if not any(piece.left < edge < piece.right for piece in line.pieces)]
    at_edge = sum(0 < left - edge < block[0].size for left in starts)
    return edge if len(named) > len(beside) / 2 and at_edge > 0.6 * len(starts) else None


def _with_names(block: list[Line], edge: float) -> list[Line]:
    """Each name whole, before the line that it starts beside."""
    read: list[Line] = []
    name: Line | None = None
    last = block[0]  # the line on which the name was last added to
    for above, line in zip([block[0], *block], block, strict=False):
        margin = [piece for piece in line.pieces if piece.right <= edge]
        text = [piece for piece in line.pieces if piece.left >= edge]
        if not margin or len(margin) + len(text) < len(line.pieces) or ENUMERATOR.fullmatch(joined(margin).text):
            read.append(line)
            continue
        if name and last is above and _name_goes_on(name, above, line):
            name.pieces = [*name.pieces, *margin]
            whole = joined(name.pieces)
            name.text, name.runs = whole.text, whole.runs
        else:
            read.append(name := replace(_of(line, margin), starts=True))
            name.left, name.right = edge + 0.5 * line.size, edge
        last = line
        if text:
            read.append(replace(_of(line, text), starts=read[-1] is name))
    return read


def _name_goes_on(name: Line, above: Line, line: Line) -> bool:
    if name.text.endswith(":") or line.baseline - above.baseline > 1.6 * line.size:
        return False
    speech_goes_on = not is_finished(above.text) or above.right > above.measure - 4 * above.size
    return speech_goes_on or len(line.pieces) == 1 or has_open_bracket(name.text) or line.text[0] == "("
