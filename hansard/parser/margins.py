"""What stands before and after the report itself: the site's furniture, the title and the contents list."""

import re

from hansard.parser.spans import INCIDENTAL, SPEAKS, Span, split_number
from hansard.record.paragraph import BOLD, HEADING, LINK
from hansard.record.words import tokens

_PAGE_REFERENCE = re.compile(r"(?:\. ?){4,}\d+|…{2,}\.* ?\d+")
_SENTENCE = re.compile(r"[^A-Z\s.][.?!…—।。۔\ufffd][”\"’)]*$")
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Mm]y) ")
_WORDS_OF_PROSE = 12


def set_margins_aside(spans: list[Span]) -> list[Span]:
    """Mark the margins as contents or furniture, and return the spans of the report."""
    first_words = _first_words(spans)
    start, opened = _start_of_report(spans, first_words)
    end = max(start, _end_of_report(spans))
    later = {span.text for span in spans[start:end] if span.paragraph.style & BOLD} if start else ()
    for span in spans[:start]:
        if span.kind in SPEAKS or span.text in later or split_number(span.text)[0] or _PAGE_REFERENCE.search(span.text):
            span.becomes("contents", "listed before the report starts")
        elif span.kind == "speech" and not opened and _is_prose(span, _WORDS_OF_PROSE) and _may_be_spoken(span):
            span.becomes("unattributed", "prose before the first speaker")
        elif span.kind != "furniture":
            span.becomes("furniture", "before the report starts")
    for span in spans[end:]:
        span.becomes("furniture", "after the report ends")
    return spans[start:end]


def _is_prose(span: Span, words: int = 1) -> bool:
    text = span.text
    return (
        bool(_SENTENCE.search(text[-8:]))
        and text.count(" ") + 1 >= words
        and not span.paragraph.style & (LINK | HEADING)
        and not split_number(text)[0]
        and not _PAGE_REFERENCE.search(text)
    )


def _may_be_spoken(span: Span) -> bool:
    return span.text.count(" ") > 60 or bool(_FIRST_PERSON.search(span.text))


def _first_words(spans: list[Span]) -> int:
    """Where someone first has something to say, which nobody in a contents list has."""
    speaker = None
    for index, span in enumerate(spans):
        if span.kind in SPEAKS and (not span.paragraph.style & LINK or _has_a_speech(spans, index)):
            speaker = index
        elif speaker is None or span.cue == "opening" or _PAGE_REFERENCE.search(span.text[-200:]):
            speaker = None
        elif span.kind == "question mark" or (span.kind == "speech" and _is_prose(span)):
            return speaker
    return len(spans)


def _has_a_speech(spans: list[Span], index: int) -> bool:
    """A label may link to its member's page."""
    return any(one.kind == "speech" and _is_prose(one, _WORDS_OF_PROSE) for one in spans[index + 1 : index + 2])


def _start_of_report(spans: list[Span], first_words: int) -> tuple[int, bool]:
    """The index at which the report starts, and whether its opening sentence says so."""
    front = spans[:first_words]
    openings = [at for at, span in enumerate(front) if span.cue == "opening"]
    openings = [at for at in openings if not _PAGE_REFERENCE.search(front[at].text)]
    marks = [at for at, span in enumerate(front) if span.kind == "mark" and not span.text.isdigit()]
    if openings:
        start = openings[-1]
        return max((at for at in marks if start - 3 <= at < start), default=start), True
    if marks and not any(span.kind in SPEAKS for span in front[marks[0] : marks[-1]]):
        return marks[0], False
    if first_words == len(spans):
        return 0, False
    # The headings over the first speech belong to the report, back to the one that the contents list starts with.
    entries = {_entry(span): at for at, span in reversed(list(enumerate(front)))}
    start, listed_at = first_words, entries.get(_entry(spans[first_words]), first_words)
    while start and first_words - start < 8:
        above = spans[start - 1]
        first_seen = entries[_entry(above)]
        if above.paragraph.style & LINK or above.kind == "furniture" or _PAGE_REFERENCE.search(above.text):
            break
        repeats = first_seen < start - 1 and first_seen < listed_at
        if above.kind not in (*INCIDENTAL, "narration") and listed_at < first_words and not repeats:
            break
        if above.kind == "speech" and _is_prose(above, _WORDS_OF_PROSE):
            break
        start, listed_at = start - 1, first_seen if repeats else listed_at
    return start, False


def _end_of_report(spans: list[Span]) -> int:
    """After the last speaker, the report ends at its closing sentence or where the site's links begin."""
    last = next((at for at in range(len(spans) - 1, -1, -1) if spans[at].kind in SPEAKS), None)
    if last is None:
        return len(spans)
    closing = next((at for at in range(last, len(spans)) if spans[at].cue == "closing"), None)
    if closing is not None:
        return closing + 1
    end = len(spans)
    for at in range(len(spans) - 1, last + 1, -1):
        span = spans[at]
        if span.paragraph.style & LINK or span.kind == "furniture":
            end = at
        elif span.kind == "mark" and at + 2 < len(spans) and spans[at - 1].kind not in SPEAKS:
            return at + 1  # the closing time, with only scraps after it
        elif span.kind != "speech" or _is_prose(span) or span.text.count(" ") > 6:
            break
    return end


def _entry(span: Span) -> str:
    return "".join(tokens(_PAGE_REFERENCE.sub("", span.text[:300])))
