"""How two printed names can be one person's."""

import re
from functools import lru_cache
from typing import Literal

from hansard.record.words import fold

Name = tuple[str, ...]
Slip = Literal["initial", "letter", "scan"]

_INITIALS_WITHOUT_STOPS = re.compile(r"(?!NG )[B-DF-HJ-NP-TV-XZ]{2,3}(?= \w+[a-z])")
_MISREAD_BY_SCANNERS = (("rn", "m"), ("li", "h"), ("1", "l"), ("i", "l"), ("0", "o"), ("c", "e"), ("5", "s"))
_LINEAGE = {"bin", "binte", "binti", "bte", "haji", "hj"}  # printed or left out at will
_FORMS_OF_ADDRESS = {
    "m": {"mr", "m", "sir", "lord", "earl", "viscount", "duke", "marquess", "shri", "encik", "inche", "tuan"},
    "f": {"mrs", "ms", "miss", "mdm", "madam", "madame", "mme", "mlle", "dame", "lady", "baroness", "countess", "smt"},
}


@lru_cache(maxsize=1 << 14)
def name_parts(name: str) -> Name:
    """Initials and words, without case or accents."""
    if initials := _INITIALS_WITHOUT_STOPS.match(name):
        name = " ".join(initials[0]) + name[initials.end() :]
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


@lru_cache(maxsize=1 << 10)
def forms_of_address(title: str) -> frozenset[str]:
    """`m` for Mr or Lord and `f` for Mrs or Lady. It keeps two people apart, and is never given out as a gender."""
    return frozenset(form for form, titles in _FORMS_OF_ADDRESS.items() if titles.intersection(fold(title).split()))


def without_place(name: Name) -> Name:
    """`Name` from a peer's `Name of Place`."""
    return name[: name.index("of", 1)] if "of" in name[1:] else name


def own_words(name: Name) -> Name:
    """The parts that are neither initials nor marks of lineage."""
    return tuple(part for part in name if len(part) > 1 and part not in _LINEAGE)


def shortens(short: Name, full: Name) -> Literal["whole", "part"] | None:
    """`whole` if a name keeps both ends of the other, if only as an initial, or three words; otherwise `part`."""
    if short == full or len(short) > len(full) or not short:
        return None
    remaining = iter(full if "of" in short else without_place(full))
    if not all(any(_stands_for(part, other) for other in remaining) for part in short):
        return None
    if len(short) > 1 and _stands_for(short[0], full[0]) and short[-1] == full[-1]:
        same_surname = len(short[0]) > 1 or len(full[0]) > 1 or _words(short) == _words(full)
        return "whole" if same_surname else None
    if len(short[0]) == 1:
        return None
    return "whole" if len(own_words(short)) >= 3 else "part"


def differs_by_a_slip(one: Name, other: Name) -> Slip | None:
    """Whether one wrong initial, one wrong letter or a scanner's misreading would turn one name into the other."""
    if _words(one) == _words(other):
        first, second = _initials(one), _initials(other)
        return "initial" if len(first) == len(second) and one_edit_apart(first, second) else None
    first, second = "".join(_words(one)), "".join(_words(other))
    if _initials(one) != _initials(other) or min(len(first), len(second)) < 5:
        return None
    if _as_scanned(first) == _as_scanned(second):
        return "scan"
    return "letter" if one_edit_apart(first, second) else None


@lru_cache(maxsize=1 << 10)
def slip_keys(name: Name) -> frozenset[str]:
    """Two names that differ by a slip share one of these, so that no name need be compared with all the others."""
    letters = "".join(name)[:60]
    return frozenset((letters, _as_scanned(letters), *(letters[:at] + letters[at + 1 :] for at in range(len(letters)))))


def same_seat(one: str, other: str) -> bool:
    """Whether two spellings can be one seat: the same but for a letter, or one a shorter form of the other."""
    short, full = sorted((_seat_words(one), _seat_words(other)), key=lambda words: (len(words), len("".join(words))))
    if all(any(word.startswith(part) for word in full) for part in short):
        return True
    return "".join(short) == "".join(full) or one_edit_apart("".join(short), "".join(full))


def one_edit_apart(one: str, other: str) -> bool:
    if abs(len(one) - len(other)) > 1 or len(set(one) ^ set(other)) > 2:
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other, score_cutoff=1) == 1


def _seat_words(seat: str) -> Name:
    return tuple("st" if word == "saint" else word for word in name_parts(seat) if word not in ("and", "the"))


def _as_scanned(letters: str) -> str:
    for misread, meant in _MISREAD_BY_SCANNERS:
        letters = letters.replace(misread, meant)
    return letters


def _stands_for(part: str, other: str) -> bool:
    return part == other or (len(part) == 1 and other.startswith(part))


@lru_cache(maxsize=1 << 14)
def _words(name: Name) -> Name:
    return tuple(part for part in name if len(part) > 1)


def _initials(name: Name) -> str:
    return "".join(part for part in name if len(part) == 1)
