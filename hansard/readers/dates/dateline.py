"""The date that a report prints of itself, chosen from among the dates above its first speeches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from hansard.parliaments.profile import Profile, any_of
from hansard.readers.dates.calendars import ENGLISH, Calendar, calendars, folded
from hansard.readers.dates.lines import Dated, Merit, dated
from hansard.record.errors import Refused
from hansard.record.paragraph import ASIDE, BOLD, CENTRED, Paragraph

PAGE_TITLE, PAGE_META = "<title>", "<meta>"  # the faces of what a web page says of itself in its head
_FRONT_PARAGRAPHS = 300
_LONGEST_LINE = 200
_SPEECH = re.compile(r"[^:]{3,80}: \D.{60}|\d+\.\d+ .{3,200}: *$")
_YEAR = re.compile(r"\d ?\d ?\d|\d[-/.]\d\d?[-/.]\d")
# A browser or a word processor stamps each page with the moment of printing.
_STAMP = re.compile(r"\d/\d\d+,? (?:at )?\d\d?:\d\d|https?:|\.docx?\b")
_PROSE_ALLOWED = 4  # a speech counts two, and any other long paragraph, such as a notice, one


class _Line(NamedTuple):
    text: str  # folded
    paragraph: Paragraph
    under_masthead: bool
    after_a_speech: bool

    @property
    def is_header(self) -> bool:
        return bool(self.paragraph.style & ASIDE)


def printed_date(paragraphs: Iterable[Paragraph], profile: Profile) -> date | None:
    """No more paragraphs are taken than come before the debate."""
    lines = []
    for line in _front(paragraphs, profile):
        lines.append(line)
        found = _dated([line], ENGLISH, profile) if line.under_masthead else None
        if found and found.merit is Merit.WITH_ITS_WEEKDAY:
            return found.day
    found_in: list[tuple[_Line, Dated]] = []
    for calendar in calendars() if any(_YEAR.search(line.text) for line in lines) else ():
        found_in += _datelines(lines, calendar, profile)
        if any(found.merit >= Merit.ALONE for _, found in found_in):
            break
    return _best(found_in)


def _front(paragraphs: Iterable[Paragraph], profile: Profile) -> Iterator[_Line]:
    mastheads, openings = any_of(profile.mastheads), any_of(profile.openings + profile.time_marks)
    under_masthead = after_a_speech = False
    prose = 0
    paragraph: Paragraph | None = None
    for paragraph in islice(paragraphs, _FRONT_PARAGRAPHS):
        text = paragraph.text[: _LONGEST_LINE + 1]
        if paragraph.style & ASIDE:  # a running header, or a page's title
            if not _STAMP.search(text):
                yield _Line(folded(text), paragraph, False, False)
            continue
        under_masthead = under_masthead or bool(mastheads.match(text))
        if len(text) <= _LONGEST_LINE:
            yield _Line(folded(mastheads.sub("", text)), paragraph, under_masthead, after_a_speech)
        speaks = bool(_SPEECH.match(text))
        after_a_speech = after_a_speech or speaks
        prose += 2 if speaks else len(text) > _LONGEST_LINE
        if prose >= _PROSE_ALLOWED or (openings.fullmatch(text) and not text.strip("()").isdigit()):
            return
    if paragraph is None:
        raise Refused("its transcript holds no text. Scrape or save that page again")


def _datelines(lines: list[_Line], calendar: Calendar, profile: Profile) -> Iterator[tuple[_Line, Dated]]:
    for end, line in enumerate(lines, 1):
        if found := _dated([line], calendar, profile):
            yield line, found
        if found and found.merit is Merit.WITH_ITS_WEEKDAY:
            continue
        for parts in (lines[max(end - count, 0) : end] for count in (2, 3, 4)):
            if any(len(part.text) > 30 or part.is_header for part in parts):
                break
            if any(_dated([part], calendar, profile) for part in parts[:-1]):
                break
            joined = _dated(parts, calendar, profile)
            if joined and joined.merit >= (Merit.WITH_ITS_WEEKDAY if found else Merit.ALONE):
                yield line, joined
                break


def _dated(parts: list[_Line], calendar: Calendar, profile: Profile) -> Dated | None:
    last = parts[-1]
    found = dated(" ".join(part.text for part in parts), calendar, profile) if _YEAR.search(last.text) else None
    return None if found and last.after_a_speech and found.merit is not Merit.WITH_ITS_WEEKDAY else found


def _best(found_in: list[tuple[_Line, Dated]]) -> date | None:
    """The report's own title outranks a page's title or a header. A date gains by being in both."""
    headed = {found.day for line, found in found_in if line.is_header}
    ranks = defaultdict[date, list[tuple[int, int, int]]](list)
    for line, found in found_in:
        paragraph = line.paragraph
        if line.is_header:
            # A running header is often left over from another day's file, and a meta tag may date only the page.
            ranks[found.day].append((-(paragraph.face == PAGE_META), found.merit, -paragraph.number))
        elif found.merit:
            weight = found.merit + 3 * line.under_masthead + 2 * (found.day in headed)
            # A document starts with its title. On a web page, whatever is the site's comes above it.
            place = -paragraph.number if line.under_masthead or paragraph.page else paragraph.number
            ranks[found.day].append((weight + bool(paragraph.style & (BOLD | CENTRED)), 0, place))
    return max(ranks, key=lambda day: max(ranks[day]), default=None)
