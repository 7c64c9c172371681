"""The agenda where only the type of a heading says what belongs under what."""

from hansard.parliaments.profile import Profile
from hansard.parser.business.agenda import Agenda, Item
from hansard.parser.business.propositions import proposition_in
from hansard.parser.spans import Span


class UnnumberedAgenda(Agenda):
    def __init__(self, profile: Profile, year: int | None) -> None:
        super().__init__(profile, year)
        self.outline: list[tuple[int, str]] = []  # the headings in force, with their levels

    def enter_section(self, span: Span) -> None:
        self.outline = []
        super().enter_section(span)

    def item_after(self, held: Item, heading: Span, follows_heading: bool) -> Item:
        title, time = self.title(heading), held.question_time
        runs_on = follows_heading and (title.isupper() or not title[:1].isupper() or not heading.paragraph.level)
        title = self._outlined(heading.level, title, runs_on)
        code = "" if time else proposition_in(title, "", self.profile, self.year)
        return Item(held.section, heading.number, (time and time.subject) or title, code, time, "", title)

    def _outlined(self, level: int, title: str, runs_on: bool) -> str:
        """A heading under a heading is one subject with it, as is the second line of a long one."""
        if runs_on and self.outline and self.outline[-1][0] == level:
            title = f"{self.outline[-1][1]} {title}"
        self.outline = [*(entry for entry in self.outline if entry[0] < level), (level, title[:600])]
        return ": ".join(title for _, title in self.outline).replace(": (", " (")
