"""Where items have no numbers, headings are known by their type, and by what follows those of the same type."""

import re
from collections import Counter
from collections.abc import Callable
from statistics import median_low
from typing import NamedTuple

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.outline.continuing import settle_who_carries_on
from hansard.parser.outline.titles import ENDS_SENTENCE, in_capitals, is_whole_line, title_of
from hansard.parser.spans import SPEAKS, Span, neighbour
from hansard.record.paragraph import BOLD, CENTRED, HEADING, Paragraph
from hansard.record.sitting import Kind

_IN_SENTENCE_CASE = re.compile(r"(?!.*\b(?:I|[Ww]e|[Yy]ou|[Jj]e|[Nn]ous|is|are|was|will)\b)\w.{5,140}\w{2}")
_STOPS = (".", "?", "!", ")", "]", ".”", '."', "?”")
_MOST_LINES = 3  # of headings, one under another
_HAS_WORD = re.compile(r"[^\W\d]")


class _Line(NamedTuple):
    span: Span
    is_set_apart: bool
    is_listed_section: bool
    is_top_level: bool
    leads_on: bool  # to something other than more speech
    after_sentence: bool  # or after other such lines that follow one
    is_typeless: bool  # whether the whole report is, as plain text

    @property
    def is_phrase(self) -> bool:
        text = self.span.text
        is_short = self.span.bold or (len(text) < 160 and ". " not in text[20:] and not text[0].islower())
        return is_short and not ENDS_SENTENCE.search(text[-6:]) and not text.endswith(":")

    @property
    def is_worded_as_a_title(self) -> bool:
        text = self.span.text
        return _is_title(text) or (self.is_typeless and bool(_IN_SENTENCE_CASE.fullmatch(text)))

    @property
    def is_shouted(self) -> bool:
        return in_capitals(
            self.span.text.rstrip(".") if self.is_set_apart or self.span.text.count(" ") > 1 else self.span.text
        )


# The first rule that holds decides.
_RULES: tuple[tuple[str, Kind, Callable[[_Line], object]], ...] = (
    ("sections", "section", lambda x: x.is_listed_section),
    ("", "speech", lambda x: not _HAS_WORD.search(x.span.text)),
    ("heading tag", "section", lambda x: x.is_top_level),
    ("heading tag", "heading", lambda x: x.span.paragraph.level),
    ("", "speech", lambda x: x.span.paragraph.cell),
    ("capitals", "heading", lambda x: x.is_shouted and (x.leads_on or x.is_set_apart or x.after_sentence)),
    ("a line set apart", "heading", lambda x: x.is_set_apart and x.is_phrase and x.leads_on),
    (
        "a line set apart inside a speech",
        "crosshead",
        lambda x: x.is_set_apart and x.is_phrase and (x.span.bold or x.span.paragraph.face),
    ),
    (
        "a title between two speeches",
        "heading",
        lambda x: x.is_phrase and x.leads_on and x.after_sentence and x.is_worded_as_a_title,
    ),
)


def settle_headings(spans: list[Span], profile: Profile) -> None:
    sections = any_of(profile.sections)
    lines = [at for at, span in enumerate(spans) if _may_be_a_heading(span)]
    is_set_apart = _setting_of_headings(spans, lines)
    levels = Counter(level for at in lines if (level := spans[at].paragraph.level))
    listed = {at for at in lines if sections.fullmatch(title_of(spans[at].text, profile))}
    of_sections = {spans[at].paragraph.level for at in listed}
    top = min((level for level in levels if levels[level] > 1 or level in of_sections), default=min(levels, default=0))
    finest = max(levels, default=0)
    is_typeless = not any(span.paragraph.lead or span.paragraph.face != spans[0].paragraph.face for span in spans)
    unstopped = {at for at in lines if spans[at].text[-1].isalnum()}
    for at in reversed(lines):
        span, after = spans[at], neighbour(spans, at, 1)
        first = at
        while is_typeless and at - first < _MOST_LINES and first - 1 in unstopped:
            first -= 1
        before = neighbour(spans, first, -1)
        level = span.paragraph.level
        line = _Line(
            span,
            is_set_apart(span.paragraph),
            is_listed_section=at in listed,
            is_top_level=0 < level <= top < finest,
            leads_on=after is None or after.kind != "speech",
            after_sentence=before is not None and before.kind != "label" and before.text.endswith(_STOPS),
            is_typeless=is_typeless,
        )
        rule, kind = next(((name, kind) for name, kind, holds in _RULES if holds(line)), ("", "speech"))
        if rule:
            span.becomes(kind, rule)
            span.level = level or (7 if span.text.isupper() else 8)
            span.cue = "one-off" if kind == "section" and not line.is_listed_section else ""
    settle_who_carries_on(spans, [at for at in lines if spans[at].kind in ("section", "heading")], profile)


def _may_be_a_heading(span: Span) -> bool:
    if span.kind == "narration":
        return bool(span.paragraph.style & HEADING) and not span.cue and not span.text.startswith(("[", "("))
    if span.kind != "speech" or span.paragraph.lead[-1:] == ":":
        return False
    is_unstopped = span.text[-1] not in ".?!—。？！।۔" or span.text.isupper()
    return (is_unstopped or bool(span.paragraph.style & (BOLD | CENTRED))) and is_whole_line(span)


def _setting_of_headings(spans: list[Span], lines: list[int]) -> Callable[[Paragraph], bool]:
    """Bold, centring, a larger size than the body's, or a face that hardly any sentence has."""
    speech = [span.paragraph for span in spans if span.kind == "speech"]
    body_size = median_low([paragraph.size for paragraph in speech] or [0])
    faces, short = Counter([one.face for one in speech]), Counter(spans[at].paragraph.face for at in lines)
    following = ((spans[at].paragraph.face, neighbour(spans, at, 1)) for at in lines)
    leading_on = Counter(face for face, after in following if after and after.kind in SPEAKS)
    own = {face for face, count in leading_on.items() if face and 5 * count > short[face] > 0.9 * faces[face]}
    return lambda one: bool(one.style & (BOLD | CENTRED)) or one.face in own or one.size > body_size + 1 > 1


def _is_title(text: str) -> bool:
    words = text.split()
    small = [word for word in words if word[0].islower()]
    in_title_case = 2 * len(small) < len(words) and all(len(word) < 5 for word in small) and words[-1] not in small
    return 1 < len(words) <= 14 and in_title_case and text[-1] not in '-–”"'
