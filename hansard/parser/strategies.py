"""The two ways in which reports differ too much for one method. The profile chooses, here and nowhere else."""

from collections.abc import Callable
from typing import NamedTuple

from hansard.parliaments.profile import Profile
from hansard.parser.labels.by_convention import ByConvention
from hansard.parser.labels.by_initials import ByInitials
from hansard.parser.labels.finder import LabelFinder
from hansard.parser.outline import by_number, by_setting
from hansard.parser.spans import Span
from hansard.record.paragraph import Paragraph


class Strategies(NamedTuple):
    label_finder: Callable[[list[Paragraph], Profile, list[Span]], LabelFinder]
    settle_headings: Callable[[list[Span], Profile], None]


def strategies_of(profile: Profile) -> Strategies:
    return Strategies(
        ByInitials if profile.initials else ByConvention,
        by_number.settle_headings if profile.numbered_items else by_setting.settle_headings,
    )
