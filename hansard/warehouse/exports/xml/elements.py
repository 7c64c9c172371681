"""Making elements from any text. lxml escapes it; what XML cannot hold at all is replaced here."""

import re
from collections.abc import Mapping

from lxml import etree

from hansard.readers.marked.parsing import XML_ID, XML_LANG, Element

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_AN_ID = re.compile(r"[^A-Za-z0-9.-]")
_NAMES = {"id": XML_ID, "lang": XML_LANG}


def root(namespace: str, tag: str, prefixes: dict[str, str] | None = None, /, **attributes: str) -> Element:
    declared: dict[str | None, str] = {None: namespace}
    declared.update((prefixes or {}).items())
    element = etree.Element(f"{{{namespace}}}{tag}", nsmap=declared)
    _describe(element, attributes)
    return element


def add(parent: Element, tag: str, text: str = "", /, **attributes: object) -> Element:
    """A child in its parent's namespace, unless the tag has one. Empty attributes are left out, and `as_` is `as`."""
    child = etree.SubElement(parent, tag if "}" in tag else str(parent.tag).partition("}")[0] + "}" + tag)
    child.text = _legal(text) or None
    _describe(child, attributes)
    return child


def as_id(text: str) -> str:
    """Different texts give different ids."""
    return _NOT_IN_AN_ID.sub(lambda found: "_" if found[0] == " " else f"_x{ord(found[0]):04X}_", text)


def _describe(element: Element, attributes: Mapping[str, object]) -> None:
    for name, value in attributes.items():
        if value not in (None, ""):
            element.set(_NAMES.get(name) or name.removesuffix("_"), _legal(str(value)))


def _legal(text: str) -> str:
    """On one line, as ParlaMint requires. The stand-in is neither a space nor a letter, so no count changes."""
    return text.strip() if text.isprintable() else _NOT_XML.sub("\ufffd", " ".join(text.split()))
