"""XML becomes a tree, and fetches nothing on the way: no DTD, outside entity or include."""

import datetime
import re
from collections.abc import Iterator
from html.entities import name2codepoint
from typing import Any, BinaryIO

from lxml import etree

from hansard.readers import limits
from hansard.record.errors import Refused

Element = etree._Element

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_CHUNK = 1 << 16
_SAFELY: dict[str, Any] = {"resolve_entities": "internal", "no_network": True, "load_dtd": False, "collect_ids": False}
_BEFORE_DECLARATION = re.compile(rb"\A(?:\xef\xbb\xbf)?\s+")
_ENTITY = re.compile(rb"&(\w{2,8});")
_ROOTS_NAMESPACE = re.compile(r"""(?:<\?[^<>]*+>\s*+)?<\w++(?: [\w:]++="[^"]*+")*?( xmlns="[^"\n]*+")""")
_IN_A_NAMESPACE = etree.XPath("descendant-or-self::*[namespace-uri()]")
_DATE = re.compile(r"\s*(\d{4})-(\d\d?)-(\d\d?)(?!\d)")


def streamed(stream: BinaryIO, *names: str) -> Iterator[Element]:
    """Each element of these names as it ends, and then the root. What is whole comes before any refusal."""
    parser = etree.XMLPullParser(["end"], tag=[f"{{*}}{name}" for name in names or ("_",)], **_SAFELY)
    held = 0
    for at, chunk in enumerate(_chunks(stream)):
        held += len(chunk)
        if held > limits.RECORD_BYTES:
            raise limits.too_large("one day of it", limits.RECORD_BYTES)
        fault = None
        try:
            parser.feed(chunk if at else _BEFORE_DECLARATION.sub(b"", chunk))
        except etree.XMLSyntaxError as error:
            fault = error
        for _, element in parser.read_events():
            held = 0
            if element.getparent() is not None:
                yield element
        if fault:
            raise _broken(fault, "broken")
    try:
        yield parser.close()
    except etree.XMLSyntaxError as error:
        raise _broken(error, "cut off or broken") from None


def _chunks(stream: BinaryIO) -> Iterator[bytes]:
    """Publishers use HTML's entities without declaring them, so those become numbers."""

    def numbered(entity: re.Match[bytes]) -> bytes:
        return b"&#%d;" % code if (code := name2codepoint.get(entity[1].decode())) else entity[0]

    while chunk := stream.read(_CHUNK):
        yield _ENTITY.sub(numbered, chunk + stream.readline(_CHUNK))


def whole(stream: BinaryIO) -> Element:
    (root,) = streamed(stream)
    return root


def _broken(error: etree.XMLSyntaxError, how: str) -> Refused:
    cause = re.sub(r",? line \d+.*|,? (?:use|try|see) (?:XML_|xml).*", "", str(error.msg), flags=re.S).strip()
    return Refused(
        f"the XML is {how} at line {error.lineno} ({cause}), so the day that holds that line and any after it were "
        "not read. Fetch the file again, or mend that line"
    )


def stored(element: Element) -> bytes:
    xml = etree.tostring(element, encoding="utf-8", xml_declaration=True, with_tail=False)
    if len(xml) > limits.RECORD_BYTES:
        raise limits.too_large("one day of it", limits.RECORD_BYTES)
    return xml


def tree_of(text: str) -> tuple[Element, str]:
    """A day's tree, with no namespaces in its tags, and why to distrust it if it is not whole."""
    parser = etree.XMLParser(encoding="utf-8", recover=True, remove_comments=True, remove_pis=True, **_SAFELY)
    text = text.lstrip("\ufeff \t\r\n")
    xml = text.encode()
    # To take out the root's namespace is far quicker than to rename each element.
    if found := _ROOTS_NAMESPACE.match(text):
        xml = xml.replace(found[1].encode(), b"", 1)
    root = etree.fromstring(xml, parser)
    if root is None:
        raise Refused("the XML is cut off before its first element. Fetch it again")
    if parser.error_log:  # an entity that is left in the tree is among the faults
        etree.strip_tags(root, etree.Entity)
    for element in _IN_A_NAMESPACE(root) if b"xmlns" in xml else ():
        element.tag = name_of(element)
    faults = parser.error_log.filter_from_fatals()
    return root, f"its XML is cut off or broken at line {faults[0].line}" if faults else ""


def child_of(element: Element, tag: str) -> Element | None:
    """Its first child of this tag. `find` takes several times as long, since it reads a path."""
    for child in element[:]:
        if child.tag == tag:
            return child
    return None


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def date_of(text: str | None, where: str) -> datetime.date:
    found = _DATE.match(text or "")
    try:
        return datetime.date(*map(int, found.groups() if found else (0, 0, 0)))
    except ValueError:
        cause = f"{text!r} is not a date" if text and text.strip("- ") else "it gives no date"
        raise Refused(f"{cause}. Write the day of the sitting in {where}") from None
