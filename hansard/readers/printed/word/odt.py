"""OpenDocument text, without its notes or deleted text."""

import re
from collections.abc import Iterator

from hansard.readers.printed.word.odt_lists import numbers_in
from hansard.readers.printed.word.package import Element, attributes, parsed, parts_of, whole_number
from hansard.readers.printed.word.typescript import Block, numbered, paragraphs_of
from hansard.record.paragraph import BOLD, CENTRED, ITALIC, LISTED, Paragraph, Run

_UNREAD = frozenset(("note", "annotation", "tracked-changes", "covered-table-cell", "title", "desc"))
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SHAPES = ("frame", "custom-shape")
_DEEPEST_STYLE = 20


def read_paragraphs(content: bytes) -> list[Paragraph]:
    if content.startswith(b"PK"):
        parts = parts_of(content)
        shared, document = parsed(parts.get("styles.xml")), parsed(parts.get("content.xml"))
    else:
        shared = document = parsed(content.lstrip())  # the flat form
    reader = _Reader([*shared.iter("style"), *document.iter("style")], numbers_in(document, shared))
    margins = [block for page in shared.iter("master-page") for block in reader.blocks(page, Block())]
    return paragraphs_of(margins, [block for body in document.iter("body") for block in reader.blocks(body, Block())])


class _Reader:
    def __init__(self, styles: list[Element], numbers: dict[Element, str]) -> None:
        self.numbers = numbers
        self.styles = {
            attributes(style).get("name"): {
                key: value for one in (*style, style) for key, value in attributes(one).items()
            }
            for style in styles
        }
        self.rows = 0

    def style_of(self, element: Element) -> dict[str, str]:
        whole: dict[str, str] = {}
        name = attributes(element).get("style-name", "")
        for _ in range(_DEEPEST_STYLE):
            if not (own := self.styles.get(name)):
                break
            whole, name = own | whole, own.get("parent-style-name", "")
        return whole

    def blocks(self, parent: Element, around: Block) -> Iterator[Block]:
        for column, element in enumerate(parent):
            if element.tag in ("p", "h"):
                given = self.style_of(element)
                number, centred = self.numbers.get(element, ""), CENTRED * (given.get("text-align") == "center")
                style = (around.style & ~LISTED if number else around.style) | centred
                level = whole_number(attributes(element).get("outline-level"))
                runs = numbered(number, list(self.runs(element, given)))
                face = "heading" if level and (given.get("default-outline-level") or not given) else ""
                yield Block(runs, style, level, face, cell=around.cell, boxed=around.boxed)
                for shape in element.iterchildren(*_SHAPES):
                    yield from self.blocks(shape, Block(boxed=True))
            elif element.tag not in _UNREAD:
                self.rows += element.tag == "table-row"
                cell = (self.rows, column) if element.tag == "table-cell" else around.cell
                style = around.style | LISTED * (element.tag == "list-item")
                yield from self.blocks(element, Block(style=style, cell=cell, boxed=around.boxed))

    def runs(self, parent: Element, given: dict[str, str]) -> Iterator[Run]:
        yield _run(_CHARACTERS.get(str(parent.tag)) or (parent.text or "").replace("\n", " "), given)
        for element in parent:
            if element.tag not in _UNREAD and element.tag not in _SHAPES:
                yield from self.runs(element, given | self.style_of(element))
            yield _run((element.tail or "").replace("\n", " "), given)


def _run(text: str, given: dict[str, str]) -> Run:
    if given.get("display") == "none":
        return Run("")
    style = BOLD * bool(re.match("bold|[6-9]00", given.get("font-weight", "")))
    style |= ITALIC * (given.get("font-style") == "italic")
    return Run(text.upper() if given.get("text-transform") == "uppercase" else text, style)
