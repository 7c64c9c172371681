"""What the classifier asks of a way of finding labels."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator

from hansard.parliaments.profile import Profile
from hansard.parser.labels.grammar import LONGEST_LABEL, LabelReader
from hansard.parser.spans import Span
from hansard.parser.speech import spoken
from hansard.record.paragraph import Paragraph

_SENTENCE_END = re.compile(
    r"(?:[?!…”\])—]|(?<!\b[A-Z])(?<!\bSt)(?<!\b[MD][rRsS])(?<!\bM[rR][sS])(?<!\bH[oO][nN])\.) (?=\d|[A-Z])"
    r"|(?<=[a-z])(?: ?--+ ?|—)(?=[A-Z])"  # a speaker who is cut short
    r"|(?<=[a-z]{3}[.?!])(?=[A-Z]{2}|M[rs]{1,2}\b)"  # a break that was lost
)
_COLON = re.compile(": ?")


class LabelFinder(ABC):
    """Adds to `found`, the spans so far. A method that looks for a label returns the paragraphs that it used."""

    reader: LabelReader

    def __init__(self, paragraphs: list[Paragraph], profile: Profile, found: list[Span]) -> None:
        self.paragraphs, self.profile, self.found = paragraphs, profile, found

    @abstractmethod
    def sure_label(self, index: int, paragraph: Paragraph) -> int:
        """A label that no other rule need be tried against."""

    @abstractmethod
    def label(self, index: int, paragraph: Paragraph) -> int: ...

    @abstractmethod
    def may_be_header(self, paragraph: Paragraph) -> bool: ...

    @abstractmethod
    def buried_label(self, paragraph: Paragraph, shown: str, words: str) -> Span | None:
        """The label that this text is, though it stands after a sentence and not at the start of its paragraph."""

    def finish(self) -> None:  # noqa: B027
        """Settle what depends on the spans that came after."""

    def quotation_is_due(self) -> bool:
        return bool(self.found) and self.found[-1].kind == "speech" and self.found[-1].text.endswith((":", ":-", ":—"))

    @abstractmethod
    def words(self, paragraph: Paragraph, text: str) -> None:
        """What is left of a paragraph that a rule has taken, or all of one that none has."""

    def speech(self, paragraph: Paragraph, text: str) -> None:
        """Speech, less its stage directions and any labels that have been run into it."""
        start = 0
        if ":" in text and self.may_bury_a_label(paragraph):
            for label, label_start, words_start in self._buried(paragraph, text):
                self.found += [*spoken(paragraph, text[start:label_start].rstrip(), self.profile), label]
                start = words_start
        self.found += spoken(paragraph, text[start:], self.profile)

    def may_bury_a_label(self, paragraph: Paragraph) -> bool:
        return True

    def label_starts(self, text: str, start: int, colon: int) -> Iterator[int]:
        """Where, between these places, a label could start that ends at the colon."""
        return (end.end() for end in _SENTENCE_END.finditer(text, start, colon))

    def _buried(self, paragraph: Paragraph, text: str) -> Iterator[tuple[Span, int, int]]:
        previous = open_quotes = 0
        for colon in _COLON.finditer(text):
            at = colon.start()
            open_quotes += text.count("“", previous, at) - text.count("”", previous, at)
            for start in self.label_starts(text, max(previous, at - LONGEST_LABEL), at) if open_quotes <= 0 else ():
                if label := self.buried_label(paragraph, text[start : at + 1], text[colon.end() :][:80]):
                    yield label, start, colon.end()
                    break
            previous = colon.end()
