"""A Word file since 2007, as it would print with its tracked changes accepted, and without its notes."""

import re
from collections.abc import Iterator

from hansard.readers.format import NotATranscript
from hansard.readers.printed.word.docx_styles import Styles, is_on, numbering_of, properties
from hansard.readers.printed.word.numbering import Numbering, Properties
from hansard.readers.printed.word.package import Element, attributes, parsed, parts_of, whole_number
from hansard.readers.printed.word.typescript import Block, numbered, paragraphs_of
from hansard.record.paragraph import BOLD, CENTRED, ITALIC, LINK, LISTED, Paragraph, Run

_READ = re.compile(r"word/(?:(?:document|header|footer)\d*|styles|numbering)\.xml")
# A fallback repeats, for older programs, the drawing that comes before it.
_UNREAD = frozenset(("del", "moveFrom", "Fallback", "pPr", "sdtPr", "tblPr", "trPr", "tcPr"))
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_DRAWINGS = frozenset(("AlternateContent", "drawing", "pict"))
_SWITCHES = ("b", "i", "caps", "vanish")


def read_paragraphs(content: bytes) -> list[Paragraph]:
    return paragraphs_in({name: parsed(part) for name, part in parts_of(content).items() if _READ.fullmatch(name)})


def paragraphs_in(parts: dict[str, Element]) -> list[Paragraph]:
    main = next((name for name in parts if re.fullmatch(r"word/document\d*\.xml", name)), None)
    if main is None:
        raise NotATranscript("it is a zip or a package that holds no Word document")
    styles, numbering = (parts.get(f"word/{name}.xml", parsed(None)) for name in ("styles", "numbering"))
    reader = _Reader(Styles(styles), numbering_of(numbering))
    body = list(reader.blocks(parts[main]))
    margins = sorted((name for name in parts if re.fullmatch(r"word/(?:head|foot)er\d*\.xml", name)), reverse=True)
    return paragraphs_of([block for name in margins for block in reader.blocks(parts[name])], body)


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self.styles, self.numbering = styles, numbering
        self.rows = 0
        self.in_code: list[bool] = []  # for each open field, whether its code is being read rather than its result
        self.boxes: list[Element] = []  # anchored in the paragraph that is being read

    def blocks(self, parent: Element, cell: tuple[int, int] | None = None) -> Iterator[Block]:
        for element in parent:
            if element.tag == "p":
                yield self.paragraph(element, cell)
                boxes, self.boxes = self.boxes, []
                for block in (block for box in boxes for block in self.blocks(box)):
                    block.boxed = True
                    yield block
            elif element.tag == "tr":
                yield from self.row(element)
            elif element.tag not in _UNREAD:
                yield from self.blocks(element, cell)

    def row(self, row: Element) -> Iterator[Block]:
        self.rows += 1
        number, column = self.rows, whole_number(properties(row.find("trPr")).get("gridBefore"))
        for cell in _outermost(row, "tc"):
            given = properties(cell.find("tcPr"))
            if given.get("vMerge", "restart") == "restart":
                yield from self.blocks(cell, (number, column))
            column += whole_number(given.get("gridSpan"), 1)

    def paragraph(self, element: Element, cell: tuple[int, int] | None) -> Block:
        direct = properties(element.find("pPr"))
        style = direct.get("pStyle", self.styles.usual)
        given = self.styles[style] | direct
        sized = list(self.runs(element, self.styles[style], 0))
        self.in_code = [False] * len(self.in_code)  # a field that is never ended hides no more than its paragraph
        runs = [run for run, _ in sized]
        is_struck_out = not runs and element.find("pPr/rPr/del") is not None
        number = None if is_struck_out else self.numbering.next(given, style)
        heading = re.fullmatch(r"heading (\d)", given.get("name", "").lower())
        return Block(
            numbered(number or "", runs),
            style=CENTRED * (given.get("jc") == "center") | LISTED * (number == ""),
            level=whole_number(given.get("outlineLvl"), int(heading[1]) - 1 if heading else -1) + 1,
            face=given.get("name", ""),
            size=max(sized, key=lambda pair: len(pair[0].text))[1] if sized else 0,
            indent=whole_number(given.get("left")) / 20,
            cell=cell,
        )

    def runs(self, parent: Element, inherited: Properties, link: int) -> Iterator[tuple[Run, float]]:
        for element in parent:
            if element.tag == "r":
                given = self.type_of(element, inherited)
                if (text := "".join(self.text(element))) and not is_on(given, "vanish"):
                    style = BOLD * is_on(given, "b") | ITALIC * is_on(given, "i") | link
                    face = self.styles[given.get("rStyle", "")].get("name", "")
                    size = whole_number(given.get("sz")) / 2
                    yield Run(text.upper() if is_on(given, "caps") else text, style, face), size
            elif element.tag not in _UNREAD:
                yield from self.runs(element, inherited, LINK if element.tag == "hyperlink" else link)

    def type_of(self, run: Element, inherited: Properties) -> Properties:
        """A switch that is on in both the paragraph's style and the run's is off."""
        direct = properties(run.find("rPr"))
        own = self.styles[direct.get("rStyle", "")]
        toggled = {name: str(int(is_on(own, name) != is_on(inherited, name))) for name in _SWITCHES if name in own}
        return self.styles.defaults | inherited | own | toggled | direct

    def text(self, run: Element) -> Iterator[str]:
        for child in run:
            if child.tag == "fldChar":
                mark = attributes(child).get("fldCharType")
                if mark != "begin":
                    del self.in_code[-1:]
                if mark != "end":
                    self.in_code.append(mark == "begin")
            elif child.tag in _DRAWINGS:
                self.boxes += _outermost(child, "txbxContent")
            elif True not in self.in_code[-20:]:
                yield (child.text or "").replace("\n", " ") if child.tag == "t" else _CHARACTERS.get(str(child.tag), "")


def _outermost(parent: Element, tag: str) -> Iterator[Element]:
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag not in _UNREAD:
            yield from _outermost(child, tag)
