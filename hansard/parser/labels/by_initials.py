"""Where names are printed with a rank and initials, wording alone finds a label: in any type, and with no colon."""

import re
from functools import cached_property, lru_cache

from msgspec.structs import replace

from hansard.parliaments.profile import Profile, any_of, either
from hansard.parser.labels import label_reader
from hansard.parser.labels.finder import LabelFinder
from hansard.parser.labels.grammar import LONGEST_LABEL
from hansard.parser.labels.initials import InitialsReader
from hansard.parser.labels.openings import is_name_like
from hansard.parser.labels.relining import Reliner
from hansard.parser.spans import INCIDENTAL, Span, neighbour, number_parts, split_list_mark
from hansard.record.paragraph import BOLD, HEADING, ITALIC, LINK, LISTED, Paragraph
from hansard.record.sitting import Label
from hansard.record.words import fold

_BEFORE_A_SENTENCE = re.compile(r" (?=[A-Z“])")
_INITIAL = re.compile(r"\b[A-Z]\.")
_ENDS_IN_A_NAME = re.compile(r"\b[A-Z]\. .*[a-z]{3}$")
_NAME_AND_POST = re.compile(r"[A-Z][a-z]+(?: [A-Z][\w’-]+){1,2} \([A-Z].* .*\)")
_MOST_PARTS = 30  # paragraphs of a written question
_MOST_WORDS = 30  # in a label


class ByInitials(LabelFinder):
    reader: InitialsReader

    def __init__(self, paragraphs: list[Paragraph], profile: Profile, found: list[Span]) -> None:
        super().__init__(paragraphs, profile, found)
        reader = label_reader(profile)
        assert isinstance(reader, InitialsReader)
        self.reader = reader
        paragraphs[:] = Reliner(reader, profile).relined(paragraphs)
        self.question_mark = re.compile(rf"{either(profile.question_marks)}(?: (?=[A-Z(\d“])|$)")
        self.answer_mark = re.compile(rf"(?:^|(?<=[?.)] )){either(profile.answer_marks)}(?: (?=[A-Z(\d“])|$)")
        self.bare_names: list[int] = []  # where in `found` a name alone on its line was taken for a label

    def sure_label(self, index: int, paragraph: Paragraph) -> int:
        return 0  # a question's header starts as a label does

    def may_be_header(self, paragraph: Paragraph) -> bool:
        text = paragraph.text
        if text[0] in "0123456789*-–•" or paragraph.style & (BOLD | LISTED) or text[:12].isupper():
            return True
        return bool(self.reader.starts_with_rank.match(text) or (text[0].isupper() and text[-1] not in ".?"))

    def label(self, index: int, paragraph: Paragraph) -> int:
        text = paragraph.text
        if ":" in text and (self._with_colon(paragraph, text) or self._visitor(index, paragraph)):
            return 1
        if (paragraph.lead or len(text) < LONGEST_LABEL) and self._without_colon(paragraph):
            return 1
        return int(self._run_into_its_words(paragraph))

    def words(self, paragraph: Paragraph, text: str) -> None:
        """The marks of a written question can share a paragraph with its header or its words."""
        while self.found and self.found[-1].kind in ("question header", "question mark"):
            if not (mark := self.question_mark.match(text)):
                break
            self.found.append(Span("question mark", "question_marks", mark[0].rstrip(), paragraph))
            text = text[mark.end() :]
        if self._last_cue() == "question mark" and (mark := self.answer_mark.search(text)):
            self.speech(paragraph, text[: mark.start()].rstrip())
            self.found.append(Span("answer mark", "answer_marks", mark[0].rstrip(), paragraph))
            text = text[mark.end() :]
        self.speech(paragraph, text)

    def _last_cue(self) -> str:
        kinds = (span.kind for span in self.found[:-_MOST_PARTS:-1] if span.kind not in INCIDENTAL)
        return next((kind for kind in kinds if kind != "speech"), "")

    def _with_colon(self, paragraph: Paragraph, text: str) -> bool:
        colon = text.find(":", 0, LONGEST_LABEL)
        if colon < 0:
            return False
        shown, words = text[: colon + 1], text[colon + 1 :].lstrip(" :")
        in_bold = 0 if paragraph.style & HEADING else len(paragraph.lead)
        number, label = _numbered_label(self.reader, shown, in_bold)
        printed = split_list_mark(text[:colon].rstrip())[1]
        label = label or self._seen_elsewhere(printed)
        if not label and not number and in_bold >= colon and _NAME_AND_POST.fullmatch(printed):
            label = self.reader.read(printed, True) if self._last_cue() == "label" else None  # a visitor, untitled
        is_marked = bool(number or in_bold or paragraph.style & LISTED)
        if not label and not self._is_garbled(paragraph, printed, is_marked, bool(words)):
            return False
        if words and not in_bold and not number and self._is_quoted(paragraph, words):
            return False
        rule = "name and colon" if label else "starts as a label does, but cannot be read"
        self.found.append(Span("label", rule, shown, paragraph, label, number))
        self.words(paragraph, words)
        return True

    def _visitor(self, index: int, paragraph: Paragraph) -> bool:
        """Any name or post with a colon, on a line between the chair's words and words in the first person."""
        printed, following = paragraph.text[:-1].rstrip(), self.paragraphs[index + 1 : index + 2]
        if paragraph.text[-1] != ":" or paragraph.cell or " " not in printed or any(map(str.isdigit, printed)):
            return False
        if not (following and is_name_like(printed)) or self.quotation_is_due() or self._last_cue() != "label":
            return False
        last = next(span for span in reversed(self.found) if span.kind == "label")
        is_invited = last is not self.found[-1] and last.label is not None and last.label.role == "chair"
        if not (is_invited and any_of(self.profile.first_person).search(following[0].text, 0, 400)):
            return False
        label = Label(printed, "other", office=printed)  # as printed, since a name cannot be told from a post
        self.found.append(Span("label", "a visitor whom the chair has called", paragraph.text, paragraph, label))
        return True

    def _is_garbled(self, paragraph: Paragraph, printed: str, is_marked: bool, has_words: bool) -> bool:
        """`Deputy Name said:` is prose. Members do not say initials, so with those or a number it may be a label."""
        if paragraph.cell or (has_words and not is_marked) or not self.reader.may_be_label(printed):
            return False
        last = printed.rpartition(" ")[2]
        ends_in_a_verb = last.isalpha() and last.islower() and len(last) > 3
        is_only_a_rank = self.reader.starts_with_rank.fullmatch(printed)
        return bool(
            (not has_words and (is_marked or is_only_a_rank)) or (_INITIAL.search(printed) and not ends_in_a_verb)
        )

    def _is_quoted(self, paragraph: Paragraph, words: str) -> bool:
        return bool(self.quotation_is_due() or paragraph.style & ITALIC or words.count("”") > words.count("“"))

    @cached_property
    def _members(self) -> dict[str, Label | None]:
        """The members whose labels can be read, by their letters with and without rank and seat. None where two fit."""
        members: dict[str, Label | None] = {}
        for paragraph in self.paragraphs:
            colon = paragraph.text.find(":", 0, LONGEST_LABEL)
            label = _numbered_label(self.reader, paragraph.text[: colon + 1], 0)[1] if colon > 0 else None
            if not label or not label.rank or "." not in label.name:
                continue
            for seat in {"", label.seat}:
                bare = Label("", "member", label.name, label.rank, seat)
                for rank in ("", label.rank):
                    key = _letters(f"{rank} {label.name} {seat and 'of'} {seat}")
                    members[key] = bare if members.get(key, bare) == bare else None
        return members

    def _seen_elsewhere(self, printed: str) -> Label | None:
        """The label that this is but for its spaces or its rank."""
        label = self._members.get(_letters(printed.partition("(")[0])) if _INITIAL.search(printed) else None
        is_prose = "(" in printed and not printed.endswith(")")
        return replace(label, printed=printed) if label and not is_prose else None

    def _run_into_its_words(self, paragraph: Paragraph) -> bool:
        """With no colon and no bold, a label still shows by its number or by the bracket that ends it."""
        number, rest = split_list_mark(paragraph.text)
        if paragraph.cell or not self.reader.starts_with_rank.match(rest) or self.quotation_is_due():
            return False
        is_a_speech = len(number_parts(number)) > 2
        for gap in reversed(list(_BEFORE_A_SENTENCE.finditer(rest, 0, LONGEST_LABEL))[:_MOST_WORDS]):
            printed = rest[: gap.start()].rstrip(".;")
            is_closed = printed.endswith(")") or (rest[gap.start() - 1] in ".;" and _ENDS_IN_A_NAME.search(printed))
            label = self.reader.read(printed) if is_closed else self._seen_elsewhere(printed) if number else None
            if label and ("." in label.name or not label.name) and rest.endswith((".", "?", "!", "…", "]")):
                shown = paragraph.text[: len(paragraph.text) - len(rest) + gap.start()]
                self.found.append(Span("label", "a full name before the words", shown, paragraph, label, number))
                self.words(paragraph, rest[gap.end() :])
                return True
        if is_a_speech and _INITIAL.search(rest, 0, 20):
            shown = paragraph.text[: len(paragraph.text) - len(rest)].rstrip()
            self.found.append(Span("label", "a speech's number, but no label", shown, paragraph, None, number))
            self.words(paragraph, rest)
            return True
        return False

    def _without_colon(self, paragraph: Paragraph) -> bool:
        alone = not paragraph.lead or paragraph.style & BOLD
        shown = paragraph.text if alone else paragraph.lead
        words = paragraph.text[len(shown) :]
        number, printed = split_list_mark(shown.rstrip(" .;"))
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
            unlisted = replace(paragraph, style=paragraph.style & ~LISTED)  # the list's number is not this label's
            return Span("label", "name and colon, after a sentence", shown, unlisted, label, number)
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


def _letters(text: str) -> str:
    return fold(text).replace(" ", "")


@lru_cache(maxsize=1 << 12)
def _numbered_label(reader: InitialsReader, to_colon: str, in_bold: int) -> tuple[str, Label | None]:
    number, printed = split_list_mark(to_colon[:-1].rstrip())
    named_in_bold = in_bold >= len(printed.partition("(")[0].rstrip())
    return number, reader.read(printed, named_in_bold and reader.profile.untitled_labels)
