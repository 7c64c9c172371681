import random

import pytest

from hansard.parliaments import find_profile
from hansard.people.roster import Roster
from tests.hansard.people.labels import label, sightings
from tests.work import calls_in

DAY, NEXT, LATER = "2007-03-13", "2007-03-14", "2007-09-03"
NORTH, SOUTH = label("Ivo Pell", "Mr", seat="Northby"), label("Ivo Pell", "Mr", seat="Southby")


def members(days, voters=()):
    seen = sightings(days, voters)
    roster = Roster(find_profile("generic"), seen)
    return [roster.member(one.label, day) for day, own in seen.items() for one in own]


@pytest.mark.parametrize(
    "days",
    [
        {DAY: [label("Ivo Pell", "Mr"), label("Pell", "Mrs")]},
        {DAY: [label("Pell", "Mr")], NEXT: [label("Pell", "Mrs")]},
        {DAY: [NORTH, SOUTH]},
        {f"2007-03-{day}": [NORTH if day % 2 else SOUTH] for day in range(10, 18)},
        {DAY: [label("Pell", seat="Northby")], LATER: [label("Pell", seat="Southby")]},
        {DAY: [label("Garrick of Fenby", "Lord"), label("Garrick of Stourhead", "Lord")]},
        {DAY: [label("Garrick of Fenby", "Lord"), label("Fenby", "Lord")]},
        {"1961-03-07": [NORTH], "2009-03-10": [NORTH]},
        {DAY: [label("Millar")], NEXT: [label("Miller")] * 9},
        {DAY: [label("Pell", "Mr", role="other")], NEXT: [label("Ivo Pell", "Mr")]},
    ],
)
def test_two_people(days):
    found = set(members(days))
    assert [one.kind for one in found] == ["person"] * 2
    assert len({one.member_id for one in found}) == 2


@pytest.mark.parametrize(
    "days",
    [
        {DAY: [label("IVO PELL", "MR"), label("Ivo Pell", "Dr")], LATER: [label("Ivo Pell", "Sir")]},
        {DAY: [NORTH], LATER: [SOUTH]},
        {DAY: [label("Ivo Pell", seat="Upper Fenby, N."), label("Ivo Pell", seat="Upper-Fenby North")]},
        {DAY: [label("K. Tindall", "Mr")], LATER: [label("Tindall", "Mr")]},
        {DAY: [label("J.B. Tindall")], LATER: [label("JB Tindall")]},
        {DAY: [label("Ivo Pell", office="The Minister for Water"), label("Pell", rank="Deputy")]},
        {DAY: [label("Pell", rank="Deputy"), label("Pell", office="The Minister for Water")]},
        {DAY: [label("Burnham", "Lord")] * 3 + [label("Bumham", "Lord")]},
        {DAY: [label("Penhallow", "Lord")] * 5 + [label("Penhalow", "Lord")]},
        {DAY: [label("Garrick of Fenby", "Lord"), label("Garrick", "Lord")]},
        {DAY: [label("Oh Wen Lee")], "2015-01-01": [label("Martin Oh Wen Lee")]},
        {DAY: [label("Idris bin Musa Karim")], "2015-01-01": [label("Idris Musa Karim")]},
    ],
)
def test_one_person(days):
    assert [one.kind for one in set(members(days))] == ["person"]


def test_a_label_without_a_seat_goes_to_the_namesake_who_is_there():
    plain = label("Ivo Pell", "Mr")
    north, south, either, _, only_south = members({DAY: [NORTH, SOUTH, plain], NEXT: [SOUTH, plain]})
    assert (either.kind, only_south) == ("unresolved", south)
    assert north != south


def test_the_first_bearer_of_a_name_keeps_their_id_when_a_second_comes():
    found = members({DAY: [label("Pell", "Mr")], NEXT: [label("Pell", "Mrs")]})
    assert [one.member_id for one in found] == ["generic-pell", "generic-pell-ms"]


def test_a_surname_that_two_bear_is_not_guessed_on_another_day():
    found = members({DAY: [label("Ivo Pell"), label("Tom Pell")], NEXT: [label("Pell")]})
    assert len(set(found)) == 3


def test_a_voters_initials_are_the_speakers_only_if_no_other_fits():
    speaker, voter, other = label("Ivo Pell"), label("I.R. Pell"), label("I.T. Pell")
    assert [one.name for one in members({DAY: [speaker, voter]}, [voter])] == ["Ivo Pell"] * 2
    assert len(set(members({DAY: [speaker, voter, other]}, [voter, other]))) == 3


def test_a_voters_surname_is_not_a_speakers_forename():
    surnames = ["Abara", "Okoro", "Quill", "Reese", "Tindall"]
    voters = [label(name) for name in ("Kelly", *surnames)]
    speakers = [label(name) for name in ("Kelly Pell", *(f"Nora {name}" for name in surnames))]
    found = members({DAY: voters + speakers}, voters)
    assert [one.name for one in found[:2]] == ["Kelly", "Nora Abara"]


def test_the_work_grows_with_the_people_even_if_they_share_a_few_surnames():
    def work(people):
        pick = random.Random(people).choices
        names = [f"{['Tan', 'Lim'][at % 2]} {''.join(pick('abcdefghijklmnop', k=8))}" for at in range(people)]
        return calls_in(lambda: members({DAY: [label(name) for name in names]}))

    assert 6 * work(500) > work(2000)


def test_a_name_from_mingled_columns_neither_renames_nor_joins_speakers():
    mingled = label("Michael Oh Kim Yew Ong Teck Lee")
    found = members({DAY: [label("Oh Kim Yew"), label("Michael Ong Teck Lee"), mingled]}, voters=[mingled])
    assert [one.name for one in found] == ["Oh Kim Yew", "Michael Ong Teck Lee", mingled.name]


def test_a_vote_list_adds_no_word_to_a_speakers_name():
    voter = label("Ivo Orme Pell")
    assert [one.name for one in members({DAY: [label("Ivo Pell"), voter]}, voters=[voter])] == ["Ivo Pell"] * 2


def test_an_earl_votes_under_his_place():
    voters = [label("Fenby", "Earl"), label("Fenby of Stour", "Lord")]
    speaker, earl, lord = members({DAY: [label("Earl of Fenby"), *voters]}, voters)
    assert speaker == earl != lord


def test_a_bare_voter_is_the_bearer_who_sits_then_and_is_another_person_a_decade_later():
    pell, orme = label("Pell"), label("Orme")
    days = {DAY: [label("Ivo Pell")], NEXT: [pell, orme], "2016-03-01": [label("Ann Pell")], "2016-03-02": [pell, orme]}
    ivo, first, early, ann, second, late = members(days, voters=[pell, orme])
    assert (first, second) == (ivo, ann) and early != late


@pytest.mark.parametrize(("title", "times", "people"), [("Ms", 1, 1), ("Ms", 2, 2), ("Mrs", 1, 2)])
def test_one_ms_among_a_members_many_turns_is_a_slip(title, times, people):
    turns = [label("Ivo Pell", "Mr"), *[label("Pell", "Mr")] * 10, *[label("Pell", title)] * times]
    assert len(set(members({DAY: turns}))) == people


def test_a_wrong_letter_is_a_slip_in_the_same_seat_or_on_the_same_day():
    seated = {DAY: [label("Noame Pell", seat="Fenby")], LATER: [label("Naome Pell", seat="Fenby")]}
    assert len(set(members(seated))) == len(set(members({DAY: [label("Ivo Pellworth"), label("Ivo Pelworth")]}))) == 1
