"""The styles and lists that a .docx file defines (ECMA-376, 17.7 and 17.9)."""

from hansard.readers.printed.word.numbering import LEVELS, Levels, Numbering, Properties
from hansard.readers.printed.word.package import Element, attributes, whole_number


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


def numbering_of(root: Element) -> Numbering:
    numbering = Numbering()
    defined = {attributes(one).get("abstractNumId"): _levels(one) for one in root.iterfind("abstractNum")}
    for one in root.iterfind("num"):
        name, definition = attributes(one).get("numId", ""), properties(one).get("abstractNumId", "")
        levels = defined.get(definition, {})
        overridden = {depth: levels.get(depth, {}) | level for depth, level in _levels(one).items()}
        numbering.lists[name] = definition, levels | overridden
        for override in one.iterfind("lvlOverride"):
            if start := properties(override).get("startOverride"):
                numbering.restarts[name, whole_number(attributes(override).get("ilvl"))] = whole_number(start)
    return numbering


def _levels(parent: Element) -> Levels:
    levels = {whole_number(attributes(level).get("ilvl")): properties(level) for level in parent.iter("lvl")}
    return {depth: level for depth, level in levels.items() if 0 <= depth < LEVELS}
