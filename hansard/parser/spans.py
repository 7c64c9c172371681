"""A Span is a paragraph, part of one or several joined, with the one kind that it was taken for."""

import re
from typing import Literal

import msgspec

from hansard.record.paragraph import BOLD, LISTED, Paragraph
from hansard.record.sitting import Kind, Label, Vote

# What a span tells of the spans around it, besides its kind.
Cue = Literal[
    "",
    "opening",
    "closing",
    "block",  # the narration runs on
    "one-off",  # a section that the profile does not list
]
# What can stand anywhere without changing what the spans around it are.
INCIDENTAL = ("mark", "direction", "furniture")
SPEAKS = ("label", "question header")
SPOKEN = "words after a label"  # the rule for plain speech

# 4. or 4.2 or 4.2.1, perhaps glued to what follows. A bare 4, or a list's dash, is one only before a member's name.
_NUMBER = re.compile(
    r"""\*?[ ]? (
        \d{1,3} (?:(?:\.[ ]?|[ ]\.)\d{1,3}){1,4} (?!\d) \.?
      | \d{1,3} \. (?!\d)
      | (?:[-–•]|\d\d?) (?=[ ] (?: The[ ]\w+[ ]of[ ] | [A-Z]\w+[ ][A-Z]\. ))
    ) [ ]?""",
    re.VERBOSE,
)
_DATE_LINE = re.compile(r"^(?:\d{4}\.\d\d\.\d\d |\d\d\.\d\d\.\d\d (?=\d))")  # of a question that is published singly
_LIST_MARK = re.compile(r"([-–•]|\d{1,3}(?= [A-Z])|\d\d?\.(?= \d\d?\.\d+\.\d)) ?(?=[A-Z]|\d\d?\.)")


class Header(msgspec.Struct, frozen=True):
    """What a question's header says besides its asker."""

    addressee: str
    topic: str
    reference: str


class Ballot(msgspec.Struct):
    """A line of a vote list: the heads of columns with their totals, or voters."""

    heads: list[tuple[Vote, int | None]] = []
    voters: list[Label] = []
    total: int | None = None  # of the side in hand, on a line of its own
    runs_on: bool = False  # the names are parted by commas, and may go on in the next line
    is_unsure: bool = False  # they could as well be a heading, or several names run together
    ends_side: bool = False  # the names after it are tellers, pairs or absent


class Span(msgspec.Struct, gc=False):
    kind: Kind
    rule: str
    text: str
    paragraph: Paragraph  # the first that it is part of
    label: Label | None = None  # a span of the kind `label` has none where it cannot be read
    number: str = ""
    header: Header | None = None
    ballot: Ballot | None = None
    level: int = 0  # of a heading: the higher, the finer
    cue: Cue = ""
    floor: Literal["kept", "kept by the chair", "lost"] = "kept by the chair"  # by whoever spoke before a heading

    @property
    def bold(self) -> bool:
        return bool(self.paragraph.style & BOLD)

    @property
    def numbered(self) -> bool:
        """Pages made from PDFs turn numbers into list items."""
        return bool(self.number or self.paragraph.style & LISTED)

    def becomes(self, kind: Kind, rule: str) -> None:
        self.kind, self.rule = kind, rule


def split_number(text: str) -> tuple[str, str]:
    """The item number that a line starts with, and the rest."""
    found = _NUMBER.match(text)
    return (found[1].replace(" ", "").rstrip("."), text[found.end() :]) if found else ("", text)


def split_list_mark(text: str) -> tuple[str, str]:
    """As `split_number`, for a line that may be a label: there any dash or bare number is what is left of one."""
    text = _DATE_LINE.sub("", text)
    mark = _LIST_MARK.match(text)
    number, rest = split_number(text[mark.end() :] if mark else text)
    return number or (mark[1].rstrip(".") if mark else ""), rest


def number_parts(number: str) -> tuple[int, ...]:
    return tuple(int(part) for part in number.split(".") if part.isdecimal())


def neighbour(spans: list[Span], index: int, step: int) -> Span | None:
    """The next span in that direction, passing over a few incidental ones."""
    for at in range(index + step, index + 8 * step, step):
        if not 0 <= at < len(spans):
            break
        if spans[at].kind not in INCIDENTAL:
            return spans[at]
    return None
