"""What every grammar of labels knows: a profile's ranks and offices, and how a name is tidied."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache

import regex

from hansard.parliaments.profile import Profile, any_of, either
from hansard.record.sitting import Label, Role
from hansard.record.words import fold

LONGEST_LABEL = 520
SMALL_WORDS = frozenset(("of", "for", "and", "the", "to", "in", "on", "at", "des", "de", "du", "la", "et", "with"))

_COURTESIES = re.compile(r"(?:(?:the|mr|mister|madame?|mdm|hon|honou?rable|rt|right)(?:\. ?| ))+", re.I)
_INITIALS = regex.compile(r"(?:\p{Lu}(?:[.,]+ ?| ))+")
_SHOUTED = regex.compile(r"(?<![\p{L}\p{M}])(?!I[IV]I?\b)(Ma?c|D[aeiu]|L[ae]|Van)?\p{Lu}{2,}(?![\p{L}\p{M}])")


class LabelReader(ABC):
    """Reads labels by one profile. Most labels recur, so each is worked out once."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.ranks = {fold(spelling): spellings[0] for spellings in profile.ranks for spelling in spellings}
        self.any_rank = any_word(spelling for spellings in profile.ranks for spelling in spellings)
        self.starts_with_rank = regex.compile(rf"(?:(?i:the) )?{self.any_rank}\b")
        self.minister_titles = {fold(title) for title in profile.minister_titles}
        self.small_words = SMALL_WORDS | set(profile.particles)
        self.honours = regex.compile(rf"(?<=\w\.?)(?:,? ?(?<![\w.]){either(profile.honours)})(?=$|[ ,(])")
        self.read = lru_cache(maxsize=1 << 14)(self._read)

    @abstractmethod
    def _read(self, printed: str, untitled: bool = False) -> Label | None:
        """The label that this text is, if any. `untitled` admits a bare name, which the report must vouch for."""

    def role_of(self, office: str) -> Role | None:
        """The role that goes with an office of the chamber itself."""
        courtesies = _COURTESIES.match(office)
        bare = office[courtesies.end() :] if courtesies else office
        if any_of(self.profile.chairs, True).fullmatch(bare):
            return "chair"
        return "officer" if any_of(self.profile.officers, True).fullmatch(bare) else None

    def is_voice(self, text: str) -> bool:
        return bool(any_of(self.profile.voices, True).fullmatch(text))

    def is_presiding(self, note: str) -> bool:
        return bool(any_of(self.profile.presiding, True).fullmatch(note))

    def recase(self, text: str) -> str:
        """Words in capitals, as they would be printed without them."""
        small = self.small_words - {"le"}

        def recased(found: regex.Match[str]) -> str:
            word: str = found[0]
            if found.start() and text[found.end() :][:1] == " " and word.lower() in small:
                return word.lower()
            prefix = found[1] or ("MC" if word.startswith("MC") else "")
            return prefix.title() + word[len(prefix) :].title()

        return _SHOUTED.sub(recased, text)


def any_word(words: Iterable[str]) -> str:
    longest_first = sorted(set(words), key=lambda word: (-len(word), word))
    spelt = (regex.escape(word).replace("’", "['’]") for word in longest_first)
    return f"(?i:{either(spelt)})"


def tidy_name(name: str) -> str:
    """`R, T.Name`, `R. T Name` and `R.T. Name.` are all `R.T. Name`."""
    initials = _INITIALS.match(name)
    if initials and initials.end() < len(name) and initials[0] != "Ó ":
        name = "".join(f"{letter}." for letter in initials[0] if letter.isalpha()) + " " + name[initials.end() :]
    return name.rstrip(". ")
