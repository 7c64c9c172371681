"""The agenda where items have numbers, which say what belongs under what."""

import re

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business.agenda import Agenda, Item
from hansard.parser.business.propositions import proposition_in
from hansard.parser.spans import Span, number_parts


class NumberedAgenda(Agenda):
    def __init__(self, profile: Profile, year: int | None) -> None:
        super().__init__(profile, year)
        self.last_in_section: dict[str, Item] = {}

    def title(self, span: Span) -> str:
        return re.sub(r" [–—] ", " - ", super().title(span)).lstrip("-–• ")

    def enter_section(self, span: Span) -> None:
        title = self.title(span)
        self.last_in_section[self.item.section] = self.item
        if title in self.last_in_section and self._goes_back_to(title, span):
            self.item, self.interrupted = self.last_in_section[title], None
        else:
            super().enter_section(span)

    def _goes_back_to(self, title: str, span: Span) -> bool:
        if any_of(self.profile.resumptions).fullmatch(title):
            return False
        has_tail = title != span.text
        return has_tail or title == (self.interrupted or self.item).section

    def item_after(self, held: Item, heading: Span, follows_heading: bool) -> Item:
        title, parts = self.title(heading), number_parts(heading.number)
        within = len(parts) > 1 and parts[:1] == number_parts(held.number)[:1]
        time = held.question_time if within else None
        code = proposition_in(title, held.proposition if within else "", self.profile, self.year, held.subject)
        return Item(held.section, heading.number, (time and time.subject) or title, code, time, "", title)
