"""Plain text."""

import re

from hansard.readers.format import TextFormat
from hansard.record.paragraph import Paragraph

_ELEMENTS = (
    rb"a|article|b|blockquote|body|center|div|em|font|h[1-6]|head|html|i|li|main|ol|p|pre|script|section|span|strong"
    rb"|style|table|td|title|tr|u|ul|br|hr|img|link|meta"
)
_TAG = rb"""<(?:%s)(?:\s+[\w:-]+\s*=[^<>]*|\s*/?)>""" % _ELEMENTS
_STARTS_AS_A_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[!?/]|<[\w:-]+\s+[\w:-]+\s*=|<html|%s)" % _TAG, re.IGNORECASE)
_SETS_OUT = re.compile(
    rb"<(?:br|p|div|li|tr|pre|body|h[1-6])(?:\s+[\w:-]+\s*=|\s*/?>)|</(?:p|b|strong)>", re.IGNORECASE
)


def _is_text(head: bytes) -> bool:
    """A page starts with a tag, or has tags for its lines and labels. Text may mention one, or hold a stray NUL."""
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head[2:].replace(b"\0", b"")
    if head.count(b"\0") > len(head) // 100 or _STARTS_AS_A_PAGE.match(head):
        return False
    return len(_SETS_OUT.findall(head)) <= len(head.splitlines()) // 10


def read_text(text: str) -> list[Paragraph]:
    from hansard.readers.printed.text.reading import paragraphs_in

    return paragraphs_in(text)


FORMAT = TextFormat("text", _is_text, read_text)
