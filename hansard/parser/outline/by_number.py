"""Where items are numbered, the numbers of the labels around a line tell whether it is a heading."""

import re
from collections.abc import Callable
from typing import NamedTuple

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.outline.question_times import settle_question_times
from hansard.parser.outline.titles import ENDS_SENTENCE, in_capitals, is_whole_line, question_time, title_of
from hansard.parser.spans import Span, neighbour, number_parts, split_list_mark, split_number
from hansard.record.paragraph import HEADING, LISTED

_UNFINISHED = re.compile(r"(?:\b(?:of|the|and|for|to|in|on)|[,:(–-])$")
_DASHES = "-–• "
_OPENS_ITEM = ("label", "question header")
_HEADINGS = ("section", "heading")


class _Line(NamedTuple):
    """A short line, and what stands around it."""

    own: tuple[int, ...]  # its number
    item: tuple[int, ...]  # the last heading's, label's or header's
    upcoming: tuple[int, ...]  # the next label's or header's
    bold: bool
    stands_out: bool  # as much as this report's headings do
    tagged: bool
    listed: bool
    has_code: bool
    is_sentence: bool
    names_question_time: bool
    ends_in_stop: bool
    in_list: bool  # it has the number after a point that the speaker made
    follows: bool  # it has the number after the item's
    in_written: bool
    chair_speaks: bool
    nobody_speaks: bool
    after_label: bool
    speaker_next: bool
    numbered_next: bool

    @property
    def same_item(self) -> bool:
        return self.own[:1] == self.item[:1]

    @property
    def numbers_the_labels(self) -> bool:
        return self.upcoming[:1] == self.own[:1]

    @property
    def interrupts_the_item(self) -> bool:
        return bool(self.upcoming) and self.upcoming[:1] == self.item[:1] and not self.same_item


# The first rule that holds decides whether a line is a heading.
_Rule = tuple[str, bool, Callable[[_Line], object]]
_UNNUMBERED: tuple[_Rule, ...] = (
    ("a sentence", False, lambda x: x.names_question_time and x.ends_in_stop),
    ("question_times", True, lambda x: x.names_question_time and (x.nobody_speaks or x.speaker_next)),
    ("prose", False, lambda x: x.is_sentence or x.in_written),
    ("a heading tag", True, lambda x: x.tagged),
    ("not set apart", False, lambda x: not (x.has_code or (x.listed and x.stands_out))),
    ("an unnumbered line where nobody is speaking", True, lambda x: x.nobody_speaks),
    ("an unnumbered line before a new number", True, lambda x: x.upcoming[:1] != x.item[:1] and x.numbered_next),
    (
        "a list item before a speaker",
        True,
        lambda x: x.listed and x.stands_out and x.speaker_next and (x.has_code or x.bold),
    ),
)
_NUMBERED: tuple[_Rule, ...] = (
    ("question_times", True, lambda x: x.names_question_time),
    (
        "the labels under it take its number",
        True,
        lambda x: x.numbers_the_labels and not x.same_item and (x.speaker_next or not (x.in_list or x.is_sentence)),
    ),
    ("a sentence", False, lambda x: x.is_sentence and not (x.bold and (x.speaker_next or x.nobody_speaks))),
    ("a numbered line where nobody is speaking", True, lambda x: x.nobody_speaks),
    ("part of a written question", False, lambda x: x.in_written),
    (
        "a numbered line before a speaker in the same item",
        True,
        lambda x: (
            x.numbers_the_labels
            and x.speaker_next
            and x.stands_out
            and (x.upcoming == (*x.own, 1) or (x.own[1:] and not x.in_list))
        ),
    ),
    (
        "a numbered line in bold",
        True,
        lambda x: x.bold and (x.has_code or x.speaker_next or x.follows or x.chair_speaks),
    ),
    (
        "a numbered line with a code before a speaker",
        True,
        lambda x: x.has_code and x.speaker_next and not (x.ends_in_stop or x.in_list or x.interrupts_the_item),
    ),
    ("a point in a speech", False, lambda x: not x.stands_out or x.in_list or x.interrupts_the_item),
    (
        "the next number in the day's business",
        True,
        lambda x: x.follows and (x.has_code or x.speaker_next or x.chair_speaks),
    ),
    (
        "a numbered line between the chair's label and its words",
        True,
        lambda x: x.after_label and x.chair_speaks and x.own[1:],
    ),
)


def settle_headings(spans: list[Span], profile: Profile) -> None:
    _NumberedItems(spans, profile).settle()
    settle_question_times(spans, profile)


def _speech_number(span: Span) -> tuple[int, ...]:
    """A number of one part says nothing of the item: in a page made from a PDF it is a list's count."""
    parts = number_parts(span.number)
    return parts if len(parts) > 1 else ()


class _NumberedItems:
    def __init__(self, spans: list[Span], profile: Profile) -> None:
        self.spans = spans
        self.profile = profile
        self.sections = any_of(profile.sections + profile.interruptions)
        self.code = any_of((rf"\(\s*{profile.proposition}",) if profile.proposition else ())
        self.item: tuple[int, ...] = ()  # the number of the last heading, label or header
        self.list_item: tuple[int, ...] = ()  # the number of the last point that a speaker numbered
        self.chair_speaks = False
        self.in_written = False
        self.bold_headings = any(s.bold and (s.kind in _OPENS_ITEM or self.sections.fullmatch(s.text)) for s in spans)
        self.next_numbers: list[tuple[int, ...]] = []
        upcoming: tuple[int, ...] = ()
        for span in reversed(spans):
            self.next_numbers.append(upcoming)
            if span.kind in _OPENS_ITEM and span.number:
                upcoming = _speech_number(span)
        self.next_numbers.reverse()

    def settle(self) -> None:
        under_header = False
        for at, span in enumerate(self.spans):
            if span.kind in _OPENS_ITEM:
                self.item = _speech_number(span) or self.item
                self.list_item = ()
                self.chair_speaks = span.label is not None and span.label.role == "chair"
                self.in_written, under_header = False, span.kind == "question header"
            elif span.kind in ("question mark", "answer mark"):
                self.in_written = under_header
            elif is_whole_line(span) and not span.paragraph.cell:
                self.settle_line(at, span)

    def settle_line(self, at: int, span: Span) -> None:
        number, rest = split_list_mark(span.text) if span.text[0] in _DASHES else split_number(span.text)
        title = title_of(span.text.lstrip(_DASHES), self.profile)
        if self.sections.fullmatch(title) or (not number and span.bold and self.sections.fullmatch(title.upper())):
            span.becomes("section", "sections")
        elif not number and in_capitals(title) and not question_time(title, self.profile):
            if not self.is_one_off_section(at, span):
                return
            span.becomes("section", "capitals before an item or speaker")
            span.cue = "one-off"
        elif rest[:1].isalnum() or rest[:1] in "‘“\"'(£":
            rule = None if rest[:1].islower() and not self.code.search(rest) else self.evidence(at, span, number, title)
            if not rule:
                self.list_item = number_parts(number) or self.list_item
                return
            span.becomes("heading", rule)
            span.number = number
            self.item = number_parts(number) or self.item
            self.take_second_line(at, span)
        else:
            return
        self.in_written = False
        self.list_item = ()

    def is_one_off_section(self, at: int, span: Span) -> bool:
        before, after = neighbour(self.spans, at, -1), neighbour(self.spans, at, 1)
        if self.bold_headings and not span.bold:
            return False
        if self.in_written:
            goes_on = self.next_numbers[at][:1] == self.item[:1]
            return not goes_on and after is not None and (after.kind == "label" or self.starts_next_item(at + 1))
        if after is None or after.kind in _OPENS_ITEM or before is None or before.kind in ("narration", *_HEADINGS):
            return True
        return bool(split_number(after.text)[0] and self.starts_next_item(at + 1)) or bool(
            self.sections.match(after.text)
        )

    def starts_next_item(self, at: int) -> bool:
        own = number_parts(split_number(self.spans[at].text)[0])
        return bool(own) and own[:1] != self.item[:1] and self.next_numbers[at][:1] in (own[:1], ())

    def evidence(self, at: int, span: Span, number: str, title: str) -> str | None:
        """The reason to take this line for an item's heading, if there is one."""
        before, after = neighbour(self.spans, at, -1), neighbour(self.spans, at, 1)
        own, has_code = number_parts(number), bool(self.code.search(span.text))
        line = _Line(
            own=own,
            item=self.item,
            upcoming=self.next_numbers[at],
            bold=span.bold,
            stands_out=span.bold or not self.bold_headings,
            tagged=bool(span.paragraph.style & HEADING),
            listed=bool(span.paragraph.style & LISTED) or span.text[0] in _DASHES,
            has_code=has_code,
            is_sentence=bool(ENDS_SENTENCE.search(span.text[-6:]))
            and not has_code
            and not _UNFINISHED.search(span.text),
            names_question_time=question_time(title, self.profile) is not None,
            ends_in_stop=span.text.endswith("."),
            in_list=bool(self.list_item) and own == (*self.list_item[:-1], self.list_item[-1] + 1),
            follows=self.follows(own),
            in_written=self.in_written,
            chair_speaks=self.chair_speaks,
            nobody_speaks=before is None or before.kind in ("narration", "vote", *_HEADINGS),
            after_label=before is not None and before.kind == "label",
            speaker_next=after is not None and after.kind in _OPENS_ITEM,
            numbered_next=after is not None and bool(after.number),
        )
        rules = _NUMBERED if own else _UNNUMBERED
        return next((name if is_heading else None for name, is_heading, holds in rules if holds(line)), None)

    def follows(self, own: tuple[int, ...]) -> bool:
        """Whether a number comes next, or next but one, after the item in hand."""
        held = (*self.item, 0, 0, 0, 0, 0)
        depth = next((depth for depth, part in enumerate(own) if part != held[depth]), None)
        return depth is not None and 0 < own[depth] - held[depth] <= 2 and all(part == 1 for part in own[depth + 1 :])

    def take_second_line(self, at: int, first: Span) -> None:
        second, after = neighbour(self.spans, at, 1), neighbour(self.spans, at + 1, 1)
        if second is None or not is_whole_line(second) or split_number(second.text)[0]:
            return
        if ENDS_SENTENCE.search(second.text) or after is None or after.kind not in _OPENS_ITEM:
            return
        if (
            _UNFINISHED.search(first.text)
            or not second.text[0].isupper()
            or self.code.search(second.text)
            or second.bold
            or any_of(self.profile.offices).fullmatch(second.text.removeprefix("The "))
        ):
            first.text = f"{first.text} {second.text}"
            second.text = ""
            second.becomes("furniture", "joined to the heading above")
