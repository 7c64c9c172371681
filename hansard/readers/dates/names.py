"""The date in a file's name."""

import re
from datetime import date
from urllib.parse import unquote

from hansard.parliaments.profile import Profile
from hansard.readers.dates.calendars import ENGLISH, folded
from hansard.readers.dates.written import YEAR_FIRST, YEAR_LAST, possible, readings, with_century, with_month_name

_DAY_OF_SAVING = re.compile(
    r"(?:download|saved|retrieved|accessed|scraped|updated|printed)(?:ed)?(?:[ _-]on)?[ _-]*\d.*"
)
_UNPARTED = re.compile(r"(?<!\d)(\d\d)(\d\d)((?:19|20)\d\d)(?!\d)")
_MONTH = "|".join(ENGLISH.months)
_SHORT_YEAR = re.compile(
    rf"""(?: (?<!\d) (?P<day>\d\d?) (?:st|nd|rd|th)? [ _.-]? (?P<month>{_MONTH}) [ _.-]?
           | (?<![a-z]) (?P<month2>{_MONTH}) [ _.-]? (?!(?:19|20)\d\d) (?P<day2>\d\d) [ _.,-]{{0,2}}
         ) (?P<year>\d\d) (?![ _.-]?\d)""",
    re.X,
)


def date_in_name(name: str, profile: Profile) -> date | None:
    text = _DAY_OF_SAVING.sub("", folded(unquote(name)).replace("+", " "))
    try:
        return with_month_name(text) or _in_figures(text, profile) or _with_short_year(text)
    except ValueError:
        return None


def _in_figures(text: str, profile: Profile) -> date | None:
    found = (match for pattern in (YEAR_FIRST, YEAR_LAST, _UNPARTED) for match in pattern.finditer(text))
    return next((day for match in found for day in readings(match, profile)), None)


def _with_short_year(text: str) -> date | None:
    if not (found := _SHORT_YEAR.search(text)):
        return None
    month = ENGLISH.months[found["month"] or found["month2"]]
    return possible(with_century(int(found["year"])), month, int(found["day"] or found["day2"]))
