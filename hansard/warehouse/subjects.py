"""Headings that differ only by case, punctuation or a half in a second language are one subject."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Protocol

from hansard.job.day_record import Business, DayRecord, Tally
from hansard.parliaments.profile import Profile
from hansard.record.sitting import WRITTEN_QUESTIONS
from hansard.record.words import fold


class _OnASubject(Protocol):
    subject: str
    proposition: str


def usual_spellings(tallies: Iterable[Tally], profile: Profile) -> dict[str, str]:
    """For one parliament's days: each subject or proposition that goes by another spelling, with that spelling."""
    subjects, propositions = Counter[str](), Counter[str]()
    for tally in tallies:
        subjects.update({share.subject for share in tally.subtotals} | set(tally.voted_on))
        propositions.update({share.proposition for share in tally.subtotals})
        propositions.update({stage.proposition for sitting in tally.sittings for stage in sitting.stages})
    del subjects[WRITTEN_QUESTIONS]  # it counts questions, so no heading over words may join it
    days = subjects | propositions
    alike: dict[str, list[str]] = defaultdict(list)
    for text in days:
        alike[fold(profile.first_language(text)) or text].append(text)

    def merit(text: str) -> tuple[bool, bool, int, str]:
        return profile.first_language(text) != text, not text.isupper(), days[text], text

    rivals = {max(texts, key=merit): texts for texts in alike.values() if len(texts) > 1}
    return {text: usual for usual, texts in rivals.items() for text in texts if text != usual}


def respell_tally(tally: Tally, usual: Mapping[str, str]) -> dict[str, str]:
    """Return the changes that the day's record needs."""
    entries: list[_OnASubject] = [*tally.subtotals, *(stage for sitting in tally.sittings for stage in sitting.stages)]
    printed = {one.subject for one in entries} | {one.proposition for one in entries} | set(tally.voted_on)
    changes = {text: usual[text] for text in sorted(printed & usual.keys())}
    _respell(entries, changes)
    tally.voted_on = [changes.get(subject, subject) for subject in tally.voted_on]
    return changes


def respell_record(record: DayRecord, changes: Mapping[str, str]) -> DayRecord:
    _respell(record.speeches, changes)
    respell_business(Business(record.questions, record.divisions), changes)
    return record


def respell_business(business: Business, changes: Mapping[str, str]) -> Business:
    _respell((*business.questions, *business.divisions), changes)
    for question in business.questions:
        question.topic = changes.get(question.topic, question.topic)
    return business


def _respell(entries: Iterable[_OnASubject], changes: Mapping[str, str]) -> None:
    for entry in entries if changes else ():
        if entry.subject in changes:
            entry.subject = changes[entry.subject]
        if entry.proposition in changes:
            entry.proposition = changes[entry.proposition]
