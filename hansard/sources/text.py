"""Bytes become text."""

from bs4.dammit import UnicodeDammit


def decode(content: bytes) -> str:
    return decode_and_tell(content)[0]


def decode_and_tell(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    # Left to guess, it takes Windows-1252 for other things.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    return decoded.unicode_markup or "", decoded.original_encoding or ""
