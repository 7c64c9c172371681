"""One day's sums and votes. They depend on who each label is, and are written again when that changes."""

from collections import defaultdict

from hansard.warehouse.index.rows import DayRows, Place
from hansard.warehouse.voting import rebels, shows_absence

TABLES = ("sittings", "voices", "shares", "divisions", "votes")

_AMOUNTS = _WORDS, _SPEECHES, _QUESTIONS, _VOTES, _ANSWERS, _REBELLIONS, _ATTENDED = range(7)
_Shares = dict[Place, list[int]]


def add_figures(rows: DayRows, details: list[int | None]) -> None:
    """`details` has an id for each of the day's voices."""
    for one in rows.facts.sittings():
        health = (one.words, one.unattributed_words, one.doubtful, one.doubt)
        rows.add("sittings", one.sitting_id, one.parliament, str(one.date), one.source, *health)
    shares: _Shares = defaultdict(lambda: [0] * len(_AMOUNTS))
    _count_speeches_and_questions(rows, shares)
    _add_divisions(rows, shares)
    _add_totals(rows, shares, details)
    rows.save()


def _count_speeches_and_questions(rows: DayRows, shares: _Shares) -> None:
    for one in rows.facts.tally.subtotals:
        share = shares[rows.place(one.sitting, one.label, one.subject, one.proposition)]
        share[_WORDS] += one.words
        share[_SPEECHES] += one.speeches
        share[_QUESTIONS] += one.questions
    for asked in rows.facts.business.questions:
        if asked.answerer is not None:
            shares[rows.place(asked.sitting, asked.answerer, asked.subject, asked.proposition)][_ANSWERS] += 1


def _add_divisions(rows: DayRows, shares: _Shares) -> None:
    facts = rows.facts
    for counted, row in zip(facts.business.divisions, facts.divisions(), strict=True):
        where = (rows.day_id + counted.sitting, rows.topic(row.subject, row.proposition))
        totals = (row.votes_for, row.votes_against, row.abstentions, row.listed)
        is_whole = shows_absence(counted)
        put = (row.kind, row.motion, row.result, is_whole)
        division = rows.add("divisions", *where, row.division_id, row.paragraph, *totals, *put)
        rebelling = rebels((facts.voices[label], vote) for label, vote in counted.votes)
        seen: set[tuple[str, str]] = set()  # a printed list can name a member twice
        for label, vote in counted.votes:
            place = rows.place(counted.sitting, label, row.subject, row.proposition)
            member_id, share = facts.members[label].member_id, shares[place]
            is_first = (member_id, place.role) not in seen
            seen.add((member_id, place.role))
            rebelled = is_first and member_id in rebelling
            share[_VOTES] += 1
            share[_REBELLIONS] += rebelled
            share[_ATTENDED] += is_first and is_whole
            rows.add("votes", *place, division, vote, member_id, rebelled)


def _add_totals(rows: DayRows, shares: _Shares, details: list[int | None]) -> None:
    nothing = [0] * len(_AMOUNTS)
    by_voice: dict[int, list[list[int]]] = defaultdict(lambda: [nothing])
    for place, amounts in shares.items():
        rows.add("shares", *place, *amounts)
        by_voice[place.voice].append(amounts)
    for at, (member, role, party) in enumerate(rows.facts.voices):
        label, totals = rows.facts.tally.sightings[at].label, map(sum, zip(*by_voice[rows.day_id + at], strict=True))
        rows.add("voices", member.member_id, role, party, details[at], label.printed, *totals)
    rows.add("voices", "", "", None, None, "", *nothing)
