"""What a line's words say of its place in a paragraph, in any language that has capitals."""

import re

_SMALL_WORD = r"(?:^|\s)[^\W\dA-ZÀ-Þ_]"
_PROSE = re.compile(rf"{_SMALL_WORD}.*?{_SMALL_WORD}.*?{_SMALL_WORD}")
_ABBREVIATION = re.compile(r"(?:^|[\s(.])(?:[A-Z]|(?i:mrs?|ms|mme|dr|hon|rt|st|prof|rev|sen|smt|eng|gen|col|capt))\.$")
_ENUMERATOR = (
    r"(?:\(?(?:\d{1,3}(?:\.\d+)*|[a-zA-Z]|(?<=\()[a-z]{2}|[ivxIVX]{1,5})[.)]|\d{1,3}(?:\.\d+)+|[•▪●*–\uf0b7-])"
)
ENUMERATOR = re.compile(_ENUMERATOR)
NUMBERED = re.compile(rf"{_ENUMERATOR}\s+\S|\[\d+[:.]\d\d\]")
_LABEL = re.compile(
    r"""(?: \d[\dA-Z/._-]{9,24}(?<=\d{3})\s? | [*+†<\d.\s]{0,10} )
        (?P<name> [^\W\d_] (?: [^:()\[\]?!;“”"] | \([^()]{1,250}\) | \[[^\[\]]{1,120}\] ){1,160}? )
        (?: :(?!\d) | \.\s?[—–-](?:\s|$) | \s?—(?![a-z]) )""",
    re.VERBOSE,
)
_STOP_AND_DASH = re.compile(r"\. ?[-–]")
_STOPPED_LABEL = re.compile(
    r"""(?:[A-Z][\w.’'-]*\ (?:(?:of|pro|the)\ )?){1,7}? (?:[A-Z]\w+|tempore) (?:\ [(\[][^()\[\]]*[)\]])*
        (?:\.|\ [–-]) (?:\ [A-Z]|$)""",
    re.VERBOSE,
)
_LEADS_TO_A_PAGE = re.compile(r"(?:\. ?){5}\d{1,5}$")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def is_prose(text: str) -> bool:
    """Running text has small words, which names and headings mostly lack."""
    return bool(_PROSE.search(text, 0, 300))


def is_finished(text: str) -> bool:
    """It ends as a paragraph may."""
    if text.endswith("-"):
        return text.endswith((" -", "--", ":-"))
    if text.endswith("."):
        return not _ABBREVIATION.search(text[-7:])
    return text.rstrip("\"'”’» ").endswith((".", "?", "!", ":", "…", "—", "–", ")", "]", "।", "。", "۔"))


def ends_an_entry(text: str) -> bool:
    """It ends as a line of contents does, in dots and a page's number."""
    return text[-1].isdigit() and bool(_LEADS_TO_A_PAGE.search(text[-15:]))


def is_broken(text: str) -> bool:
    """It ends in part of a word."""
    return text.endswith("\xad") or (text.endswith(("-", "‐", "¬")) and text[-2:-1].isalnum())


def runs_on(above: str, below: str) -> bool:
    """A sentence plainly goes on from one line to the next."""
    unfinished = above[-1].isalnum() or above[-1] == "," or is_broken(above)
    return unfinished and below[0].islower() and below[1:2] not in (")", ".")


def has_open_bracket(text: str) -> bool:
    return text.rfind("(") > text.rfind(")") or text.rfind("[") > text.rfind("]")


def has_stopped_label(text: str) -> bool:
    """It starts with a few words in capitals and then a stop or a spaced dash, as labels do in some reports."""
    return bool(_STOPPED_LABEL.match(text))


def label_of(text: str) -> str:
    """What it starts with that may name a speaker: words mostly in capitals, and then a colon or a dash."""
    if not (":" in text or "—" in text or _STOP_AND_DASH.search(text)) or not (found := _LABEL.match(text)):
        return ""
    words = _BRACKETED.sub(" ", found["name"]).split()
    small = [word for word in words if word.islower()]
    leads_in = words[-1].islower() and len(words) > 3 and not words[-2].isupper()
    if words[0].islower() or 2 * len(small) > len(words) or leads_in:
        return ""
    if len(words) == 1 and found[0].endswith("—"):
        return ""
    ends_a_sentence = any(word.endswith(".") and len(word) > 4 for word in small)
    return "" if ends_a_sentence else found["name"].strip()
