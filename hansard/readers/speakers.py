"""Whether two labels, in two transcripts of one sitting, can stand for one speaker."""

from functools import lru_cache

from hansard.record.sitting import Label
from hansard.record.words import fold, tokens

_LETTERS_TO_A_SLIP = 10


@lru_cache(maxsize=1 << 14)
def may_be_one(one: Label | None, other: Label | None) -> bool:
    """Formats label a person differently, so only what both labels state can tell them apart. None is unknown."""
    if one is None or other is None or one.role == other.role == "chair":
        return True
    if one.person_id and one.person_id == other.person_id:
        return True
    if _conflict(one.seat, other.seat) or _conflict(one.rank, other.rank):
        return False
    if one.name and other.name:
        return _names_agree(tokens(one.name), tokens(other.name))
    if one.name or other.name:
        return not _conflict(one.office, other.office)
    return not _conflict(one.office or one.seat or one.printed, other.office or other.seat or other.printed)


def _conflict(one: str, other: str) -> bool:
    first, second = set(tokens(one)), set(tokens(other))
    return not (first <= second or second <= first or _is_slip(fold(one), fold(other)))


def _names_agree(one: list[str], other: list[str]) -> bool:
    if set(one) <= set(other) or set(other) <= set(one) or _is_slip(" ".join(one), " ".join(other)):
        return True
    forenames = zip(one[:-1], other[:-1], strict=False)
    return one[-1] == other[-1] and all(
        ours.startswith(theirs) or theirs.startswith(ours) for ours, theirs in forenames
    )


def _is_slip(one: str, other: str) -> bool:
    """One letter of a long name, and not an initial."""
    from rapidfuzz.distance import OSA

    return len(one) >= _LETTERS_TO_A_SLIP and one[:4] == other[:4] and OSA.distance(one, other, score_cutoff=1) <= 1
