"""Bytes become text."""


def decode(content: bytes) -> str:
    return decode_and_tell(content)[0]


def decode_and_tell(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    from bs4.dammit import UnicodeDammit

    # Left to guess, it takes Windows-1252 and damaged UTF-8 for other things. Latin-1 takes any bytes, and the UTF-8
    # that either of the last two garbles is mended with each paragraph.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    return decoded.unicode_markup or "", decoded.original_encoding or ""
