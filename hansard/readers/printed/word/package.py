"""A zip of XML parts, as Word and OpenDocument files are."""

import io
import zipfile
import zlib

from lxml import etree

from hansard.readers import limits
from hansard.record.errors import Refused

Element = etree._Element
UNREADABLE = "it is not a readable Word file. Open it in Word and save it again as .docx"
_DAMAGE = (zipfile.BadZipFile, zlib.error, ValueError, EOFError, RuntimeError, etree.XMLSyntaxError)


def parts_of(content: bytes) -> dict[str, bytes]:
    """The XML parts, by name. Pictures are left packed."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            entries = [entry for entry in package.infolist() if entry.filename.endswith(".xml")]
            if sum(entry.file_size for entry in entries) > limits.EXPANDED_BYTES:
                raise limits.too_large("what it unpacks to", limits.EXPANDED_BYTES)
            return {entry.filename.replace("\\", "/"): package.read(entry) for entry in entries}
    except _DAMAGE:
        raise Refused(UNREADABLE) from None


def parsed(part: bytes | None) -> Element:
    """Its tree, with namespaces dropped from the tags, since the strict and transitional standards differ in them."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(part or b"<none/>", parser)
    except _DAMAGE:
        raise Refused(UNREADABLE) from None
    for element in root.iter(etree.Element):
        element.tag = str(element.tag).rpartition("}")[2]
    return root


def attributes(element: Element | None) -> dict[str, str]:
    return {} if element is None else {name.rpartition("}")[2]: value for name, value in element.items()}


def whole_number(text: str | None, default: int = 0) -> int:
    return int(text) if text and len(text) < 9 and text.removeprefix("-").isdecimal() else default
