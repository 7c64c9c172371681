"""What every word processor's format comes to: blocks of runs, which become Paragraphs here."""

import re
from itertools import groupby

import msgspec

from hansard.readers.printed.html.runs import lines_of
from hansard.readers.printed.html.wrapping import rejoined
from hansard.readers.printed.layout.wording import runs_on
from hansard.record.paragraph import ASIDE, BOLD, Paragraph, Run, heading_style, paragraph_of

_LONGEST_HEADING = 400  # characters


class Block(msgspec.Struct):
    """A paragraph as it was typed. In its runs, a new line stands for a break of line, column or page."""

    runs: list[Run] = []
    style: int = 0
    level: int = 0  # of a heading, from 1
    face: str = ""
    size: float = 0
    indent: float = 0
    cell: tuple[int, int] | None = None
    boxed: bool = False

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def paragraphs_of(headers: list[Block], body: list[Block]) -> list[Paragraph]:
    """One copy of each header and footer comes first. Text boxes stand aside too, unless they hold the report."""
    boxed = sum(len(block.text) for block in body if block.boxed)
    boxes = ASIDE if 2 * boxed < sum(len(block.text) for block in body) else 0
    distinct = {re.sub(r"\s", "", block.text): block for block in headers}
    styled = [(block, ASIDE) for block in distinct.values()] + [(block, boxes * block.boxed) for block in body]
    body_types = {(block.face, block.size) for block in body if not block.level and block.text.strip()}
    paragraphs: list[Paragraph] = []
    close_under: dict[int, bool] = {}
    is_close = False
    for block, style in styled:
        for line in _lines(block):
            paragraph = _paragraph(len(paragraphs) + 1, line, block, style)
            if paragraph and 1 <= block.level <= 6 and _looks_like_a_heading(paragraph, body_types):
                paragraph.style |= heading_style(block.level) & ~BOLD
            if paragraph and is_close and not block.cell:
                close_under[len(paragraphs)] = line[0].text.startswith((" ", "\t"))
            paragraphs += [paragraph] if paragraph else []
            is_close = bool(paragraph) and not (block.cell or style)
    return rejoined(paragraphs, close_under)  # as where a scan was saved a line to a paragraph


def _lines(block: Block) -> list[list[Run]]:
    """A break parts a paragraph, unless the sentence goes on."""
    lines: list[list[Run]] = []
    above = ""
    for line in lines_of(block.runs):
        text = "".join(run.text for run in line).strip()
        if above and text and runs_on(above, text):
            lines[-1] += [Run(" ", line[0].style, line[0].face), *line]
        else:
            lines.append(line)
        above = text
    return lines


def _paragraph(number: int, line: list[Run], block: Block, style: int) -> Paragraph | None:
    runs = [
        Run("".join(run.text for run in alike), own | block.style | style, face)
        for (own, face), alike in groupby(line, lambda run: (run.style, run.face))
    ]
    if not (paragraph := paragraph_of(number, runs)):
        return None
    paragraph.cell, paragraph.face = block.cell, block.face
    paragraph.size, paragraph.indent = block.size, max(block.indent, 0)
    return paragraph


def _looks_like_a_heading(paragraph: Paragraph, body_types: set[tuple[str, float]]) -> bool:
    """Typists leave speeches in a heading's style with its bold turned off, and pasted text brings a level with it."""
    if len(paragraph.text) >= _LONGEST_HEADING or paragraph.lead not in ("", paragraph.text):
        return False
    return bool(paragraph.lead) or paragraph.text.isupper() or (paragraph.face, paragraph.size) not in body_types


def numbered(number: str, runs: list[Run]) -> list[Run]:
    """An automatic number reads as if it had been typed, in the type of the first word."""
    first = next((run for run in runs if run.text.strip()), None)
    return [Run(f"{number} ", first.style, first.face), *runs] if first and number else runs
