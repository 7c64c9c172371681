"""Whether an opening is a label, by one ordered table of rules."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from hansard.parliaments.profile import any_of
from hansard.parser.labels.conventions import Conventions
from hansard.parser.labels.grammar import LONGEST_LABEL
from hansard.parser.labels.openings import Opening
from hansard.record.paragraph import BOLD, CENTRED, HEADING, Paragraph
from hansard.record.sitting import Label

_ENDS_SENTENCE = re.compile(r"[.?!—…:-]\W*$")
_ADDRESSES_THE_CHAIR = re.compile(
    r"(?i:thank you|(?:mr|madam|hon)\b.{1,25}(?:speaker|chair|president)|my lords|sir,|on a point|point of order)"
)
_QUOTES = re.compile(r" (?:says|said|writes|wrote|stated|states)$")
_ASKED_NOBODY = re.compile(r"asked (?!the [A-Z])[a-z]")
_SECOND_SENTENCE = re.compile(r"(?:[a-z]{4}|[A-Z]{3})[.?] [A-Z]")
_LONGEST_REPORTED_ACT = 250  # characters


class Candidate(NamedTuple):
    """An opening, with what the report and the paragraphs before it say of it."""

    opening: Opening
    paragraph: Paragraph
    label: Label | None
    titled: bool  # whether its wording alone makes it a label
    fits: bool
    known: bool
    quoted: bool
    after_a_sentence: bool
    under_a_heading: bool
    under_a_label: bool  # that has no words yet
    report: Conventions

    @property
    def opens_a_sentence(self) -> bool:
        return not self.opening.words[:1].islower()

    @property
    def addresses_the_chair(self) -> bool:
        return bool(_ADDRESSES_THE_CHAIR.match(self.opening.words))

    @property
    def speaks(self) -> bool:
        """Whether the words are such as a speaker opens with."""
        words = self.opening.words
        in_first_person = any_of(self.report.profile.first_person).search(words, 0, 200)
        return bool(in_first_person or self.addresses_the_chair or words.endswith("?"))

    @property
    def is_placed(self) -> bool:
        return self.label is not None and self.label.is_placed

    @property
    def is_name(self) -> bool:
        head = self.opening.head
        is_whole = self.label is not None and head.count(")") <= head.count("(")
        return is_whole and self.report.profile.untitled_labels and not self.report.is_ordinary(head)

    @property
    def has_the_type(self) -> bool:
        return bool(self.opening.type) and (self.report.ending, self.opening.type) in self.report.shapes

    @property
    def has_the_ending(self) -> bool:
        return self.opening.ending == self.report.ending and not self.opening.is_misprinted

    @property
    def is_new_name(self) -> bool:
        opening, report = self.opening, self.report
        if opening.is_misprinted and not self.speaks:
            return False
        if not (self.is_name and self.opens_a_sentence and report.is_usual((opening.ending, opening.type))):
            return False
        stands_out = self.has_the_type and (opening.ending == "colon" or opening.type.startswith("face"))
        if " " not in opening.head:
            is_usual = report.has_bare_names and (opening.type or self.speaks or not opening.head[0].isascii())
            return bool(is_usual) or (stands_out and self.speaks)
        is_a_turn = opening.ending == "colon" and (self.speaks or opening.words.startswith("["))
        return self.is_placed or report.has_bare_names or stands_out or is_a_turn

    @property
    def is_a_whole_speech(self) -> bool:
        """A sentence with few small words, such as `Certainly, Mr Chairman.`, can pass for a name."""
        is_a_sentence = self.opening.ending == "line" and self.opening.shown.endswith(".")
        return is_a_sentence and self.under_a_label and not (self.titled or self.known)

    @property
    def has_seat_and_party(self) -> bool:
        is_full = self.label and self.label.seat and self.label.party and " " in self.label.name
        return bool(is_full) and self.opening.ending == "colon" and not self.opening.is_misprinted and self.is_name

    @property
    def may_be_a_stranger(self) -> bool:
        """A bare name and a colon between two sentences, with no type to say whether it is a label."""
        opening = self.opening
        is_plain = opening.ending == "colon" and self.has_the_ending and not self.report.type
        return is_plain and self.after_a_sentence and " " in opening.head and len(opening.words) > 80 and self.is_name

    @property
    def is_in_weaker_type(self) -> bool:
        """Where only capitals mark labels, reports often leave them off. A bare call to the chair is no label."""
        if not (self.label and self.has_the_ending and self.report.type == "capitals" and self.opening.words):
            return False
        if self.opening.ending != "colon":
            is_heard = self.known or self.is_placed or self.opening.ending != "stop" or self.addresses_the_chair
            is_office = self.opening.head.startswith("The ") or self.label.role == "other"
            return self.titled and (is_heard if self.label.name else is_office)
        return self.titled or (" " in self.opening.head and self.is_name and (self.is_placed or self.speaks))

    @property
    def is_garbled(self) -> bool:
        opening, report = self.opening, self.report
        if not ((opening.type or not opening.words) and self.opens_a_sentence and opening.ending == "colon"):
            return False
        is_gibberish = self.label is None and opening.head.endswith(")") and not report.is_ordinary(opening.head)
        is_fragment = opening.head.count(")") > opening.head.count("(")
        return is_gibberish or is_fragment or report.reader.starts_with_title(opening.head)

    @property
    def is_heading(self) -> bool:
        """A heading with a colon or dash in it, or an office alone in bold."""
        style, words = self.paragraph.style, self.opening.words
        if not style & BOLD:
            return False
        if style & HEADING and not self.fits:
            return bool(words) or not (self.has_the_type and self.titled and self.label and self.label.name)
        if words:
            return not _ENDS_SENTENCE.search(words[-4:]) and not (self.fits and self.known)
        return not self.fits and not (self.label and self.label.name)

    @property
    def is_an_act(self) -> bool:
        """Whether it names a member and goes on to what they did."""
        return self.opening.ending == "verb" and (self.titled or self.known or (self.is_placed and self.is_name))

    @property
    def is_recounted(self) -> bool:
        """A reply may start `Mr Pell asked about the pier.` A tabled question says whom it asks, or is one sentence."""
        opening = self.opening
        if opening.type or opening.number or not _ASKED_NOBODY.match(opening.words):
            return False
        return bool(
            _SECOND_SENTENCE.search(opening.words) or any_of(self.report.profile.first_person).search(opening.words)
        )

    @property
    def takes_the_floor(self) -> bool:
        starts_an_item = bool(self.opening.number) or not self.after_a_sentence
        is_journal = self.opening.words.endswith(", stating:") and len(self.report.speakers) < 3
        return self.has_the_type or is_journal or (starts_an_item and self.report.type in ("", "capitals"))

    @property
    def is_reported(self) -> bool:
        is_short = len(self.paragraph.text) < _LONGEST_REPORTED_ACT and not self.opening.words.startswith("asked")
        return is_short and self.known and not self.speaks and " " in self.opening.head

    @property
    def has_a_slip_in_its_ending(self) -> bool:
        in_a_list = self.paragraph.cell or self.paragraph.style & CENTRED
        is_only_shouted = self.opening.type == "capitals" and self.opening.ending in ("line", "type") and not self.known
        return self.has_the_type and not in_a_list and not is_only_shouted

    @property
    def has_a_stop_for_its_colon(self) -> bool:
        """A known speaker with a stop or semicolon for the colon, as a scan of plain type may give."""
        opening, report = self.opening, self.report
        ends_in_a_mark = opening.ending in ("stop", "colon") and report.ending == "colon"
        if not (ends_in_a_mark and self.label and self.titled and report.type in ("", "capitals")):
            return False
        if not self.label.name:  # a speech may go on with `Mr. Speaker.`, but none starts so under a heading
            return self.known and self.under_a_heading
        if self.addresses_the_chair:
            return self.known or self.is_placed
        is_listed = len(opening.words) < 60 or report.reader.starts_with_title(opening.words[:30])
        is_likely = (self.known or self.speaks) if opening.is_misprinted else (self.known and self.under_a_heading)
        return is_likely and not is_listed

    @property
    def has_lost_its_type(self) -> bool:
        return self.known or self.is_placed or not self.opening.words or self.addresses_the_chair


Outcome = Literal["label", "unsure", "narration", "none"]

# The first rule that holds decides.
_RULES: tuple[tuple[str, Outcome, Callable[[Candidate], object]], ...] = (
    ("read out by the speaker", "none", lambda c: c.quoted),
    ("the lead-in to a quotation", "none", lambda c: c.opening.ending == "colon" and _QUOTES.search(c.opening.head)),
    ("an entry in a list", "none", lambda c: c.opening.is_an_entry and not (c.has_the_type and c.known)),
    ("a word and a figure", "none", lambda c: c.opening.is_a_word_and_a_figure and not (c.titled or c.known)),
    ("a heading", "none", lambda c: c.is_heading),
    ("all that the last speaker says", "none", lambda c: c.is_a_whole_speech),
    ("a title or office, set as this report's labels are", "label", lambda c: c.fits and c.titled),
    ("a name that recurs, set as this report's labels are", "label", lambda c: c.fits and c.known),
    ("a name, set as this report's labels are", "label", lambda c: c.fits and c.is_new_name),
    ("what a speaker says that a member asked", "none", lambda c: c.is_an_act and c.is_recounted),
    ("a name and what its bearer did", "label", lambda c: c.is_an_act and c.takes_the_floor),
    ("what a member did", "narration", lambda c: c.is_an_act and c.is_reported),
    ("set as this report's labels are, but unreadable", "unsure", lambda c: c.fits and c.is_garbled),
    ("prose", "none", lambda c: c.opening.ending == "verb" or not c.opens_a_sentence),
    ("a label that is not in capitals", "label", lambda c: c.is_in_weaker_type),
    ("a name that may be a speaker's, where labels are plain", "unsure", lambda c: c.fits and c.may_be_a_stranger),
    ("a name with its seat and party", "label", lambda c: c.has_seat_and_party),
    ("nobody known", "none", lambda c: not (c.titled or c.known)),
    ("a label with a slip in its ending", "label", lambda c: c.has_a_slip_in_its_ending),
    ("a speaker who addresses the chair", "label", lambda c: c.has_a_stop_for_its_colon),
    ("not ended as a label", "none", lambda c: c.opening.ending != "colon" or c.opening.is_misprinted),
    ("a label that has lost its type", "label", lambda c: c.has_lost_its_type),
    ("like a label, in a report that loses type", "unsure", lambda c: c.report.loses_type and c.speaks),
)


def unreadable_label(text: str) -> str:
    """Its start, if that is mostly in capitals and has after its colon such words as open a speech."""
    head, _, words = text[: LONGEST_LABEL // 2].partition(": ")
    is_a_note = head.startswith("(") and head.endswith(")") and head.count("(") == 1  # such as `(Translation)`
    if not _ADDRESSES_THE_CHAIR.match(words) or _QUOTES.search(head) or is_a_note:
        return ""
    parts = head.split()
    return f"{head}:" if 3 * sum(part.islower() for part in parts) < len(parts) and head[-1] not in "?!" else ""


def judge(candidate: Candidate) -> tuple[str, Outcome]:
    return next(((name, outcome) for name, outcome, holds in _RULES if holds(candidate)), ("", "none"))
