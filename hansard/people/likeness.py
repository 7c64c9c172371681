"""How well a printed name fits one from a list, where forenames may be short, swapped for initials or left out."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING

from hansard.people.names import Name, name_key, own_words, without_place

if TYPE_CHECKING:
    from nicknames import NickNamer


class Fit(IntEnum):
    NONE = 0
    INITIAL = 1  # the surname agrees, and a forename only with a middle initial, or as Tony does with A.
    SURNAME = 2  # one of the two is no more than that
    PART = 3  # one holds the other's words, but starts or ends differently
    FORENAME = 4  # the surname and first forename agree, and no other is at odds
    NAME = 5
    ID = 6


def best_fit(names: Iterable[Name], others: list[Name]) -> Fit:
    return max((fit(one, other) for one in names for other in others), default=Fit.NONE)


def fit(one: Name, other: Name) -> Fit:
    if name_key(one) == name_key(other):
        return Fit.NAME if len(one) > 1 else Fit.SURNAME
    short, full = sorted((one, other), key=len)
    if "of" in short and "of" in full and short[short.index("of") :] != full[full.index("of") :]:
        return Fit.NONE
    forenames, others = _before_the_surname(without_place(short), without_place(full))
    if forenames is not None:
        if not forenames or not others:
            return Fit.FORENAME if "of" in short and "of" in full else Fit.SURNAME
        few, many = sorted((forenames, others), key=len)
        if _in_order(few, many) and _same_forename(few[0], many[0]):
            return Fit.FORENAME
        if _in_order(few, many):
            by_initials = Fit.NONE if own_words(few) and own_words(many) else Fit.INITIAL
            return Fit.PART if own_words(few) and _in_order(few, own_words(many)) else by_initials
        initial, forename = sorted((few[0], many[0]), key=len)
        if len(initial) == 1 and any(
            name[0] == initial != forename[0] for name in _nicknames().canonicals_of(forename)
        ):
            return Fit.INITIAL
    words = own_words(short)
    holds_its_words = len(words) > 1 and len(short[0]) > 1 and all(words.count(at) <= full.count(at) for at in words)
    return Fit.PART if holds_its_words and len(words) < len(full) + (len(words) > 3) else Fit.NONE


def _before_the_surname(one: Name, other: Name) -> tuple[Name | None, Name]:
    """What is left of each without the longest ending that they share, however it is spaced."""
    endings = {"".join(other[at:]): at for at in range(len(other))}
    for at in range(len(one)):
        if len(one[-1]) > 1 and (start := endings.get("".join(one[at:]))) is not None:
            if (at == 0) != (start == 0) and len(one) - at > 1 < len(other) - start and min(len(one), len(other)) > 1:
                return one[: at + 1], other[: start + 1]  # the ending is a whole name, so it starts with a forename
            return one[:at], other[:start]
    return None, ()


def _in_order(few: Name, many: Name) -> bool:
    remaining = iter(many)
    return all(any(_same_forename(part, other) for other in remaining) for part in few)


def _same_forename(one: str, other: str) -> bool:
    short, full = sorted((one, other), key=len)
    if full.startswith(short) and (len(short) in (1, len(full)) or 3 <= len(short) <= len(full) - 3):
        return True
    return len(short) > 1 and (one in _nicknames().nicknames_of(other) or other in _nicknames().nicknames_of(one))


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
