"""What the headings over a numbered question time say of the labels and headers under them."""

import re
from collections.abc import Iterator

from hansard.parliaments.profile import Profile
from hansard.parser.outline.titles import ENDS_SENTENCE, question_time, title_of
from hansard.parser.questions.tracker import same_person
from hansard.parser.spans import Span, number_parts
from hansard.record.sitting import Label

_SPEAKS = ("label", "question header")
_ASKS = re.compile(r"\?|\b(?:will|would|can|could|does) (?:the (?:Chief )?Minister|s?he) |\bwonder if\b", re.I)
_LIST_MARK = "-"


def settle_question_times(spans: list[Span], profile: Profile) -> None:
    _set_title_aside(spans)
    has_numbers = any(span.kind == "label" and span.numbered for span in spans)
    for is_without_notice, item in _items(spans, profile):
        for span in item:
            if span.kind == "question header" and _is_only_a_label(span, is_without_notice):
                span.becomes("label", "a name and its addressee")
                span.number = span.number or _LIST_MARK
        has_leads = any(one.kind == "label" and one.numbered and len(number_parts(one.number)) < 3 for one in item)
        is_question_time = is_without_notice or any(span.kind == "question header" for span in item)
        if is_question_time and (not has_numbers or (is_without_notice and not has_leads)):
            _restore_numbers(item)


def _set_title_aside(spans: list[Span]) -> None:
    """A question that is published by itself has a title, a date or a reference above it."""
    first = next((at for at, span in enumerate(spans) if span.kind in _SPEAKS), 0)
    for span in spans[:first] if first and spans[first].header else ():
        if span.kind == "speech" and not ENDS_SENTENCE.search(span.text):
            span.becomes("furniture", "above a question that is published by itself")


def _items(spans: list[Span], profile: Profile) -> Iterator[tuple[bool, list[Span]]]:
    """The spans under each heading, and whether it opens questions without notice."""
    is_without_notice, start = False, 0
    for at, span in enumerate(spans):
        if span.kind in ("section", "heading"):
            yield is_without_notice, spans[start:at]
            opened = question_time(title_of(span.text.lstrip("-–• "), profile), profile)
            is_without_notice, start = bool(opened and opened[0].type == "without notice"), at
    yield is_without_notice, spans[start:]


def _is_only_a_label(span: Span, is_without_notice: bool) -> bool:
    assert span.header
    is_bare = not span.header.topic and not span.header.reference
    return is_bare and (is_without_notice or len(number_parts(span.number)) > 2)


def _restore_numbers(item: list[Span]) -> None:
    """Where the numbers have been lost, a member who asks something and is not replying had one."""
    label: Span | None = None
    unanswered: Label | None = None
    for span in item:
        if span.kind in _SPEAKS:
            label, speaker = None, span.label
            if not speaker or speaker.role in ("chair", "other"):
                continue
            if span.kind == "question header" or span.numbered:
                unanswered = speaker
            elif unanswered:
                unanswered = unanswered if same_person(unanswered, speaker) else None
            else:
                label = span
        elif label and span.kind == "speech" and _ASKS.search(span.text):
            label.number, unanswered, label = _LIST_MARK, label.label, None
