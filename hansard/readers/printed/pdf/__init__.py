"""PDF."""

from hansard.readers.format import DocumentFormat
from hansard.readers.printed.html import read_paragraphs
from hansard.record.paragraph import Paragraph


def _paragraphs(content: bytes) -> list[Paragraph]:
    from hansard.readers.printed.pdf.lines import pdf_to_html

    return list(read_paragraphs(pdf_to_html(content)))


FORMAT = DocumentFormat("pdf", lambda head: b"%PDF-" in head[:1024], _paragraphs)
