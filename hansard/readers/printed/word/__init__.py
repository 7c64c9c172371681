"""Word's formats."""

from hansard.readers.format import DocumentFormat
from hansard.readers.printed.html import read_paragraphs
from hansard.record.paragraph import Paragraph


def _paragraphs(content: bytes) -> list[Paragraph]:
    from hansard.readers.printed.word.docx import word_to_html

    return list(read_paragraphs(word_to_html(content)))


FORMATS = (DocumentFormat("docx", lambda head: head.startswith(b"PK\x03\x04"), _paragraphs),)
