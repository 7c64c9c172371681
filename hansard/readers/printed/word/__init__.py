"""The formats of word processors. Each is told by its content, whatever the file is called."""

import re
from collections.abc import Callable
from importlib import import_module

from hansard.readers.format import DocumentFormat
from hansard.record.paragraph import Paragraph

_PROLOGUE = rb"(?:\xef\xbb\xbf)?(?:\s++|<\?[^<>]*+>)*+"
_FLAT_ODT = rb"<office:document\s[^<>]*vnd\.oasis\.opendocument\.text"


def _format(name: str, start: bytes) -> DocumentFormat:
    def paragraphs(content: bytes) -> list[Paragraph]:
        reader = import_module(f"{__name__}.{name.replace('-', '_')}")
        read: Callable[[bytes], list[Paragraph]] = reader.read_paragraphs
        return read(content)

    return DocumentFormat(name, lambda head: bool(re.match(start, head, re.S)), paragraphs)


FORMATS = (
    _format("odt", rb"PK\x03\x04.{26}mimetype.{0,40}opendocument\.text|" + _PROLOGUE + _FLAT_ODT),
    _format("word-xml", _PROLOGUE + rb"<\w+:(?:wordDocument\s|package\s[^<>]*/xmlPackage)"),
    _format("docx", rb"PK\x03\x04"),
    _format("doc", rb"\xd0\xcf\x11\xe0"),
    _format("rtf", rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
)
