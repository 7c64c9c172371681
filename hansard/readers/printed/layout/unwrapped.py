"""Where each line is a paragraph, a page's end or OCR may still have cut some in two."""

from itertools import pairwise

from hansard.readers.printed.layout.pieces import Line
from hansard.readers.printed.layout.wording import NUMBERED, has_open_bracket, is_finished, is_prose, label_of, runs_on


def mended(lines: list[Line]) -> list[list[Line]]:
    often_cut = sum(_plainly_cut(*pair) for pair in pairwise(lines)) >= max(3, len(lines) / 100)
    paragraphs: list[list[Line]] = []
    for line in lines:
        above = paragraphs[-1][-1] if paragraphs else None
        may_be_cut = above and (often_cut or above.page != line.page)
        if above and may_be_cut and (_plainly_cut(above, line) or _likely_cut(above, line)):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _plainly_cut(above: Line, below: Line) -> bool:
    if above.cell or below.cell or is_finished(above.text):
        return False
    if ":" not in above.text and len(label_of(f"{above.text} {below.text}")) > len(above.text):
        last = above.text.rpartition(" ")[2]
        dangles = last.endswith(",") or (last.islower() and len(last) < 4) or has_open_bracket(above.text)
        return dangles or (below.text[0] == "(" and not NUMBERED.match(below.text))
    return runs_on(above.text, below.text) and (is_prose(above.text) or len(above.text) > 35)


def _likely_cut(above: Line, below: Line) -> bool:
    if above.cell or below.cell or is_finished(above.text) or NUMBERED.match(below.text) or label_of(below.text):
        return False
    return is_prose(above.text) and (is_prose(below.text) or below.text.endswith("."))
