"""A paragraph of debate is split into the label that opens a turn, the words spoken, and stage directions."""

import re
from functools import cached_property

from hansard.parser.labels import LONGEST_LABEL
from hansard.parser.rules import LONGEST_FORMULA, Rules
from hansard.parser.spans import SPOKEN, Span, neighbour, split_number
from hansard.record.paragraph import BOLD, HEADING, ITALIC, LINK, Paragraph
from hansard.record.sitting import Label

_SENTENCE_END = re.compile(r"(?:[?!…”\])]|(?<!\b[A-Z])(?<!\bSt)(?<!\bMr)(?<!\bMrs)\.) (?=\d|[A-Z])")
_BRACKET = re.compile(r"\(")
_COLON = re.compile(": ?")


class TurnSplitter:
    """Adds to `found`. A method that looks for a label says whether it found one, and adds nothing if not."""

    def __init__(self, rules: Rules, paragraphs: list[Paragraph], found: list[Span]) -> None:
        self.rules = rules
        self.profile = rules.profile
        self.paragraphs = paragraphs
        self.found = found
        self.bare_names: list[int] = []  # where in `found` a name alone on its line was taken for a label

    def label_with_colon(self, paragraph: Paragraph, text: str) -> bool:
        colon = text.find(":", 0, LONGEST_LABEL)
        if colon < 0:
            return False
        bold = len(paragraph.lead)
        shown = text[: colon + 1]
        number, label = self.rules.numbered_label(shown, 0 if paragraph.style & HEADING else bold)
        words = text[colon + 1 :].lstrip(" :")
        if not label and number and not words:
            label = self.rules.labels.unreadable(split_number(text[:colon].rstrip())[1])
        if not label:
            return self.mark_with_words(paragraph, shown, words)
        if words and not bold and not number and self.is_quoted(paragraph, label, words):
            return False
        if words and paragraph.style & BOLD and not self.profile.initials and not re.search(r"[.?!—…]\W*$", words):
            return False  # a heading with a colon in it
        rule = "name and colon, in bold" if bold else "name and colon"
        self.found.append(Span("label", rule, shown, paragraph, label, number))
        self.words(paragraph, words)
        return True

    def mark_with_words(self, paragraph: Paragraph, mark: str, words: str) -> bool:
        """`Question` or `Answer` in one paragraph with its text."""
        found = self.rules.formula.match(mark) if self.found and len(mark) < 20 else None
        if not found or found.lastgroup not in ("question_marks", "answer_marks"):
            return False
        self.found.append(Span(self.rules.formulas[found.lastgroup][0], found.lastgroup, mark, paragraph))
        self.words(paragraph, words)
        return True

    def is_quoted(self, paragraph: Paragraph, label: Label, words: str) -> bool:
        """Whether a label in plain type, with words after it, is only something that the speaker says or reads out."""
        if self.quotation_is_due() or paragraph.style & ITALIC or words.count("”") > words.count("“"):
            return True
        if self.profile.initials or (label.office and (label.name or label.printed.startswith("The "))):
            return False
        return self.labels_in_bold.count(":") >= 3 and (label.name or label.printed) not in self.labels_in_bold

    def quotation_is_due(self) -> bool:
        return bool(self.found) and self.found[-1].kind == "speech" and self.found[-1].text.endswith(":")

    @cached_property
    def labels_in_bold(self) -> str:
        return "\n".join({paragraph.lead for paragraph in self.paragraphs})

    def irregular_label(self, index: int) -> int:
        """The paragraphs used by a label that has no colon in this one."""
        return self.wrapped_label(index) or int(self.label_without_colon(self.paragraphs[index]))

    def wrapped_label(self, index: int) -> int:
        """The paragraphs used by a label that a line, or the top of a column, has broken in two."""
        first, *following = self.paragraphs[index : index + 3]
        if ":" in first.text or first.text.endswith(("?", "!")):
            return 0
        between = [one for one in following[:1] if self.rules.furniture.fullmatch(one.text[:LONGEST_FORMULA])]
        rest = following[len(between)].text if len(following) > len(between) else ""
        unfinished = first.text.count("(") > first.text.count(")") or first.text.endswith((" of", " and", ",", " St."))
        carries_on = unfinished or rest.startswith(("(", "of ", "and ", ":"))
        if not carries_on or not self.label_with_colon(first, f"{first.text} {rest}"):
            return 0
        self.found += [Span("furniture", "furniture", one.text, one) for one in between]
        return 2 + len(between)

    def label_without_colon(self, paragraph: Paragraph) -> bool:
        if paragraph.cell or paragraph.style & LINK:
            return False
        alone = not paragraph.lead or paragraph.style & BOLD
        if alone and paragraph.style & HEADING and not self.profile.initials:
            return False
        shown = paragraph.text if alone else paragraph.lead
        words = paragraph.text[len(shown) :].lstrip()
        number, printed = split_number(shown.rstrip(" .;"))
        label = self.rules.labels.read(printed)
        moves = words.startswith("moved")
        if not label and words and paragraph.text.startswith(shown + " "):
            return self.mark_with_words(paragraph, shown, words)
        if not label or (words and not ((moves or words[0].isupper()) and paragraph.text.startswith(shown + " "))):
            return False
        if alone and not label.name and not label.seat and (label.minister or label.role == "other"):
            return False  # an office alone is a heading
        rule = "a name alone on its line" if alone else "a name in bold before the words"
        self.bare_names += [len(self.found)] if alone else []
        self.found.append(Span("label", rule, shown, paragraph, label, number))
        if moves:
            self.found.append(Span("narration", "what a named member moved", words, paragraph))
        else:
            self.words(paragraph, words)
        return True

    def words(self, paragraph: Paragraph, text: str) -> None:
        """Speech, less its stage directions and any labels that a page made from a PDF has run into it."""
        if not self.profile.initials or ":" not in text:  # only initials make a label sure enough to dig out
            self.speech(paragraph, text)
            return
        start = previous = open_quotes = 0
        for colon in _COLON.finditer(text):
            open_quotes += text.count("“", previous, colon.start()) - text.count("”", previous, colon.start())
            if open_quotes <= 0 and (buried := self.label_before(paragraph, text, previous, colon)):
                self.speech(paragraph, text[start : colon.start() + 1 - len(buried.text)].rstrip())
                self.found.append(buried)
                start = colon.end()
            previous = colon.end()
        self.speech(paragraph, text[start:])

    def label_before(self, paragraph: Paragraph, text: str, earliest: int, colon: re.Match[str]) -> Span | None:
        """The label between the end of a sentence and this colon: one with initials, a short form or an office."""
        for end in _SENTENCE_END.finditer(text, max(earliest, colon.start() - LONGEST_LABEL), colon.start()):
            shown = text[end.end() : colon.start() + 1]
            number, label = self.rules.numbered_label(shown, 0)
            opens_speech = not text[colon.end() : colon.end() + 1].islower()
            if label and ("." in label.name or (not label.name and not label.minister and opens_speech)):
                return Span("label", "name and colon, after a sentence", shown, paragraph, label, number)
        return None

    def has_direction(self, text: str) -> bool:
        """Trying the patterns only at brackets is several times quicker than a search."""
        return "[" in text or any(self.rules.directions.match(text, one.start()) for one in _BRACKET.finditer(text))

    def speech(self, paragraph: Paragraph, text: str) -> None:
        if ("[" in text or "(" in text) and self.has_direction(text):
            directions = [one[0] for one in self.rules.directions.finditer(text)]
            spoken = re.sub(r" (?=[,.;?!](?: |$))", "", " ".join(self.rules.directions.sub(" ", text).split()))
            if not (spoken and paragraph.style & HEADING):
                self.found += [Span("speech", SPOKEN, spoken, paragraph)] if spoken else []
                self.found += [Span("direction", "directions", words, paragraph) for words in directions]
                return
        if text:
            self.found.append(Span("speech", SPOKEN, text, paragraph))

    def settle_bare_names(self) -> None:
        """A name with no words under it was spoken, as when the chair calls a member; so was one in a list."""
        spans, spoken = self.found, []
        for index in self.bare_names:
            span, before, after = spans[index], neighbour(spans, index, -1), neighbour(spans, index, 1)
            has_words = after is not None and after.kind == "speech"
            after_label = before is not None and before.kind in ("label", "question header")
            full = span.label is not None and ("." in span.label.name or not span.label.name)
            if not has_words or (not (span.number or span.bold) and (after_label or not full)):
                spoken.append(span)
        for span in spoken:
            span.becomes("speech", "a name with no speech of its own")
            span.label, span.number = None, ""
