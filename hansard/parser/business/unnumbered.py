"""The agenda where only the type of a heading says what belongs under what."""

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.business.agenda import Agenda, Item
from hansard.parser.business.bills import bills_in_heading
from hansard.parser.business.propositions import proposition_in
from hansard.parser.motions import kind_of
from hansard.parser.spans import Span


class UnnumberedAgenda(Agenda):
    def __init__(self, profile: Profile, year: int | None) -> None:
        super().__init__(profile, year)
        self.outline: list[tuple[int, str]] = []  # the headings in force, with their levels
        self.section_level = 0
        self.face = ""  # of the last heading

    def enter_section(self, span: Span) -> None:
        if self.item.question_time and span.cue == "one-off" and span.level > self.section_level:
            self.enter_item(span, follows_heading=False)  # a department or a topic, in smaller type
            return
        self.outline, self.section_level = [], span.level
        super().enter_section(span)

    def item_after(self, held: Item, heading: Span, follows_heading: bool) -> Item:
        title, time = self.title(heading), held.question_time
        is_set_alike, self.face = heading.paragraph.face == self.face, heading.paragraph.face
        runs_on = follows_heading and (
            not title[:1].isupper() or (is_set_alike and (title.isupper() or not heading.paragraph.level))
        )
        level = heading.level
        if self.outline and follows_heading and title.startswith("("):
            level, runs_on = self.outline[-1][0], True
        elif self.outline and bills_in_heading(self.outline[0][1], self.profile) and self._is_a_stage(title):
            level, runs_on = max(level, self.outline[0][0] + 1), False
        elif self.outline and follows_heading and not runs_on and not bills_in_heading(title, self.profile):
            level += level == self.outline[-1][0]  # the heading above has nothing else under it
        title = self._outlined(level, title, runs_on)
        code = "" if time else proposition_in(title, "", self.profile, self.year)
        return Item(held.section, heading.number, (time and time.subject) or title, code, time, "", title)

    def _is_a_stage(self, title: str) -> bool:
        return bool(any_of(self.profile.stage_headings).fullmatch(title)) and bool(kind_of(title, self.profile))

    def _outlined(self, level: int, title: str, runs_on: bool) -> str:
        """A heading under a heading is one subject with it, as is the second line of a long one."""
        if runs_on and self.outline and self.outline[-1][0] == level:
            title = f"{self.outline[-1][1]} {title}"
        self.outline = [*(entry for entry in self.outline if entry[0] < level), (level, title[:600])]
        return ": ".join(title for _, title in self.outline).replace(": (", " (")
