"""Where names are printed with a rank and initials, wording alone finds a label: in any type, and with no colon."""

import re
from functools import lru_cache

from hansard.parliaments.profile import Profile
from hansard.parser.labels import label_reader
from hansard.parser.labels.finder import LabelFinder
from hansard.parser.labels.grammar import LONGEST_LABEL
from hansard.parser.labels.initials import InitialsReader
from hansard.parser.spans import Span, neighbour, split_number
from hansard.record.paragraph import BOLD, HEADING, ITALIC, LINK, LISTED, Paragraph
from hansard.record.sitting import Label

_LABEL_AFTER_HEADING = re.compile(r" (?=The (?:Deputy |Acting )?[A-Z]\w+(?: of the \w+)?(?: \([^()]*\))? ?:$)")


class ByInitials(LabelFinder):
    reader: InitialsReader

    def __init__(self, paragraphs: list[Paragraph], profile: Profile, found: list[Span]) -> None:
        super().__init__(paragraphs, profile, found)
        reader = label_reader(profile)
        assert isinstance(reader, InitialsReader)
        self.reader = reader
        self.bare_names: list[int] = []  # where in `found` a name alone on its line was taken for a label

    def sure_label(self, index: int, paragraph: Paragraph) -> int:
        return 0  # a question's header starts as a label does

    def may_be_header(self, paragraph: Paragraph) -> bool:
        text = paragraph.text
        return bool(
            text[0] in "0123456789*-–" or paragraph.style & (BOLD | LISTED) or self.reader.starts_with_rank.match(text)
        )

    def label(self, index: int, paragraph: Paragraph) -> int:
        text = paragraph.text
        if ":" in text and (self._with_colon(paragraph, text) or self._after_a_heading(paragraph)):
            return 1
        if paragraph.lead or len(text) < LONGEST_LABEL:
            return self._wrapped(index) or int(self._without_colon(paragraph))
        return 0

    def _with_colon(self, paragraph: Paragraph, text: str) -> bool:
        colon = text.find(":", 0, LONGEST_LABEL)
        if colon < 0:
            return False
        shown, words = text[: colon + 1], text[colon + 1 :].lstrip(" :")
        in_bold = 0 if paragraph.style & HEADING else len(paragraph.lead)
        number, label = _numbered_label(self.reader, shown, in_bold)
        if not label and number and not words:
            label = self.reader.unreadable(split_number(text[:colon].rstrip())[1])
        if not label or (words and not in_bold and not number and self._is_quoted(paragraph, words)):
            return False
        self.found.append(Span("label", "name and colon", shown, paragraph, label, number))
        self.words(paragraph, words)
        return True

    def _is_quoted(self, paragraph: Paragraph, words: str) -> bool:
        return bool(self.quotation_is_due() or paragraph.style & ITALIC or words.count("”") > words.count("“"))

    def _after_a_heading(self, paragraph: Paragraph) -> bool:
        """The chair's label at the end of a numbered heading's line."""
        text = paragraph.text
        parting = _LABEL_AFTER_HEADING.search(text) if split_number(text)[0] and len(text) < LONGEST_LABEL else None
        label = parting and self.reader.read(text[parting.end() : -1].rstrip())
        if not parting or not label or label.role != "chair" or text[parting.start() - 1] in ".?!":
            return False
        heading = Paragraph(paragraph.number, text[: parting.start()], paragraph.style)
        self.words(heading, heading.text)
        self.found.append(Span("label", "name and colon, after a heading", text[parting.end() :], paragraph, label))
        return True

    def _wrapped(self, index: int) -> int:
        """A label that a line, or the top of a column, has broken in two."""
        first, *following = self.paragraphs[index : index + 2]
        if ":" in first.text or first.text.endswith(("?", "!")) or not following:
            return 0
        rest = following[0].text
        unfinished = first.text.count("(") > first.text.count(")") or first.text.endswith((" of", " and", ",", " St."))
        carries_on = unfinished or rest.startswith(("(", "of ", "and ", ":"))
        return 2 if carries_on and self._with_colon(first, f"{first.text} {rest}") else 0

    def _without_colon(self, paragraph: Paragraph) -> bool:
        alone = not paragraph.lead or paragraph.style & BOLD
        shown = paragraph.text if alone else paragraph.lead
        words = paragraph.text[len(shown) :]
        number, printed = split_number(shown.rstrip(" .;"))
        label = None if paragraph.cell or paragraph.style & LINK else self.reader.read(printed)
        if not label or (words and not (words[0] == " " and words[1].isupper())):
            return False
        if alone and not label.name and not label.seat and (label.minister or label.role == "other"):
            return False  # an office alone is a heading
        rule = "a name alone on its line" if alone else "a name in bold before the words"
        self.bare_names += [len(self.found)] if alone else []
        self.found.append(Span("label", rule, shown, paragraph, label, number))
        self.words(paragraph, words.lstrip())
        return True

    def buried_label(self, paragraph: Paragraph, shown: str, words: str) -> Span | None:
        number, label = _numbered_label(self.reader, shown, 0)
        if label and ("." in label.name or not (label.name or label.minister or words[:1].islower())):
            return Span("label", "name and colon, after a sentence", shown, paragraph, label, number)
        return None

    def finish(self) -> None:
        """A name with no words under it was spoken, as when the chair calls a member; so was one in a list."""
        for span in [self.found[index] for index in self.bare_names if not self._has_a_speech(index)]:
            span.becomes("speech", "a name with no speech of its own")
            span.label, span.number = None, ""

    def _has_a_speech(self, index: int) -> bool:
        span, before, after = self.found[index], neighbour(self.found, index, -1), neighbour(self.found, index, 1)
        if after is None or after.kind != "speech":
            return False
        after_label = before is not None and before.kind in ("label", "question header")
        in_full = span.label is not None and ("." in span.label.name or not span.label.name)
        return bool(span.number or span.bold or (in_full and not after_label))


@lru_cache(maxsize=1 << 12)
def _numbered_label(reader: InitialsReader, to_colon: str, in_bold: int) -> tuple[str, Label | None]:
    number, printed = split_number(to_colon[:-1].rstrip())
    named_in_bold = in_bold >= len(printed.partition("(")[0].rstrip())
    return number, reader.read(printed, named_in_bold and reader.profile.untitled_labels)
