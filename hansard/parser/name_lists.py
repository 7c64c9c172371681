"""Lists of members, as of a vote or of those present, that no profile describes. They are nobody's speech."""

from hansard.parser.labels.openings import is_name_like
from hansard.parser.neighbours import consecutive
from hansard.parser.spans import Span

_LONGEST_ENTRY = 70  # characters
_SHORTEST_LIST = 12  # names
_LONGEST_READ_OUT = 40  # names that a speaker who announces a list may go on to read


def set_name_lists_aside(spans: list[Span]) -> None:
    entries = [at for at, span in enumerate(spans) if span.kind == "speech" and _is_entry(span.text)]
    for places in consecutive(entries, int):
        run = spans[places[0] : places[-1] + 1]
        names = sum(max(1, span.text.count(",") + span.text.count(";")) for span in run)
        if names >= (_LONGEST_READ_OUT if places[0] and _announces(spans[places[0] - 1]) else _SHORTEST_LIST):
            for span in run:
                span.becomes("narration", "a list of names")


def _announces(span: Span) -> bool:
    return span.kind == "label" or (span.kind == "speech" and span.text.endswith((":", "-", "—")))


def _is_entry(text: str) -> bool:
    """One name, or a paragraph of nothing but names."""
    if len(text) <= _LONGEST_ENTRY:
        return text[-1] not in "?!" and text[0].isalpha() and is_name_like(text)
    if 30 * text.count(",") < len(text):
        return False
    words = text.split()
    return 8 * sum(word[0].islower() for word in words) < len(words) and not any(map(str.isdigit, words))
