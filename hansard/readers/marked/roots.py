"""The kind of an XML file is told by its root element."""

import json
import re
from typing import BinaryIO, NoReturn

from hansard.readers.format import Beside, NotATranscript

AUSTRALIAN = "hansard/session.header"  # the UK's historic volumes have the same root
AUSTRALIAN_SGML = "HANSARD"
HISTORIC_DAYS = (
    "housecommons", "westminsterhall", "houselords", "grandcommitteereport", "writtenanswers", "writtenstatements",
)  # fmt: skip

_ROOT = re.compile(
    r"""(?: \s++ | <\?.*?\?> | <!--.*?--> )*+
    < (?P<doctype>(?i:!DOCTYPE)\s+)? (?:(?P<prefix>[\w.-]+):)? (?P<name>[^\W\d][\w.-]*+) (?=[\s/>\[])""",
    re.VERBOSE | re.DOTALL,
)
_SGML_ROOT = re.compile(r"<HANSARD\s[^<>]*\bCHAMBER\s*=")
_WORD_ROOTS = ("package", "wordDocument")
_NEWER_HTML = ("main", "template", "picture", "dialog", "nobr", "marquee")
_IN_A_PAGE = re.compile(r"<(?:html|body|br)\b", re.I)


def kind_of(head: bytes) -> str:
    """The root's name, without its prefix."""
    text = _text(head)
    found = _ROOT.match(text)
    name = found["name"] if found else ""
    if name.lower() == "hansard" and _SGML_ROOT.search(text):
        return AUSTRALIAN_SGML
    return AUSTRALIAN if name == "hansard" and "<session.header" in text else name


def is_xml(head: bytes) -> bool:
    """Whether this is XML other than a page, a fragment of one, or a Word document."""
    text = _text(head)
    found = _ROOT.match(text)
    if not found:
        return False
    from lxml.html.defs import tags

    name = found["name"]
    if name.lower() in tags or name.lower() in _NEWER_HTML or (found["prefix"] and name in _WORD_ROOTS):
        return False
    declared = text.lstrip().startswith("<?xml ") or found["doctype"] or "xmlns" in text[: text.find(">", found.end())]
    return bool(declared or (not found["prefix"] and text.count("</") and not _IN_A_PAGE.search(text)))


def refuse_file(stream: BinaryIO, beside: Beside) -> NoReturn:
    raise unknown(kind_of(stream.read(1 << 13)))


def refuse_text(text: str) -> NoReturn:
    raise unknown(kind_of(text[: 1 << 13].encode()))


def unknown(root: str) -> NotATranscript:
    return NotATranscript(
        f"it is XML of a kind that is not known, whose root is <{root}>. The kinds that are read are ParlParse, the "
        "UK's historic Hansard, Akoma Ntoso debates, ParlaMint, and Canada's and Australia's Hansard. "
        "Load the report's page or PDF instead"
    )


def _text(head: bytes) -> str:
    return head.decode(json.detect_encoding(head), "ignore")
