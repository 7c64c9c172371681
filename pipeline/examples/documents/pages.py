"""Pages by author, over whole Word and PDF files. The documents in data/ are invented."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import BinaryIO
from zipfile import ZipFile

import pypdfium2
from lxml import etree

from pipeline import BinaryMapper

LARGEST_PROPERTIES = 1 << 20


class Pages(BinaryMapper[str, int]):
    def map(self, name: str, stream: BinaryIO) -> Iterator[tuple[str, int]]:
        read = {"docx": _word, "pdf": _pdf}.get(name.rpartition(".")[2].lower())
        # Word keeps a stub named ~$... beside a document that is open.
        authors, pages = read(stream) if read and not name.startswith("~$") else ("", 0)
        if not pages:
            self.context.count("files without a page count")
            return
        for author in [author.strip() for author in authors.split(";") if author.strip()] or ["(unknown)"]:
            yield author, pages


def total(author: str, pages: Iterable[int]) -> Iterator[tuple[str, int]]:
    yield author, sum(pages)


def _pdf(stream: BinaryIO) -> tuple[str, int]:
    with closing(pypdfium2.PdfDocument(stream)) as document:
        return document.get_metadata_value("Author"), len(document)


def _word(stream: BinaryIO) -> tuple[str, int]:
    """A Word file is not laid out in pages: the count is the one noted when it was last saved."""
    with ZipFile(stream) as archive:
        return _property(archive, "core", "creator"), int(_property(archive, "app", "Pages") or 0)


def _property(archive: ZipFile, part: str, name: str) -> str:
    if f"docProps/{part}.xml" not in archive.namelist():
        return ""
    with archive.open(f"docProps/{part}.xml") as properties:
        root = etree.fromstring(properties.read(LARGEST_PROPERTIES), etree.XMLParser(resolve_entities=False))
    return root.findtext(f"{{*}}{name}", "")
