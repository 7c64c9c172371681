"""A page that was converted from print keeps its lines and running heads, and is read as print is."""

from itertools import pairwise

from hansard.readers.printed.layout.pieces import Piece
from hansard.readers.printed.layout.wording import runs_on
from hansard.record.paragraph import ASIDE, BOLD, ITALIC, Paragraph, Run

_SIZE, _LETTER, _LINE, _INDENT = 10, 6, 12, 24  # points
_WIDEST_LINE = 200  # characters
_FEWEST_LINES = 60
_SHARE_THAT_RUN_ON = 0.25


def repaged(paragraphs: list[Paragraph], after_break: dict[int, bool]) -> list[Paragraph]:
    """Its paragraphs, or none if it is not such a page. `after_break` is as the Collector gives it."""
    if not _is_wrapped_throughout(paragraphs):
        return []
    from hansard.readers.printed.layout.reading import read_pages
    from hansard.readers.printed.text.pages import page_starts

    lines = [one for one in paragraphs if not one.style & ASIDE]
    starts = page_starts([line.text for line in lines])
    has_blocks = 2 * len(after_break) > len(lines)
    if has_blocks and not starts:
        return []
    edges = pairwise([0, *starts, len(lines)])
    read = read_pages([_set_out(lines[start:end], after_break, has_blocks) for start, end in edges if end > start])
    found = [*(one for one in paragraphs if one.style & ASIDE), *read]
    for number, paragraph in enumerate(found, 1):
        paragraph.number, paragraph.size = number, 0
    return found


def _is_wrapped_throughout(paragraphs: list[Paragraph]) -> bool:
    sample = paragraphs[:: len(paragraphs) // _FEWEST_LINES + 1]
    if len(paragraphs) < _FEWEST_LINES or sum(len(one.text) > _WIDEST_LINE for one in sample) > 1:
        return False
    running = sum(runs_on(above.text, below.text) for above, below in pairwise(paragraphs))
    return running > _SHARE_THAT_RUN_ON * len(paragraphs)


def _set_out(lines: list[Paragraph], after_break: dict[int, bool], has_blocks: bool) -> list[Piece]:
    pieces, row = [], 0
    for line in lines:
        row += 2 if has_blocks and line.number - 1 not in after_break else 1
        left = _INDENT * after_break.get(line.number - 1, False)
        pieces.append(Piece(line.text, _runs(line), left, left + len(line.text) * _LETTER, row * _LINE, _SIZE))
    return pieces


def _runs(line: Paragraph) -> list[Run]:
    runs = [Run(run.text, run.style & (BOLD | ITALIC)) for run in line.runs or [Run(line.text, line.style)]]
    while runs[-1].text.isspace():
        runs.pop()
    runs[-1].text = runs[-1].text.rstrip()
    return runs
