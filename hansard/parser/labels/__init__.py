"""Speakers' labels: the grammar of one, and finding them in a report."""

from functools import lru_cache

from hansard.parliaments.profile import Profile
from hansard.parser.labels.grammar import LabelReader
from hansard.parser.labels.initials import InitialsReader
from hansard.parser.labels.parts import parts_reader


@lru_cache(maxsize=16)
def label_reader(profile: Profile) -> LabelReader:
    return InitialsReader(profile) if profile.initials else parts_reader(profile, frozenset())
