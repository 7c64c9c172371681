"""How often each turn at speaking was interrupted."""

from bisect import bisect_left

from hansard.record.sitting import Speech

BROKEN_OFF = ("—", "–", "-", "—”")
_LONGEST_BREAK = 4  # turns of the chair and of unnamed voices, after which a speaker still resumes
_LONGEST_CALL_TO_ORDER = 80  # words


def count_interruptions(speeches: list[Speech], heckles: list[int]) -> None:
    """Each heckle that is noted inside a turn counts, and so does the turn's being cut short.

    `heckles` are the paragraphs of those notes, in order.
    """
    for at, speech in enumerate(speeches):
        first, last = speech.passages[0], speech.passages[-1]
        inside = bisect_left(heckles, last.paragraph) - bisect_left(heckles, first.paragraph)
        is_cut_short = last.text.endswith(BROKEN_OFF) or _resumes(speech, speeches[at + 1 : at + 2 + _LONGEST_BREAK])
        speech.interruptions = inside + is_cut_short


def _resumes(speech: Speech, later: list[Speech]) -> bool:
    if speech.label.role != "member":
        return False
    for at, turn in enumerate(later):
        if turn.label.role == "member":
            is_same = turn.label == speech.label or (bool(turn.label.name) and turn.label.name == speech.label.name)
            return at > 0 and is_same and turn.subject == speech.subject
        if turn.words > _LONGEST_CALL_TO_ORDER:
            break
    return False
