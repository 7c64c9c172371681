"""Reading the TOML files that users edit."""

import re
import tomllib
from pathlib import Path
from typing import Any
from unicodedata import normalize

from hansard.record.text import decode


def read_toml(path: Path) -> tuple[dict[str, Any], list[str]]:
    """A file that a user edits, and its lines. A mistake is a ValueError that starts with the file and line."""
    lines = re.split(r"\r\n?|\n", normalize("NFC", decode(path.read_bytes())).replace("\xa0", " "))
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
