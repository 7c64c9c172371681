"""PDF."""

from hansard.readers.format import DocumentFormat
from hansard.record.paragraph import Paragraph


def read_pdf(content: bytes) -> list[Paragraph]:
    from hansard.readers.printed.layout.reading import read_pages
    from hansard.readers.printed.pdf.document import pages_of

    return read_pages(pages_of(content))


FORMAT = DocumentFormat("pdf", lambda head: b"%PDF-" in head[:1024], read_pdf)
