"""Word's styles and automatic numbers (ECMA-376, 17.7 and 17.9)."""

import re
from collections import defaultdict

from hansard.readers.printed.word.package import Element, attributes, whole_number

Properties = dict[str, str]
_LEVELS = 9
_ROMAN = list(zip((1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
                  ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"), strict=True))  # fmt: skip


def properties(parent: Element | None) -> Properties:
    """The values of its children. A switch with no value is on."""
    found: Properties = {}
    for child in () if parent is None else parent:
        if child.tag == "numPr":
            found |= properties(child)
        elif child.tag == "ind":
            if left := attributes(child).get("left") or attributes(child).get("start"):
                found["left"] = left
        else:
            found[str(child.tag)] = attributes(child).get("val", "1")
    return found


def is_on(found: Properties, name: str) -> bool:
    return found.get(name, "0") not in ("0", "false", "off")


class Styles:
    def __init__(self, root: Element) -> None:
        self.defaults = properties(root.find("docDefaults/rPrDefault/rPr"))
        self.usual = ""
        self._own: dict[str, Properties] = {}
        self._whole: dict[str, Properties] = {}
        for style in root.iterfind("style"):
            given = attributes(style)
            name = given.get("styleId", "")
            self._own[name] = properties(style) | properties(style.find("pPr")) | properties(style.find("rPr"))
            if given.get("type") == "paragraph" and is_on(given, "default"):
                self.usual = name

    def __getitem__(self, name: str) -> Properties:
        """With what it takes from the styles that it is based on, which can form a circle."""
        if name not in self._whole:
            whole: Properties = {}
            base, seen = name, set()
            while base in self._own and base not in seen:
                seen.add(base)
                whole, base = self._own[base] | whole, self._own[base].get("basedOn", "")
            self._whole[name] = whole
        return self._whole[name]


class Numbering:
    """Lists that share a definition share their counts, until one says where to start again."""

    def __init__(self, root: Element) -> None:
        defined = {attributes(one).get("abstractNumId"): _levels(one) for one in root.iterfind("abstractNum")}
        self.lists: dict[str, tuple[str, dict[int, Properties]]] = {}
        self.restarts: dict[tuple[str, int], int] = {}
        self.counts = defaultdict[str, dict[int, int]](dict)
        for one in root.iterfind("num"):
            name, definition = attributes(one).get("numId", ""), properties(one).get("abstractNumId", "")
            self.lists[name] = definition, defined.get(definition, {}) | _levels(one)
            for override in one.iterfind("lvlOverride"):
                if start := properties(override).get("startOverride"):
                    self.restarts[name, whole_number(attributes(override).get("ilvl"))] = whole_number(start)

    def next(self, paragraph: Properties, style: str) -> str | None:
        """The paragraph's number as printed. It is empty for a bullet, and None outside a list."""
        name = paragraph.get("numId", "")
        definition, levels = self.lists.get(name, ("", {}))
        by_style = next((at for at, level in levels.items() if level.get("pStyle") == style), 0)
        depth = whole_number(paragraph.get("ilvl"), by_style)
        if depth not in levels:
            return None
        counts = self.counts[definition]
        for above in range(depth):
            counts.setdefault(above, whole_number(levels.get(above, {}).get("start"), 1))
        following = counts[depth] + 1 if depth in counts else whole_number(levels[depth].get("start"))
        counts[depth] = self.restarts.pop((name, depth), following)
        for below in range(depth + 1, _LEVELS):
            if levels.get(below, {}).get("lvlRestart") != "0":
                counts.pop(below, None)
        if levels[depth].get("numFmt") == "bullet":
            return ""

        def figure(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            form = "" if is_on(levels[depth], "isLgl") else levels.get(at, {}).get("numFmt", "")
            return _written(counts.get(at, 1), form)

        return re.sub(r"%([1-9])", figure, levels[depth].get("lvlText", "")[:100])


def _levels(parent: Element) -> dict[int, Properties]:
    levels = {whole_number(attributes(level).get("ilvl")): properties(level) for level in parent.iter("lvl")}
    return {depth: level for depth, level in levels.items() if 0 <= depth < _LEVELS}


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
