"""Finding a whole date in a line of text."""

import re
from datetime import date

from hansard.parliaments.profile import Profile
from hansard.readers.dates.calendars import DAYS_IN_WORDS, Calendar, calendars, folded, key_of

YEAR_FIRST = re.compile(
    r"(?<!\d)(\d{4})(?:(?:[-/._ ]| ?[年년] ?)(\d\d?)(?:[-/._ ]| ?[月월] ?)(\d\d?)|(\d\d)(\d\d))(?!\d)"
)
YEAR_LAST = re.compile(r"(?<!\d)(\d{1,2}) ?[-/._ ] ?(\d{1,2}) ?[-/._ ] ?(\d{4}|\d\d(?![-/._]\d))(?!\d)")
_WORD_AND_YEAR = re.compile(r"[^\W\d_]{2}.{0,9}\d{4}")


def find_date(text: str, profile: Profile) -> date | None:
    """The first whole date in a text. An impossible one is a ValueError."""
    text = folded(text)
    if day := with_month_name(text):
        return day
    found = YEAR_FIRST.search(text) or YEAR_LAST.search(text)
    return in_figures(found, profile.day_first) if found else None


def with_month_name(text: str) -> date | None:
    for calendar in calendars() if _WORD_AND_YEAR.search(text) else ():
        if found := calendar.written.search(text):
            return in_words(found, calendar)
    return None


def in_words(found: re.Match[str], calendar: Calendar) -> date:
    day = key_of(found["day"] or found["day2"])
    month = calendar.months[key_of(found["month"] or found["month2"])]
    return possible(int(found["year"]), month, DAYS_IN_WORDS.get(day) or int(re.sub(r"\D", "", day)))


def in_figures(found: re.Match[str], day_first: bool) -> date:
    first, second, third = filter(None, found.groups())
    if len(first) == 4:
        return possible(int(first), int(second), int(third))
    year = int(third) if len(third) == 4 else with_century(int(third))
    return possible(year, int(second), int(first)) if day_first else possible(year, int(first), int(second))


def readings(found: re.Match[str], profile: Profile) -> list[date]:
    """The days that these figures can stand for, with the one in the parliament's own order first."""
    days = []
    for day_first in (profile.day_first, not profile.day_first):
        try:
            days.append(in_figures(found, day_first))
        except ValueError:
            continue
    return days


def with_century(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 50 else 1900)


def possible(year: int, month: int, day: int) -> date:
    if not 1700 <= year < 2200:
        raise ValueError(year)
    return date(year, month, day)
