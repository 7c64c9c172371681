"""What was said and noted under one heading, as the lines that tell how its business went."""

from typing import NamedTuple

from hansard.parliaments.profile import Profile, any_of
from hansard.parser.spans import Span
from hansard.record.sitting import Label, Speech

_OPENING = 200  # characters of a paragraph in which a member says that it is a motion
_LEADS_ON = (":", "-", "—", "–", ",")


class Line(NamedTuple):
    paragraph: int
    text: str
    speaker: Label | None  # None is the reporter

    @property
    def is_official(self) -> bool:
        return self.speaker is None or self.speaker.role in ("chair", "officer")


def lines_of(speeches: list[Speech], notes: list[Span], profile: Profile) -> list[Line]:
    """In the order printed: the reporter's notes, the words of the chair and the clerks, and members' motions."""
    moves = any_of(profile.moving).search
    lines = [Line(note.paragraph.number, note.text, None) for note in notes]
    for speech in speeches:
        passages, label = speech.passages, speech.label
        if label.role in ("chair", "officer"):
            lines += [Line(one.paragraph, one.text, label) for one in passages]
        elif label.role == "member":  # who moves at the start of a speech, or at its end
            for at in {0, min(1, len(passages) - 1), len(passages) - 1}:
                text = passages[at].text
                if moves(text, 0, _OPENING):
                    rest = passages[at + 1 : at + 2] if text.endswith(_LEADS_ON) else []
                    lines.append(Line(passages[at].paragraph, " ".join([text, *(one.text for one in rest)]), label))
    return sorted(lines, key=lambda line: line.paragraph)
