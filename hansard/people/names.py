"""How two printed names can be one person's."""

import re
from functools import lru_cache
from typing import Literal

from hansard.record.words import fold

Name = tuple[str, ...]


@lru_cache(maxsize=1 << 14)
def name_parts(name: str) -> Name:
    """Initials and words, without case or accents."""
    return tuple(fold(name.replace("’", "").replace("'", "")).split())


@lru_cache(maxsize=1 << 14)
def name_key(parts: Name) -> str:
    """The same for `A.B. Le Name` and `A.B. LeName`."""
    return "".join(f"{part}." if len(part) == 1 else part for part in parts)


@lru_cache(maxsize=1 << 14)
def slug_of(parts: Name) -> str:
    """A name as it stands in an id, with neighbouring initials together: `ab-le-name`."""
    return re.sub(r"(?<=\b\w)-(?=\w\b)", "+", "-".join(parts)).replace("+", "")


def id_slug(publisher_id: str) -> str:
    """A publisher's id as it stands in ours: its last part, without the scheme or address before it."""
    return "-".join(fold(publisher_id.rstrip("/").rpartition("/")[2]).split())


def shortens(short: Name, full: Name) -> Literal["whole", "part"] | None:
    """`whole` if a name keeps both ends of the other, if only as an initial; `part` if it drops an end."""
    if short == full or len(short) > len(full) or not short:
        return None
    remaining = iter(full)
    if not all(any(_stands_for(part, other) for other in remaining) for part in short):
        return None
    if len(short) > 1 and _stands_for(short[0], full[0]) and short[-1] == full[-1]:
        same_surname = len(short[0]) > 1 or len(full[0]) > 1 or _words(short) == _words(full)
        return "whole" if same_surname else None
    return "part" if len(short[0]) > 1 and _words(short) else None


@lru_cache(maxsize=1 << 14)
def differs_by_a_slip(one: Name, other: Name) -> Literal["initial", "letter"] | None:
    """Whether one wrong initial, or one wrong letter in a long word, would turn one name into the other."""
    if _words(one) == _words(other):
        first, second = _initials(one), _initials(other)
        return "initial" if len(first) == len(second) and _one_edit_apart(first, second) else None
    first, second = "".join(_words(one)), "".join(_words(other))
    if _initials(one) == _initials(other) and min(len(first), len(second)) >= 5 and _one_edit_apart(first, second):
        return "letter"
    return None


def _one_edit_apart(one: str, other: str) -> bool:
    if abs(len(one) - len(other)) > 1 or len(set(one) ^ set(other)) > 2:
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other, score_cutoff=1) == 1


def _stands_for(part: str, other: str) -> bool:
    return part == other or (len(part) == 1 and other.startswith(part))


@lru_cache(maxsize=1 << 14)
def _words(name: Name) -> Name:
    return tuple(part for part in name if len(part) > 1)


def _initials(name: Name) -> str:
    return "".join(part for part in name if len(part) == 1)
