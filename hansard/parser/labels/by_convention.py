"""Labels are found by the report's own conventions. What may be one, and cannot be read, is nobody's."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.labels.conventions import Conventions
from hansard.parser.labels.finder import LabelFinder
from hansard.parser.labels.openings import Opening
from hansard.parser.spans import Span
from hansard.record.paragraph import BOLD, CENTRED, HEADING, ITALIC, LINK, Paragraph
from hansard.record.sitting import Label

_ENDS_SENTENCE = re.compile(r"[.?!—…:-]\W*$")
_ADDRESSES_THE_CHAIR = re.compile(
    r"(?i:thank you|(?:mr|madam|hon)\b.{1,25}(?:speaker|chair|president)|my lords|sir,|on a point)"
)
_QUOTES = re.compile(r" (?:says|said|writes|wrote|stated|states)$")
_LONGEST_QUOTATION = 12  # paragraphs


class Candidate(NamedTuple):
    """An opening, with what the report and the paragraphs before it say of it."""

    opening: Opening
    paragraph: Paragraph
    label: Label | None
    titled: bool  # whether its wording alone makes it a label
    fits: bool
    known: bool
    quoted: bool
    report: Conventions

    @property
    def opens_a_sentence(self) -> bool:
        return not self.opening.words[:1].islower()

    @property
    def is_placed(self) -> bool:
        return bool(self.label and (self.label.seat or self.label.party or (self.label.name and self.label.office)))

    @property
    def is_name(self) -> bool:
        plausible = self.label is not None and self.report.profile.untitled_labels
        return plausible and not self.report.is_ordinary(self.opening.head)

    @property
    def is_new_name(self) -> bool:
        opening, report = self.opening, self.report
        if not (self.is_name and self.opens_a_sentence and report.is_usual((opening.ending, opening.type))):
            return False
        if opening.head.count(")") > opening.head.count("("):
            return False
        stands_out = opening.ending == "colon" and opening.type == "bold"
        if " " not in opening.head:
            return (stands_out and len(opening.words) > 30) or (bool(opening.type) and report.has_bare_names)
        return self.is_placed or report.has_bare_names or stands_out

    @property
    def is_garbled(self) -> bool:
        head = self.opening.head
        is_fragment = head.count(")") > head.count("(")
        starts_well = self.report.reader.starts_with_title(head) and self.opening.ending == "colon"
        return bool(self.opening.type) and self.opens_a_sentence and (is_fragment or starts_well)

    @property
    def is_heading(self) -> bool:
        """A heading with a colon or dash in it, or an office alone in bold."""
        words = self.opening.words
        if not self.paragraph.style & BOLD:
            return False
        if self.paragraph.style & HEADING and not self.fits:
            return True
        if words:
            return not _ENDS_SENTENCE.search(words[-4:]) and not (self.fits and self.known)
        return not self.fits and not (self.label and self.label.name)


Outcome = Literal["label", "unsure", "none"]

# The first rule that holds decides.
RULES: tuple[tuple[str, Outcome, Callable[[Candidate], object]], ...] = (
    ("read out by the speaker", "none", lambda c: c.quoted),
    ("a quotation's lead-in", "none", lambda c: _QUOTES.search(c.opening.head)),
    ("a heading", "none", lambda c: c.is_heading),
    ("a title or office, set as this report's labels are", "label", lambda c: c.fits and c.titled),
    ("a name that recurs, set as this report's labels are", "label", lambda c: c.fits and c.known),
    ("a name, set as this report's labels are", "label", lambda c: c.fits and c.is_new_name),
    (
        "a name and what its bearer did",
        "label",
        lambda c: (
            c.opening.ending == "verb"
            and (c.titled or c.known or (c.is_placed and c.is_name))
            and c.opening.type
            and (c.report.ending, c.opening.type) in c.report.shapes
        ),
    ),
    ("set as this report's labels are, but unreadable", "unsure", lambda c: c.fits and c.is_garbled),
    ("prose", "none", lambda c: not c.opens_a_sentence or not (c.titled or c.known) or c.opening.ending == "verb"),
    (
        "a label with a slip in its ending",
        "label",
        lambda c: (
            c.opening.type
            and (c.report.ending, c.opening.type) in c.report.shapes
            and (c.opening.type != "capitals" or c.opening.ending != "line" or c.known)
            and not (c.paragraph.cell or c.paragraph.style & CENTRED)
        ),
    ),
    ("not ended as labels are", "none", lambda c: c.opening.ending != "colon" or ";" in c.opening.shown[-2:]),
    (
        "a label that has lost its type",
        "label",
        lambda c: c.known or c.is_placed or _ADDRESSES_THE_CHAIR.match(c.opening.words) or not c.opening.words,
    ),
    ("like a label, but not set as one", "unsure", lambda c: c.report.loses_type and len(c.opening.words) > 60),
)


class ByConvention(LabelFinder):
    def __init__(self, paragraphs: list[Paragraph], profile: Profile, found: list[Span]) -> None:
        super().__init__(paragraphs, profile, found)
        self.report = Conventions(paragraphs, profile)
        self.reader = self.report.reader
        self.said = any_of(profile.lead_ins)
        self.quoting_until = -1  # the index of the last paragraph that is known to be read out
        self.types = {type for _, type in self.report.shapes[:-1]}

    def sure_label(self, index: int, paragraph: Paragraph) -> int:
        openings = self.report.openings.get(index)
        if not openings or not openings[0].type or openings[0].ending != "colon" or paragraph.style & BOLD:
            return 0
        return self._take(index, paragraph, openings[:1]) if self.reader.read(openings[0].head) else 0

    def label(self, index: int, paragraph: Paragraph) -> int:
        openings = self.report.openings.get(index)
        return self._take(index, paragraph, openings) if openings else 0

    def may_be_header(self, paragraph: Paragraph) -> bool:
        return paragraph.text[0] in "0123456789*" or (bool(paragraph.lead) and " asked " in paragraph.text[:150])

    def _take(self, index: int, paragraph: Paragraph, openings: list[Opening]) -> int:
        for opening in sorted(openings, key=self.report.fits, reverse=True) if len(openings) > 1 else openings:
            label = self.report.read(opening.head, opening.ending == "colon" and opening.type == "bold")
            titled = label is not None and bool(label.title or label.rank or self.reader.read(opening.head))
            known = label is not None and self.report.has_spoken(label)
            fits = self.report.fits(opening)
            if not (fits or titled or known or opening.ending == "verb"):
                continue
            quoted = self._is_quoted(index, paragraph, opening, fits)
            candidate = Candidate(opening, paragraph, label, titled, fits, known, quoted, self.report)
            rule, outcome = next(((name, outcome) for name, outcome, holds in RULES if holds(candidate)), ("", "none"))
            if outcome != "none":
                self._add(opening, paragraph, rule, label if outcome == "label" else None)
                return opening.used
        return 0

    def _add(self, opening: Opening, paragraph: Paragraph, rule: str, label: Label | None) -> None:
        if opening.ending == "line":
            paragraph.style &= ~LINK  # it has words under it, so it is no entry in a list of contents
        self.found.append(Span("label", rule, opening.shown, paragraph, label, opening.number))
        if opening.ending == "verb" and not self.said.match(opening.words):
            self.found.append(Span("narration", rule, opening.words, paragraph))
        else:
            self.words(paragraph, opening.words)

    def words(self, paragraph: Paragraph, text: str) -> None:
        if said := self.said.match(text):
            self.found.append(Span("narration", "lead_ins", said[0].rstrip(), paragraph))
            text = text[said.end() :]
        super().words(paragraph, text)

    def _is_quoted(self, index: int, paragraph: Paragraph, opening: Opening, fits: bool) -> bool:
        """Whether a speaker is reading out this line. Type that only labels have says no."""
        if (fits and opening.type in self.types - {"", "capitals"}) or opening.type == "bold" or not opening.words:
            return False
        if opening.ending != "colon" and not fits:
            return False
        closes = opening.words.count("”") > opening.words.count("“")
        if index <= self.quoting_until or paragraph.style & ITALIC or (closes and self._quotation_is_open()):
            return True
        if not fits and (self.quotation_is_due() or index == self.quoting_until + 1):
            self.quoting_until = index
        elif self._quotation_is_open():
            self.quoting_until = self._end_of_quotation(index)
        return index <= self.quoting_until

    def _quotation_is_open(self) -> bool:
        last = self.found[-1].text if self.found and self.found[-1].kind == "speech" else ""
        return last.count("“") > last.count("”") or (last[:1] in "\"'" and last.count(last[:1]) == 1)

    def _end_of_quotation(self, index: int) -> int:
        """The paragraph that closes the open quotation, if one does so before another opens."""
        for at, paragraph in enumerate(self.paragraphs[index : index + _LONGEST_QUOTATION], index):
            text = paragraph.text
            if (
                text.count("”") > text.count("“")
                or (text.count('"') == 1 and '"' in text[-2:])
                or text.endswith((".'", "?'"))
            ):
                return at
            if "“" in text or '"' in text:
                break
        return -1

    def buried_label(self, paragraph: Paragraph, shown: str, words: str) -> Span | None:
        label = self.reader.read(shown[:-1].rstrip(), True) if len(shown) < 160 and words[:1].isupper() else None
        if not label or self.report.ending != "colon":
            return None
        start = shown.partition(" (")[0].rstrip(":")
        in_bold = any(run.style & BOLD and start in run.text for run in paragraph.runs[1:])
        in_capitals = "capitals" in self.types and start.isupper()
        is_marked = in_bold or in_capitals or "" in self.types
        is_speaker = self.report.has_spoken(label) or ((in_bold or in_capitals) and self.reader.read(label.printed))
        return Span("label", "a label run into a speech", shown, paragraph, label) if is_marked and is_speaker else None
