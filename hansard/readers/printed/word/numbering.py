"""Word's automatic numbers (ECMA-376, 17.9). Properties have that standard's names, in either of Word's formats."""

import re
from collections import defaultdict

from hansard.readers.printed.word.package import whole_number

Properties = dict[str, str]
Levels = dict[int, Properties]
LEVELS = 9
# As they were numbered before 2007.
NUMBER_FORMATS = {1: "upperRoman", 2: "lowerRoman", 3: "upperLetter", 4: "lowerLetter", 22: "decimalZero",
                  23: "bullet", 255: "none"}  # fmt: skip
_ROMAN = list(zip((1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
                  ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"), strict=True))  # fmt: skip


class Numbering:
    """Lists that share a definition share their counts, until one says where to start again."""

    def __init__(self) -> None:
        self.lists: dict[str, tuple[str, Levels]] = {}  # with the name of each one's definition
        self.restarts: dict[tuple[str, int], int] = {}
        self.counts = defaultdict[str, dict[int, int]](dict)

    def next(self, paragraph: Properties, style: str) -> str | None:
        """The paragraph's number as printed. It is empty for a bullet, and None outside a list."""
        name = paragraph.get("numId", "")
        definition, levels = self.lists.get(name, ("", {}))
        by_style = next((at for at, one in levels.items() if one.get("pStyle") == style), 0)
        depth = whole_number(paragraph.get("ilvl"), by_style)
        if not levels or not 0 <= depth < LEVELS:
            return None
        level = levels.get(depth) or {"start": "1", "lvlText": ".".join(f"%{at + 1}" for at in range(depth + 1))}
        counts = self.counts[definition]
        for above in range(depth):
            counts.setdefault(above, whole_number(levels.get(above, {}).get("start"), 1))
        following = counts[depth] + 1 if depth in counts else whole_number(level.get("start"))
        counts[depth] = self.restarts.pop((name, depth), following)
        for below in range(depth + 1, LEVELS):
            if levels.get(below, {}).get("lvlRestart") != "0":
                counts.pop(below, None)
        if level.get("numFmt") == "bullet":
            return ""

        def figure(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            form = "" if level.get("isLgl") == "1" else levels.get(at, {}).get("numFmt", "")
            return _written(counts.get(at, 1), form)

        return re.sub(r"%([1-9])", figure, level.get("lvlText", "")[:100])


def _written(count: int, form: str) -> str:
    text = ""
    if form.endswith("Letter") and 0 < count < 4000:
        text = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    elif form.endswith("Roman") and 0 < count < 4000:
        for value, letters in _ROMAN:
            times, count = divmod(count, value)
            text += letters * times
    elif form != "none":
        text = f"{count:02}" if form == "decimalZero" else str(count)
    return text.upper() if form.startswith("upper") else text
