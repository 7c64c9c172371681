"""A paragraph of speech is parted from the stage directions inside it."""

import re

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.spans import SPOKEN, Span
from hansard.record.paragraph import HEADING, ITALIC, Paragraph

_BRACKET = re.compile(r"\(")
_SHORT_NOTE = re.compile(r"\([A-Z][^()\d]{2,60}\)")
_SPACE_BEFORE_A_STOP = re.compile(r" (?=[,.;?!](?: |$))")


def spoken(paragraph: Paragraph, text: str, profile: Profile) -> list[Span]:
    directions = _directions(paragraph, text, profile) if "[" in text or "(" in text else []
    if directions:
        edges = [0, *(edge for found in directions for edge in found.span()), len(text)]
        between = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        words = _SPACE_BEFORE_A_STOP.sub("", " ".join(between.split()))
        if not (words and paragraph.style & HEADING):
            speech = [Span("speech", SPOKEN, words, paragraph)] if words else []
            return [*speech, *(Span("direction", "directions", one[0], paragraph) for one in directions)]
    return [Span("speech", SPOKEN, text, paragraph)] if text else []


def _directions(paragraph: Paragraph, text: str, profile: Profile) -> list[re.Match[str]]:
    """Those that the profile knows, and else short notes in brackets that alone are in italics."""
    known = any_of(profile.directions)
    # Trying the patterns only at brackets is several times quicker than a search.
    if "[" in text or any(known.match(text, bracket.start()) for bracket in _BRACKET.finditer(text)):
        return list(known.finditer(text))
    italics = {run.text.strip(" .()") for run in paragraph.runs if run.style & ITALIC}
    ends_sentence = (
        (found for found in _SHORT_NOTE.finditer(text) if text[found.start() - 2] in ".?!-–—") if italics else ()
    )
    return [found for found in ends_sentence if found[0].strip(" .()") in italics]
