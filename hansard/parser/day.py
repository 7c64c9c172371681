"""A day's transcripts are put in order, named, and parsed together."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

import msgspec

from hansard.parliaments.profile import Profile
from hansard.parser.classify import classify
from hansard.parser.manager import TranscriptManager, time_of
from hansard.parser.spans import Span, number_parts
from hansard.readers.printed.html import read_paragraphs
from hansard.record.sitting import Sitting

_OPENING_PARAGRAPHS = 30


class Part(msgspec.Struct):
    """One transcript of a day, with the spans that explain it."""

    position: int  # among the transcripts as they were given
    sitting: Sitting
    spans: list[Span]


def parse_day(transcripts: Iterable[tuple[str, str]], profile: Profile, day: date | None) -> list[Part]:
    """Parse (source, html) pairs. The order in which they are given makes no difference."""
    parts = []
    for position, (source, html) in enumerate(transcripts):
        paragraphs = list(read_paragraphs(html))
        opening = " ".join(paragraph.text[:200] for paragraph in paragraphs[:_OPENING_PARAGRAPHS])
        parts.append(Part(position, Sitting("", source, opening_text=opening), classify(paragraphs, profile)))
    if len(parts) > 1:
        timed = all(_first_time(part) for part in parts)
        parts.sort(key=lambda part: (timed and _first_time(part), _order_without_times(part)))
    manager = TranscriptManager(profile, day.year if day else None)
    named = Counter[str]()
    for part in parts:
        name = "-".join(filter(None, (profile.name, str(day or ""), _first_time(part).replace(":", ""))))
        named[name] += 1
        part.sitting.sitting_id = name if named[name] == 1 else f"{name}.{named[name]}"
        manager.read(part.spans, part.sitting)
    return parts


def _first_time(part: Part) -> str:
    return next((time_of(span.text) for span in part.spans if span.kind == "mark"), "")


def _order_without_times(part: Part) -> tuple[bool, tuple[int, ...], list[str]]:
    """The part that opens the day comes first, then the lowest item number. Its words break a tie."""
    numbers = (span.number for span in part.spans if span.number and span.kind != "contents")
    opens = any(span.rule == "openings" for span in part.spans)
    return not opens, number_parts(next(numbers, "")), [span.text for span in part.spans]
