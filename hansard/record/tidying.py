"""A paragraph's text as it is kept: accents mended, nothing invisible, and single spaces between words."""

import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
# What UTF-8 looks like when read as Windows-1252 or Latin-1.
_GARBLED = re.compile("[ÂÃÅ][\x80-\xbf‚-›€™Œ-ž˜ˆƒ–—‘’]|â[€\x80]")
# Characters that are seen, and that neither of those faults nor an accent of its own can involve.
_SOUND = re.compile("[ -~¡-¬®-ÁÄÆ-áã-ž‐-‧€]*+")
_LETTER = re.compile(r"[^\W\d_]")


def tidy(text: str) -> str:
    text = text.strip(" \r\n")
    if _SOUND.fullmatch(text) and "  " not in text:
        return text
    if _is_garbled(text):
        import ftfy

        text = ftfy.fix_encoding(text)
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return spaced if spaced.isprintable() else " ".join(_INVISIBLE.sub("", spaced).split())


def has_letter(text: str) -> bool:
    return text[1:2].isalpha() or bool(_LETTER.search(text))


def _is_garbled(text: str) -> bool:
    return ("Ã" in text or "â" in text or "Â" in text or "Å" in text) and bool(_GARBLED.search(text))
