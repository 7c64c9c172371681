"""The steps from placed words to Paragraphs, in their order."""

from hansard.readers.printed.layout.breaks import paragraphs_of
from hansard.readers.printed.layout.columns import blocks_of
from hansard.readers.printed.layout.footnotes import without_footnotes
from hansard.readers.printed.layout.furniture import without_furniture
from hansard.readers.printed.layout.hyphens import Vocabulary
from hansard.readers.printed.layout.labels import parted_at_labels
from hansard.readers.printed.layout.lines import lines_of, unmeasured_lines
from hansard.readers.printed.layout.pieces import Line, Piece
from hansard.readers.printed.layout.tables import with_cells
from hansard.readers.printed.layout.unwrapped import mended
from hansard.record.paragraph import ASIDE, CENTRED, Paragraph, Run, paragraph_of


def read_pages(pages: list[list[Piece]]) -> list[Paragraph]:
    furniture, bodies = without_furniture(pages)
    lines, notes = without_footnotes(lines_of(blocks_of(bodies)))
    return _paragraphs(furniture, list(paragraphs_of(with_cells(parted_at_labels(lines)))), notes)


def read_lines(pages: list[list[Piece]]) -> list[Paragraph]:
    """For pages that are not wrapped."""
    furniture, bodies = without_furniture(pages)
    return _paragraphs(furniture, mended(with_cells(unmeasured_lines(bodies))), [])


def _paragraphs(furniture: list[str], groups: list[list[Line]], notes: list[list[Line]]) -> list[Paragraph]:
    """The running lines come first and the footnotes last, both as asides."""
    vocabulary = Vocabulary([line.text for group in groups for line in group])
    found = [paragraph_of(0, [Run(text, ASIDE)]) for text in furniture]
    found += [_paragraph(group, vocabulary, 0) for group in groups]
    found += [_paragraph(note, vocabulary, ASIDE) for note in notes]
    paragraphs = [paragraph for paragraph in found if paragraph]
    for number, paragraph in enumerate(paragraphs, 1):
        paragraph.number = number
    return paragraphs


def _paragraph(lines: list[Line], vocabulary: Vocabulary, style: int) -> Paragraph | None:
    if paragraph := paragraph_of(0, _runs(lines, vocabulary)):
        first, last = lines[0], lines[-1]
        paragraph.cell, paragraph.page, paragraph.size = first.cell, first.page, round(first.size, 1)
        paragraph.style |= style
        if last.centred and all(line.is_balanced for line in lines):
            paragraph.style |= CENTRED
        elif first.measure and not first.cell:
            paragraph.indent = max(0, round(last.left))
    return paragraph


def _runs(lines: list[Line], vocabulary: Vocabulary) -> list[Run]:
    styled: list[tuple[int, list[str]]] = []
    above = ""
    for line in lines:
        if above:
            texts = styled[-1][1]
            texts[-1] = vocabulary.ending(texts[-1], above, line.text)
        for run in line.runs:
            if not styled or styled[-1][0] != run.style:
                styled.append((run.style, []))
            styled[-1][1].append(run.text)
        above = line.text
    return [Run("".join(texts), style) for style, texts in styled]
