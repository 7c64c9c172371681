"""What a vote was on and how it ended, from the words of the question put and of the declaration."""

from typing import Literal

from hansard.parliaments.profile import Profile, any_of

Result = Literal["carried", "lost", ""]

_OPENING = 300  # characters in which a motion says what it is; later it may mention anything


def kind_of(text: str, profile: Profile) -> str:
    """The kind that is named first: an amendment to the motion for second reading is an amendment."""
    opening = text[:_OPENING]
    found = ((any_of((one.pattern,)).search(opening), one.kind) for one in profile.motion_kinds)
    named = [(match.start(), kind) for match, kind in found if match]
    if named:
        return min(named, key=lambda pair: pair[0])[1]
    return "motion" if any_of(profile.motions).search(opening) else ""


def result_of(text: str, profile: Profile) -> Result:
    """The result that is declared first, since what follows can be about the next question."""
    carried, lost = (any_of(patterns).search(text) for patterns in (profile.carried, profile.lost))
    if lost and (not carried or lost.start() <= carried.start()):
        return "lost"
    return "carried" if carried else ""
