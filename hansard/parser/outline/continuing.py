"""Whether a speaker carries on under a heading, with no new label."""

import re
from collections import Counter

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.spans import SPEAKS, Span, neighbour
from hansard.record.paragraph import BOLD, CENTRED, HEADING, ITALIC

_LOOK_AHEAD = 12  # paragraphs
_LONG_PROSE = 600  # characters


def settle_who_carries_on(spans: list[Span], headings: list[int], profile: Profile) -> None:
    """A heading of a type that opens items ends a speech, unless its speaker plainly carries on. Any other does not."""
    speaks_on = _followed_by_first_person(spans, headings, any_of(profile.first_person))
    under = {at: _prose_under(spans, at) for at in headings}
    types = Counter(_type_of(spans[at]) for at in headings)
    over_prose = Counter(_type_of(spans[at]) for at in headings if under[at])
    for at in headings:
        span, before, prose = spans[at], neighbour(spans, at, -1), under[at]
        opens_items = 2 * over_prose[_type_of(span)] <= types[_type_of(span)]
        follows_speech = before is not None and (before.kind == "speech" or before.floor == "kept")
        carries_on = prose and (
            at in speaks_on
            or (sum(len(one.text) for one in prose) > _LONG_PROSE and not opens_items)
            or (before is not None and before.text.endswith((":", ":-", ":—")))
        )
        if follows_speech and carries_on and (span.kind != "section" or span.cue == "one-off"):
            span.floor = "kept"
            if not opens_items:
                span.becomes("crosshead", "a heading inside a speech")
        elif at not in speaks_on:
            span.floor = "lost"


def _followed_by_first_person(spans: list[Span], headings: list[int], first_person: re.Pattern[str]) -> set[int]:
    """The headings after which someone says `I` or `we` before the next label or vote."""
    found, end = set(), len(spans)
    for at in reversed(headings):
        for index in range(at + 1, end):
            span = spans[index]
            if span.kind in (*SPEAKS, "vote") or span.cue == "closing":
                break
            if span.kind == "speech" and first_person.search(span.text):
                found.add(at)
                break
        else:
            found.update([at] if end in found else [])
        end = at
    return found


def _prose_under(spans: list[Span], at: int) -> list[Span]:
    """The first paragraphs under a heading, unless the reporter's narration comes before them."""
    prose: list[Span] = []
    for span in spans[at + 1 : at + 2 * _LOOK_AHEAD]:
        if span.kind in (*SPEAKS, "vote") or (span.kind == "narration" and (span.cue or not prose)):
            break
        prose += [span] if span.kind == "speech" else []
    return prose[:_LOOK_AHEAD]


def _type_of(span: Span) -> tuple[int, bool, str, float]:
    paragraph = span.paragraph
    return paragraph.style & (HEADING | BOLD | ITALIC | CENTRED), span.text.isupper(), paragraph.face, paragraph.size
