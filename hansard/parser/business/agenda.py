"""The item in hand, and what moves the day on from it whether or not items have numbers."""

from abc import ABC, abstractmethod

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


class Agenda(ABC):
    def __init__(self, profile: Profile, year: int | None) -> None:
        self.profile = profile
        self.year = year
        self.item = Item()
        self.interrupted: Item | None = None

    def title(self, span: Span) -> str:
        return title_of(span.text, self.profile)

    def enter_section(self, span: Span) -> None:
        title = self.title(span)
        if any_of(self.profile.resumptions).fullmatch(title):
            self.item, self.interrupted = self.interrupted or self.item, None
            return
        is_pause = any_of(self.profile.interruptions).fullmatch(title) or span.cue == "one-off"
        self.interrupted = (self.interrupted or self.item) if is_pause else None
        time, addressee = question_time(title, self.profile) or (None, "")
        self.item = Item(title, "", (time and time.subject) or title, "", time, addressee)

    def enter_item(self, span: Span, follows_heading: bool) -> None:
        title = self.title(span)
        is_pause = any_of(self.profile.interruptions).fullmatch(self.item.section)
        held = self.interrupted if self.interrupted and is_pause else self.item
        self.interrupted = None
        if opened := question_time(title, self.profile):
            self.item = Item(held.section, span.number, opened[0].subject or title, "", *opened)
        else:
            self.item = self.item_after(held, span, follows_heading)

    @abstractmethod
    def item_after(self, held: Item, heading: Span, follows_heading: bool) -> Item:
        """The item that a heading opens."""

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
