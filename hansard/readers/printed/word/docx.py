"""A Word file becomes HTML, with the emphasis and tables that the parser takes as evidence."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import Any

import docx
from docx.document import Document
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from hansard.readers import limits
from hansard.record.errors import Refused

_TAGS = {qn("w:tbl"): "table", qn("w:tr"): "tr", qn("w:tc"): "td"}
_STRUCK_OUT = (qn("w:del"), qn("w:moveFrom"))


def word_to_html(content: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            if sum(entry.file_size for entry in package.infolist()) > limits.EXPANDED_BYTES:
                raise limits.too_large("what it unpacks to", limits.EXPANDED_BYTES)
        document = docx.Document(io.BytesIO(content))
    except (zipfile.BadZipFile, zlib.error, OpcError, KeyError, ValueError, EOFError, etree.XMLSyntaxError):
        raise Refused("it is not a readable Word file. Open it in Word and save it again as .docx") from None
    return "".join(_Writer(document).blocks(document.element.body))


class _Writer:
    """Walks the XML itself, since `Document.paragraphs` skips content controls and tracked insertions."""

    def __init__(self, document: Document) -> None:
        self.styles = {style.style_id: style for style in document.styles}
        self.style_tags = cache(self._style_tags)

    def blocks(self, parent: Any) -> Iterator[str]:
        for element in parent:
            if element.tag == qn("w:p"):
                yield self.paragraph(element)
            elif tag := _TAGS.get(element.tag):
                yield from (f"<{tag}>", *self.blocks(element), f"</{tag}>")
            else:
                yield from self.blocks(element)

    def paragraph(self, element: Any) -> str:
        inherited = self.style_tags(element.style)
        runs = (run for run in element.iter(qn("w:r")) if run.getparent().tag not in _STRUCK_OUT)
        tag = "li" if element.pPr is not None and element.pPr.numPr is not None else "p"
        centred = ' align="center"' if element.xpath("w:pPr/w:jc[@w:val='center']") else ""
        return f"<{tag}{centred}>{''.join(self.run(run, inherited) for run in runs)}</{tag}>\n"

    def run(self, element: Any, inherited: frozenset[str]) -> str:
        text = escape(element.text).replace("\n", "<br>")
        styled = inherited | self.style_tags(element.style)
        for tag in ("b", "i"):
            direct = None if element.rPr is None else getattr(element.rPr, tag)
            if tag in styled if direct is None else direct.val:
                text = f"<{tag}>{text}</{tag}>"
        return text

    def _style_tags(self, style_id: str | None) -> frozenset[str]:
        style: Any = self.styles.get(style_id or "")
        settings: dict[str, bool] = {}
        for _ in self.styles:  # styles can be based on each other in a circle
            if not hasattr(style, "font"):
                break
            for tag, value in (("b", style.font.bold), ("i", style.font.italic)):
                if value is not None:
                    settings.setdefault(tag, value)
            style = style.base_style
        return frozenset(tag for tag, value in settings.items() if value)
