"""Words placed on pages become Paragraphs. PDF and wrapped text share this, and only say where their words stand."""

from hansard.readers.printed.layout.breaks import paragraphs_of
from hansard.readers.printed.layout.columns import blocks_of
from hansard.readers.printed.layout.furniture import without_furniture
from hansard.readers.printed.layout.hyphens import Vocabulary
from hansard.readers.printed.layout.lines import lines_of
from hansard.readers.printed.layout.pieces import Line, Piece, extend
from hansard.readers.printed.layout.tables import with_cells
from hansard.record.paragraph import ASIDE, CENTRED, Paragraph, Run, paragraph_of


def read_pages(pages: list[list[Piece]]) -> list[Paragraph]:
    furniture, bodies = without_furniture(pages)
    lines = with_cells(lines_of(blocks_of(bodies)))
    vocabulary = Vocabulary([line.text for line in lines])
    paragraphs = asides(furniture)
    for group in paragraphs_of(lines):
        if paragraph := paragraph_of(len(paragraphs) + 1, _runs(group, vocabulary)):
            first, last = group[0], group[-1]
            paragraph.cell, paragraph.page, paragraph.size = first.cell, first.page, round(first.size, 1)
            if last.centred and all(line.is_balanced for line in group):
                paragraph.style |= CENTRED
            elif not first.cell:
                paragraph.indent = max(0, round(last.left))
            paragraphs.append(paragraph)
    return paragraphs


def asides(texts: list[str]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for text in texts:
        if paragraph := paragraph_of(len(paragraphs) + 1, [Run(text, ASIDE)]):
            paragraphs.append(paragraph)
    return paragraphs


def _runs(lines: list[Line], vocabulary: Vocabulary) -> list[Run]:
    runs: list[Run] = []
    above = ""
    for line in lines:
        if runs:
            runs[-1].text = vocabulary.ending(runs[-1].text, above, line.text)
        extend(runs, line.runs)
        above = line.text
    return runs
