"""A Word file of 1997 to 2003. The library drops hidden text and field codes, and gives no list numbers."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import office_oxide

from hansard.readers.format import NotATranscript
from hansard.readers.printed.word.typescript import Block, paragraphs_of
from hansard.record.errors import Refused
from hansard.record.paragraph import BOLD, CENTRED, ITALIC, LISTED, Paragraph, Run

Node = dict[str, Any]


def read_paragraphs(content: bytes) -> list[Paragraph]:
    if _has_stream(content, "EncryptedPackage"):
        raise Refused("it is protected by a password. Save it without one")
    if any(_has_stream(content, name) for name in ("Workbook", "PowerPoint Document", "Catalog")) and not _has_stream(
        content, "WordDocument"
    ):
        raise NotATranscript("it is an Office file, but not Word's")
    try:
        sections = office_oxide.Document.from_bytes(content, "doc").to_ir()["sections"]
    except office_oxide.OfficeOxideError:
        raise Refused(
            "it is damaged, protected by a password or older than Word 97. Open it in Word and save it as .docx"
        ) from None
    rows = count(1)
    margins = [part for section in sections for name, part in section.items() if name.endswith(("header", "footer"))]
    return paragraphs_of(
        [block for part in margins if part for block in _blocks(part["content"], rows)],
        [block for section in sections for block in _blocks(section["elements"], rows)],
    )


def _has_stream(content: bytes, name: str) -> bool:
    return f"{name}\0".encode("utf-16-le") in content


def _blocks(nodes: list[Node], rows: Iterator[int], cell: tuple[int, int] | None = None) -> Iterator[Block]:
    for node in nodes:
        kind = node.get("type", "list")
        if kind in ("paragraph", "heading"):  # it takes any short bold line for a heading, even a label
            yield _block(node, cell)
        elif kind == "table":
            for row in node["rows"]:
                number, column = next(rows), 0
                for one in row["cells"]:
                    yield from _blocks(one["content"], rows, (number, column))
                    column += one.get("col_span", 1)
        elif kind == "list":
            for item in node["items"]:
                for block in _blocks([*item["content"], *filter(None, [item.get("nested")])], rows, cell):
                    block.style |= LISTED
                    yield block
        elif kind == "text_box":
            for block in _blocks(node["content"], rows):
                block.boxed = True
                yield block


def _block(node: Node, cell: tuple[int, int] | None) -> Block:
    spans = [span for span in node["content"] if span["type"] in ("text", "line_break")]
    longest = max(spans, key=lambda span: len(span.get("text", "")), default=Node())
    return Block(
        list(map(_run, spans)),
        style=CENTRED * (node.get("alignment") == "center"),
        size=longest.get("font_size_half_pt", 0) / 2,
        indent=node.get("indent_left_twips", 0) / 20,
        cell=cell,
    )


def _run(span: Node) -> Run:
    text = span.get("text", "\n")
    style = BOLD * bool(span.get("bold")) | ITALIC * bool(span.get("italic"))
    return Run(text.upper() if span.get("all_caps") else text, style)
