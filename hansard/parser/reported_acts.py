"""What the reporter says was done, in words that a member could use too. They are known by ending a turn."""

import re
from itertools import pairwise

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.spans import INCIDENTAL, Span
from hansard.record.paragraph import BOLD, ITALIC

_LONGEST_ACT = 400  # characters
_ANNOUNCES = (":", ":-", "—", "–", " and", " of", " the")  # what the speaker goes on to say or read out
_QUOTED_MOTION = re.compile(r"(?:That|that the)\b.*")
_OF_THE_PRESENT = re.compile(r"\b(?:is|are|has|have|will|shall|should|would|must|can|may|do|does|please|this)\b|\?")


def set_reported_acts_aside(spans: list[Span], profile: Profile) -> None:
    if not profile.reported_acts:
        return
    is_act, first_person = any_of(profile.reported_acts).match, any_of(profile.first_person).search
    ends_turn = True
    for span, before in pairwise(reversed(spans)):
        if span.kind != "speech":
            ends_turn = ends_turn if span.kind in INCIDENTAL else span.kind != "crosshead"
        elif ends_turn:
            text = span.text
            ends_turn = (
                len(text) <= _LONGEST_ACT
                and _stands_alone(span, before)
                and not (before.kind == "speech" and before.text.endswith(_ANNOUNCES) and not is_act(before.text))
                and bool(is_act(text) or _is_in_a_reporters_type(span))
                and not (first_person(text) or _OF_THE_PRESENT.search(_QUOTED_MOTION.sub("", text)))
            )
            if ends_turn:
                span.becomes("narration", "reported_acts")


def _stands_alone(span: Span, before: Span) -> bool:
    return span.text == span.paragraph.text and before.kind != "label" and not span.paragraph.cell


def _is_in_a_reporters_type(span: Span) -> bool:
    """Italics, but for the names in bold."""
    styles = {run.style & (BOLD | ITALIC) for run in span.paragraph.runs if len(run.text.strip()) > 2}
    return ITALIC in styles and 0 not in styles and len(styles) > 1
