"""Whether one line dates a sitting, or only mentions a day."""

import re
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from hansard.parliaments.profile import Profile
from hansard.readers.dates.calendars import Calendar, key_of
from hansard.readers.dates.written import YEAR_FIRST, YEAR_LAST, in_words, readings


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# All of these are folded, as the lines are.
_SITTING_WORDS = _words(
    """hansard debate debates debated sitting transcript proceedings column col official verbatim seance debats
    sesion sesiones sessao sitzung vergadering seduta kikao mkutano majadiliano penyata persidangan risalah
    cofnod trafodion diospoireachtai seduti hearing estimates"""
)
_TITLE_WORDS = _SITTING_WORDS | _words(
    """the of for on at in this held met date day daily report reports record records vol volume no number issue page
    session meeting morning afternoon evening am pm a p m h o clock states assembly house parliament council senate
    legislative national le la l du de des n numero el del em den am vom op di hari tanggal tarehe ya bil te 日 일"""
)
_ANOTHER_DAY = re.compile(
    r"""\b(?: print | download | updat | modif | publi(?:sh|e|cad|cation) | post(?:ed)?\b | retriev | access(?:ed)?\b
      | generated | creat | today | copyright | dated | ended | ending | as[ ](?:at|of) | until | till | since | from
      | adjourn | next | previous | last\b | confirm | approv | approb | aprob | adopt | correction | corrigend | tabled
      | received | assent | prochain | precedent | mise?[ ]a[ ]jour | imprim | actualiz | atualiz | proxim | anterior )
    """,
    re.X,
)
_WORD = re.compile(r"(?<![^\W\d_])(?![ivxlc]+\b)[^\W\d_]+")  # but for a volume's Roman number
_LINKS = _words("of on for at in the de du des del vom")
_OTHER_ERA = re.compile(r"[/(\[,]? ?(?:\d\d?\w* \w+|\w+ \d\d?),? \d{4},? ?\(?(?:saka|se|ah|h|bs)\b.*|\(?星期.\)?")
_MISREAD_YEAR = re.compile(r"\b[12li] ?[890o] ?[\dlio] ?[\dlio]\b")
_MISREAD_DAY = re.compile(r"\b(?:[li][\dlio]|[123][lio]|[li](?=st))(?=st\b|nd\b|rd\b|th\b|\b)")
_AS_FIGURES = str.maketrans("lio", "110", " ")
_LONGEST_REST = 90


class Merit(IntEnum):
    AMONG_OTHER_WORDS = 0  # enough only in a running header or a page's title
    IN_A_TITLE = 1
    ALONE = 2
    WITH_ITS_WEEKDAY = 4


class Dated(NamedTuple):
    day: date
    merit: Merit


def dated(line: str, calendar: Calendar, profile: Profile) -> Dated | None:
    """The date that a folded line gives, unless the line says that it is the date of something else."""
    for pattern in (_MISREAD_YEAR, _MISREAD_DAY):
        line = pattern.sub(lambda found: found[0].translate(_AS_FIGURES), _closed_up(line))
    found = calendar.written.search(line) or YEAR_FIRST.search(line) or YEAR_LAST.search(line)
    if not found:
        return None
    try:
        days = [in_words(found, calendar)] if found.re is calendar.written else readings(found, profile)
    except ValueError:
        return None
    before, after = line[: found.start()], _OTHER_ERA.sub("", line[found.end() :].partition("|")[0])
    if not days or _ANOTHER_DAY.search(before) or _is_range(before, after):
        return None
    weekday = calendar.weekday.search(f"{before} {after}")
    named = [day for day in days if weekday and day.weekday() == calendar.weekdays[key_of(weekday[0])]]
    if found.re is not calendar.written and not weekday and not _could_be_only_a_date(found[0], before):
        return None
    leading, trailing = (set(_WORD.findall(calendar.weekday.sub("", part))) for part in (before, after))
    return Dated((named or days)[0], _merit(leading, trailing, after, bool(weekday), bool(named)))


def _merit(leading: set[str], trailing: set[str], after: str, has_weekday: bool, weekday_fits: bool) -> Merit:
    if len(after) > _LONGEST_REST or after.endswith(("?", ":")):
        return Merit.AMONG_OTHER_WORDS
    others = (leading | trailing) - _TITLE_WORDS
    if leading <= _TITLE_WORDS and (not others or (has_weekday and len(others) <= 4)):
        return Merit.WITH_ITS_WEEKDAY if weekday_fits else Merit.ALONE
    if (leading | trailing) & _SITTING_WORDS and len(others) <= (8 if weekday_fits else 5):
        return Merit.ALONE if weekday_fits else Merit.IN_A_TITLE
    is_placed = weekday_fits and len(others) <= 2 and leading.isdisjoint(_LINKS) and trailing <= _TITLE_WORDS
    is_a_field = "date" in leading and leading <= _TITLE_WORDS and not leading.isdisjoint(_SITTING_WORDS)
    return Merit.IN_A_TITLE if is_placed or is_a_field else Merit.AMONG_OTHER_WORDS


def _closed_up(line: str) -> str:
    """A title set l e t t e r  b y  l e t t e r, without the spaces."""
    if line.count(" ") * 5 < len(line) * 2:
        return line
    return line.replace(" ", "")


def _is_range(before: str, after: str) -> bool:
    """As on the cover of a bound volume."""
    starts = re.search(
        r"(?:\b(?:to|and|au|et)|&) (?:\w+day,? )?$|(?<![\w.] )(?<![\w.])\d\d?(?:st|nd|rd|th)? ?- ?$", before
    )
    return bool(starts or re.match(r" ?(?:to|au|-) ?(?:\w+day,? )?(?:\d\d?\w* \w+|\w+ \d\d?),? \d{4}", after))


def _could_be_only_a_date(figures: str, before: str) -> bool:
    """`3.1.12` numbers a paragraph, and `20120605` may be anything."""
    parted_alike = re.fullmatch(r"\d+( ?[-/.年년] ?)\d+ ?[-/.月월] ?\d+", figures)
    in_full = re.search(r"\d{4}|\d\d\D+\d\d\D+\d\d", figures)
    return "date" in before or bool(parted_alike and in_full)
