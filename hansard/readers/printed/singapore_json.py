"""The JSON in which the Parliament of Singapore publishes a sitting: titled sections, each a fragment of HTML."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import msgspec

from hansard.readers.format import TextFormat
from hansard.readers.printed import html
from hansard.record.errors import Refused
from hansard.record.paragraph import BOLD, CENTRED, ITALIC, Paragraph, heading_style
from hansard.record.tidying import tidy

SECTIONS = "takesSectionVOList"
# The headings under which the printed report gathers each type of section.
_BUSINESS = {
    "OA": "ORAL ANSWERS TO QUESTIONS",
    "WA": "WRITTEN ANSWERS TO QUESTIONS",
    "WANA": "WRITTEN ANSWERS TO QUESTIONS FOR ORAL ANSWER NOT ANSWERED BY END OF QUESTION TIME",
    "BI": "BILLS INTRODUCED",
    "WS": "WRITTEN STATEMENTS",
}
_PROCEDURE = re.compile(r"\[\(proc text\) ?(.*?) ?(?:\(proc text\)\]|$)")


class _Section(msgspec.Struct, rename="camel"):
    title: str | None = None
    section_type: str | None = None
    content: str | None = None


class _Report(msgspec.Struct, rename={"sections": SECTIONS}):
    sections: list[_Section] | None
    metadata: dict[str, Any] | None = None


def _paragraphs(text: str) -> Iterator[Paragraph]:
    try:
        report = msgspec.convert(json.loads(text, strict=False), _Report)
    except ValueError as error:
        raise Refused(f"it is not as the Parliament of Singapore publishes it ({error}). Fetch it again") from None
    for number, paragraph in enumerate(_unnumbered(report) if report.sections else (), 1):
        paragraph.number = number
        yield paragraph


def _unnumbered(report: _Report) -> Iterator[Paragraph]:
    yield from _title(str((report.metadata or {}).get("dateToDisplay") or ""), BOLD | CENTRED)
    for kind, sections in groupby(report.sections or (), lambda section: section.section_type or ""):
        yield from _title(_BUSINESS.get(kind, ""), heading_style(1))
        for section in sections:
            yield from _title(section.title or "", heading_style(2 if kind in _BUSINESS else 1))
            yield from map(_as_printed, html.FORMAT.paragraphs(section.content or ""))


def _title(title: str, style: int) -> Iterator[Paragraph]:
    if text := tidy(title):
        yield Paragraph(0, text, style, text)


def _as_printed(paragraph: Paragraph) -> Paragraph:
    """What the clerks record is tagged here, and is nobody's words."""
    if not _PROCEDURE.fullmatch(paragraph.text):
        return paragraph
    return Paragraph(0, _PROCEDURE.sub(r"[\1]", paragraph.text), ITALIC)


FORMAT = TextFormat(
    "singapore-json",
    lambda head: head.lstrip().startswith(b"{") and b'"parlimentNO"' in head,  # the publisher's spelling
    _paragraphs,
    parliament="singapore",
)
