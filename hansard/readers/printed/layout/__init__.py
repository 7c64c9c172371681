"""Words placed on pages become Paragraphs. PDF and wrapped text share this, and only say where their words stand."""

from hansard.readers.printed.layout.breaks import paragraphs_of
from hansard.readers.printed.layout.columns import blocks_of
from hansard.readers.printed.layout.furniture import without_furniture
from hansard.readers.printed.layout.hyphens import Vocabulary
from hansard.readers.printed.layout.lines import lines_of, unmeasured_lines
from hansard.readers.printed.layout.pieces import Line, Piece, extend
from hansard.readers.printed.layout.tables import with_cells
from hansard.readers.printed.layout.wording import runs_on
from hansard.record.paragraph import ASIDE, CENTRED, Paragraph, Run, paragraph_of


def read_pages(pages: list[list[Piece]]) -> list[Paragraph]:
    furniture, bodies = without_furniture(pages)
    return _paragraphs(furniture, list(paragraphs_of(with_cells(lines_of(blocks_of(bodies))))))


def read_lines(pages: list[list[Piece]]) -> list[Paragraph]:
    """For pages that are not wrapped: each line is a paragraph, unless the end of a page cuts it."""
    furniture, bodies = without_furniture(pages)
    groups: list[list[Line]] = []
    for line in with_cells(unmeasured_lines(bodies)):
        if groups and groups[-1][-1].page != line.page and runs_on(groups[-1][-1].text, line.text):
            groups[-1].append(line)
        else:
            groups.append([line])
    return _paragraphs(furniture, groups)


def _paragraphs(furniture: list[str], groups: list[list[Line]]) -> list[Paragraph]:
    vocabulary = Vocabulary([line.text for group in groups for line in group])
    paragraphs = _asides(furniture)
    for group in groups:
        if paragraph := paragraph_of(len(paragraphs) + 1, _runs(group, vocabulary)):
            first, last = group[0], group[-1]
            paragraph.cell, paragraph.page, paragraph.size = first.cell, first.page, round(first.size, 1)
            if last.centred and all(line.is_balanced for line in group):
                paragraph.style |= CENTRED
            elif first.measure and not first.cell:
                paragraph.indent = max(0, round(last.left))
            paragraphs.append(paragraph)
    return paragraphs


def _asides(texts: list[str]) -> list[Paragraph]:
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
