"""A day's printed reports are put in order and parsed together."""

from collections.abc import Mapping
from datetime import date

from hansard.parliaments.profile import Profile
from hansard.parser.classify import classify
from hansard.parser.clock import time_of
from hansard.parser.distrust import distrust_of
from hansard.parser.manager import TranscriptManager
from hansard.parser.spans import Span, number_parts
from hansard.record.paragraph import Paragraph
from hansard.record.sitting import Sitting, Verdict


def parse_day(reports: Mapping[int, list[Paragraph]], profile: Profile, day: date | None) -> list[tuple[int, Sitting]]:
    """Each report's key and its Sitting, in the order of the day."""
    parts = [(key, classify(paragraphs, profile)) for key, paragraphs in reports.items()]
    if len(parts) > 1:
        timed = all(_first_time(spans) for _, spans in parts)
        parts.sort(key=lambda part: (timed and _first_time(part[1]), _order_without_times(part[1])))
    manager = TranscriptManager(profile, day.year if day else None)
    finds_questions = bool(profile.question_times or profile.question_headers)
    sittings = []
    for key, spans in parts:
        sitting = Sitting(starts=_first_time(spans), finds_questions=finds_questions)
        manager.read(spans, sitting)
        sitting.verdicts = [Verdict(one.paragraph.number, one.kind, one.rule, one.text) for one in spans if one.text]
        sitting.distrust = distrust_of(sitting, spans)
        sittings.append((key, sitting))
    return sittings


def _first_time(spans: list[Span]) -> str:
    return next((time_of(span.text) for span in spans if span.kind == "mark"), "")


def _order_without_times(spans: list[Span]) -> tuple[bool, tuple[int, ...], list[str]]:
    """The part that opens the day comes first, then the lowest item number. Its words break a tie."""
    numbers = (span.number for span in spans if span.number and span.kind != "contents")
    opens = any(span.cue == "opening" for span in spans)
    return not opens, number_parts(next(numbers, "")), [span.text for span in spans]
