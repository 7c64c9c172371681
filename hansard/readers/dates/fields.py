"""The date in a scraped record's field, as programs write one."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import partial

from msgspec.structs import replace

from hansard.parliaments.profile import Profile
from hansard.readers.dates.calendars import ENGLISH
from hansard.readers.dates.written import YEAR_LAST, find_date, possible, with_century
from hansard.record.errors import Refused

SPREADSHEET_EPOCH = date(1899, 12, 30)
_EPOCH = re.compile(r"\\?/Date\((-?\d{1,14})(?:([+-]\d\d)(\d\d))?\)\\?/|(-?\d{9,13})(?:\.\d+)?")
_ZONED = re.compile(
    r"""(?<![\d:]) (?!(?<!T)\d\d?:\d\d-\d\d:\d\d$)  # 10:00-13:00 is a morning, not a zone
    (?P<clock> \d\d?:\d\d (?::\d\d(?:[.,]\d+)?)? (?:[ ]?[AaPp][Mm])? | (?<=T)\d{6} ) [ ]?
    (?: Z | UTC | GMT | (?P<offset>[+-]\d\d:?(?:\d\d)?) )$""",
    re.X,
)


def date_of_field(value: object, profile: Profile, printed: date | None = None) -> date:
    """A spreadsheet may have swapped day and month, or saved its day's number. The report's `printed` date shows it."""
    if isinstance(value, dict) and len(value) == 1:  # as MongoDB exports it: {"$date": ...}
        (value,) = value.values()
    text = " ".join(str(value).replace("–", "-").split())
    if printed and text == str((printed - SPREADSHEET_EPOCH).days):
        return printed
    if printed and YEAR_LAST.match(text):
        with suppress(Refused):
            if date_of_field(text, replace(profile, day_first=not profile.day_first)) == printed:
                return printed
    try:
        day = _parse(text, profile) if len(text) < 100 else None
    except (ValueError, OverflowError):
        order = "day before month" if profile.day_first else "month before day"
        reading = f" ({profile.name} puts the {order})" if YEAR_LAST.match(text) else ""
        raise Refused(f"the date {text!r} is impossible{reading}. Correct it, as YYYY-MM-DD") from None
    if day is None:
        raise Refused(f"the date {text[:60]!r} does not give a day, month and year. Write it as YYYY-MM-DD")
    return day


def _parse(text: str, profile: Profile) -> date | None:
    if epoch := _EPOCH.fullmatch(text):
        seconds = int(epoch[4]) if epoch[4] and abs(int(epoch[4])) < 10**10 else int(epoch[1] or epoch[4]) / 1000
        offset = timedelta(hours=int(epoch[2]), minutes=int(epoch[2][0] + epoch[3])) if epoch[2] else timedelta()
        moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)
        return _local_day(moment.astimezone(timezone(offset)), profile)
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)  # dateutil takes GMT+1 for an hour behind
    day, zoned = find_date(text, profile), _ZONED.search(text)
    if day and zoned:
        # Written again, so that only the profile orders day and month.
        text = f"{day} {zoned['clock']} {zoned['offset'] or '+00:00'}"
    elif day or not any(month in text.lower() for month in ENGLISH.months):
        return day
    whole = _whole_moment(text)
    return _local_day(whole, profile) if whole else day


def _whole_moment(text: str) -> datetime | None:
    """dateutil's reading, kept from the machine's zone and from today's date."""
    from dateutil import parser

    class Settings(parser.parserinfo):
        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return year if century_specified else with_century(year)

    read = partial(parser.parse, text, Settings(), tzinfos=lambda name, offset: offset)
    try:
        # It fills missing parts from a default, so two defaults show whether any was missing.
        readings = {read(default=datetime(year, year % 12, year % 28)) for year in (2001, 2002)}
    except parser.ParserError:
        return None
    return readings.pop() if len(readings) == 1 else None


def _local_day(moment: datetime, profile: Profile) -> date:
    """Midnight is how programs write a plain date. Any other moment is read on the parliament's clock."""
    if moment.tzinfo and moment.time() != time():
        from zoneinfo import ZoneInfo

        moment = moment.astimezone(ZoneInfo(profile.time_zone))
    return possible(moment.year, moment.month, moment.day)
