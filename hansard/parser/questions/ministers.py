"""Who answers questions and does not ask them, by the labels heard so far that day."""

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.questions.tracker import same_person
from hansard.record.sitting import Label


class Ministers:
    def __init__(self, profile: Profile) -> None:
        self.not_ministers = any_of(profile.not_ministers)
        self.heard: set[Label] = set()
        self.with_office: list[Label] = []  # later labels may give the name alone
        self.some_lack_the_title = self.some_have_the_title = False

    def hear(self, label: Label) -> None:
        if label.role != "member" or label in self.heard:
            return
        self.heard.add(label)
        if not label.office:
            self.some_have_the_title |= label.minister
            self.some_lack_the_title |= not label.minister
        elif label in self:
            self.with_office.append(label)

    @property
    def are_marked(self) -> bool:
        return bool(self.with_office) or (self.some_have_the_title and self.some_lack_the_title)

    def __contains__(self, label: Label) -> bool:
        """Where every member is `Hon.`, it is no sign of office."""
        if label.office:
            return label.minister and not self.not_ministers.search(label.office)
        if label.minister and self.some_lack_the_title:
            return True
        return bool(self.with_office) and any(same_person(minister, label) for minister in self.with_office)
