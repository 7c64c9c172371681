"""Where the day has got to: its section, item, subject and proposition."""

import re

import msgspec

from hansard.parliaments.profile import Profile, QuestionTime, any_of
from hansard.parser.outline.titles import question_time, title_of
from hansard.parser.spans import Span, number_parts
from hansard.record.sitting import WRITTEN_QUESTIONS


class Item(msgspec.Struct, frozen=True):
    section: str = ""
    number: str = ""
    subject: str = ""
    proposition: str = ""
    question_time: QuestionTime | None = None
    addressee: str = ""
    topic: str = ""  # the heading in hand, inside a question time

    @property
    def spoken_subject(self) -> str:
        """No key of the job may add words to a count of questions."""
        return f"{WRITTEN_QUESTIONS} (remarks)" if self.subject == WRITTEN_QUESTIONS else self.subject


class Business:
    def __init__(self, profile: Profile, year: int | None) -> None:
        self.profile = profile
        self.year = year
        self.item = Item()
        self.interrupted: Item | None = None
        self.last_in_section: dict[str, Item] = {}
        self.outline: list[tuple[int, str]] = []  # the unnumbered headings in force, with their levels

    def enter_section(self, span: Span) -> None:
        title = title_of(span.text, self.profile)
        self.last_in_section[self.item.section] = self.item
        self.outline = []
        if any_of(self.profile.resumptions).fullmatch(title):
            self.item, self.interrupted = self.interrupted or self.item, None
        elif self.profile.numbered_items and title in self.last_in_section and self._goes_back_to(title, span):
            self.item, self.interrupted = self.last_in_section[title], None
        else:
            is_pause = any_of(self.profile.interruptions).fullmatch(title) or span.cue == "one-off"
            self.interrupted = (self.interrupted or self.item) if is_pause else None
            time, addressee = question_time(title, self.profile) or (None, "")
            self.item = Item(title, "", (time and time.subject) or title, "", time, addressee)

    def _goes_back_to(self, title: str, span: Span) -> bool:
        has_tail = title != span.text
        return has_tail or title == (self.interrupted or self.item).section

    def enter_item(self, span: Span, follows_heading: bool) -> None:
        title = title_of(span.text, self.profile)
        held = self.interrupted if self.interrupted and self._is_pause() else self.item
        self.interrupted = None
        if opened := question_time(title, self.profile):
            self.item = Item(held.section, span.number, opened[0].subject or title, "", *opened)
            return
        parts = number_parts(span.number)
        within = len(parts) > 1 and parts[:1] == number_parts(held.number)[:1]
        if not self.profile.numbered_items:
            runs_on = follows_heading and (title.isupper() or not title[:1].isupper() or not span.paragraph.level)
            title = self._outlined(span.level, title, runs_on)
        time = held.question_time if within or not self.profile.numbered_items else None
        code = self._proposition(title, held.proposition if within else "")
        self.item = Item(held.section, span.number, (time and time.subject) or title, code, time, "", title)

    def _is_pause(self) -> bool:
        return bool(any_of(self.profile.interruptions).fullmatch(self.item.section))

    def _outlined(self, level: int, title: str, runs_on: bool) -> str:
        """A heading under a heading is one subject with it, as is the second line of a long one."""
        if runs_on and self.outline and self.outline[-1][0] == level:
            title = f"{self.outline[-1][1]} {title}"
        self.outline = [*(entry for entry in self.outline if entry[0] < level), (level, title[:600])]
        return ": ".join(title for _, title in self.outline).replace(": (", " (")

    def hear_number(self, number: str) -> None:
        """A label that carries on the interrupted item's numbers takes the debate up again."""
        parts = number_parts(number)
        if self.interrupted and len(parts) > 1 and parts[:1] == number_parts(self.interrupted.number)[:1]:
            self.item, self.interrupted = self.interrupted, None

    def enter_question_time(self, time: QuestionTime, number: str) -> None:
        """A header opens its own question time where the heading is missing or says otherwise."""
        if self.item.question_time is not time:
            item = self.item
            self.item = Item(
                item.section, number.partition(".")[0], time.subject or item.subject, "", time, "", item.topic
            )

    def _proposition(self, title: str, parents: str) -> str:
        if not self.profile.proposition:
            return ""
        codes = list(any_of((self.profile.proposition,)).finditer(title))
        # A heading can mention other propositions. Its own is the last that has brackets to itself.
        own = [code for code in codes if title[: code.start()].endswith("(") and title[code.end() :].startswith(")")]
        if not codes:
            return parents if any_of(self.profile.stages, True).search(title) else ""
        parts = (own[-1] if own else codes[0]).groupdict()
        if len(parts.get("year") or "") == 5 and self.year:
            near = {year for year in _one_digit_less(parts["year"]) if 0 <= self.year - int(year) <= 2}
            parts["year"] = near.pop() if len(near) == 1 else parts["year"]
        code = self.profile.proposition_format.format_map(parts)
        return parents if parents in _one_digit_less(code) else code


def _one_digit_less(text: str) -> set[str]:
    return {text[: digit.start()] + text[digit.end() :] for digit in re.finditer(r"\d", text)}
