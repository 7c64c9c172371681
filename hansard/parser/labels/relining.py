"""Text made from a PDF breaks its lines anywhere. A label or a header is given a paragraph's start again."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from hansard.parliaments.profile import Profile, either
from hansard.parser.headers import header_reader
from hansard.parser.labels.grammar import LONGEST_LABEL, SMALL_WORDS
from hansard.parser.labels.initials import InitialsReader
from hansard.parser.outline.run_in import RunInTitles
from hansard.parser.spans import number_parts, split_list_mark
from hansard.record.paragraph import LISTED, Paragraph
from hansard.record.sitting import Label
from hansard.record.words import fold

_NUMBER = r"\d{1,2}(?:\.\d{1,3}){0,3}\.? ?"
_NUMBER_ALONE = re.compile(r"\d{1,2}(?:(?:\.\d{1,3}){1,3}\.?|\.)|[-–•]")
_NUMBERED = re.compile(r" \d\d?\.\d[\d.]* ?[A-Z]")
_SENTENCE_END = re.compile(r"(?:[?!…\]]|(?<!\bSt)(?<!\b[MD][rs])(?<!\bMrs)\.)[”\"’')]?$")
_LEADS_TO_A_NAME = SMALL_WORDS | {"by", "from", "asked"}
_WANTS_MORE = re.compile(r"(?:\b(?:The|St\.?|[LD][eu]|Deputy)|\b[A-Z]\.|[,(–-])$")


class _Join(NamedTuple):
    """The place in a paragraph at which a label or a header starts."""

    after_sentence: bool
    after_title: bool  # a section's, a question time's or a proposition's
    after_numbered_line: bool
    after_whole_phrase: bool
    depth: int  # of its number
    is_listed: bool
    is_header: bool
    is_chair: bool
    is_unspoken: bool  # nobody says initials, or `The` with a capital, in the middle of a sentence
    is_full: bool  # it has initials, a seat or an office of the chamber, as a name in a speech has not
    ends_paragraph: bool


# A paragraph is cut where any of these holds.
_CUTS: dict[str, Callable[[_Join], object]] = {
    "after a title": lambda x: x.after_title,
    "with the number of a speech": lambda x: x.depth > 1 and (x.is_full or x.after_sentence),
    "a header after a sentence": lambda x: x.after_sentence and x.is_header and (x.is_listed or x.is_full),
    "a full label after a sentence": lambda x: x.after_sentence and x.is_full and (x.is_listed or x.ends_paragraph),
    "a label that ends a speech cut short": lambda x: x.is_unspoken and x.after_whole_phrase and x.ends_paragraph,
    "the chair after a heading": lambda x: x.is_chair and x.after_numbered_line,
}


class Reliner:
    def __init__(self, reader: InitialsReader, profile: Profile) -> None:
        self.reader, self.profile, self.headers = reader, profile, header_reader(profile)
        ranks = either(form for spellings in profile.ranks for one in spellings for form in (one, one.upper()))
        misspelt = r"[A-Z]\w{3,9} [A-Z]\."
        self.start = re.compile(rf" (?=(?:{_NUMBER}|[-–•] )?(?:The\b|THE\b|{ranks}\b|{misspelt})|{_NUMBER}[A-Z])")
        self.titles = RunInTitles(profile)

    def relined(self, paragraphs: list[Paragraph]) -> list[Paragraph]:
        lines: list[Paragraph] = []
        for paragraph, following in zip_longest(paragraphs, paragraphs[1:]):
            if lines and not paragraph.cell and (at := self._broken_at(lines[-1].text, paragraph.text)) is not None:
                above = lines.pop()
                lines += self._without_titles(_piece(above, 0, at)) if at else []
                paragraph = _joined(_piece(above, at, len(above.text)), paragraph)
            for line in self._cut(paragraph, following.text if following else ""):
                if lines and self._ends_the_title(lines[-1].text, line.text):
                    line = _joined(lines.pop(), line)
                lines += self._without_titles(line)
        return lines

    def _label(self, text: str) -> Label | None:
        return self.reader.read(split_list_mark(text.strip())[1])

    def _broken_at(self, above: str, below: str) -> int | None:
        """Where, in the line above, the label starts whose colon is in the line below."""
        if _NUMBER_ALONE.fullmatch(above):
            is_date = len(above) == len("21.04.20") and above[2] == above[5] == "."
            return 0 if not is_date and self.reader.starts_with_rank.match(below) else None
        colon = below.find(":", 0, LONGEST_LABEL)
        if colon < 0 or above.endswith((":", "?", "!")):
            return None
        rest = below[:colon]
        for at in (0, *self._sentence_starts(above)):
            start = above[at:]
            if len(start) > LONGEST_LABEL or ":" in start or not (whole := self._label(f"{start} {rest}")):
                continue
            last = start.rpartition(" ")[2]
            is_open = start.count("(") > start.count(")")
            if is_open or _WANTS_MORE.search(start) or last in SMALL_WORDS or fold(last) in self.reader.ranks:
                return at
            alone = self._label(start)
            adds_no_name = not alone or (alone.name == whole.name and whole.seat in (alone.seat, *self.profile.seats))
            if adds_no_name and not self._label(rest) and not _SENTENCE_END.search(start):
                return at
        return None

    def _sentence_starts(self, text: str) -> Iterator[int]:
        for space in self.start.finditer(text, max(0, len(text) - LONGEST_LABEL)):
            if _SENTENCE_END.search(text[max(0, space.start() - 8) : space.start()]):
                yield space.end()

    def _cut(self, paragraph: Paragraph, following: str) -> Iterator[Paragraph]:
        text, start = paragraph.text, 0
        is_whole = paragraph.cell or (text.endswith(":") and len(text) < LONGEST_LABEL and self._label(text[:-1]))
        may_hold_one = not is_whole and (":" in text or _NUMBERED.search(text))
        for space in self.start.finditer(text) if may_hold_one else ():
            before = text[max(start, space.start() - LONGEST_LABEL) : space.start()]
            line = text[space.end() : space.end() + 3 * LONGEST_LABEL]
            if ":" not in line and _NUMBERED.match(text, space.start()):
                line = f"{line} {following[:LONGEST_LABEL]}"  # it may be broken as well
            join = self._join(paragraph, before, line) if ":" in line or line[0].isdigit() else None
            if join and any(holds(join) for holds in _CUTS.values()):
                yield _piece(paragraph, start, space.end())
                start = space.end()
        yield _piece(paragraph, start, len(text))

    def _join(self, paragraph: Paragraph, before: str, line: str) -> _Join | None:
        own_number, own = split_list_mark(before + " X")
        last = before.rpartition(" ")[2]
        is_quoted = before.count("“") > before.count("”")
        if own in ("X", "The X") or is_quoted or last.lower() in _LEADS_TO_A_NAME or _NUMBER_ALONE.fullmatch(last):
            return None
        after_sentence, after_title = bool(_SENTENCE_END.search(before[-8:])), self._is_title(before)
        number, rest = split_list_mark(line)
        printed, colon, words = rest.partition(":")
        if not (after_sentence or after_title or own_number or number or (colon and not words)):
            return None
        header = self.headers.in_text(Paragraph(paragraph.number, line), line)
        label = header[0].label if header else self.reader.read(printed.strip()) if colon else None
        if not label or not (label.rank or label.role in ("chair", "officer")):
            return None
        is_heading = bool(own_number) and ":" not in before[-2:] and not _WANTS_MORE.search(before)
        return _Join(
            after_sentence=after_sentence,
            after_title=after_title and not self._label(f"{before} {printed}"),
            after_numbered_line=is_heading and not after_sentence and not self._label(before),
            after_whole_phrase=last[-1:].isalnum() and not own_number and not self._label(f"{before} {printed}"),
            depth=len(number_parts(number)),
            is_listed=bool(number),
            is_header=bool(header),
            is_chair=label.role == "chair",
            is_unspoken="." in label.name or (label.role == "chair" and rest.startswith("The ")),
            is_full="." in label.name or not label.name,
            ends_paragraph=not words,
        )

    def _is_title(self, text: str) -> bool:
        return not _WANTS_MORE.search(text[-12:]) and bool(self.titles.is_title(text) or self.titles.starts(text))

    def _ends_the_title(self, above: str, below: str) -> bool:
        """The second line of a proposition's heading, where the first has the number and the second the code."""
        if not below.endswith(")") or split_list_mark(below)[0] or above.endswith((".", "?", ":")):
            return False
        return not self.titles.is_title(above) and not self._label(above) and self.titles.is_title(f"{above} {below}")

    def _without_titles(self, line: Paragraph) -> list[Paragraph]:
        edges = [0, *([] if line.cell else self.titles.starts(line.text)), len(line.text)]
        return [_piece(line, start, end) for start, end in pairwise(edges)]


def _joined(first: Paragraph, second: Paragraph) -> Paragraph:
    lead = f"{first.text} {second.lead}".rstrip() if first.lead == first.text else first.lead
    style = first.style & (second.style | LISTED)
    return replace(first, text=f"{first.text} {second.text}", lead=lead, style=style, runs=())


def _piece(paragraph: Paragraph, start: int, end: int) -> Paragraph:
    """Part of a paragraph, under its number. Only the first part is the list item that it may have been."""
    if end - start == len(paragraph.text):
        return paragraph
    text, lead = paragraph.text[start:end].rstrip(), paragraph.lead[start:end].rstrip()
    return replace(paragraph, text=text, lead=lead, style=paragraph.style & ~(LISTED if start else 0), runs=())
