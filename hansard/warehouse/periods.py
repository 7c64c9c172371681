"""The days that a user means by a year, a month or a date."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime

from hansard.record.errors import UsageError

When = date | str | int | None


def period(since: When = None, until: When = None) -> tuple[date | None, date | None]:
    """From the first day of `since` to the last of `until`. Either may be left open."""
    first, last = _days(since)[0] if since else None, _days(until)[1] if until else None
    if first and last and first > last:
        raise UsageError(f"The period starts on {first}, after it ends on {last}. Swap the two dates.")
    return first, last


def _days(when: date | str | int) -> tuple[date, date]:
    if isinstance(when, date):
        day = when.date() if isinstance(when, datetime) else when
        return day, day
    text = str(when).strip()
    with suppress(ValueError):
        if found := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text):
            year, month, number = (int(part) if part else None for part in found.groups())
            assert year is not None
            if month is None:
                return date(year, 1, 1), date(year, 12, 31)
            if number is None:
                return date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])
            return _days(date(year, month, number))
        if len(text) < 60 and re.search("[a-z]{3}", text, re.I):
            from hansard.parliaments import find_profile
            from hansard.readers.dates import find_date

            if written := find_date(text, find_profile("generic")):
                return written, written
    raise UsageError(f"{text[:60]!r} is not a plain date. Write a day as 2016-04-12, a month as 2016-04, or a year.")
