"""The names of months and weekdays, and the patterns of dates that are written with them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

_LANGUAGES = (
    "af ar bn ca cs cy da de el es fi fil fr ga gd hi id is it mg mi ms mt nl no pl pt ro ru rw si sn so st sv sw ta "
    "tn to tpi tr uk xh zu"
)
_ABBREVIATING = ("de", "es", "fr", "pt")
# Months that the Unicode locale data lacks: Samoan, Fijian, Bislama, and those of the Māori lunar year.
_OTHER_MONTHS = (
    "ianuari fepuari mati aperila me iuni iulai aokuso setema oketopa novema tesema",
    "janueri feperueri maji epereli me jiune jiulai okosita seviteba okotova noveba tiseba",
    "jenuware febuari maj epril mei jun julae ogis septemba oktoba novemba disemba",
    "kohitatea huitanguru poututerangi paengawhawha haratua pipiri hongongoi hereturikoka mahuru whiringaanuku "
    "whiringaarangi hakihea",
)
_MAORI_WEEKDAYS = "rahina ratu raapa rapare ramere rahoroi ratapu"
_UP_TO_NINTH = "first second third fourth fifth sixth seventh eighth ninth"
_ORDINALS = (
    f"{_UP_TO_NINTH} tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth "
    f"nineteenth twentieth {_UP_TO_NINTH.replace(' ', ' twenty').replace('first', 'twentyfirst')} thirtieth thirtyfirst"
)
DAYS_IN_WORDS = {word: day for day, word in enumerate(_ORDINALS.split(), 1)} | {"premier": 1, "primero": 1}


def folded(text: str) -> str:
    """Small letters without their accents, which capitals and scans often lose."""
    if text.isascii():
        return text.lower()
    kept = (one for one in unicodedata.normalize("NFKD", text.casefold()) if unicodedata.category(one)[0] != "M")
    return re.sub("[‐-―]", "-", "".join(kept)).replace("ʻ", "")


def key_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name)


class Calendar:
    """Its patterns are for folded text. January is 1 and Monday is 0."""

    def __init__(self, months: Iterable[tuple[str, int]], weekdays: Iterable[tuple[str, int]]) -> None:
        self.months, self.weekdays = _unambiguous(months), _unambiguous(weekdays)

    @cached_property
    def written(self) -> re.Pattern[str]:
        month = _any_name(self.months)
        day = rf"(?<!\d) \d\d? (?:[ ]?(?:st|nd|rd|th|er|hb|[ou°]))? | \b(?:{_any_name(DAYS_IN_WORDS)})"
        return re.compile(
            rf"""(?: (?P<day>{day}) [ _.,/-]* (?:(?:day[ ]?)?of[ _-]? | d[eo][ ] | d['’] | o[ ])? (?P<month>{month})
                   | (?<![^\W\d_]) (?P<month2>{month}) [ _.,/-]* (?:the[ ])? (?P<day2>{day})
                 ) [ _.,/-]* (?:del?[ ])? (?P<year>\d{{4}}) (?!\d)""",
            re.X,
        )

    @cached_property
    def weekday(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![^\W\d_])(?:{_any_name(self.weekdays)})(?![^\W\d_])")


def _unambiguous(names: Iterable[tuple[str, int]]) -> dict[str, int]:
    meanings = defaultdict(set)
    for name, number in names:
        meanings[key_of(folded(name))].add(number)
    return {name: min(numbers) for name, numbers in meanings.items() if len(numbers) == 1}


def _any_name(names: Iterable[str]) -> str:
    """A name may be in several words, or broken by a scanner."""
    return "|".join("[ -]?".join(name) for name in sorted(names, key=len, reverse=True))


def _whole_and_short(names: str, first: int) -> list[tuple[str, int]]:
    return [(form, number) for number, name in enumerate(names.split(), first) for form in (name, name[:3])]


_MONTHS = "january february march april may june july august september october november december"
ENGLISH = Calendar(
    [*_whole_and_short(_MONTHS, 1), ("sept", 9)],
    [*_whole_and_short("monday tuesday wednesday thursday friday saturday sunday", 0), ("tues", 1), ("thurs", 3)],
)


@cache
def _other_languages() -> Calendar:
    from babel import localedata

    months = [(name, number) for names in _OTHER_MONTHS for number, name in enumerate(names.split(), 1)]
    weekdays = [(name, number) for number, name in enumerate(_MAORI_WEEKDAYS.split())]
    for language in filter(localedata.exists, _LANGUAGES.split()):
        names = localedata.load(language, merge_inherited=False)
        for width in ("wide", "abbreviated") if language in _ABBREVIATING else ("wide",):
            months += [(name, at) for at, name in names.get("months", {}).get("format", {}).get(width, {}).items()]
        weekdays += [(name, at) for at, name in names.get("days", {}).get("format", {}).get("wide", {}).items()]
    weekdays += [(name.removesuffix("-feira"), at) for name, at in weekdays]
    return Calendar(months, weekdays)


def calendars() -> Iterator[Calendar]:
    """English comes first, so that the other languages are loaded only for a text that needs them."""
    yield ENGLISH
    yield _other_languages()
