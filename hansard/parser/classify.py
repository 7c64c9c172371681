"""Paragraphs are split and joined into Spans, and each is given its kind by the first rule that holds."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.ballots import BallotReader
from hansard.parser.formulas import FORMULAS, LONGEST_FORMULA, blocks_of, formulas_of
from hansard.parser.furniture import ignore_leaked_type, without_furniture
from hansard.parser.headers import HeaderReader, header_reader
from hansard.parser.margins import set_margins_aside
from hansard.parser.name_lists import set_name_lists_aside
from hansard.parser.reported_acts import set_reported_acts_aside
from hansard.parser.spans import Span
from hansard.parser.strategies import strategies_of
from hansard.record.paragraph import BOLD, CENTRED, ITALIC, Paragraph
from hansard.record.sitting import Kind

_MARK_AND_WORDS = re.compile(r"(\w{1,12}:?) (?=\S)")
_IN_BRACKETS = re.compile(r"\((?![a-z\d]{1,4}\) )[^()]*+(?:\([^()]*+\)[^()]*+)*+\)\.?|\[[^\[\]]*+\]\.?")
_BRACKETED_FIGURES = re.compile(r".\d(?!\d?[:.]\d\d ?[ap]\.?m)")
_LONGEST_NOTE = 300
_MOST_PARTS = 12  # paragraphs of one question


def classify(paragraphs: list[Paragraph], profile: Profile) -> list[Span]:
    """Every word of the paragraphs is in exactly one of the spans."""
    ignore_leaked_type(paragraphs)
    report, interleaved = without_furniture(paragraphs, profile)
    spans = _Classifier(report, profile).spans()
    if interleaved:
        spans = sorted([*spans, *interleaved], key=attrgetter("paragraph.number"))
    report_spans = set_margins_aside(spans)
    set_name_lists_aside(report_spans)
    strategies_of(profile).settle_headings(report_spans, profile)
    set_reported_acts_aside(report_spans, profile)
    return spans


@lru_cache(maxsize=16)
def _readers(profile: Profile) -> tuple[BallotReader, HeaderReader]:
    return BallotReader(profile), header_reader(profile)


class _Classifier:
    """A rule adds the spans that it finds, and returns the number of paragraphs that they took."""

    def __init__(self, paragraphs: list[Paragraph], profile: Profile) -> None:
        self.paragraphs, self.profile = paragraphs, profile
        self.found: list[Span] = []
        self.labels = strategies_of(profile).label_finder(paragraphs, profile, self.found)
        self.ballots, self.headers = _readers(profile)
        self.formulas, self.blocks = formulas_of(profile), blocks_of(profile)
        self.first_person = any_of(profile.first_person)
        self.has_marks = bool(profile.question_marks or profile.answer_marks)
        self.rules: tuple[Callable[[int, Paragraph], int], ...] = (
            self.labels.sure_label,
            self.formula,
            self.vote_line,
            self.question_header,
            self.labels.label,
            self.mark_and_words,
            self.reporters_note,
            self.speech,
        )

    def spans(self) -> list[Span]:
        taken = 0
        for index, paragraph in enumerate(self.paragraphs):
            for rule in self.rules if index >= taken else ():
                if used := rule(index, paragraph):
                    taken = index + used
                    break
        self.labels.finish()
        return self.found

    def add(self, kind: Kind, rule: str, paragraph: Paragraph) -> int:
        self.found.append(Span(kind, rule, paragraph.text, paragraph))
        return 1

    def formula(self, index: int, paragraph: Paragraph) -> int:
        formulas = self.formulas if len(paragraph.text) <= LONGEST_FORMULA else self.blocks
        found = formulas.match(paragraph.text, 0, LONGEST_FORMULA)
        if not found or not found.lastgroup:
            return 0
        kind, cue = FORMULAS[found.lastgroup]
        if kind == "mark" and paragraph.cell and paragraph.text.replace(".", "").isdigit():
            return 0  # a figure in a table
        self.found.append(Span(kind, found.lastgroup, paragraph.text, paragraph, cue=cue))
        return 1

    def vote_line(self, index: int, paragraph: Paragraph) -> int:
        if len(paragraph.text) < 6 and paragraph.text[-1] in ".!" and self.found and self.found[-1].kind == "label":
            return 0  # a cry of `Aye.`
        if not (span := self.ballots.line(paragraph, self.found)):
            return 0
        self.found.append(span)
        return 1

    def question_header(self, index: int, paragraph: Paragraph) -> int:
        header = self.labels.may_be_header(paragraph) and self.headers.read(self.paragraphs, index)
        if not header:
            return 0
        span, words, used = header
        self.found.append(span)
        self.labels.words(self.paragraphs[index + used - 1], words)
        return used

    def mark_and_words(self, index: int, paragraph: Paragraph) -> int:
        """`Question` or `Answer` in one paragraph with its text."""
        if not (self.has_marks and (opening := _MARK_AND_WORDS.match(paragraph.text))):
            return 0
        found = (opening[1][-1] == ":" or opening[1] == paragraph.lead) and self.formulas.match(opening[1])
        if not found or found.lastgroup not in ("question_marks", "answer_marks"):
            return 0
        self.found.append(Span(FORMULAS[found.lastgroup][0], found.lastgroup, opening[1], paragraph))
        self.labels.words(paragraph, paragraph.text[opening.end() :])
        return 1

    def reporters_note(self, index: int, paragraph: Paragraph) -> int:
        """A short paragraph that is set apart, and neither in the first person nor quoted."""
        text, style = paragraph.text, paragraph.style
        if not (style & (ITALIC | CENTRED) or text[0] in "([") or not self.profile.italic_narration:
            return 0
        if len(text) > _LONGEST_NOTE or text[0] in "“\"‘'" or self.first_person.search(text):
            return 0
        if text[0].islower() and not (self.found and self.found[-1].kind == "narration"):
            return 0
        if _IN_BRACKETS.fullmatch(text) and not _BRACKETED_FIGURES.match(text) and not style & BOLD:
            return self.add("narration", "in brackets", paragraph)
        if self.labels.quotation_is_due() or self.is_speaking_in_italics():
            return 0
        if style & ITALIC:
            return self.add("narration", "italics", paragraph)
        is_sentence = (
            style & CENTRED and not style & BOLD and len(text) < 120 and text[-1] == "." and not text.isupper()
        )
        return self.add("narration", "a centred sentence", paragraph) if is_sentence else 0

    def is_speaking_in_italics(self) -> bool:
        """Some reports set all of a question in italics, from the words beside its label on."""
        for span in reversed(self.found[-_MOST_PARTS:]):
            if span.kind != "speech":
                return span.kind == "label"
            if span.text != span.paragraph.text:
                return any(
                    run.style & ITALIC and 2 * len(run.text) > len(span.text) > 30 for run in span.paragraph.runs
                )
            if not span.paragraph.style & ITALIC:
                return False
        return False

    def speech(self, index: int, paragraph: Paragraph) -> int:
        self.labels.words(paragraph, paragraph.text)
        return 1
