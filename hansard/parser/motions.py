"""What a vote was on and how it ended, from the words of the question put and of the declaration."""

from functools import lru_cache

from hansard.parliaments.profile import Profile, any_of
from hansard.record.sitting import Result

_OPENING = 300  # characters in which a motion says what it is; later it may mention anything


def kind_of(text: str, profile: Profile) -> str:
    """The kind that is named first: an amendment to the motion for second reading is an amendment."""
    named = kinds_in(text, profile)
    return named[0] if named else "motion" if any_of(profile.motions).search(text, 0, _OPENING) else ""


@lru_cache(maxsize=1024)
def kinds_in(text: str, profile: Profile) -> tuple[str, ...]:
    """In the order named."""
    found = ((any_of((one.pattern,)).search(text, 0, _OPENING), one.kind) for one in profile.motion_kinds)
    starts = [(match.start(), kind) for match, kind in found if match]
    return tuple(kind for _, kind in sorted(starts, key=lambda pair: pair[0]))


@lru_cache(maxsize=1024)
def result_of(text: str, profile: Profile) -> Result:
    """The result that is declared first, since what follows can be about the next question."""
    carried, lost = (any_of(patterns).search(text) for patterns in (profile.carried, profile.lost))
    if lost and (not carried or lost.start() <= carried.start()):
        return "lost"
    return "carried" if carried else ""
