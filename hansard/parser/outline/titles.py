"""The wording of a heading."""

import re
from functools import lru_cache

from hansard.parliaments.profile import Profile, QuestionTime, any_of, either
from hansard.parser.spans import Span, split_number

ENDS_SENTENCE = re.compile(r"(?:[?!;,…—。？！।۔]|(?<!\.[A-Z])(?<!Ltd)(?<!etc)\.)[”\"’]?$")
_LONGEST_HEADING = 400


@lru_cache(maxsize=1 << 12)
def title_of(text: str, profile: Profile) -> str:
    """A heading without its number, or the tails that would make one debate two subjects."""
    title = split_number(text)[1].strip(" :.")
    while found := _tail(profile).search(title, 1):
        title = title[: max(1, len(title[: found.start()].rstrip(" -–—" if found[0][0] in "([" else " ")))]
    return title


@lru_cache(maxsize=16)
def _tail(profile: Profile) -> re.Pattern[str]:
    """It starts with a mark, which a search finds quickly."""
    tail = either(profile.tails)
    return re.compile(rf"[-–—:,(\[](?i:(?<![(\[])[-–—:,]* ?{tail}|(?<=[(\[]){tail}[)\]])[ .:]*$")


@lru_cache(maxsize=1024)
def question_time(title: str, profile: Profile) -> tuple[QuestionTime, str] | None:
    """The question time that a heading opens, with the addressee if it names one."""
    for time in profile.question_times:
        if found := any_of((time.heading,)).fullmatch(title):
            return time, found.groupdict().get("addressee") or ""
    return None


def is_whole_line(span: Span) -> bool:
    return span.kind == "speech" and len(span.text) <= _LONGEST_HEADING and span.text == span.paragraph.text


def in_capitals(text: str) -> bool:
    return text.isupper() and bool(re.search(r"[A-Z]{4}", text)) and not ENDS_SENTENCE.search(text)
