"""Which parliament a printed report says that it is from."""

from collections.abc import Iterable
from functools import cache
from itertools import islice

from hansard.parliaments import find_profile, shipped_names
from hansard.parliaments.profile import Profile, any_of
from hansard.record.paragraph import Paragraph

_OPENING_PARAGRAPHS = 200


def recognise(paragraphs: Iterable[Paragraph]) -> str | None:
    """The shipped profile whose `identifies` patterns are the first to match in the report's opening."""
    for paragraph in islice(paragraphs, _OPENING_PARAGRAPHS):
        for profile in _identifiable():
            if any_of(profile.identifies).match(paragraph.text):
                return profile.name
    return None


@cache
def _identifiable() -> list[Profile]:
    return [profile for profile in map(find_profile, shipped_names()) if profile.identifies]
