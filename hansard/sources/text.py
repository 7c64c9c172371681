"""Bytes become text, and a user's TOML file its settings."""

import re
import tomllib
from pathlib import Path
from typing import Any

from bs4.dammit import UnicodeDammit


def decode(content: bytes) -> str:
    return decode_and_tell(content)[0]


def decode_and_tell(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    # Left to guess, it takes Windows-1252 and damaged UTF-8 for other things. Latin-1 takes any bytes, and the UTF-8
    # that either of the last two garbles is mended with each paragraph.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    return decoded.unicode_markup or "", decoded.original_encoding or ""


def read_toml(path: Path) -> tuple[dict[str, Any], list[str]]:
    """A file that a user edits, and its lines. A mistake is a ValueError that starts with the file and line."""
    lines = re.split(r"\r\n?|\n", decode(path.read_bytes()).replace("\xa0", " "))
    try:
        return tomllib.loads("\n".join(lines)), lines
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        number = int(found[0]) if (found := re.search(r"\d+", place)) else len(lines)
        remedy = "Write name = \"text\" with straight quotes, and a pattern between 'single quotes'."
        raise ValueError(f"{path}, line {number}: {cause}, in {lines[number - 1][:60]!r}. {remedy}") from None


def line_of(key: str, lines: list[str], start: int = 1) -> int:
    """The first line of TOML from `start` that sets a key or opens a table of that name; else `start`."""
    pattern = re.compile(rf"[\s\[\"']*{re.escape(key)}[\s\"']*[=\]]")
    return next((at for at, line in enumerate(lines, 1) if at >= start and pattern.match(line)), start)
