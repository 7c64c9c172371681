"""Paragraphs are split and joined into Spans, and each is given its kind with the rule that gave it."""

import re
from functools import cached_property, lru_cache

from hansard.parliaments.profile import Profile, any_of, either
from hansard.transcript.ballots import BallotReader
from hansard.transcript.headers import HeaderReader
from hansard.transcript.headings import settle_headings
from hansard.transcript.labels import LONGEST_LABEL, label_reader
from hansard.transcript.margins import set_margins_aside
from hansard.transcript.model import Label
from hansard.transcript.paragraphs import ASIDE, BOLD, HEADING, ITALIC, LINK, LISTED, Paragraph
from hansard.transcript.spans import SPOKEN, Kind, Span, neighbour, split_number

_LONGEST_FORMULA = 500  # marks, furniture and the reporter's stock phrases are shorter than this
_SENTENCE_END = re.compile(r"(?:[?!…”\])]|(?<!\b[A-Z])(?<!\bSt)(?<!\bMr)(?<!\bMrs)\.) (?=\d|[A-Z])")
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Yy]ou)\b|^[“\"‘']")
_BRACKET = re.compile(r"\(")
_COLON = re.compile(": ?")
_WITHOUT_COLON = "a name alone on its line"


def classify(paragraphs: list[Paragraph], profile: Profile) -> list[Span]:
    """Every word of the paragraphs is in exactly one of the spans."""
    _ignore_leaked_bold(paragraphs)
    spans = _Classifier(_rules(profile), paragraphs).spans()
    _settle_labels_without_colons(spans)
    body = set_margins_aside(spans)
    settle_headings(body, profile)
    return spans


def _ignore_leaked_bold(paragraphs: list[Paragraph]) -> None:
    """Where most sentences are bold, as after a tag that was never closed, bold is no evidence."""
    sentences = [one for one in paragraphs[:: len(paragraphs) // 100 + 1] if one.text.endswith((".", "?"))]
    if len(sentences) > 2 and 2 * sum(bool(one.style & BOLD) for one in sentences) > len(sentences):
        for paragraph in paragraphs:
            if paragraph.style & BOLD and not paragraph.style & HEADING:
                paragraph.style, paragraph.lead = paragraph.style & ~BOLD, ""


class _Rules:
    """A profile's patterns, compiled."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.labels = label_reader(profile)
        self.headers = HeaderReader(profile)
        self.ballots = BallotReader(profile)
        self.directions = any_of(profile.directions)
        self.formulas: dict[str, tuple[Kind, tuple[str, ...]]] = {
            "time_marks": ("mark", profile.time_marks),
            "furniture": ("furniture", profile.furniture),
            "openings": ("narration", profile.openings),
            "closings": ("narration", profile.closings),
            "narration": ("narration", profile.narration),
            "question_marks": ("question mark", profile.question_marks),
            "answer_marks": ("answer mark", profile.answer_marks),
        }
        whole_lines = "|".join(f"(?P<{name}>{either(patterns)})" for name, (_, patterns) in self.formulas.items())
        self.formula = re.compile(f"(?:{whole_lines})$|(?P<narration_blocks>{either(profile.narration_blocks)})")
        self.formulas["narration_blocks"] = ("narration", profile.narration_blocks)
        self.numbered_label = lru_cache(maxsize=1 << 12)(self._numbered_label)

    def _numbered_label(self, text: str, bold_characters: int) -> tuple[str, Label | None]:
        number, printed = split_number(text.rstrip())
        named_in_bold = bold_characters >= len(printed.partition("(")[0].rstrip())
        return number, self.labels.read(printed, named_in_bold and self.profile.untitled_labels)


@lru_cache(maxsize=16)
def _rules(profile: Profile) -> _Rules:
    return _Rules(profile)


class _Classifier:
    def __init__(self, rules: _Rules, paragraphs: list[Paragraph]) -> None:
        self.rules = rules
        self.profile = rules.profile
        self.paragraphs = paragraphs
        self.found: list[Span] = []
        self.in_vote_list = False
        self.match_formula, self.match_vote_head = rules.formula.match, rules.ballots.head.match
        # A navigation tag that was never closed would otherwise hide the whole report.
        self.aside = ASIDE if any(":" in one.text and not one.style & ASIDE for one in paragraphs) else 0

    def spans(self) -> list[Span]:
        taken = 0
        for index, paragraph in enumerate(self.paragraphs):
            if index >= taken:
                taken = index + self.take(index, paragraph)
        return self.found

    def take(self, index: int, paragraph: Paragraph) -> int:
        """Make the spans that start in this paragraph, and say how many paragraphs they use."""
        text, style, initials = paragraph.text, paragraph.style, self.profile.initials
        if style & self.aside:
            self.found.append(Span("furniture", "site navigation", text, paragraph))
            return 1
        if (
            not initials
            and not style & BOLD
            and paragraph.lead.endswith(":")
            and self.label_with_colon(paragraph, text)
        ):
            self.in_vote_list = False  # the commonest label, tried first for speed
            return 1
        if (formula := self.match_formula(text, 0, _LONGEST_FORMULA)) and self.formula(paragraph, formula):
            return 1
        if (self.in_vote_list or self.match_vote_head(text)) and self.vote_line(paragraph):
            return 1
        starts_item = text[0] in "0123456789*" or (initials and style & (BOLD | LISTED))
        may_be_header = starts_item or (initials and self.rules.labels.starts_with_rank.match(text))
        if may_be_header and (header := self.rules.headers.read(self.paragraphs, index)):
            self.found.append(header[0])
            self.words(paragraph if header[2] == 1 else self.paragraphs[index + header[2] - 1], header[1])
            return header[2]
        if ":" in text and self.label_with_colon(paragraph, text):
            return 1
        if paragraph.lead or (initials and len(text) < LONGEST_LABEL):
            if used := self.wrapped_label(index):
                return used
            if self.label_without_colon(paragraph):
                return 1
        if style & ITALIC and self.is_reporters_italic(text):
            self.found.append(Span("narration", "italics", text, paragraph))
        elif initials or "[" in text or "(" in text:
            self.words(paragraph, text)
        else:
            self.found.append(Span("speech", SPOKEN, text, paragraph))
        return 1

    def formula(self, paragraph: Paragraph, found: re.Match[str]) -> bool:
        assert found.lastgroup
        kind = self.rules.formulas[found.lastgroup][0]
        if kind == "mark" and paragraph.cell and paragraph.text.isdigit():
            return False
        if len(paragraph.text) > _LONGEST_FORMULA and found.lastgroup != "narration_blocks":
            return False
        self.found.append(Span(kind, found.lastgroup, paragraph.text, paragraph))
        self.in_vote_list &= kind in ("mark", "furniture")
        return True

    def vote_line(self, paragraph: Paragraph) -> bool:
        ballot = self.rules.ballots.heads(paragraph.text)
        if ballot is None and self.in_vote_list and not paragraph.style & HEADING:
            last = self.found[-1].paragraph
            leaves_list = not paragraph.cell and (last.cell or (paragraph.style & BOLD and not last.style & BOLD))
            ballot = None if leaves_list else self.rules.ballots.voters(paragraph.text)
        self.in_vote_list = ballot is not None
        if ballot is not None:
            rule = "head of a vote list" if ballot.heads else "under the head of a vote list"
            self.found.append(Span("vote", rule, paragraph.text, paragraph, ballot=ballot))
        return self.in_vote_list

    def label_with_colon(self, paragraph: Paragraph, text: str) -> bool:
        colon = text.find(":", 0, LONGEST_LABEL)
        if colon < 0:
            return False
        bold = len(paragraph.lead)
        number, label = self.rules.numbered_label(text[:colon], 0 if paragraph.style & HEADING else min(bold, colon))
        words = text[colon + 1 :].lstrip(" :")
        if not label and number and not words:
            label = self.rules.labels.unreadable(split_number(text[:colon].rstrip())[1])
        if not label:
            return self.mark_with_words(paragraph, text[: colon + 1], words)
        if words and not bold and not number and self.is_quoted(paragraph, label, words):
            return False
        if words and paragraph.style & BOLD and not self.profile.initials and not re.search(r"[.?!—…]\W*$", words):
            return False  # a heading with a colon in it
        rule = "name and colon, in bold" if bold else "name and colon"
        self.found.append(Span("label", rule, text[: colon + 1], paragraph, label, number))
        self.words(paragraph, words)
        return True

    def mark_with_words(self, paragraph: Paragraph, mark: str, words: str) -> bool:
        """`Question` or `Answer` in one paragraph with its text."""
        found = self.match_formula(mark) if self.found and len(mark) < 20 else None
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

    def wrapped_label(self, index: int) -> int:
        """The paragraphs used by a label that a line, or the top of a column, has broken in two."""
        first, *following = self.paragraphs[index : index + 3]
        if ":" in first.text or first.text.endswith(("?", "!")):
            return 0
        between = [
            one for one in following[:1] if any_of(self.profile.furniture).fullmatch(one.text[:_LONGEST_FORMULA])
        ]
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
        rule = _WITHOUT_COLON if alone else "a name in bold before the words"
        self.found.append(Span("label", rule, shown, paragraph, label, number))
        if moves:
            self.found.append(Span("narration", "what a named member moved", words, paragraph))
        else:
            self.words(paragraph, words)
        return True

    def is_reporters_italic(self, text: str) -> bool:
        is_spoken = len(text) > 300 or _FIRST_PERSON.search(text) or self.quotation_is_due()
        return self.profile.italic_narration and not is_spoken

    def words(self, paragraph: Paragraph, text: str) -> None:
        """Speech, less its stage directions and any labels that a page made from a PDF has run into it."""
        if not self.profile.initials:  # only they make a label sure enough to dig out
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
            number, label = self.rules.numbered_label(text[end.end() : colon.start()], 0)
            opens_speech = not text[colon.end() : colon.end() + 1].islower()
            if label and ("." in label.name or (not label.name and not label.minister and opens_speech)):
                shown = text[end.end() : colon.start() + 1]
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


def _settle_labels_without_colons(spans: list[Span]) -> None:
    """A name with no words under it was spoken, as when the chair calls a member; so was one in a list of names."""
    bare = [index for index, span in enumerate(spans) if span.rule is _WITHOUT_COLON]
    spoken = []
    for index in bare:
        span, before, after = spans[index], neighbour(spans, index, -1), neighbour(spans, index, 1)
        has_words = after is not None and after.kind == "speech"
        after_label = before is not None and before.kind in ("label", "question header")
        full = span.label is not None and ("." in span.label.name or not span.label.name)
        if not has_words or (not (span.number or span.bold) and (after_label or not full)):
            spoken.append(span)
    for span in spoken:
        span.becomes("speech", "a name with no speech of its own")
        span.label, span.number = None, ""
