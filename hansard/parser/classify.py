"""Paragraphs are split and joined into Spans, and each is given its kind with the rule that gave it."""

import re

from hansard.parliaments.profile import Profile
from hansard.parser.headings import settle_headings
from hansard.parser.labels import LONGEST_LABEL
from hansard.parser.margins import set_margins_aside
from hansard.parser.rules import LONGEST_FORMULA, Rules, rules_of
from hansard.parser.spans import SPOKEN, Span
from hansard.parser.turns import TurnSplitter
from hansard.record.paragraph import ASIDE, BOLD, HEADING, ITALIC, LISTED, Paragraph

_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Yy]ou)\b|^[“\"‘']")


def classify(paragraphs: list[Paragraph], profile: Profile) -> list[Span]:
    """Every word of the paragraphs is in exactly one of the spans."""
    _ignore_leaked_bold(paragraphs)
    spans = _Classifier(rules_of(profile), paragraphs).spans()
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


class _Classifier:
    def __init__(self, rules: Rules, paragraphs: list[Paragraph]) -> None:
        self.rules = rules
        self.profile = rules.profile
        self.paragraphs = paragraphs
        self.found: list[Span] = []
        self.turns = TurnSplitter(rules, paragraphs, self.found)
        self.in_vote_list = False
        # A navigation tag that was never closed would otherwise hide the whole report.
        self.aside = ASIDE if any(":" in one.text and not one.style & ASIDE for one in paragraphs) else 0

    def spans(self) -> list[Span]:
        """Try the rules on each paragraph, the surest first. They are in one loop, since calls are slow."""
        found, turns, aside, initials = self.found, self.turns, self.aside, self.profile.initials
        match_formula, match_vote_head = self.rules.formula.match, self.rules.ballots.head.match
        starts_with_rank = self.rules.labels.starts_with_rank.match
        taken = 0
        for index, paragraph in enumerate(self.paragraphs):
            if index < taken:
                continue
            text, style, lead = paragraph.text, paragraph.style, paragraph.lead
            if style & aside:
                found.append(Span("furniture", "site navigation", text, paragraph))
                continue
            bold_to_colon = lead and lead[-1] == ":" and not style & BOLD and not initials
            if bold_to_colon and turns.label_with_colon(paragraph, text):
                self.in_vote_list = False
                continue
            if (formula := match_formula(text, 0, LONGEST_FORMULA)) and self.formula(paragraph, formula):
                continue
            if (self.in_vote_list or match_vote_head(text)) and self.vote_line(paragraph):
                continue
            opens_item = text[0] in "0123456789*" or (initials and (style & (BOLD | LISTED) or starts_with_rank(text)))
            if opens_item and (used := self.header(index)):
                taken = index + used
            elif ":" in text and not bold_to_colon and turns.label_with_colon(paragraph, text):
                continue
            elif (lead or (initials and len(text) < LONGEST_LABEL)) and (used := turns.irregular_label(index)):
                taken = index + used
            elif style & ITALIC and self.is_reporters_italic(text):
                found.append(Span("narration", "italics", text, paragraph))
            elif "[" in text or "(" in text or (initials and ":" in text):
                turns.words(paragraph, text)
            else:
                found.append(Span("speech", SPOKEN, text, paragraph))
        turns.settle_bare_names()
        return found

    def formula(self, paragraph: Paragraph, found: re.Match[str]) -> bool:
        assert found.lastgroup
        kind = self.rules.formulas[found.lastgroup][0]
        if kind == "mark" and paragraph.cell and paragraph.text.isdigit():
            return False
        if len(paragraph.text) > LONGEST_FORMULA and found.lastgroup != "narration_blocks":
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

    def header(self, index: int) -> int:
        """The paragraphs used by a question's header that starts here."""
        header = self.rules.headers.read(self.paragraphs, index)
        if not header:
            return 0
        span, words, used = header
        self.found.append(span)
        self.turns.words(self.paragraphs[index + used - 1], words)
        return used

    def is_reporters_italic(self, text: str) -> bool:
        is_spoken = len(text) > 300 or _FIRST_PERSON.search(text) or self.turns.quotation_is_due()
        return self.profile.italic_narration and not is_spoken
