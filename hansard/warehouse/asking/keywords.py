"""The words that set some speech apart from the rest.

The score is the z-score of the log-odds ratio with an informative Dirichlet prior: equations 16, 20 and 22 of Monroe,
Colaresi and Quinn, "Fightin' Words", Political Analysis 16 (2008). The prior is each word's count on both sides.
"""

from dataclasses import replace
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hansard.record.errors import UsageError
from hansard.warehouse.asking.selection import PARLIAMENT_NUMBER, Selection
from hansard.warehouse.index.bags import COUNT_BITS, LARGEST_COUNT

Counts = NDArray[np.float64]
_BAGS_AT_ONCE = 200  # few enough that their arrays are reused, and not asked of the system each time
# An apostrophe parts words, and these are what it leaves of contractions.
_FRAGMENTS = frozenset("ll re ve aren couldn didn doesn don hadn hasn haven isn shouldn wasn weren wouldn qu".split())


class Keyword(NamedTuple):
    word: str
    score: float
    uses: int
    rest_uses: int
    per_million: float
    rest_per_million: float


def sides(index: Connection, selection: Selection) -> tuple[Selection, Selection]:
    """What is set apart, and the whole that it is part of: by who spoke, or else by when, or else on what."""
    query = f"""
        SELECT parliament, role FROM (
            SELECT {PARLIAMENT_NUMBER} AS number, f.role, sum(f.words) AS words FROM {selection.totals} f
            WHERE f.words AND {selection.where} GROUP BY 1, 2
        ) JOIN parliaments ON id = number ORDER BY role = 'member' DESC, words DESC"""
    if not (selection.is_by_person or selection.since or selection.until or selection.is_by_business):
        raise UsageError("Say what to set apart: a member, a party, a period or a subject.")
    spoken = index.execute(query, selection.values).fetchall()
    if not spoken:
        raise UsageError("Nothing was spoken under these filters, so there is nothing to compare. Widen them.")
    if len(found := sorted({parliament for parliament, _ in spoken})) > 1:
        raise UsageError(f"Words are compared within one parliament. Choose from {', '.join(found)}.")
    own = replace(selection, parliament=spoken[0]["parliament"], role=spoken[0]["role"])
    if own.is_by_person:
        return own, replace(own.anyone, role=own.role if own.role == "member" or selection.role else None)
    if own.since or own.until:
        return own, replace(own, since=None, until=None)
    return own, Selection(own.parliament, role=own.role)


def keywords(index: Connection, part: Selection, whole: Selection, limit: int | None = None) -> list[Keyword]:
    """For the two `sides`: the words used more than by the rest, the most telling first. It needs Depth.WORDS."""
    words = [word for (word,) in index.execute("SELECT word FROM vocabulary ORDER BY id")]
    own, rest = _counts(index, part, whole, len(words))
    if not rest.any():
        raise UsageError("These filters take in all that was spoken, so there is no rest to compare with. Narrow them.")
    used = np.flatnonzero(own)
    scores = _scores(own[used], rest[used], own.sum(), rest.sum())
    rates = 1e6 * own / own.sum(), 1e6 * rest / rest.sum()
    ranked = sorted((-score, words[at], at) for score, at in zip(scores.tolist(), used.tolist(), strict=True))
    telling = islice(((-score, word, at) for score, word, at in ranked if score < 0 and _is_a_word(word)), limit)
    return [
        Keyword(word, round(score, 2), int(own[at]), int(rest[at]), *(round(float(rate[at]), 2) for rate in rates))
        for score, word, at in telling
    ]


def _scores(own: Counts, rest: Counts, own_total: float, rest_total: float) -> Counts:
    prior, prior_total = own + rest, own_total + rest_total
    with np.errstate(all="ignore"):  # where only one word was ever spoken, it has no odds
        own_odds = (own + prior) / (own_total + prior_total - own - prior)
        rest_odds = (rest + prior) / (rest_total + prior_total - rest - prior)
        scores: Counts = np.log(own_odds / rest_odds) / np.sqrt(1 / (own + prior) + 1 / (rest + prior))
    return scores


def _counts(index: Connection, own: Selection, whole: Selection, size: int) -> tuple[Counts, Counts]:
    def count(where: str) -> Counts:
        bags, counts = index.execute(f"SELECT bag FROM bags f WHERE {where}", own.values), np.zeros(size)
        while some := bags.fetchmany(_BAGS_AT_ONCE):
            packed = np.frombuffer(b"".join([bag for (bag,) in some]), np.uint32)
            counts += np.bincount(packed >> COUNT_BITS, packed & LARGEST_COUNT, size)
        return counts

    return count(own.where), count(f"{whole.where} AND NOT ({own.where})")


def _is_a_word(word: str) -> bool:
    return word not in _FRAGMENTS and (len(word) > 1 or not word.isascii())
