"""The steps from a page's markup to its Paragraphs."""

import re
from collections.abc import Iterator

from hansard.readers.dates.dateline import PAGE_META, PAGE_TITLE
from hansard.readers.printed.html.asides import set_aside
from hansard.readers.printed.html.collector import Collector
from hansard.readers.printed.html.converted import repaged
from hansard.readers.printed.html.mending import mended_chunks
from hansard.readers.printed.html.tags import BLOCKS
from hansard.readers.printed.html.wrapping import rejoined
from hansard.readers.printed.layout.wording import is_finished
from hansard.record.paragraph import ASIDE, CUT_OFF, Paragraph

_SETS_OUT_LINES = re.compile(rf"<(?:{'|'.join(sorted(BLOCKS - {'html', 'body'}))})\b", re.I)
_FRONTS = (60, 600)  # paragraphs: enough for most titles, and then for one under a long menu
_HALF_A_TAG = re.compile(r"</?(?:[a-zA-Z][^<>]*)?\Z")
_END_OF_PAGE = re.compile(r"</(?:body|html)|<(?:script|style)[^<>]*>[^<>]*\Z", re.I)


def whole_page(html: str) -> list[Paragraph]:
    collector = _collected(html)
    lines, after_break = collector.paragraphs, collector.after_break
    paragraphs = repaged(lines, after_break) or rejoined(lines, after_break)
    if paragraphs and not paragraphs[-1].style & ASIDE and _is_cut_off(html, collector.left_open):
        paragraphs[-1].style |= CUT_OFF
    return paragraphs


def front_of_page(html: str) -> Iterator[Paragraph]:
    """What the page says of itself, and the report's first paragraphs. Little more is parsed than is taken."""
    taken = 0
    for most in (*_FRONTS, len(html)):
        collector = _collected(html, most)
        paragraphs = collector.paragraphs[:most]
        if paragraphs and not taken:
            yield from (Paragraph(0, content, ASIDE, face=PAGE_META) for content in collector.meta_dates)
        yield from (
            one for one in paragraphs[taken:] if not one.style & ASIDE or one.face == PAGE_TITLE or one.level == 1
        )
        taken = len(paragraphs)
        if taken < most:
            return


def _collected(html: str, most: int | None = None) -> Collector:
    collector = Collector(preformatted=not _SETS_OUT_LINES.search(html))
    for chunk in mended_chunks(html):
        collector.feed(chunk)
        if most and len(collector.paragraphs) > most:
            break
    collector.finish()
    set_aside(collector)
    return collector


def _is_cut_off(html: str, left_open: list[str]) -> bool:
    """It ends inside a tag, or in text that no tag closes. Some pages never close a paragraph."""
    tail = html[html.rfind(">") + 1 :].strip()
    if not tail or _END_OF_PAGE.search(html[-len(tail) - 200 :]):
        return False
    if _HALF_A_TAG.search(tail):
        return True
    is_inside = bool(set(left_open) - {"html", "body"}) or "<body" in html or "<BODY" in html
    return is_inside and (not is_finished(tail) or ("p" in left_open and "</p>" in html))
