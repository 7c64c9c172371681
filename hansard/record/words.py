"""What counts as a word, and when two spellings are the same."""

import re
import unicodedata
from functools import lru_cache

_TOKEN = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_BARE_BYTES = re.compile("[\udc80-\udcff]+")
_WITHOUT_LETTERS = re.compile(r" [^a-zA-Z0-9](?<![^\W_])(?:[^\w ]|_)*+(?![^ ])")  # the first class is for speed
_IS_SPACE = bytes(chr(code) == " " for code in range(256))
_PUNCTUATION = bytes(code for code in range(256) if not chr(code).isalnum() and chr(code) != " ")


def count_words(text: str) -> int:
    """The runs of non-space characters that hold a letter or digit, in text whose words one space parts."""
    if not text:
        return 0
    padded = f" {text} "
    # A byte for each plain letter, digit or space, and a bit set for each space: far quicker than any search for them.
    spaces = int.from_bytes(padded.encode("latin-1", "ignore").translate(_IS_SPACE, _PUNCTUATION))
    runs, some_lack_plain_letters = spaces.bit_count() - 1, spaces & spaces >> 8
    return runs - len(_WITHOUT_LETTERS.findall(padded)) if some_lack_plain_letters else runs


def as_typed(text: str) -> str:
    """A file's name or an argument, with the accents that an ASCII locale handed over as bare bytes."""
    return _BARE_BYTES.sub(lambda found: found[0].encode(errors="surrogateescape").decode(errors="replace"), text)


def tokens(text: str) -> list[str]:
    """Runs of letters and digits, without case or accents."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return _TOKEN.findall(text.casefold())


@lru_cache(maxsize=1 << 14)
def fold(name: str) -> str:
    """A name without case, accents or punctuation, for comparing."""
    return " ".join(tokens(name))
