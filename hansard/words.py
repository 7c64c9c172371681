"""What counts as a word, and when two spellings are the same."""

import re
import unicodedata
from functools import lru_cache

_TOKEN = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WITHOUT_LETTERS = re.compile(r" [^a-zA-Z0-9](?<![^\W_])(?:[^\w ]|_)*+(?![^ ])")  # the first class is for speed


def count_words(text: str) -> int:
    """The runs of non-space characters that hold a letter or digit, in text whose words one space parts."""
    padded = text if text[:1].isalnum() else " " + text
    return text.count(" ") + bool(text) - len(_WITHOUT_LETTERS.findall(padded))


def tokens(text: str) -> list[str]:
    """Runs of letters and digits, without case or accents."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return _TOKEN.findall(text.casefold())


@lru_cache(maxsize=1 << 14)
def fold(name: str) -> str:
    """A name without case, accents or punctuation, for comparing."""
    return " ".join(tokens(name))
