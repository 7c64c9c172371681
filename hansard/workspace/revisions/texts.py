"""A transcript's words under their speakers, and how many of them other transcripts hold."""

import hashlib
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import msgspec

from hansard.readers.speakers import may_be_one
from hansard.record.sitting import Label, Passage, Sitting, Verdict
from hansard.record.words import tokens

_RUN = 4  # words in a row that two texts must share for those words to count as shared
_MARGIN = [b""] * 2  # around a turn, so that its first and last words, and the shortest turn, make runs too


class _Turn(NamedTuple):
    speaker: Label | None
    words: int
    runs: "array[int]"  # a checksum of each run

    @property
    def is_members(self) -> bool:
        return self.speaker is not None and self.speaker.role == "member"


class Text:
    """What is said or written under a name. Where nobody is named, it is the report without the site around it."""

    def __init__(self, sitting: Sitting) -> None:
        report = [one for one in sitting.verdicts if one.kind not in ("furniture", "contents")] or sitting.verdicts
        said = [(speaker, words) for speaker, text in _said(sitting) if (words := _words(text))]
        lines = [_turn(None, _words(one.text)) for one in report if one.kind not in ("speech", "written", "label")]
        self.page = _words(" ".join([one.text for one in sitting.verdicts]))
        self.said = " ".join([words for _, words in said])
        self.turns = [_turn(speaker, words) for speaker, words in said] or lines
        self.unnamed = lines if said else []  # another reading of these words may find their speaker
        self.words = sum(turn.words for turn in self.turns)
        self.members = {turn.speaker for turn in self.turns if turn.is_members}
        self.subjects = {_words(speech.subject) for speech in sitting.speeches} - {""}
        self.counts_nothing = not said and not sitting.divisions
        self.vocabulary = set(_words(" ".join([one.text for one in report])).split()) if self.counts_nothing else set()
        self.reading = _reading(sitting, report)

    def runs(self) -> frozenset[int]:
        return frozenset(chain.from_iterable(turn.runs for turn in (*self.turns, *self.unnamed)))


class Held(NamedTuple):
    """Which words of a text are found again: a byte for each, 1 or 0."""

    marks: bytes
    members_share: float  # of what members say, leaving out the chair's formulas

    @property
    def words(self) -> int:
        return self.marks.count(1)

    @property
    def share(self) -> float:
        return self.words / max(1, len(self.marks))


def held(text: Text, within: Iterable[Text], by_anyone: bool = False) -> Held:
    """The words of a text that the others give to the same speaker."""
    speakers = _speakers_of_runs(tuple(within))
    marks, of_members = bytearray(), bytearray()
    for turn in text.turns:
        own = bytearray(turn.words + 2 * len(_MARGIN))
        for start, run in enumerate(turn.runs):
            found = speakers.get(run)
            if found and (by_anyone or turn.speaker in found or any(may_be_one(turn.speaker, one) for one in found)):
                own[start : start + _RUN] = b"\1" * _RUN
        own = own[len(_MARGIN) : -len(_MARGIN)]
        marks += own
        of_members += own if turn.is_members else b""
    return Held(bytes(marks), of_members.count(1) / len(of_members) if of_members else 1)


@lru_cache(maxsize=2)
def _speakers_of_runs(texts: tuple[Text, ...]) -> dict[int, list[Label | None]]:
    runs_of: dict[Label | None, set[int]] = defaultdict(set)
    for text in texts:
        for turn in (*text.turns, *text.unnamed):
            runs_of[turn.speaker].update(turn.runs)
    speakers: dict[int, list[Label | None]] = defaultdict(list)
    for speaker, runs in runs_of.items():
        for run in runs:
            speakers[run].append(speaker)
    return speakers


def _words(text: str) -> str:
    return " ".join(tokens(text))


def _said(sitting: Sitting) -> list[tuple[Label | None, str]]:
    turns = sorted((turn for turn in _turns(sitting) if turn[1]), key=lambda turn: turn[1][0].paragraph)
    return [(speaker, " ".join([passage.text for passage in passages])) for speaker, passages in turns]


def _turns(sitting: Sitting) -> Iterator[tuple[Label | None, list[Passage]]]:
    for speech in sitting.speeches:
        yield speech.label, speech.passages
    for question in sitting.questions:
        yield question.asker, question.written
        yield question.answerer, question.written_answer


def _turn(speaker: Label | None, text: str) -> _Turn:
    words = text.encode().split()
    padded = [*_MARGIN, *words, *_MARGIN] if words else []
    runs = map(b" ".join, zip(*(padded[start:] for start in range(_RUN)), strict=False))
    return _Turn(speaker, len(words), array("L", map(zlib.crc32, runs)))


def _reading(sitting: Sitting, report: list[Verdict]) -> bytes:
    """A digest of all that the tables take from a sitting, but the numbers of its paragraphs."""
    parts = (
        [(one.kind, one.text) for one in report],
        [(one.label, one.section, one.subject, one.proposition, one.time, one.text) for one in sitting.speeches],
        [(one.type, one.asker, one.answerer, one.reference, one.addressee) for one in sitting.questions],
        [[passage.text for passage in (*one.written, *one.written_answer)] for one in sitting.questions],
        [(one.totals, one.votes, one.result) for one in sitting.divisions],
    )
    return hashlib.sha256(msgspec.json.encode(parts)).digest()
