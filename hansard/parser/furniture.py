"""What is set aside before a report is read: the lines that are no part of it, and type that tells nothing."""

import re
from collections import Counter
from operator import attrgetter

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.formulas import LONGEST_FORMULA
from hansard.parser.labels.openings import is_name_like
from hansard.parser.neighbours import consecutive
from hansard.parser.spans import Span
from hansard.record.paragraph import ASIDE, BOLD, CENTRED, HEADING, Paragraph

_FIGURES = re.compile(r"\d+")
_FIRST_TAKE = re.compile(r" 00+1$")  # a reporter's takes count from it, as clauses and a day's questions do not
_IS_SPOKEN = re.compile(r"\b(?:I|[Ww]e)\b|: .|(?:following|follows|read|amended|substitut|insert|asked)")
_IS_PROSE = re.compile(r"(?: [a-z]\S*+){4}(?<=[.?:;])$|\b(?:I|[Ww]e) [a-z].*[.?)]$|^.{400}")
_PROSE, _LONG_PROSE, _LONG_REPORT = 100, 300, 1000  # characters
_TIMES_OF_A_STOCK_LINE = 15


def ignore_leaked_type(paragraphs: list[Paragraph]) -> None:
    """Bold on most sentences is no evidence, nor is a type that runs through long prose: a tag was open."""
    _ignore_misused_headings([one for one in paragraphs if one.style & HEADING])
    _ignore_layout_tables(paragraphs)
    styled = [one for one in paragraphs if one.style & (BOLD | CENTRED) and not one.style & HEADING]
    in_bold = sum(one.text[-1] in ".?" for one in styled if one.style & BOLD)
    if in_bold > 1 and 2 < sum(one.text[-1] in ".?" for one in paragraphs) < 2 * in_bold:
        _clear(BOLD, styled)
    for flag in (BOLD, CENTRED):
        flagged = (one for one in styled if one.style & flag)
        for stretch in consecutive(flagged, attrgetter("number")):
            if sum(len(one.text) > _LONG_PROSE for one in stretch) > 1:
                _clear(flag, stretch)


def _ignore_misused_headings(headings: list[Paragraph]) -> None:
    """Writers put prose in a heading's style to get its type. Where they often do, that style tells nothing."""
    prose = {one.number: one.level for one in headings if _IS_PROSE.search(one.text)}
    levels, misuses = Counter(one.level for one in headings), Counter(prose.values())
    for one in headings:
        is_often = misuses[one.level] > max(1, levels[one.level] / 10)
        if one.number in prose or (is_often and not one.style & BOLD):
            one.style &= ~HEADING


def _ignore_layout_tables(paragraphs: list[Paragraph]) -> None:
    """Where the report itself stands in cells, one that holds most of it, or a table of one column, is only a frame."""
    prose = Counter[tuple[int, int] | None]()
    for one in paragraphs:
        if len(one.text) > _PROSE:
            prose[one.cell] += len(one.text)
    if 2 * prose[None] >= prose.total():
        return
    frames = {cell for cell, size in prose.items() if 2 * size > prose.total() > _LONG_REPORT}
    filled = Counter(row for row, _ in sorted({one.cell for one in paragraphs if one.cell}))
    alone = {row for rows in consecutive(filled, int) if all(filled[row] == 1 for row in rows) for row in rows}
    for one in paragraphs:
        if one.cell and (one.cell in frames or one.cell[0] in alone):
            one.cell = None


def _clear(flag: int, paragraphs: list[Paragraph]) -> None:
    for paragraph in paragraphs:
        if paragraph.style & flag:
            paragraph.style &= ~flag
            paragraph.lead = "" if flag == BOLD else paragraph.lead


def without_furniture(paragraphs: list[Paragraph], profile: Profile) -> tuple[list[Paragraph], list[Span]]:
    """What can stand in the middle of anything, even of a label, is taken out first."""
    # A navigation tag that was never closed would otherwise hide the whole report.
    aside = ASIDE if any(len(one.text) > 20 and not one.style & ASIDE for one in paragraphs) else 0
    is_furniture = any_of(profile.furniture).fullmatch
    repeated = _repeated_lines(paragraphs)
    report, furniture = [], []
    for one in paragraphs:
        if one.style & aside:
            furniture.append(Span("furniture", "outside the report", one.text, one))
        elif len(one.text) <= LONGEST_FORMULA and is_furniture(one.text):
            furniture.append(Span("furniture", "furniture", one.text, one))
        elif one.number in repeated:
            furniture.append(Span("furniture", "repeated all through the report", one.text, one))
        else:
            report.append(one)
    return report, furniture


def _repeated_lines(paragraphs: list[Paragraph]) -> set[int]:
    """The numbers of lines such as a button's caption: the same but for figures, and neither sentence nor name."""
    short = (one for one in paragraphs if len(one.text) < 100 and not one.lead and one.text[-1] not in ".?!—…-)]”")
    captions = [one for one in short if " " in one.text and not one.cell]
    lines = {one.number: _FIGURES.sub("", one.text) for one in captions}
    counters = {lines[one.number] for one in captions if _FIRST_TAKE.search(one.text)}
    often = {
        line
        for line, times in Counter(lines.values()).items()
        if times >= _TIMES_OF_A_STOCK_LINE
        and (line in counters or (line.count(" ") > 2 and not is_name_like(line)))
        and not _IS_SPOKEN.search(line)
    }
    return {number for number, line in lines.items() if line in often}
