"""The stock words of labels and headers are mended where a space has strayed, been lost, or a letter is wrong."""

import re
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hansard.parliaments.profile import Profile, either
from hansard.record.words import fold

_LINKS = ("the", "of", "to", "by", "for", "and")
_WORD_OF_A_PATTERN = re.compile(r"(?<!\\)[A-Z][a-zé]{3,}")
_LETTERS = re.compile(r"[^\W\d_]+")
_SAID_TWICE = re.compile(r"\b((?:of|the)(?: \S+){0,3}) \1(?!\S)", re.I)
_SHORTEST_TO_RESPELL = 7  # letters; a shorter word is one slip from too many others


class Spelling:
    def __init__(self, profile: Profile) -> None:
        ranks = [spelling for spellings in profile.ranks for spelling in spellings]
        offices = _WORD_OF_A_PATTERN.findall(" ".join(profile.chairs + profile.officers + profile.offices))
        places = _LETTERS.findall(" ".join(profile.seats))
        self.long_words = {fold(word): word for word in offices if len(word) >= _SHORTEST_TO_RESPELL}
        self.long_words |= {fold(rank): rank for rank in ranks}
        self.stock = {word.lower() for word in (*_LINKS, *ranks, *offices, *places, "Chairman")}
        any_stock = either(sorted(self.stock, key=lambda word: (-len(word), word)))
        opener = either(sorted((*_LINKS, *ranks), key=len, reverse=True))
        self.two_stock_words = re.compile(rf"(\W*{any_stock})({any_stock}+\W*)", re.I)
        self.before_a_capital = re.compile(rf"(\W*(?i:{opener}))((?<=[a-z])[A-Z].*|[A-Z]\..*)")
        self.lost_space = re.compile(rf"(?<=\w\w)(?=of ?{either(('the', *places))})|(?<=St\.)\b|(?<=\w)(?=\()", re.I)
        self.parted = lru_cache(maxsize=1 << 12)(self._parted)

    def mended(self, text: str) -> str:
        spaced = self.lost_space.sub(" ", text).split()
        words = [part for word in self._joined(spaced) for part in self.parted(word)]
        respelt = (self._respelt(word, before) for before, word in zip(["", *words], words, strict=False))
        return _SAID_TWICE.sub(r"\1", " ".join(respelt))

    def _is_stock(self, word: str) -> bool:
        return word.strip("().,").lower() in self.stock

    def _joined(self, words: list[str]) -> list[str]:
        """`D e puty` is one word."""
        joined: list[str] = []
        for word in words:
            joined.append(word)
            for count in (3, 2):
                pieces = joined[-count:]
                if len(pieces) == count and all(map(_LETTERS.search, pieces)) and self._is_stock("".join(pieces)):
                    joined[-count:] = ["".join(pieces)]
                    break
        return joined

    def _parted(self, word: str) -> tuple[str, ...]:
        """`ofthe` and `forPiers` are two."""
        if self._is_stock(word):
            return (word,)
        found = self.two_stock_words.fullmatch(word) or self.before_a_capital.fullmatch(word)
        return (found[1], *self.parted(found[2])) if found else (word,)

    def _respelt(self, word: str, before: str) -> str:
        """`Minster` is `Minister`, but a plural is no slip, and what follows an initial is a name."""
        bare = word.strip("(),")
        if len(bare) < 5 or bare[0].islower() or bare[-1] in "sS" or before.endswith(".") or self._is_stock(bare):
            return word
        near = process.extractOne(fold(bare), list(self.long_words), scorer=OSA.distance, score_cutoff=1)
        meant = self.long_words[near[0]] if near else bare
        return word.replace(bare, meant.upper() if bare.isupper() else meant)
