"""Where the pages of a text file start: at form feeds or, without them, at a running line."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from hansard.readers.printed.layout.pieces import quantile
from hansard.readers.printed.layout.wording import is_prose, label_of

_SHORTEST_PAGE, _LONGEST_PAGE = 700, 12_000  # characters
_NUMBER = re.compile(r"\d{1,9}")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(r"[-–—\s]*\d+[-–—\s]*")


def pages_in(text: str) -> list[list[str]]:
    if "\f" in text.strip():
        return [page.splitlines() for page in text.split("\f")]
    lines = text.splitlines()
    starts = page_starts(lines)
    return [lines[start:end] for start, end in pairwise([0, *starts, len(lines)]) if end > start]


def page_starts(lines: list[str]) -> list[int]:
    """The lines that recur a page's worth of text apart, the same or with a number that counts up."""
    alike = defaultdict[str, list[int]](list)
    repeated = defaultdict[str, list[int]](list)
    offsets = [0]
    for at, line in enumerate(lines):
        line = " ".join(line.split())
        offsets.append(offsets[-1] + len(line))
        if 40 < len(line) < 200:
            repeated[line].append(at)
        if len(line) < 130 and _NUMBER.search(line) and not label_of(line):
            letters = _NOT_LETTERS.sub("", line.lower())
            if len(letters) > 3 or _PAGE_NUMBER.fullmatch(line):
                alike["".join(sorted(letters))].append(at)  # facing pages print the same words in another order
    candidates = [_counting_up(lines, places) for places in alike.values() if len(places) >= 3]
    candidates += [places for places in repeated.values() if len(places) >= 5 and _cuts_sentences(lines, places)]
    series = [places for places in candidates if len(places) >= 3 and _is_a_page_apart([offsets[at] for at in places])]
    starts: list[int] = []
    for at in sorted(at for places in series for at in places):
        if not starts or offsets[at] - offsets[starts[-1]] > 300:
            starts.append(at)
    return starts


def _cuts_sentences(lines: list[str], places: list[int]) -> bool:
    """A page ends anywhere, and a form of words that is often said follows a sentence or a heading."""
    above = ("\n".join(lines[max(0, at - 6) : at]).strip().rpartition("\n")[2] for at in places)
    cut = sum(line[-1:].islower() and is_prose(line) for line in above)
    return cut > len(places) / 4 and not lines[places[0]].lstrip()[0].islower()


def _counting_up(lines: list[str], places: list[int]) -> list[int]:
    numbers = [Counter(map(int, _NUMBER.findall(lines[at]))) for at in places]
    counted: set[int] = set()
    for at, these in enumerate(numbers):
        for later in range(at + 1, min(at + 3, len(places))):
            if any(number + step in numbers[later] - these for number in these - numbers[later] for step in (1, 2, 4)):
                counted.update((places[at], places[later]))
                break
    return sorted(counted) if len(counted) > len(places) / 2 else []


def _is_a_page_apart(offsets: list[int]) -> bool:
    """Pages are much of a length, as the clauses of a bill and numbered questions are not."""
    lengths = [after - before for before, after in pairwise(offsets)]
    usual = quantile(lengths, 0.5)
    regular = sum(0.7 * usual < length < 1.3 * usual for length in lengths)
    return _SHORTEST_PAGE < usual < _LONGEST_PAGE and regular > 0.7 * len(lengths)
