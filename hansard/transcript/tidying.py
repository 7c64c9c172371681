"""A paragraph's text as it is kept: accents mended, nothing invisible, and single spaces between words."""

import re

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
# What UTF-8 looks like when read as Windows-1252 or Latin-1.
_GARBLED = re.compile("[ÂÃÅ][\x80-\xbf‚-›€™Œ-ž˜ˆƒ–—‘’]|â[€\x80]")
_ORDINARY = bytes(range(0x20, 0x7F)) + b"\n"


def tidy(text: str) -> str:
    if _is_garbled(text):
        import ftfy

        text = ftfy.fix_encoding(text)
    if text.isprintable() and "  " not in text:
        return text.strip()
    spaced = " ".join(text.split())
    return spaced if spaced.isprintable() else " ".join(_INVISIBLE.sub("", spaced).split())


def has_only_spacing_to_tidy(utf8: bytes) -> bool:
    """Whether all that `tidy` could find here is spaces and line feeds. One call serves many paragraphs."""
    unusual = utf8.translate(None, _ORDINARY).decode()
    return unusual.isprintable() and not _is_garbled(unusual)


def _is_garbled(text: str) -> bool:
    return ("Ã" in text or "â" in text or "Â" in text or "Å" in text) and bool(_GARBLED.search(text))
