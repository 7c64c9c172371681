import random

import pytest

from hansard.workspace.revisions.shortlist import Shortlist

SIZES = [1, 5, 40, 300, 600, 3000, 5000, 40_000]


def runs(rng, size):
    return frozenset(rng.getrandbits(32) for _ in range(size))


@pytest.mark.parametrize("size", SIZES)
def test_a_text_that_shares_half_of_the_shorter_is_found_whatever_their_sizes(size):
    rng = random.Random(size)
    texts = [runs(rng, other) for other in SIZES]
    shortlist = Shortlist()
    for text in texts:
        shortlist.add(text)
    for number, text in enumerate(texts):
        shared = (min(size, len(text)) + 1) // 2
        assert number in shortlist.likely(runs(rng, size - shared) | set(rng.sample(sorted(text), shared)))


def test_texts_that_share_only_stock_phrases_are_passed_over():
    rng = random.Random(1)
    stock, shortlist, picked = runs(rng, 20), Shortlist(), 0
    for size in [200, 300, 6000] * 40:
        text = stock | runs(rng, size)
        picked += len(shortlist.likely(text))
        shortlist.add(text)
    assert picked < 40


def test_a_text_too_short_for_any_run_is_compared_with_all():
    shortlist = Shortlist()
    shortlist.add(frozenset())
    shortlist.add(frozenset({1, 2, 3}))
    assert (shortlist.likely(frozenset()), shortlist.likely(frozenset({9}))) == ([0, 1], [0])
