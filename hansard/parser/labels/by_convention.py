"""Labels are found by the report's own conventions. What may be one, and cannot be read, is nobody's."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.labels.conventions import Conventions
from hansard.parser.labels.finder import LabelFinder
from hansard.parser.labels.judging import Candidate, judge, unreadable_label
from hansard.parser.labels.openings import Opening
from hansard.parser.labels.uncased import UncasedLabels
from hansard.parser.spans import Span
from hansard.record.paragraph import BOLD, ITALIC, LINK, Paragraph
from hansard.record.sitting import Label

_VERB_AND_COLON = re.compile(r"\w+ ?:[-–—]? ?")
_OPENS_A_QUOTATION = re.compile(r"""["'`‘][^":]{1,60}:[^"]*(?<!['’])$|"[^"]*$""")
_CLOSES_A_QUOTATION = re.compile(r"""[^“”"]*+[”"]\W?|(?:(?! ['‘]).)*[.?!]['’]""")
_BREAKS_OFF = re.compile(r"[a-z](?<!said)(?<!says)(?<!quote)(?<!reads)(?<! by) ?$")
_TO_THE_SPEAKER = re.compile(r"(?:Thank you, )?(?:Mr\.?|Madam) Speaker[,.]")
_ANSWER = re.compile(r"(?:ANSWER|Answer):?")
_NUMBER = re.compile(r"\d+(?:[./:]\d+)*")
_LONGEST_QUOTATION = 12  # paragraphs


class ByConvention(LabelFinder):
    def __init__(self, paragraphs: list[Paragraph], profile: Profile, found: list[Span]) -> None:
        super().__init__(paragraphs, profile, found)
        self.report = Conventions(paragraphs, profile)
        self.reader = self.report.reader
        self.uncased = UncasedLabels(self.report)
        self.said = any_of(profile.lead_ins)
        self.awaits_words = False  # of a member who has so far only been said to rise or move
        self.addressee: Label | None = None  # of the last question, until it is answered
        self.quoting_until = -1  # the index of the last paragraph that is known to be read out
        self.types = {type for _, type in self.report.shapes[:-1]}
        self.is_typeless = self.report.ending == "colon" and self.report.type in ("", "capitals")

    def sure_label(self, index: int, paragraph: Paragraph) -> int:
        openings = self.report.openings.get(index)
        if not openings or paragraph.style & BOLD:
            return 0
        opening = openings[0]
        is_sure = opening.type == "bold" and opening.ending == "colon" and self.reader.read(opening.head)
        if is_sure:
            self._add(
                opening, paragraph, "a title or office, in bold with a colon", self.report.read(opening.head, True)
            )
        return opening.used if is_sure else 0

    def label(self, index: int, paragraph: Paragraph) -> int:
        openings = self.report.openings.get(index)
        if self.addressee and _ANSWER.fullmatch(paragraph.text):
            self.found.append(Span("label", "the answer of who was asked", paragraph.text, paragraph, self.addressee))
            self.addressee = None
            return 1
        used = self._take(index, paragraph, openings) if openings else 0
        return used or (self.is_typeless and ": " in paragraph.text and self._take_misprinted(index, paragraph))

    def _take_misprinted(self, index: int, paragraph: Paragraph) -> int:
        """With no type to go by, a label that is broken or misread is known only by its words and what follows."""
        if index <= self.quoting_until or self.quotation_is_due() or paragraph.text[0] in "“\"‘'":
            return 0
        was_judged = any(opening.ending == "colon" for opening in self.report.openings.get(index, ()))
        if was_judged and self.reader.read(paragraph.text.partition(": ")[0], True):
            return 0
        if label := self.uncased.opening(paragraph.text):
            return self._add_misprinted(paragraph, "a label whose capitals are lost", f"{label.printed}:", label)
        shown = unreadable_label(paragraph.text)
        if not shown or any(self._buried(paragraph, paragraph.text)):
            return 0
        label = self.reader.read(shown[:-1])
        return self._add_misprinted(paragraph, "misprinted, and followed by words to the chair", shown, label)

    def _add_misprinted(self, paragraph: Paragraph, rule: str, shown: str, label: Label | None) -> int:
        self.found.append(Span("label", rule, shown, paragraph, label))
        self.words(paragraph, paragraph.text[len(shown) + 1 :])
        return 1

    def may_be_header(self, paragraph: Paragraph) -> bool:
        return paragraph.text[0] in "0123456789*" or (bool(paragraph.lead) and " asked " in paragraph.text[:150])

    def _take(self, index: int, paragraph: Paragraph, openings: list[Opening]) -> int:
        for opening in sorted(filter(self.report.may_fit, openings), key=self.report.fits, reverse=True):
            candidate = self._candidate(index, paragraph, opening)
            rule, outcome = judge(candidate)
            if outcome == "narration":
                self.found.append(Span("narration", rule, paragraph.text, paragraph))
                return 1
            if outcome != "none":
                self._add(opening, paragraph, rule, candidate.label if outcome == "label" else None)
                return opening.used
        return 0

    def _candidate(self, index: int, paragraph: Paragraph, opening: Opening) -> Candidate:
        label = self.report.read(opening.head, opening.ending == "colon" and opening.type == "bold")
        fits = self.report.fits(opening)
        return Candidate(
            opening,
            paragraph,
            label,
            titled=label is not None and bool(label.title or label.rank or self.reader.read(opening.head)),
            fits=fits,
            known=label is not None and self.report.has_spoken(label),
            quoted=self._is_quoted(index, paragraph, opening, fits),
            after_a_sentence=bool(self.found) and self.found[-1].kind == "speech" and _is_sentence(self.found[-1].text),
            under_a_heading=bool(self.found) and self.found[-1].kind != "label" and self.found[-1].text.isupper(),
            under_a_label=bool(self.found) and self.found[-1].kind == "label",
            report=self.report,
        )

    def _add(self, opening: Opening, paragraph: Paragraph, rule: str, label: Label | None) -> None:
        if opening.ending == "line":
            paragraph.style &= ~LINK  # it has words under it, so it is no entry in a list of contents
        if len(self.found) > 1 and self.found[-2].kind != "label" and _is_a_bare_number(self.found[-1]):
            self.found[-1].becomes("furniture", "a number above a label")
        if label and label.role == "chair" and label.name and _TO_THE_SPEAKER.match(opening.words):
            label = replace(label, role="member")  # as when a committee's chair reports to the house
        self.found.append(Span("label", rule, opening.shown, paragraph, label, opening.number))
        words = opening.words
        if opening.ending == "verb":
            lead_in = _VERB_AND_COLON.match(words)
            reported, words = (lead_in[0], words[lead_in.end() :]) if lead_in else (words, "")
            self.found.append(Span("narration", rule, reported.rstrip(), paragraph))
            self.addressee = self._named_in(reported)
        self.awaits_words = opening.ending == "verb"
        self.words(paragraph, words)

    def _named_in(self, lead_in: str) -> Label | None:
        """Whom a question is put to, where its lead-in ends with their name."""
        label = self.reader.read(lead_in.rpartition(", ")[2]) if ", " in lead_in else None
        return label if label and label.name else None

    def words(self, paragraph: Paragraph, text: str) -> None:
        if self.awaits_words and (said := self.said.match(text)):
            self.awaits_words = False
            self.found.append(Span("narration", "lead_ins", said[0].rstrip(), paragraph))
            text = text[said.end() :]
        self.speech(paragraph, text)

    def _is_quoted(self, index: int, paragraph: Paragraph, opening: Opening, fits: bool) -> bool:
        """Whether a speaker is reading out this line. Type that only labels have says no."""
        if (fits and opening.type in self.types - {"", "capitals"}) or opening.type == "bold" or not opening.words:
            return False
        if opening.ending != "colon" and not fits:
            return False
        closes = opening.words.count("”") > opening.words.count("“")
        if (
            index <= self.quoting_until
            or (paragraph.style & ITALIC and not fits)
            or (closes and self._quotation_is_open())
        ):
            return True
        if not fits and (self.quotation_is_due() or index == self.quoting_until + 1):
            self.quoting_until = index
        elif self._quotation_is_open():
            self.quoting_until = self._end_of_quotation(index)
        return index <= self.quoting_until

    def _quotation_is_open(self) -> bool:
        last = self.found[-1].text if self.found and self.found[-1].kind == "speech" else ""
        return last.count("“") > last.count("”") or bool(_OPENS_A_QUOTATION.match(last))

    def _end_of_quotation(self, index: int) -> int:
        """The paragraph that ends by closing the open quotation, if one does so before another opens."""
        for at, paragraph in enumerate(self.paragraphs[index : index + _LONGEST_QUOTATION], index):
            if _CLOSES_A_QUOTATION.fullmatch(paragraph.text):
                return at
            if "“" in paragraph.text or '"' in paragraph.text:
                break
        return -1

    def may_bury_a_label(self, paragraph: Paragraph) -> bool:
        is_marked = not self.types.isdisjoint(("", "capitals")) or any(run.style & BOLD for run in paragraph.runs[1:])
        return is_marked and self.report.ending == "colon"

    def label_starts(self, text: str, start: int, colon: int) -> Iterator[int]:
        """A label that has been seen, in a type of its own, needs no stop before it."""
        yield from super().label_starts(text, start, colon)
        before = text[start:colon].rstrip()
        if "" not in self.types and before.endswith(self.report.heads):
            rest = before.removesuffix(max(filter(before.endswith, self.report.heads), key=len))
            if _BREAKS_OFF.search(rest[-12:]):
                yield start + len(rest)

    def buried_label(self, paragraph: Paragraph, shown: str, words: str) -> Span | None:
        label = self.reader.read(shown[:-1].rstrip(), True) if len(shown) < 160 and words[:1].isupper() else None
        if not label:
            return None
        start = shown.partition(" (")[0].rstrip(":")
        in_bold = any(run.style & BOLD and start in run.text for run in paragraph.runs[1:])
        in_capitals = "capitals" in self.types and start.isupper()
        is_marked = in_bold or in_capitals or "" in self.types
        is_speaker = self.report.has_spoken(label) or self.reader.read(label.printed)
        return Span("label", "a label run into a speech", shown, paragraph, label) if is_marked and is_speaker else None


def _is_a_bare_number(span: Span) -> bool:
    return span.kind == "speech" and span.text[-1].isdigit() and bool(_NUMBER.fullmatch(span.paragraph.text))


def _is_sentence(text: str) -> bool:
    return text.rstrip('”"’)').endswith((".", "?", "!")) and not text.isupper()
