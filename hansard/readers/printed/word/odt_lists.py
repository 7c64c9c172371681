"""The automatic numbers of OpenDocument's lists and headings, counted as Word's are."""

from hansard.readers.printed.word.numbering import Levels, Numbering, Properties
from hansard.readers.printed.word.package import Element, attributes, whole_number

_FORMS = {"": "none", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


def numbers_in(document: Element, shared: Element) -> dict[Element, str]:
    """The number that is printed before each paragraph that has one."""
    defined = (style for root in (shared, document) for style in root.iter("list-style", "outline-style"))
    styles = {attributes(style).get("name", "") if style.tag == "list-style" else None: style for style in defined}
    levels = {name: _levels(style) for name, style in styles.items()}
    numbering, numbers = Numbering(), dict[Element, str]()
    counted_as: dict[str | None, str] = {}  # by a list's id, and by its style for the latest in that style
    for at, whole in enumerate(document.xpath("//list[not(ancestor::list)]")):
        given = attributes(whole)
        style = given.get("style-name", "")
        continues = given.get("continue-list") or (style if given.get("continue-numbering") == "true" else "")
        name = counted_as.get(continues, str(at)) if continues else str(at)
        counted_as[style] = counted_as[given.get("id")] = name
        numbering.lists[name] = name, levels.get(style, {})
        for item in whole.iter("list-item"):
            if len(item) and item[0].tag in ("p", "h"):
                depth = len(list(item.iterancestors("list"))) - 1
                if start := attributes(item).get("start-value"):
                    numbering.restarts[name, depth] = whole_number(start)
                numbers[item[0]] = numbering.next({"numId": name, "ilvl": str(depth)}, "") or ""
    numbering.lists["outline"] = "outline", levels.get(None, {})
    for heading in document.xpath("//h[not(ancestor::list)]"):
        if (given := attributes(heading)).get("is-list-header") != "true":
            depth = whole_number(given.get("outline-level"), 1) - 1
            numbers[heading] = numbering.next({"numId": "outline", "ilvl": str(depth)}, "") or ""
    return numbers


def _levels(style: Element) -> Levels:
    given = {whole_number(attributes(level).get("level")): attributes(level) for level in style}
    return {number - 1: _level(number, own) for number, own in given.items() if 0 < number < 10}


def _level(number: int, given: dict[str, str]) -> Properties:
    if "num-format" not in given:
        return {"numFmt": "bullet"}
    first = max(1, number + 1 - whole_number(given.get("display-levels"), 1))
    figures = ".".join(f"%{level}" for level in range(first, number + 1))
    return {
        "start": given.get("start-value", "1"),
        "numFmt": _FORMS.get(given["num-format"], "decimal"),
        "lvlText": given.get("num-prefix", "") + figures + given.get("num-suffix", ""),
    }
