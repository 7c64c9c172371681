"""Markup is mended where one missing end would make a parser swallow the rest of the report."""

import re
from collections.abc import Iterator

_FIRST_CHUNK, _LARGEST_CHUNK = 1 << 11, 1 << 15
_RAW_TEXT = ("script", "style", "title", "textarea", "iframe", "noframes", "noembed", "!--")
_NOT_THE_REPORT = ("nav", "footer", "aside", "button", "select", "dialog", "noscript", "del", "svg", "template", "xml")
_NAMES = "|".join(_RAW_TEXT[:-1] + _NOT_THE_REPORT)
_OPENING = re.compile(rf"<(?=[!bdfinstxBDFINSTX]|[aA][sS])(?i:!--|(?:{_NAMES})(?![\w:-]))")
_ENDS = {name: re.compile(rf"</{name}\b", re.I) for name in _RAW_TEXT + _NOT_THE_REPORT} | {"!--": re.compile("--!?>")}
_AGAIN = {name: re.compile(rf"""<(?<!["']<){name}(?![\w:])""", re.I) for name in _ENDS}
_BLOCK = re.compile(r"</?(?:p|div|br|h[1-6]|li|t[rd]|table|pre|body)\b", re.I)
_PARAGRAPH = re.compile(r"<(?:p|br)\b", re.I)
_OPEN_QUOTE = re.compile(r"""(=(?:(")[^"<>]*+(?=>[^"<]*+(?:</?\w|\Z))|(')[^'<>]*+(?=>[^'<]*+(?:</?\w|\Z))))""")
# Pages have several for each paragraph, and each takes time. The last before what may be a label stays, to link to.
_SPARE_ANCHOR = re.compile(r"<a [^>]{0,300}+></a>(?:(?=<a |<\w++><a )|(?!<|\Z|[^<:]{0,80}+:))")


def mended_chunks(html: str) -> Iterator[bytes]:
    """Each is cut before a tag. The first are small, for those who want only the page's start."""
    for start, end in _kept(html):
        while start < end:
            cut = _tag_after(html, start + min(start // 2 + _FIRST_CHUNK, _LARGEST_CHUNK), end)
            yield _prepared(html[start:cut])
            start = cut


def _tag_after(html: str, start: int, end: int) -> int:
    found = html.find("<", start, end)
    return end if found < 0 else found


def _kept(html: str) -> Iterator[tuple[int, int]]:
    """The stretches of the page, without the start of any element or comment that is never ended."""
    ends: dict[str, int] = {}
    start = at = 0
    while at < len(html):
        reach = _tag_after(html, at + _LARGEST_CHUNK, len(html))
        if not (opening := _OPENING.search(html, at, reach)):
            yield start, reach
            start = at = reach
            continue
        name, at = opening[0][1:].lower(), opening.end()
        if ends.get(name, -1) < at:
            end = _ENDS[name].search(html, at - 2 if name == "!--" else at)
            ends[name] = end.start() if end else len(html)
        if _is_ended(html, name, at, ends[name]):
            at = max(at, ends[name]) if name in _RAW_TEXT else at
            continue
        yield start, opening.start()
        if name in _RAW_TEXT:
            block = _BLOCK.search(html, at)
            start = at = block.start() if block else len(html)
        else:
            start = at = html.find(">", at) + 1 or len(html)
    yield start, len(html)


def _is_ended(html: str, name: str, start: int, end: int) -> bool:
    """The next end belongs to another, if paragraphs and a second start come before it."""
    if end == len(html):
        return False
    again = _AGAIN[name].search(html, start, end)
    return not (again and _PARAGRAPH.search(html, start, again.start()))


def _prepared(html: str) -> bytes:
    html = _OPEN_QUOTE.sub(r"\1\2\3", _SPARE_ANCHOR.sub("", html))
    return html.encode("utf-8", "replace").replace(b"\0", b"")
