"""Evidence, in a parsed report, that its words are not all under the right speaker."""

import re
from collections import Counter

from hansard.parser.spans import INCIDENTAL, Span
from hansard.record.paragraph import CUT_OFF
from hansard.record.sitting import Sitting

_WORRYING_SHARE = 0.05  # of a sitting's words
_LONG_SITTING = 3000  # words
_FEWEST_BURIED = 3
_ADDRESSES = re.compile(r", \S+ (?:\S+ )?\S+$")  # as in `I ask this, Mr Speaker:`
_ENDS_IN_MID_SENTENCE = re.compile(r"(?: [a-z]+,?){3}$")


def distrust_of(sitting: Sitting, spans: list[Span]) -> str:
    """Why the sitting's numbers should not be published unread, if there is a reason."""
    signs = (_no_speaker, _missed_labels, _buried_labels, _long_winded_chair, _few_turns, _cut_off)
    return "; ".join(filter(None, (sign(sitting, spans) for sign in signs)))


def _no_speaker(sitting: Sitting, spans: list[Span]) -> str:
    lost, total = sitting.unattributed_words, sitting.words + sitting.unattributed_words
    if not sitting.words and not sitting.questions:
        return "no speaker's label was found in it"
    return f"{lost / total:.0%} of its words have no speaker" if lost > _WORRYING_SHARE * total else ""


def _missed_labels(sitting: Sitting, spans: list[Span]) -> str:
    missed = [doubt for doubt in sitting.doubts if doubt.kind == "missed label"]
    at_stake = sum(doubt.words for doubt in missed)
    if at_stake <= 2 * _WORRYING_SHARE * sitting.words or 20 * len(missed) < len(sitting.speeches):
        return ""
    return f"{len(missed):,} line(s) inside speeches look like labels, with {at_stake:,} words after them"


def _buried_labels(sitting: Sitting, spans: list[Span]) -> str:
    """Where columns have mingled, the report's own labels turn up in the middle of sentences."""
    labels = tuple({speech.label.printed for speech in sitting.speeches if " " in speech.label.printed})
    texts = (one.text for speech in sitting.speeches for one in speech.passages if ":" in one.text)
    leads = (lead.rstrip() for text in texts for lead in text.split(":")[:-1])
    buried = sum(lead.endswith(labels) and not _ADDRESSES.search(lead[-40:]) for lead in leads)
    if buried < max(_FEWEST_BURIED, _WORRYING_SHARE * len(sitting.speeches)):
        return ""
    return f"its speakers' labels stand {buried:,} times inside other speeches"


def _long_winded_chair(sitting: Sitting, spans: list[Span]) -> str:
    """A chair speaks often and briefly, and is handed the speech of anyone whose label is missed."""
    words, turns = Counter[bool](), Counter[bool]()
    for speech in sitting.speeches:
        words[speech.label.role == "chair"] += speech.words
        turns[speech.label.role == "chair"] += 1
    if sitting.words < _LONG_SITTING or words[True] < words[False] or words[True] < 150 * turns[True]:
        return ""
    return f"the chair makes the longest speeches, and has {words[True] / sitting.words:.0%} of the words"


def _few_turns(sitting: Sitting, spans: list[Span]) -> str:
    turns = len(sitting.speeches)
    return (
        f"it has only {turns} turn(s) in {sitting.words:,} words" if sitting.words > _LONG_SITTING * (turns + 1) else ""
    )


def _cut_off(sitting: Sitting, spans: list[Span]) -> str:
    last = next((span for span in reversed(spans) if span.kind not in INCIDENTAL), None)
    is_flagged = any(span.paragraph.style & CUT_OFF for span in spans[-5:])
    breaks_off = last is not None and last.kind == "speech" and _ENDS_IN_MID_SENTENCE.search(last.text[-80:])
    return "it stops in mid-sentence, so the file may be cut off" if is_flagged or breaks_off else ""
