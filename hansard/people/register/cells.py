"""Names and dates, as people type them into a list."""

import calendar
import html
import re
from collections.abc import Iterable
from datetime import date, timedelta

import msgspec

from hansard.parliaments.profile import Profile, either
from hansard.readers.dates.fields import SPREADSHEET_EPOCH, date_of_field
from hansard.record.errors import Refused
from hansard.record.tidying import tidy
from hansard.record.words import fold

_TITLES = ("The", "General", "Deputy", "Cr", "Mr", "Mrs", "Ms", "Miss", "Dr", "Sir", "Dame", "Hon", "Rt", "Lord")
_HONOURS = (
    *("QC", "KC", "SC", "MP", "MPP", "MLA", "MHA", "MSP", "MEP", "TD", "MS", "AM", "AO", "AC", "OAM", "JP", "DL", "PC"),
    *("MBE", "OBE", "CBE", "KBE", "DBE", "GBE", "BEM", "CB", "KCB", "GCB", "CMG", "KCMG", "PhD", "MD"),
)
_ASIDE = re.compile(r"""\([^()]*\)|\[[^\[\]]*\]|["“]([^"“”]+)["”]""")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_STILL_OPEN = {"", "present", "current", "incumbent", "ongoing", "now", "n a", "na", "null", "none", "nan", "nat"}
_YEAR_OR_MONTH = re.compile(r"(\d{4})(?:-(\d\d?))?")
_IN_FIGURES = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(?:\d\d){1,2}\b")
_SPREADSHEET_DAY = re.compile(r"\d{5}(?:\.\d+)?")


class NameReader:
    def __init__(self, profile: Profile) -> None:
        self._ranks = {fold(spelling): spellings[0] for spellings in profile.ranks for spelling in spellings}
        titles = {fold(title) for title in (*_TITLES, *profile.titles) if len(title) > 1}
        self._titles = {word for title in (*titles, *self._ranks) for word in title.split()} - {"l"}
        honours = [*(r"\.?".join(letters) + r"\.?" for letters in _HONOURS), *profile.honours]
        self._honour = re.compile(either(honours))

    def names(self, typed: str) -> list[str]:
        """`Pell, Dr Ivor "Ivo", MBE` is `Ivor Pell`, and also `Ivo Pell`."""
        typed = tidy(html.unescape(_TAG.sub(" ", typed)))  # which a scraper may have left in
        parts = [words for part in _ASIDE.sub(" ", typed).split(",") if (words := self._without_honours(part.split()))]
        parts = [parts[0], *(part for part in parts[1:] if not self._honour.fullmatch(part[0]))] if parts else []
        if len(parts) > 1 and fold(parts[1][0]) not in ("jr", "sr"):
            parts[:2] = parts[1], parts[0]
        words = [word for part in parts for word in part]
        while len(words) > 1 and fold(words[0]) in self._titles:
            words.pop(0)
        nicknames = [f"{nickname} {words[-1]}" for nickname in _ASIDE.findall(typed) if nickname and words]
        return [name for name in (" ".join(words), *nicknames) if fold(name)]

    def rank(self, typed: str) -> str:
        return next((self._ranks[word] for word in fold(typed).split()[:2] if word in self._ranks), "")

    def _without_honours(self, words: list[str]) -> list[str]:
        while len(words) > 1 and self._honour.fullmatch(words[-1]):
            words.pop()
        return words


class DateReader:
    """The order of day and month is the one that the list's own dates show, or else the parliament's."""

    def __init__(self, profile: Profile, cells: Iterable[str] = ()) -> None:
        in_figures = [found for cell in cells if (found := _IN_FIGURES.match(cell))]
        shown = {int(found[1]) > 12 for found in in_figures if max(int(found[1]), int(found[3])) > 12}
        day_first = max(shown, default=profile.day_first)
        self._profile = msgspec.structs.replace(profile, day_first=day_first)
        unclear = next((found[0] for found in in_figures if int(found[1]) != int(found[3])), None)
        order = "day before month" if day_first else "month before day"
        self.notes = (
            [f"Dates such as {unclear} were read with the {order}, as {profile.name} has them. YYYY-MM-DD is surer."]
            if unclear and not shown
            else []
        )

    def span(self, first: str, last: str) -> tuple[date | None, date | None]:
        start, end = self._read(first, is_end=False), self._read(last, is_end=True)
        if start and end and end < start:
            raise Refused(f"the term ends on {end}, before it starts on {start}. Correct one of them")
        return start, end

    def _read(self, cell: str, is_end: bool) -> date | None:
        if fold(cell) in _STILL_OPEN or re.search(r"\b(?:9999|0000)\b", cell):
            return None
        if _SPREADSHEET_DAY.fullmatch(cell):
            return SPREADSHEET_EPOCH + timedelta(float(cell))
        if (found := _YEAR_OR_MONTH.fullmatch(cell)) and 1 <= int(found[2] or 1) <= 12:
            year, month = int(found[1]), int(found[2] or (12 if is_end else 1))
            return date(year, month, calendar.monthrange(year, month)[1] if is_end else 1)
        return date_of_field(cell, self._profile)
