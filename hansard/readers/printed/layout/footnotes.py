"""Footnotes, which nobody spoke and which would cut a paragraph in two."""

import re
from itertools import groupby
from operator import attrgetter

from hansard.readers.printed.layout.pieces import Line, quantile

_MARK = re.compile(r"[*†‡#@$]|\d{1,2} ?[^\W\d]")


def without_footnotes(lines: list[Line]) -> tuple[list[Line], list[list[Line]]]:
    """The text, and the notes: small type that starts with a mark, set off at the foot of a column."""
    size = quantile([line.size for line in lines], 0.5)
    text: list[Line] = []
    notes: list[list[Line]] = []
    for _, group in groupby(lines, attrgetter("block")):
        block = list(group)
        start = len(block)
        for at in reversed(range(1, len(block))[-6:]):
            above, line = block[at - 1], block[at]
            if line.size > 0.92 * size:
                break
            if above.size > 0.92 * size and line.baseline - above.baseline > 1.5 * size and _MARK.match(line.text):
                start = at
        text += block[:start]
        notes += [block[start:]] if start < len(block) else []
    return text, notes
