"""Whether a new transcript counts, and in place of which old ones. docs/revisions.md states these rules."""

from typing import NamedTuple

from hansard.readers.format import MarkedFormat
from hansard.readers.registry import FORMATS
from hansard.workspace.catalog import Transcript
from hansard.workspace.revisions.speakers import may_be_one
from hansard.workspace.revisions.texts import Held, Text, held

_MOST = 0.5
_NEARLY_ALL = 0.85
_MUCH_SHORTER = 0.75
_TOUCHES = 0.15  # of a text's words. Any two reports share some stock phrases.
_SHORT = 500  # words: so few that they could all be formula, and be said again in earnest
_LOST_ENDING = 50  # words
_ENTRY = 12  # words in a line of a list of contents


class Version(NamedTuple):
    transcript: Transcript
    text: Text


class Decision(NamedTuple):
    """With neither, the new transcript is another part, and counts beside the old."""

    yields_to: list[Transcript]
    replaces: list[Transcript]


def by_edition(new: Transcript, old: Transcript) -> int:
    """1 if their publisher says that the new one is the later, -1 if the earlier, and 0 if it does not say."""
    (stream, _, letter), (old_stream, _, old_letter) = new.edition.rpartition(":"), old.edition.rpartition(":")
    if not (new.edition and old.edition) or (stream, new.date, new.recognised) != (
        old_stream,
        old.date,
        old.recognised,
    ):
        return 0
    rank, old_rank = (len(letter), letter), (len(old_letter), old_letter)
    return (rank > old_rank) - (rank < old_rank)


def decide(new: Version, olds: list[Version]) -> Decision:
    """The old ones are those that count now, and share its parliament and its date or address."""
    compared = [(old, _held(old, [new])) for old in olds if _may_be_one_sitting(new, old)]
    if standing := _standing_against(new, compared):
        return Decision([old.transcript for old in standing], [])
    return Decision([], [old.transcript for old, kept in compared if _revises(new, old, kept)])


def displaced_by(new: Version, olds: list[Version]) -> list[Transcript]:
    """What has to go if the new one is to count whatever it is, and no speech is to count twice."""
    decisions = ((old, decide(new, [old])) for old in olds)
    return [old.transcript for old, decision in decisions if decision.yields_to or decision.replaces]


def _may_be_one_sitting(new: Version, old: Version) -> bool:
    """Under one address and two dates, it takes a slip in a date. Formal sittings are alike from year to year."""
    one, other = new.transcript, old.transcript
    if one.recognised != other.recognised and _is_marked(one) and _is_marked(other):
        return False
    if one.date == other.date:
        return True
    if one.printed_date and other.printed_date:
        return one.printed_date == other.printed_date or _is_long_copy(new, old)
    return new.text.said == old.text.said or min(new.text.words, old.text.words) > _SHORT or _is_close_copy(new, old)


def _is_long_copy(new: Version, old: Version) -> bool:
    return new.text.words > _SHORT and _is_close_copy(new, old)


def _is_close_copy(new: Version, old: Version) -> bool:
    return bool(new.text.members) and all(map(_is_nearly_all, (_held(new, [old]), _held(old, [new]))))


def _standing_against(new: Version, compared: list[tuple[Version, Held]]) -> list[Version]:
    """The old ones that hold the new one already, singly or, if it is long, between them."""
    if new.text.counts_nothing and (listed := [old for old, _ in compared if _lists_contents_of(new.text, old.text)]):
        return listed[:1]
    touched = [(old, kept) for old, kept in compared if kept.words >= _TOUCHES * new.text.words or kept.share > _MOST]
    for old, kept in touched:
        if _gives_less(new, old, kept) and _is_within(new, [old]):
            return [old]
    together = [old for old, _ in touched]
    if len(together) > 1 and _SHORT < new.text.words < _MUCH_SHORTER * sum(old.text.words for old in together):
        return together if _is_within(new, together) else []
    return [old for old, _ in compared if _is_stretch(new.text.report, old.text.report) and new.text.counts_nothing][:1]


def _gives_less(new: Version, old: Version, kept: Held) -> bool:
    """It is much shorter, or cut off, or a printed copy of what its publisher has marked."""
    ending = kept.marks[new.text.words :]
    return (
        new.text.words < _MUCH_SHORTER * old.text.words
        or (len(ending) >= _LOST_ENDING and ending.count(1) < _MOST * len(ending))
        or _is_stretch(new.text.said, old.text.said)
        or (new.text.said == old.text.said and _is_stretch(new.text.report, old.text.report))
        or (_is_marked(old.transcript) and not _is_marked(new.transcript))
    )


def _is_within(new: Version, olds: list[Version]) -> bool:
    found = _held(new, olds)
    if new.text.said and olds[0].text.report.startswith(new.text.report[:-_ENTRY] or new.text.report):
        return True  # cut off, perhaps within a word or a label
    return _is_nearly_all(found) and (bool(new.text.members) or not all(_on_other_business(new, old) for old in olds))


def _revises(new: Version, old: Version, kept: Held) -> bool:
    if old.text.counts_nothing and _lists_contents_of(old.text, new.text):
        return True
    if old.text.words > _SHORT:
        return kept.share > _MOST and kept.members_share > _MOST
    if _is_stretch(old.text.report, new.text.report):
        return True
    is_absorbed = old.text.words < _MUCH_SHORTER * new.text.words
    if _on_other_business(new, old) and not (old.text.members and is_absorbed):
        return False
    if not _share_an_address(new, old) and (is_absorbed or _have_own_addresses(new, old)):
        return _is_nearly_all(kept)
    all_speak_again = all(any(may_be_one(one, other) for other in new.text.members) for one in old.text.members)
    return kept.share > _MOST and (kept.members_share > _MOST or all_speak_again)


def _held(version: Version, within: list[Version]) -> Held:
    """Two formats of a long debate are known by its words alone, since one of them may have its labels misread."""
    in_other_format = all(_kind(one.transcript) != _kind(version.transcript) for one in within)
    is_debate = version.text.words > 4 * _SHORT and len(version.text.members) > 2
    return held(version.text, [one.text for one in within], by_anyone=in_other_format and is_debate)


def _is_nearly_all(found: Held) -> bool:
    return min(found.share, found.members_share) >= _NEARLY_ALL


def _is_stretch(part: str, whole: str) -> bool:
    """A download can be cut off in the middle of a word."""
    return 0 < len(part) < len(whole) and part in whole


def _lists_contents_of(contents: Text, whole: Text) -> bool:
    words = {word for word in contents.report.split() if word.isalpha()}
    is_list = contents.words <= _ENTRY * contents.lines and contents.words < _MUCH_SHORTER * whole.words
    return is_list and not whole.counts_nothing and len(words & whole.vocabulary()) > _MOST * len(words)


def _on_other_business(new: Version, old: Version) -> bool:
    """The same words, under headings that have nothing in common, on pages that are not known to be one."""
    ours, theirs = new.text.subjects, old.text.subjects
    return bool(ours and theirs) and ours.isdisjoint(theirs) and not _share_an_address(new, old)


def _share_an_address(new: Version, old: Version) -> bool:
    return new.transcript.has_address and new.transcript.source == old.transcript.source


def _have_own_addresses(new: Version, old: Version) -> bool:
    return new.transcript.has_address and old.transcript.has_address


def _is_marked(transcript: Transcript) -> bool:
    return isinstance(FORMATS.get(transcript.format), MarkedFormat)


def _kind(transcript: Transcript) -> str:
    """A scraped record holds a page."""
    return transcript.format if transcript.format in FORMATS else "html"
