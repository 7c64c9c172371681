"""A paragraph of speech is parted from the stage directions inside it."""

import re

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.spans import SPOKEN, Span
from hansard.record.paragraph import BOLD, HEADING, ITALIC, Paragraph

_BRACKET = re.compile(r"\(")
_SHORT_NOTE = re.compile(r"\([A-Z][a-z][^()\d]{1,60}\)(?!:)")
_AFTER_A_SENTENCE = re.compile(r"(?:[a-z]{3}\.|[?!…]) ?$")
_LONGEST_CRY = 120  # characters
_SPACE_BEFORE_A_STOP = re.compile(r" (?=[,.;?!](?: |$))")


def spoken(paragraph: Paragraph, text: str, profile: Profile) -> list[Span]:
    if ("[" in text or "(" in text) and (directions := _directions(paragraph, text, profile)):
        edges = [0, *(edge for found in directions for edge in found.span()), len(text)]
        between = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        words = _SPACE_BEFORE_A_STOP.sub("", " ".join(between.split()))
        if not (words and paragraph.style & (HEADING | BOLD) and text == paragraph.text):
            speech = [Span("speech", SPOKEN, words, paragraph)] if words else []
            return [*speech, *(Span("direction", "directions", one[0], paragraph) for one in directions)]
    return [Span("speech", SPOKEN, text, paragraph)] if text else []


def _directions(paragraph: Paragraph, text: str, profile: Profile) -> list[re.Match[str]]:
    """Those that the profile knows, and else short notes in brackets after a sentence, or in italics after a break."""
    known = any_of(profile.directions)
    # Trying the patterns only at brackets is several times quicker than a search.
    if "[" in text or any(known.match(text, bracket.start()) for bracket in _BRACKET.finditer(text)):
        return [found for found in known.finditer(text) if not _is_translated_speech(found, profile)]
    notes = _SHORT_NOTE.finditer(text) if profile.italic_narration else ()
    return [note for note in notes if _stands_apart(note, paragraph)]


def _is_translated_speech(note: re.Match[str], profile: Profile) -> bool:
    """Some reports put in brackets what was said in another language."""
    return len(note[0]) > _LONGEST_CRY and bool(any_of(profile.first_person).search(note[0]))


def _stands_apart(note: re.Match[str], paragraph: Paragraph) -> bool:
    before = note.string[max(0, note.start() - 6) : note.start()]
    if _AFTER_A_SENTENCE.search(before) and note[0].count(" ") < 4:
        return True
    in_italics = any(run.style & ITALIC and note[0].strip("().") in run.text for run in paragraph.runs)
    return in_italics and before.rstrip()[-1:] in ".?!-–—"
