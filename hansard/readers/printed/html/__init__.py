"""HTML, however malformed, becomes Paragraphs."""

from collections.abc import Iterator

from hansard.readers.format import TextFormat
from hansard.record.paragraph import Paragraph


def read_paragraphs(html: str) -> list[Paragraph]:
    from hansard.readers.printed.html.reading import whole_page

    return whole_page(html)


def read_front(html: str) -> Iterator[Paragraph]:
    from hansard.readers.printed.html.reading import front_of_page

    return front_of_page(html)


FORMAT = TextFormat("html", lambda head: b"<" in head, read_paragraphs, front=read_front)
