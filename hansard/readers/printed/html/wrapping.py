"""Lines that a page breaks at a fixed width, with `<br>` or inside `<pre>`, become paragraphs again."""

from hansard.readers.printed.layout.hyphens import Vocabulary
from hansard.readers.printed.layout.pieces import quantile
from hansard.readers.printed.layout.wording import NUMBERED, is_finished, is_prose, label_of, runs_on
from hansard.record.paragraph import ASIDE, BOLD, HEADING, Paragraph, Run, paragraph_of

_WIDEST_LINE = 200  # characters
_FEWEST_LINES = 3  # that run on, for a page to count as wrapped


def rejoined(lines: list[Paragraph], after_break: dict[int, bool]) -> list[Paragraph]:
    """`after_break` has the lines that follow another closely, and says whether each is indented."""
    width = _width(lines, after_break)
    if not width:
        return lines
    groups: list[list[Paragraph]] = []
    for at, line in enumerate(lines):
        is_inset = after_break.get(at - 1, False) and len(groups[-1]) > 1
        if at in after_break and _goes_on(lines[at - 1], line, width, after_break[at] and not is_inset):
            groups[-1].append(line)
        else:
            groups.append([line])
    vocabulary = Vocabulary([line.text for line in lines])
    return [_joined(number, group, vocabulary) for number, group in enumerate(groups, 1)]


def _width(lines: list[Paragraph], after_break: dict[int, bool]) -> float:
    """That of a full line, if the longer lines often stop in mid-sentence. Otherwise 0."""
    pairs = [(lines[at - 1].text, lines[at].text) for at in after_break]
    width = quantile((len(above) for above, _ in pairs if is_prose(above)), 0.8)
    long = [pair for pair in pairs if len(pair[0]) > max(20, 0.7 * width)]
    running = sum(runs_on(*pair) for pair in long)
    return width if width < _WIDEST_LINE and running >= max(_FEWEST_LINES, len(long) / 5) else 0


def _goes_on(above: Paragraph, below: Paragraph, width: float, indented: bool) -> bool:
    if (above.style ^ below.style) & (ASIDE | HEADING):
        return False
    if runs_on(above.text, below.text):
        return True
    had_no_room = len(above.text) + len(below.text.partition(" ")[0]) > 0.85 * width
    if not had_no_room or bool(below.lead) != bool(above.style & BOLD) or NUMBERED.match(below.text):
        return False
    if is_finished(above.text) or not is_prose(above.text):
        return not (indented or label_of(below.text)) and is_prose(below.text) == is_prose(above.text)
    return True


def _joined(number: int, lines: list[Paragraph], vocabulary: Vocabulary) -> Paragraph:
    first = lines[0]
    runs: list[Run] = []
    for above, line in zip([first, *lines], lines, strict=False):
        if runs:
            runs[-1].text = vocabulary.ending(runs[-1].text.rstrip(), above.text, line.text)
        runs += [Run(run.text, run.style | line.style & ASIDE, run.face) for run in line.runs] or [
            Run(line.text, line.style)
        ]
    joined = paragraph_of(number, runs) or first
    joined.cell, joined.face, joined.size, joined.indent = first.cell, first.face, first.size, first.indent
    joined.anchor = first.anchor
    return joined
