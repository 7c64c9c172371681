"""The two ways in which reports differ too much for one method. The profile chooses, here and nowhere else."""

from collections.abc import Callable
from typing import NamedTuple

from hansard.parliaments.profile import Profile
from hansard.parser.business.agenda import Agenda
from hansard.parser.business.numbered import NumberedAgenda
from hansard.parser.business.unnumbered import UnnumberedAgenda
from hansard.parser.labels.by_convention import ByConvention
from hansard.parser.labels.by_initials import ByInitials
from hansard.parser.labels.finder import LabelFinder
from hansard.parser.outline import by_number, by_setting
from hansard.parser.questions.numbered import NumberedQuestions
from hansard.parser.questions.tracker import QuestionTracker
from hansard.parser.questions.unnumbered import UnnumberedQuestions
from hansard.parser.spans import Span
from hansard.record.paragraph import Paragraph


class Strategies(NamedTuple):
    label_finder: Callable[[list[Paragraph], Profile, list[Span]], LabelFinder]
    settle_headings: Callable[[list[Span], Profile], None]
    agenda: Callable[[Profile, int | None], Agenda]
    questions: Callable[[Profile], QuestionTracker]


def strategies_of(profile: Profile) -> Strategies:
    label_finder = ByInitials if profile.initials else ByConvention
    if profile.numbered_items:
        return Strategies(label_finder, by_number.settle_headings, NumberedAgenda, NumberedQuestions)
    return Strategies(label_finder, by_setting.settle_headings, UnnumberedAgenda, UnnumberedQuestions)
