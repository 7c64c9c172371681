"""A printed transcript is looked over: whose it is, the date in its title, and whether it holds a report at all."""

import copy
import datetime
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, tee
from typing import cast

from hansard.parliaments.profile import any_of
from hansard.readers.dates import date_in_name, printed_date
from hansard.readers.format import NotATranscript, TextFormat
from hansard.readers.outcomes import ProfileFor
from hansard.readers.recognition import recognise
from hansard.readers.registry import FORMATS, Content, read_front
from hansard.record.errors import Refused
from hansard.record.paragraph import LINK, Paragraph
from hansard.record.sitting import Sitting

_TITLE_PARAGRAPHS = 12
_MOST_PARAGRAPHS = 400  # of a page that is all menus
_FEWEST_WORDS = 150  # of prose, for a page in which no speaker is found to be left to `check`
_SITES_MARKUP = re.compile(r"<(?:html|head|title|form|script|nav)[\s>]|<li>\s*<a ", re.I)
_PROSE = re.compile(r">[^<>{}=]{200,}+<")
_MOST_NOTICES = 10  # stretches of prose that a site has on every page
_BUSINESS = ("vote", "section", "contents")
_FORMAL_SITTING = re.compile(r"\b(?:met|adjourned|suspended|prorogued|quorum|prayers were|in the chair)\b", re.I)
_SERVERS_WORDS = re.compile(
    r"""^(?:http\ |error\ )*[45]\d\d(?:\ [a-z-]|:) | \b(?:error|status)(?:\ code)?:?\ [45]\d\d\b | ^error\b | not\ found
      | (?:server|runtime|application|database|unexpected)\ error | error\ (?:has\ )?occurred | ^forbidden
      | (?:service|temporarily)\ unavailable | access\ denied | bad\ (?:gateway|request) | gateway\ time
      | ^(?:please\ )?(?:log|sign)[ -]?in\b | just\ a\ moment\.\.\. | attention\ required | captcha
      | too\ many\ requests | enable\ javascript | (?:under|for)\ maintenance | session\ (?:has\ )?expired
      | request\ (?:was\ )?(?:rejected|blocked|unsuccessful)""",
    re.I | re.X,
)


class Report:
    """It is parsed no further than each question about it needs."""

    def __init__(self, content: Content, profile_for: ProfileFor) -> None:
        self.content = content
        (self._start,) = tee(cast(Iterable[Paragraph], read_front(content)), 1)
        format = FORMATS[content.format]
        self.recognised = (isinstance(format, TextFormat) and format.parliament) or recognise(self.paragraphs())
        self.profile = profile_for(self.recognised, content)
        self.has_text = any(self.paragraphs())
        self.printed_date = printed_date(self.paragraphs(), self.profile) if self.has_text else None

    def paragraphs(self) -> Iterator[Paragraph]:
        return copy.copy(self._start)

    def date_among(self, *names: str) -> datetime.date | None:
        return next(filter(None, (date_in_name(name, self.profile) for name in names)), None)

    @cached_property
    def _sitting(self) -> Sitting:
        from hansard.readers.day import read_day

        return read_day([self.content], self.profile, None)[0][1]

    @property
    def labels(self) -> list[str]:
        """Who speaks or asks in it, turn by turn."""
        return [speech.label.printed for speech in self._sitting.speeches] + ["asker"] * len(self._sitting.questions)

    @cached_property
    def spoken(self) -> set[str]:
        """The paragraphs of its speeches and questions."""
        turns = [one.passages for one in self._sitting.speeches] + [one.written for one in self._sitting.questions]
        return {passage.text for passages in turns for passage in passages}

    def check(self, is_dated: bool) -> None:
        """Refuse it if it holds no report. With a date, it was meant to; without, it is some other page."""
        kind = Refused if is_dated else NotATranscript
        if not self.has_text:
            raise kind("its transcript holds no text. Scrape or save that page again")
        if (notice := self._servers_notice()) and not self._has_debate():
            raise Refused(f"it is a server's notice ({notice!r}), and holds no report. Fetch that page again")
        if not is_dated and not self.recognised and not self._has_debate():
            raise kind("it has no date, and no debate was found in it")
        if self._is_bare_page():
            raise kind("it is a page with no report in it. If a script fills it in, save it from a browser")

    def _servers_notice(self) -> str | None:
        """The words in its title, or in the heading under its menus, with which a server turns a reader away."""
        reach = 1 if self.recognised and self.printed_date else _MOST_PARAGRAPHS
        for number, paragraph in enumerate(islice(self.paragraphs(), reach)):
            is_title = paragraph.level == 1 or (number < _TITLE_PARAGRAPHS and not paragraph.style & LINK)
            if is_title and len(paragraph.text) < 120 and _SERVERS_WORDS.search(paragraph.text):
                return paragraph.text
        return None

    def _has_debate(self) -> bool:
        """A notice's "Request ID:" can pass for a label, but it does not recur, and has no member's title."""
        labels = self.labels
        titles = {word.casefold() for words in (self.profile.titles, *self.profile.ranks) for word in words}
        chairs = any_of(self.profile.chairs, ignore_case=True)
        return len(set(labels)) < len(labels) or any(
            chairs.search(label) or titles.intersection(re.findall(r"\w+", label.casefold())) for label in labels
        )

    def _is_bare_page(self) -> bool:
        """A site's page on which nobody speaks or votes, and nothing lists the day's business or says that it met."""
        markup = self.content.text
        if not _SITES_MARKUP.search(markup, 0, 5000) or any(islice(_PROSE.finditer(markup), _MOST_NOTICES, None)):
            return False
        if any(_FORMAL_SITTING.search(paragraph.text) for paragraph in self.paragraphs()):
            return False
        own = [one for one in self._sitting.verdicts if one.kind != "furniture"]
        if self.labels or any(one.kind in _BUSINESS for one in own):
            return False
        return sum(length for one in own if (length := one.text.count(" ")) > 8) <= _FEWEST_WORDS
