"""Whether a new transcript counts, and in place of which old ones. docs/revisions.md states these rules."""

from typing import NamedTuple

from hansard.readers.format import MarkedFormat
from hansard.readers.registry import FORMATS
from hansard.readers.speakers import may_be_one
from hansard.workspace.catalog import Transcript
from hansard.workspace.revisions.texts import Held, Text, held

_MOST = 0.5
_NEARLY_ALL = 0.85
_MUCH_SHORTER = 0.75
_TOUCHES = 0.15  # of a text's words. Any two reports share some stock phrases.
_ENTRIES = 3  # that make a list
# In words:
_LINE = 12  # of a list of contents
_PREAMBLE = 30  # with which a petition is brought in, or handed over
_FORMULA = 50  # that the chair repeats from item to item
_PETITION = 100
_SHORT = 500  # so few that they could all be said again in earnest
_DEBATE = 2000


class Version(NamedTuple):
    transcript: Transcript
    text: Text


class Decision(NamedTuple):
    """With neither, the new transcript is another part, and counts beside the old."""

    yields_to: list[Transcript]
    replaces: list[Transcript]


def by_edition(new: Transcript, old: Transcript) -> int:
    """1 if their publisher says that the new one is the later, -1 if the earlier, and 0 if it does not say."""
    if not (new.edition and old.edition) or _stream(new) != _stream(old) or new.date != old.date:
        return 0
    return (new.edition > old.edition) - (new.edition < old.edition)


def _stream(transcript: Transcript) -> tuple[str, str]:
    return transcript.recognised, transcript.edition.rpartition(":")[0]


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
        return not (one.edition and other.edition and one.format == other.format) or _stream(one) == _stream(other)
    is_short = min(new.text.words, old.text.words) <= _SHORT
    if one.printed_date and other.printed_date:
        return one.printed_date == other.printed_date or (not is_short and _is_close_copy(new, old))
    return not is_short or new.text.page == old.text.page or _is_close_copy(new, old)


def _is_close_copy(new: Version, old: Version) -> bool:
    return bool(new.text.members) and _is_nearly_all(_held(new, [old])) and _is_nearly_all(_held(old, [new]))


def _standing_against(new: Version, compared: list[tuple[Version, Held]]) -> list[Version]:
    """The old ones that hold the new one already: one alone or, if it is long, several between them."""
    for old, _ in compared:
        if _is_cut_from(new.text, old.text) or _lists_contents_of(new.text, old.text):
            return [old]
    touched = [(old, kept) for old, kept in compared if kept.words >= _TOUCHES * new.text.words or kept.share > _MOST]
    for old, kept in touched:
        if _gives_less(new, old, kept) and _is_nearly_all(_held(new, [old])) and not _is_formula_again(new, old):
            return [old]
    together = [old for old, _ in touched]
    is_shorter = _SHORT < new.text.words < _MUCH_SHORTER * sum(old.text.words for old in together)
    return together if len(together) > 1 and is_shorter and _is_nearly_all(_held(new, together)) else []


def _gives_less(new: Version, old: Version, kept: Held) -> bool:
    """It is much shorter, or lacks an end, or is a printed copy of what its publisher has marked."""
    ending = kept.marks[new.text.words :]
    return (
        _is_much_shorter(new.text, old.text)
        or (len(ending) >= _FORMULA and ending.count(1) < _MOST * len(ending))
        or (len(new.text.said) < len(old.text.said) and new.text.said in old.text.said)
        or (_is_marked(old.transcript) and not _is_marked(new.transcript))
    )


def _revises(new: Version, old: Version, kept: Held) -> bool:
    if _is_cut_from(old.text, new.text) or _lists_contents_of(old.text, new.text):
        return True
    if old.text.words > _SHORT:
        return min(kept.share, kept.members_share) > _MOST
    if not _share_an_address(new, old):
        if _is_much_shorter(old.text, new.text):
            return _is_nearly_all(kept) and not _is_formula_again(old, new)
        if _on_other_business(new, old):
            return False
        if _is_read_again(new, old, kept):
            return False
        if _have_addresses(new, old) and len(old.text.members) < 2:
            return _is_nearly_all(kept)
    all_speak_again = all(any(may_be_one(one, other) for other in new.text.members) for one in old.text.members)
    return kept.share > _MOST and (kept.members_share > _MOST or all_speak_again)


def _held(version: Version, within: list[Version]) -> Held:
    """Two formats of a long debate are known by its words alone, since one of them may have its labels misread."""
    in_other_format = all(_kind(one.transcript) != _kind(version.transcript) for one in within)
    is_debate = version.text.words > _DEBATE and len(version.text.members) > 2
    return held(version.text, [one.text for one in within], by_anyone=in_other_format and is_debate)


def _is_nearly_all(found: Held) -> bool:
    return min(found.share, found.members_share) >= _NEARLY_ALL


def _is_much_shorter(one: Text, other: Text) -> bool:
    return one.words < _MUCH_SHORTER * other.words


def _is_cut_from(start: Text, whole: Text) -> bool:
    """A download can stop anywhere, so its last word may be half a word, a tag or an entity."""
    is_shorter = len(start.page) < len(whole.page) and len(start.said) <= len(whole.said)
    without_last = start.page.rpartition(" ")[0] if start.page.count(" ") > _LINE else start.page
    return is_shorter and whole.page.startswith(without_last) and len(whole.page) - len(start.page) > 2 * _LINE


def _lists_contents_of(contents: Text, whole: Text) -> bool:
    if not contents.counts_nothing or whole.counts_nothing or contents.words > _LINE * len(contents.turns):
        return False
    if len(contents.turns) < _ENTRIES:  # a heading alone, which another item may happen to mention
        return held(contents, [whole]).share == 1 or (len(whole.subjects) >= _ENTRIES and contents.page in whole.page)
    words = set(filter(str.isalpha, contents.vocabulary))
    return len(words.intersection(whole.page.split())) > _MOST * len(words)


def _is_formula_again(short: Version, long: Version) -> bool:
    return not short.text.members and short.text.words <= _FORMULA and _on_other_business(short, long)


def _is_read_again(new: Version, old: Version, kept: Held) -> bool:
    """One member presents a petition twice: on two pages of a site, or brought in and handed over in new words."""
    if len(old.text.members) != 1 or new.text.said == old.text.said:
        return False
    if _have_addresses(new, old) and old.text.words >= _PETITION:
        return True
    opening, body, close = kept.marks[:_PREAMBLE], kept.marks[_PREAMBLE:-_PREAMBLE], kept.marks[-_PREAMBLE:]
    return bool(body) and 0 not in body and min(opening.count(0), close.count(0)) > 1


def _on_other_business(one: Version, other: Version) -> bool:
    """Their headings have nothing in common, and they are not known to be one page."""
    ours, theirs = one.text.subjects, other.text.subjects
    return bool(ours and theirs) and ours.isdisjoint(theirs) and not _share_an_address(one, other)


def _have_addresses(one: Version, other: Version) -> bool:
    return one.transcript.has_address and other.transcript.has_address


def _share_an_address(one: Version, other: Version) -> bool:
    return one.transcript.has_address and one.transcript.source == other.transcript.source


def _is_marked(transcript: Transcript) -> bool:
    return isinstance(FORMATS.get(transcript.format), MarkedFormat)


def _kind(transcript: Transcript) -> str:
    """A scraped record holds a page."""
    return transcript.format if transcript.format in FORMATS else "html"
