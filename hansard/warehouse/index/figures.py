"""One day's sums and votes. They depend on who each label is, and are written again when that changes."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from hansard.job.day_record import DivisionEntry
from hansard.warehouse.facts import DayFacts
from hansard.warehouse.index.rows import DayRows, Place
from hansard.warehouse.voting import rebels, shows_absence

TABLES = ("sittings", "divisions", "voices", "shares", "votes")

_AMOUNTS = _WORDS, _SPEECHES, _QUESTIONS, _VOTES, _ANSWERS, _REBELLIONS, _ATTENDED = range(7)
# The amounts to add to, for a sitting, a label, a subject and a proposition.
_AmountsAt = Callable[[int, int, str, str], list[int]]


def add_totals(rows: DayRows, details: list[int | None]) -> None:
    """The day's sittings, divisions and voices. `details` has an id for each voice."""
    facts = rows.facts
    for one in facts.sittings():
        health = (one.words, one.unattributed_words, one.doubtful, one.doubt)
        rows.add("sittings", one.sitting_id, one.parliament, str(one.date), one.source, *health)
    for counted, row in zip(facts.business.divisions, facts.divisions(), strict=True):
        where = (rows.day_id + counted.sitting, rows.topic(row.subject, row.proposition))
        sides = (row.votes_for, row.votes_against, row.abstentions, row.listed)
        put = (row.kind, row.motion, row.result, shows_absence(counted))
        rows.add("divisions", *where, row.division_id, row.paragraph, *sides, *put)
    totals = [_nothing() for _ in facts.voices]
    _count(facts, lambda sitting, label, subject, proposition: totals[label])
    for voice, own, sighting, amounts in zip(facts.voices, details, facts.tally.sightings, totals, strict=True):
        rows.add("voices", voice.member.member_id, voice.role, voice.party, own, sighting.label.printed, *amounts)
    rows.add("voices", "", "", None, None, "", *_nothing())


def add_shares(rows: DayRows) -> None:
    """The same amounts by topic, and each vote."""
    facts = rows.facts
    shares: dict[Place, list[int]] = defaultdict(_nothing)
    _count(facts, lambda *where: shares[rows.place(*where)])
    for place, amounts in shares.items():
        rows.add("shares", *place, *amounts)
    for division, counted in enumerate(facts.business.divisions, rows.day_id):
        for label, vote, _, rebelled in _ballots(facts, counted):
            place = rows.place(counted.sitting, label, counted.subject, counted.proposition)
            rows.add("votes", *place, division, vote, facts.members[label].member_id, int(rebelled))


def _nothing() -> list[int]:
    return [0] * len(_AMOUNTS)


def _count(facts: DayFacts, amounts_at: _AmountsAt) -> None:
    for one in facts.tally.subtotals:
        amounts = amounts_at(one.sitting, one.label, one.subject, one.proposition)
        amounts[_WORDS] += one.words
        amounts[_SPEECHES] += one.speeches
        amounts[_QUESTIONS] += one.questions
    for asked in facts.business.questions:
        if asked.answerer is not None:
            amounts_at(asked.sitting, asked.answerer, asked.subject, asked.proposition)[_ANSWERS] += 1
    for counted in facts.business.divisions:
        is_whole = shows_absence(counted)
        for label, _, is_first, rebelled in _ballots(facts, counted):
            amounts = amounts_at(counted.sitting, label, counted.subject, counted.proposition)
            amounts[_VOTES] += 1
            amounts[_REBELLIONS] += rebelled
            amounts[_ATTENDED] += is_first and is_whole


def _ballots(facts: DayFacts, counted: DivisionEntry) -> Iterator[tuple[int, str, bool, bool]]:
    """Each label and its vote, whether the list names that member for the first time, and whether they rebelled."""
    rebelling = rebels((facts.voices[label], vote) for label, vote in counted.votes)
    seen: set[tuple[str, str]] = set()
    for label, vote in counted.votes:
        member, role, _ = facts.voices[label]
        is_first = (member.member_id, role) not in seen
        seen.add((member.member_id, role))
        yield label, vote, is_first, is_first and member.member_id in rebelling
