"""A label is cut into what stands outside brackets and the notes inside them, however they nest."""

import regex

_BRACKET = regex.compile(r"[()\[\]{}（）]")
_LATIN = regex.compile(r"\p{Latin}")
_OTHER_SCRIPT = regex.compile(r"[^\p{Latin}\P{L}][^\p{Latin}()\[\]]*+")


def split_notes(text: str) -> tuple[list[str], list[str]]:
    """The text before each note and after the last, and the notes. A bracket may lack its fellow."""
    outside, notes, depth, start = [], [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([{（":
            if not depth:
                outside.append(text[start : bracket.start()].strip())
                start = bracket.end()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                notes.append(text[start : bracket.start()].strip())
                start = bracket.end()
    rest = text[start:].strip()
    return ([*outside, ""], [*notes, rest]) if depth else ([*outside, rest.strip(")] ")], notes)


def in_one_script(text: str) -> str:
    """A label that is printed in several scripts, in the Latin one alone."""
    if text.isascii() or not _OTHER_SCRIPT.search(text) or len(_LATIN.findall(text)) < 4:
        return text
    latin = " ".join(regex.sub(r"\(\W*\)", " ", _OTHER_SCRIPT.sub(" ", text)).split()).strip(" /")
    return latin[1:].removesuffix(")") if latin.startswith("(") and len(split_notes(latin)[1]) == 1 else latin
