"""A paragraph of a printed report, with the type that it is set in."""

from collections.abc import Sequence

import msgspec

from hansard.record.tidying import has_letter, tidy

# How text is set. Plain integers, since enum flags are slow and these are tested for every tag.
BOLD, ITALIC, LINK, CENTRED, LISTED = (1 << n for n in range(5))
ASIDE = 1 << 5  # outside the report: a site's navigation, or one copy of a running header
CUT_OFF = 1 << 6  # the file ends inside it, or the reader could not read what follows it
_HEADING_SHIFT = 8  # the six bits from here stand for the levels of heading
HEADING = 0b111111 << _HEADING_SHIFT
_ANY_STYLE = -1
FIRST_FREE_BIT = 1 << 16  # a reader may use those from here up while it works


def heading_style(level: int) -> int:
    """The style of a heading of level 1 to 6."""
    return BOLD | 1 << _HEADING_SHIFT + level - 1


class Run(msgspec.Struct, array_like=True, gc=False):
    """Neighbouring words in one type."""

    text: str
    style: int = 0
    face: str = ""  # what the publisher calls the type: a class or a character style


class Paragraph(msgspec.Struct, array_like=True, gc=False):
    number: int  # from 1, in the order of reading
    text: str  # tidied, and never empty
    style: int = 0  # what all of its words share
    lead: str = ""  # the bold words that it starts with
    cell: tuple[int, int] | None = None  # row, counted through the report, and column
    face: str = ""  # what the publisher calls its type: a class or a paragraph style. Only sameness means anything
    runs: Sequence[Run] = ()  # its text in pieces, where the type changes inside it
    size: float = 0  # in points, where the format tells
    indent: float = 0  # in points from the margin, of its lines after the first
    page: int = 0
    anchor: str = ""  # the id that a link to it would use, in a web page

    @property
    def level(self) -> int:
        """1 to 6 in a heading, else 0."""
        return ((self.style & HEADING) >> _HEADING_SHIFT).bit_length()


def paragraph_of(number: int, runs: Sequence[Run]) -> Paragraph | None:
    """The paragraph that these runs make, unless they are blank. Figures and stops have no say in its style."""
    texts: list[str] = []
    style, lead = _ANY_STYLE, ""
    for run in runs:
        if has_letter(run.text):
            if style != _ANY_STYLE and style & ~run.style & BOLD:
                lead = tidy("".join(texts))
            style &= run.style
        texts.append(run.text)
    if not (text := tidy("".join(texts))):
        return None
    style = runs[-1].style if style == _ANY_STYLE else style
    lead = text if style & BOLD else lead
    return Paragraph(number, text, style, lead, runs=runs if len(runs) > 1 or runs[0].face else ())
