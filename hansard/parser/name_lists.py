"""Lists of members, as of a vote or of those present, that no profile describes. They are nobody's speech."""

from itertools import groupby

from hansard.parser.labels.openings import is_name_like
from hansard.parser.spans import Span

_LONGEST_ENTRY = 70  # characters
_SHORTEST_LIST = 12  # names
_LONGEST_READ_OUT = 40  # names that a speaker who announces a list may go on to read


def set_name_lists_aside(spans: list[Span]) -> None:
    announced = False
    for is_list, group in groupby(spans, _is_entry):
        run = list(group)
        names = sum(max(1, span.text.count(",") + span.text.count(";")) for span in run) if is_list else 0
        if names >= (_LONGEST_READ_OUT if announced else _SHORTEST_LIST):
            for span in run:
                span.becomes("narration", "a list of names")
        announced = run[-1].kind == "label" or (run[-1].kind == "speech" and run[-1].text.endswith((":", "-", "—")))


def _is_entry(span: Span) -> bool:
    """One name, or a paragraph of nothing but names."""
    text = span.text
    if span.kind != "speech" or (len(text) > _LONGEST_ENTRY and 30 * text.count(",") < len(text)):
        return False
    if len(text) <= _LONGEST_ENTRY:
        return text[-1] not in "?!" and text[0].isalpha() and is_name_like(text)
    words = text.split()
    return 8 * sum(word[0].islower() for word in words) < len(words) and not any(map(str.isdigit, words))
