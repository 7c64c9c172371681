"""Which lines are headings. By shape alone they are short speech, so each is judged by what stands around it."""

import re
from collections import Counter
from functools import lru_cache

from hansard.parliaments.profile import Profile, QuestionTime, any_of, either
from hansard.parser.spans import Span, neighbour, number_parts, split_number
from hansard.record.paragraph import BOLD, CENTRED, HEADING, LISTED

_LONGEST_HEADING = 400
_ENDS_SENTENCE = re.compile(r"(?:[?!;,…—]|(?<!\.[A-Z])(?<!Ltd)(?<!etc)\.)[”\"’]?$")
_UNFINISHED = re.compile(r"(?:\b(?:of|the|and|for|to|in|on)|[,:(–-])$")
_HAS_WORD = re.compile(r"[^\W\d]")
_OPENS_ITEM = ("label", "question header")
_SET_APART = BOLD | CENTRED
_HEADINGS = ("section", "heading")


def settle_headings(spans: list[Span], profile: Profile) -> None:
    if profile.numbered_items:
        _NumberedItems(spans, profile).settle()
    else:
        _settle_by_setting(spans, profile)


@lru_cache(maxsize=1024)
def title_of(text: str, profile: Profile) -> str:
    """A heading without its number, or the tails that would make one debate two subjects."""
    title = split_number(text)[1].strip(" :.")
    tail = either(profile.tails)
    while found := any_of((rf"(?: ?[-–—:,]+ ?{tail}| ?[-–—]? ?[(\[]{tail}[)\]])[ .:]*$",), True).search(title, 1):
        title = title[: found.start()]
    return re.sub(r" [–—] ", " - ", title) if profile.numbered_items else title


@lru_cache(maxsize=1024)
def question_time(title: str, profile: Profile) -> tuple[QuestionTime, str] | None:
    """The question time that a heading opens, with the addressee if it names one."""
    for time in profile.question_times:
        if found := any_of((time.heading,)).fullmatch(title):
            return time, found.groupdict().get("addressee") or ""
    return None


def _is_whole_line(span: Span) -> bool:
    return span.kind == "speech" and len(span.text) <= _LONGEST_HEADING and span.text == span.paragraph.text


def _in_capitals(text: str) -> bool:
    return text.isupper() and bool(re.search(r"[A-Z]{4}", text)) and not _ENDS_SENTENCE.search(text)


def _settle_by_setting(spans: list[Span], profile: Profile) -> None:
    """Where items have no numbers: heading tags, or else lines in bold or capitals that lead to a speaker."""
    sections = any_of(profile.sections)
    lines = [
        at
        for at, span in enumerate(spans)
        if (span.paragraph.style & _SET_APART or (span.kind == "speech" and span.text.isupper()))
        and (_is_whole_line(span) or (span.kind == "narration" and span.paragraph.style & HEADING))
    ]
    levels = Counter(spans[at].paragraph.level for at in lines if spans[at].paragraph.level)
    top = min((level for level, count in levels.items() if count > 1), default=min(levels, default=0))
    for at in reversed(lines):
        span, after = spans[at], neighbour(spans, at, 1)
        level = span.paragraph.level
        leads_on = after is None or after.kind != "speech"
        if sections.fullmatch(title_of(span.text, profile)):
            span.becomes("section", "sections")
        elif not _HAS_WORD.search(span.text):
            continue
        elif level:
            span.becomes("section" if level <= top < max(levels) else "heading", "heading tag")
        elif span.paragraph.cell:
            continue
        elif _in_capitals(span.text) and (leads_on or span.bold):
            span.becomes("heading", "capitals")
        elif span.bold and not _ENDS_SENTENCE.search(span.text) and not span.text.endswith(":"):
            span.becomes(*(("heading", "bold line") if leads_on else ("crosshead", "bold line inside a speech")))
        span.level = level or (7 if span.text.isupper() else 8)


class _NumberedItems:
    """Where items are numbered, the numbers of the labels around a line tell whether it is a heading."""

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
                upcoming = number_parts(span.number)
        self.next_numbers.reverse()

    def settle(self) -> None:
        under_header = False
        for at, span in enumerate(self.spans):
            if span.kind in _OPENS_ITEM:
                self.item = number_parts(span.number) or self.item
                self.list_item = ()
                self.chair_speaks = span.label is not None and span.label.role == "chair"
                self.in_written, under_header = False, span.kind == "question header"
            elif span.kind in ("question mark", "answer mark"):
                self.in_written = under_header
            elif _is_whole_line(span) and not span.paragraph.cell:
                self.settle_line(at, span)

    def settle_line(self, at: int, span: Span) -> None:
        number, rest = split_number(span.text)
        title = title_of(span.text, self.profile)
        if self.sections.fullmatch(title) or (not number and span.bold and self.sections.fullmatch(title.upper())):
            span.becomes("section", "sections")
        elif not number and _in_capitals(title) and not question_time(title, self.profile):
            if not self.is_one_off_section(at, span):
                return
            span.becomes("section", "capitals before an item or speaker")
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
        speaker_next = after is not None and after.kind in _OPENS_ITEM
        no_speech_open = before is None or before.kind in ("narration", "vote", *_HEADINGS)
        has_code = bool(self.code.search(span.text))
        own, upcoming = number_parts(number), self.next_numbers[at]
        stands_out = span.bold or not self.bold_headings
        if question_time(title, self.profile) and (number or no_speech_open or speaker_next):
            return None if not number and span.text.endswith(".") else "question_times"
        is_sentence = bool(_ENDS_SENTENCE.search(span.text)) and not has_code and not _UNFINISHED.search(span.text)
        if not own:
            listed = span.paragraph.style & LISTED and stands_out
            new_number = upcoming[:1] != self.item[:1] and after is not None and bool(after.number)
            if is_sentence or self.in_written or not (span.paragraph.style & HEADING or has_code or listed):
                return None
            if span.paragraph.style & HEADING or no_speech_open or new_number:
                return "an unnumbered line that opens an item"
            return "a list item before a speaker" if listed and speaker_next and (has_code or span.bold) else None
        in_list = bool(self.list_item) and own == (*self.list_item[:-1], self.list_item[-1] + 1)
        same_item = own[:1] == self.item[:1]
        if upcoming[:1] == own[:1] and not same_item and (speaker_next or not (in_list or is_sentence)):
            return "the labels under it take its number"
        if is_sentence and not (span.bold and (speaker_next or no_speech_open)):
            return None
        if no_speech_open:
            return "a numbered line where nobody is speaking"
        if self.in_written:
            return None
        first_under_it = speaker_next and upcoming == (*own, 1)
        if upcoming[:1] == own[:1] and speaker_next and stands_out and (first_under_it or (own[1:] and not in_list)):
            return "a numbered line before a speaker in the same item"
        if span.bold and (has_code or speaker_next or self.follows(own) or self.chair_speaks):
            return "a numbered line in bold"
        returns = bool(upcoming) and upcoming[:1] == self.item[:1] and not same_item
        after_label = before is not None and before.kind == "label"
        if stands_out and not in_list and not returns:
            if self.follows(own) and (has_code or speaker_next or self.chair_speaks):
                return "the next number in the day's business"
            if after_label and self.chair_speaks and len(own) > 1:
                return "a numbered line between the chair's label and its words"
        return None

    def follows(self, own: tuple[int, ...]) -> bool:
        """Whether a number comes next, or next but one, after the item in hand."""
        held = (*self.item, 0, 0, 0, 0, 0)
        depth = next((depth for depth, part in enumerate(own) if part != held[depth]), None)
        return depth is not None and 0 < own[depth] - held[depth] <= 2 and all(part == 1 for part in own[depth + 1 :])

    def take_second_line(self, at: int, first: Span) -> None:
        second, after = neighbour(self.spans, at, 1), neighbour(self.spans, at + 1, 1)
        if second is None or not _is_whole_line(second) or split_number(second.text)[0]:
            return
        if _ENDS_SENTENCE.search(second.text) or after is None or after.kind not in _OPENS_ITEM:
            return
        if (
            _UNFINISHED.search(first.text)
            or not second.text[0].isupper()
            or self.code.search(second.text)
            or second.bold
        ):
            first.text = f"{first.text} {second.text}"
            second.text = ""
            second.becomes("furniture", "joined to the heading above")
