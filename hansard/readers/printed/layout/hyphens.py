"""Whether a hyphen at a line's end belongs to the word, judged by how the report spells elsewhere."""

import re
from collections import Counter
from itertools import pairwise

from hansard.readers.printed.layout.wording import is_broken

_STOPS = ".,;:?!()[]“”‘’\"'…—–"
_HEAD = re.compile(r"\w*$")
_TAIL = re.compile(r"\w*")


class Vocabulary:
    def __init__(self, lines: list[str]) -> None:
        self.words = Counter[str]()
        for word, count in Counter(" ".join(lines).lower().split()).items():
            self.words[word.strip(_STOPS)] += count
        broken = [_halves(above.lower(), below.lower()) for above, below in pairwise(lines) if is_broken(above)]
        self.words.subtract(tail for _, tail in broken)
        closed = sum(self.words[head + tail] > 0 for head, tail in broken)
        # A word processor seldom divides words, and then ends a line only at a hyphen that was typed.
        self.divides_words = len(broken) < 4 or closed > len(broken) / 5

    def ending(self, text: str, above: str, below: str) -> str:
        """Text that ends with the line `above`, made ready for `below` to be added."""
        if not is_broken(above):
            return text + " "
        if above[-1] in "\xad¬" or not self._keeps_hyphen(*_halves(above, below)):
            return text[:-1]
        return text

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        if not (head.isalpha() and tail.isalpha()):
            return True
        first, second = head.lower(), tail.lower()
        hyphenated, closed = self.words[f"{first}-{second}"], self.words[first + second]
        if hyphenated or closed:
            return hyphenated > closed
        if first == second or (tail[0].isupper() and not (head + tail).isupper()) or not self.divides_words:
            return True
        return len(first) > 3 and len(second) > 2 and self.words[first] > 0 and self.words[second] > 0


def _halves(above: str, below: str) -> tuple[str, str]:
    head, tail = _HEAD.search(above[-40:-1].rpartition(" ")[2]), _TAIL.match(below)
    assert head and tail
    return head[0], tail[0]
