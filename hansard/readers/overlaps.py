"""Where one part of a day starts with the speeches that another ends with, they count once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hansard.readers.speakers import may_be_one
from hansard.record.sitting import Label, Passage, Sitting
from hansard.record.words import count_words, fold

_OPENING = 30  # characters, by which a paragraph is looked for in the other parts
_FEWEST_WORDS = 20  # of members'. Fewer may be a formula that was said twice.
_ALIKE = 85  # of 100, for a draft's paragraph and the final one


class _Said(NamedTuple):
    speaker: Label | None
    subject: str
    passage: Passage

    @property
    def is_members(self) -> bool:
        return self.speaker is not None and self.speaker.role == "member"

    @property
    def opening(self) -> str:
        return fold(self.passage.text[:_OPENING])


def drop_overlaps(sittings: Sequence[Sitting]) -> None:
    """The repeat is taken from the start of the later part."""
    if len(sittings) < 2:
        return
    parts = [sorted(_said_in(sitting), key=lambda one: one.passage.paragraph) for sitting in sittings]
    starts: dict[str, list[tuple[int, int]]] = defaultdict(list)  # each part, and where a member first speaks in it
    for later, part in enumerate(parts):
        if (first := next((at for at, one in enumerate(part) if one.is_members), None)) is not None:
            starts[part[first].opening].append((later, first))
    repeated: dict[int, int] = {}
    for earlier, part in enumerate(parts):
        for at, said in enumerate(part):
            for later, first in starts.get(said.opening, ()):
                length = len(part) - at + first
                is_proper = earlier != later and length < min(len(part), len(parts[later]))
                if is_proper and length > repeated.get(later, 0) and _repeats(part[-length:], parts[later][:length]):
                    repeated[later] = length
    for later, length in repeated.items():
        _drop_until(sittings[later], parts[later][length - 1].passage.paragraph)


def _said_in(sitting: Sitting) -> Iterator[_Said]:
    for speech in sitting.speeches:
        yield from (_Said(speech.label, speech.subject, passage) for passage in speech.passages)
    for question in sitting.questions:
        yield from (_Said(question.asker, "", passage) for passage in question.written)
        yield from (_Said(question.answerer, "", passage) for passage in question.written_answer)


def _repeats(end: list[_Said], start: list[_Said]) -> bool:
    """One member may read a petition twice, so theirs must be the very same words under the same heading."""
    from rapidfuzz.fuzz import ratio

    members = [one for one in end if one.is_members]
    if sum(count_words(one.passage.text) for one in members) < _FEWEST_WORDS:
        return False
    is_exchange = len({one.speaker for one in members}) > 1
    return all(
        may_be_one(one.speaker, other.speaker)
        and ratio(one.passage.text, other.passage.text) >= (_ALIKE if is_exchange else 100)
        and (is_exchange or one.subject == other.subject or not (one.subject and other.subject))
        for one, other in zip(end, start, strict=True)
    )


def _drop_until(sitting: Sitting, last: int) -> None:
    """Take out what stands in the paragraphs up to `last`."""
    for speech in sitting.speeches:
        speech.words -= sum(count_words(one.text) for one in speech.passages if one.paragraph <= last)
        speech.passages = [one for one in speech.passages if one.paragraph > last]
    sitting.speeches = [speech for speech in sitting.speeches if speech.passages]
    sitting.questions = [question for question in sitting.questions if question.paragraph > last]
    for question in sitting.questions:
        question.asking = [speech for speech in question.asking if speech.passages]
        question.answering = [speech for speech in question.answering if speech.passages]
        if question.parent and question.parent.paragraph <= last:
            question.parent = None
    dropped = sum(division.paragraph <= last for division in sitting.divisions)
    sitting.divisions = sitting.divisions[dropped:]
    sitting.stages = [stage for stage in sitting.stages if stage.paragraph > last]
    for stage in sitting.stages:
        stage.division = stage.division - dropped if stage.division is not None and stage.division >= dropped else None
    for verdict in sitting.verdicts:
        if verdict.paragraph <= last and verdict.kind in ("speech", "written", "vote"):
            verdict.kind, verdict.rule = "furniture", "another part of the day has it"
