"""A sitting's date: from a field, from the page or from the file's name. Never today's, and never a guess."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import partial
from itertools import islice

from hansard.parliaments.profile import Profile, any_of
from hansard.record.errors import Refused
from hansard.record.paragraph import Paragraph

_MONTHS = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
]  # fmt: skip
_MONTH = "|".join([*_MONTHS, "sept", *(month[:3] for month in _MONTHS)])
_DAY = r"\d{1,2}(?: ?(?:st|nd|rd|th))?"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_WRITTEN = re.compile(
    rf"""(?<![a-z\d]) (?:
        (?P<day>{_DAY.replace(" ", "[ ]")}) [ _.-]* (?:(?:day[ ])?of[ ])? (?P<month>{_MONTH}) [ _.,-]* (?P<year>\d{{4}})
      | (?P<month2>{_MONTH}) [ _.-]* (?P<day2>{_DAY.replace(" ", "[ ]")}) [ _.,-]+ (?P<year2>\d{{4}})
    ) (?!\d)""",
    re.I | re.X,
)
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})(?:[-/._ ](\d{1,2})[-/._ ](\d{1,2})|(\d\d)(\d\d))(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d{1,2}) ?[-/._ ] ?(\d{1,2}) ?[-/._ ] ?(\d{4}|\d\d(?![-/._]\d))(?!\d)")
_EPOCH = re.compile(r"\\?/Date\((-?\d{1,14})(?:([+-]\d\d)(\d\d))?\)\\?/|(-?\d{9,13})(?:\.\d+)?")
_ZONED = re.compile(
    r"""(?<![\d:]) (?!(?<!T)\d\d?:\d\d-\d\d:\d\d$)  # 10:00-13:00 is a morning, not a zone
    (?P<clock> \d\d?:\d\d (?::\d\d(?:[.,]\d+)?)? (?:[ ]?[AaPp][Mm])? | (?<=T)\d{6} ) [ ]?
    (?: Z | UTC | GMT | (?P<offset>[+-]\d\d:?(?:\d\d)?) )$""",
    re.X,
)
# What can stand beside the date on a line that dates the sitting.
_DATELINE_WORDS = re.compile(
    rf"(?:\W|{_WEEKDAY}|the|of|for|on|date|sitting|official|reports?|records?|hansard|states|assembly|transcript)*+",
    re.I,
)
_FRONT_PARAGRAPHS = 200
_SPEAKS = re.compile(r".{3,200}: *$|\d+\.\d* ?\D|[^:]{3,80}: \D.{60}")


def date_of_field(value: object, profile: Profile) -> date:
    if isinstance(value, dict) and len(value) == 1:  # as MongoDB exports it: {"$date": ...}
        (value,) = value.values()
    text = " ".join(str(value).replace("–", "-").split())
    try:
        day = _parse(text, profile) if len(text) < 100 else None
    except (ValueError, OverflowError):
        order = "day before month" if profile.day_first else "month before day"
        reading = f" ({profile.name} puts the {order})" if _YEAR_LAST.match(text) else ""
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
    elif day or not re.search(_MONTH, text, re.I):
        return day
    whole = _whole_moment(text)
    return _local_day(whole, profile) if whole else day


def _whole_moment(text: str) -> datetime | None:
    """dateutil's reading, kept from the machine's zone and from today's date."""
    from dateutil import parser

    class Settings(parser.parserinfo):
        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return year if century_specified else _with_century(year)

    read = partial(parser.parse, text, Settings(), tzinfos=lambda name, offset: offset)
    try:
        # It fills missing parts from a default, so two defaults show whether any was missing.
        readings = {read(default=datetime(year, year % 12, year % 28)) for year in (2001, 2002)}
    except parser.ParserError:
        return None
    return readings.pop() if len(readings) == 1 else None


def _with_century(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 50 else 1900)


def _local_day(moment: datetime, profile: Profile) -> date:
    """Midnight is how programs write a plain date. Any other moment is read on the parliament's clock."""
    if moment.tzinfo and moment.time() != time():
        from zoneinfo import ZoneInfo

        moment = moment.astimezone(ZoneInfo(profile.time_zone))
    return _possible(moment.year, moment.month, moment.day)


def _possible(year: int, month: int, day: int) -> date:
    if not 1700 <= year < 2200:
        raise ValueError(year)
    return date(year, month, day)


def find_date(text: str, profile: Profile) -> date | None:
    """The first whole date in a text. An impossible one is a ValueError."""
    found = _find(text)
    if not found:
        return None
    parts = [part for part in found.groups() if part]
    if found.re is _WRITTEN:
        day, month = (found["day"], found["month"]) if found["day"] else (found["day2"], found["month2"])
        number = next(at for at, name in enumerate(_MONTHS, 1) if name.startswith(month.lower()[:3]))
        return _possible(int(parts[2]), number, int(re.sub(r"\D", "", day)))
    first, second, third = map(int, parts)
    if found.re is _YEAR_FIRST:
        return _possible(first, second, third)
    year = third if len(parts[2]) == 4 else _with_century(third)
    return _possible(year, second, first) if profile.day_first else _possible(year, first, second)


def _find(text: str) -> re.Match[str] | None:
    return _WRITTEN.search(text) or _YEAR_FIRST.search(text) or _YEAR_LAST.search(text)


def date_in_name(name: str, profile: Profile) -> date | None:
    try:
        return find_date(name, profile)
    except ValueError:
        return None


def printed_date(paragraphs: Iterable[Paragraph], profile: Profile) -> date | None:
    """The date in the report's own title. A web page's title above it counts only where there is no other."""
    best: tuple[int, date | None] = (0, None)
    under_masthead = False
    mastheads, openings = any_of(profile.mastheads), any_of(profile.openings + profile.time_marks)
    paragraph: Paragraph | None = None
    for paragraph in islice(paragraphs, _FRONT_PARAGRAPHS):
        text = paragraph.text[:300]
        under_masthead = under_masthead or bool(mastheads.match(text))
        if (openings.fullmatch(text) and not text.isdigit()) or (
            best[1] and _SPEAKS.match(text) and "Date" not in text
        ):
            break
        merit = _merit_as_dateline(mastheads.sub("", text))
        if merit and merit >= best[0] and (day := date_in_name(text, profile)):
            if under_masthead:
                return day
            best = merit, day
    if paragraph is None:
        raise Refused("its transcript holds no text. Scrape or save that page again")
    return best[1]


def _merit_as_dateline(text: str) -> int:
    """2 for a date with its weekday, 1 for a date with only a title's words, 0 for any other line."""
    found = _find(text)
    if not found or not _DATELINE_WORDS.fullmatch(text, 0, found.start()):
        return 0
    rest = text[found.end() :]
    if re.search(_WEEKDAY, text[: found.start()], re.I):
        return 2 if len(rest) < 40 and not rest.endswith(("?", ":")) else 0
    return 1 if _DATELINE_WORDS.fullmatch(rest.partition("|")[0]) else 0
