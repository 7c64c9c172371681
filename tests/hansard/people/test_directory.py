from datetime import date
from pathlib import Path

import pytest

from hansard.parliaments import find_profile
from hansard.people.corrections import Corrections
from hansard.people.directory import Directory, Heard
from hansard.people.duplicates import likely_duplicates
from hansard.people.offices import Answer, Offices
from hansard.people.register import read_register
from hansard.people.register.entries import Register
from hansard.people.roll import Roll
from hansard.people.roster import Roster
from hansard.record.sitting import Label
from tests.hansard.people.labels import label, sightings

DAY, LATER = "2012-03-13", "2013-09-03"


class House:
    def __init__(self, days, register="", voters=(), parliament="generic", subject=""):
        profile, seen = find_profile(parliament), sightings(days, voters)
        listed = read_register(register.encode(), profile) if register else Register([])
        heard = [Heard(parliament, date.fromordinal(day), own, [(0, subject)]) for day, own in seen.items()]
        self.roll = Roll(Roster(profile, seen), listed)
        self.people = Directory({parliament: self.roll}, Corrections(Path()), heard)
        self.voices = [voice for day in heard for voice in self.people.voices(parliament, day.date, day.sightings)]
        self.parties = [voice.party for voice in self.voices]
        self.ids = [voice.member.member_id for voice in self.voices]
        self.silent = [member.name for member, career in self.people.careers.items() if not career.person]


@pytest.mark.parametrize(
    ("printed", "listed", "is_tied"),
    [
        ("Victor Pell", "Vic Pell", True),
        ("Robert Pell", "Bob Pell", True),
        ("K.R. Le Vesk", "Kenneth Roy LeVésk M.B.E.", True),
        ("Nora O. Pell", "Nora Pell", True),
        ("Simon Pell", "Alan Simon Pell", True),
        ("Martin Oh Wen Lee", "Oh Wen Lee Martin", True),
        ("Pell", "Nora Pell", True),
        ("Garrick of Fenby", "Lord Garrick of Fenby", True),
        ("Garrick of Fenby", "Lord Garrick of Stourhead", False),
        ("K.R. Le Vesk", "Kenneth Paul Le Vesk", False),
        ("Paul Pell", "Paula Pell", False),
        ("C.V. Devon Pell", "Vera Pell", False),
        ("Oh Wen Lee", "Oh Kim Lee", False),
    ],
)
def test_names(printed, listed, is_tied):
    house = House({DAY: [label(printed)]}, f"name,party\n{listed},Oak")
    assert house.parties == ["Oak" if is_tied else None]
    assert house.ids == House({DAY: [label(printed)]}).ids
    assert bool(house.silent) != is_tied


def test_the_publishers_id_comes_before_the_name():
    days = {DAY: [label("Nora Tindall", person_id="x/person/7"), label("Nora Pell", person_id="x/person/9")]}
    assert House(days, "person id,name,party\nx/person/7,Nora Pell,Oak").parties == ["Oak", None]
    assert House(days, "person id,name,party\n7,N. Tindall,Oak\n9,Ivo Reese,Ash").parties == ["Oak", None]


def test_namesakes_are_tied_by_seat_and_otherwise_left():
    register = "name,party,seat\nIvo Pell,Oak,Fenby\nIvo Pell,Ash,Westry"
    assert House({DAY: [label("Ivo Pell", seat="Westry")]}, register).parties == ["Ash"]
    unsure = House({DAY: [label("Ivo Pell")]}, register)
    assert (unsure.parties, unsure.silent, len(unsure.roll.unclear)) == ([None], [], 1)


def test_a_row_that_may_be_a_speakers_is_neither_tied_nor_called_silent():
    house = House({DAY: [label("A. Pell")]}, "name,party\nTony Pell,Oak")
    assert (house.parties, house.silent) == ([None], [])


def test_a_surname_is_not_tied_where_a_speaker_in_no_row_bears_it():
    days = {"2011-01-01": [label("Tom Pell"), label("Nora Pell")], DAY: [label("Pell")], LATER: [label("Tom Pell")]}
    assert House(days, "name,party\nNora Pell,Oak").parties == [None, "Oak", None, None]


def test_a_register_merges_two_spellings_under_the_earlier_id():
    house = House({DAY: [label("Bob Pell")], LATER: [label("Robert Pell")]}, "name\nRobert Pell")
    assert house.ids == ["generic-bob-pell"] * 2


def test_a_register_splits_one_spelling_by_its_dates():
    register = "name,party,from,to\nJohn Pell,Oak,2008,2012\nJune Pell,Ash,2013,"
    house = House({DAY: [label("J. Pell")], LATER: [label("J. Pell")]}, register)
    assert (house.ids, house.parties) == (["generic-j-pell", "generic-june-pell"], ["Oak", "Ash"])


def test_the_party_is_that_of_the_day_and_none_outside_the_terms():
    register = f"name,party,from,to\nNora Pell,Oak,2010,{LATER}\nNora Pell,Ash,{LATER},2014"
    assert House({day: [label("Nora Pell")] for day in (DAY, LATER, "2016-01-01")}, register).parties == [
        "Oak",
        "Ash",
        None,
    ]


def test_a_printed_party_holds_between_days_that_agree():
    printed = ["Oak", "", "Oak", "", "Ash", ""]
    house = House({f"2012-03-1{at}": [label("Nora Pell", party=party)] for at, party in enumerate(printed)})
    assert house.parties == ["Oak", "Oak", "Oak", None, "Ash", None]
    (career,) = house.people.careers.values()
    assert [(term.party, term.first.day, term.last.day) for term in career.terms()] == [
        ("Oak", 10, 12),
        ("Ash", 14, 14),
    ]


def test_a_seat_that_is_never_named_is_the_holders_whom_the_register_dates():
    days = {DAY: [Label("The Connétable of Trinity", "member", rank="Connétable", seat="Trinity")]}
    rows = "name,party,parish,from\nConnétable Nora Pell,Oak,Trinity,{0}\nDeputy Ivo Reese,Ash,Trinity,{0}"
    assert House(days, rows.format("2010"), parliament="jersey").parties == ["Oak"]
    assert House(days, rows.format(""), parliament="jersey").parties == [None]


def roles_of(newcomer, on, register=""):
    voters = [label("Nora Pell"), label("Ivo Reese")]
    days = {f"2012-03-1{at}": voters + [newcomer] * (at == on) for at in range(8)}
    return [voice.role for voice in House(days, register, voters).voices if voice.member.name == newcomer.name]


def test_a_visitor_is_known_by_the_votes_on_both_sides():
    assert roles_of(label("Tom Yardley", "Hon."), on=4) == ["other"]
    assert roles_of(label("Tom Yardley", "Hon."), on=4, register="name\nNora Pell") == ["other"]


def test_who_is_no_visitor():
    assert roles_of(label("Tom Yardley"), on=7, register="name\nNora Pell") == ["member"]
    assert roles_of(label("Tom Yardley", seat="Fenby"), on=4) == ["member"]
    assert roles_of(label("Norah Pell"), on=4) == ["member"]
    assert roles_of(label("Tom Yardley"), on=4, register="name,party\nTom Yardley,Oak") == ["member"]


def test_one_day_shows_the_crowns_representative_and_an_announced_guest():
    governor = Label("Hon. Iris Quill (Lieutenant Governor)", "member", "Iris Quill")
    house = House({DAY: [label("Tom Yardley"), governor, label("Nora Pell")]}, subject="Address by Mr Yardley")
    assert [voice.role for voice in house.voices] == ["other", "other", "member"]


def test_only_likely_duplicates_are_offered():
    usual = ["Brent Dallow", "Robert Pell", "Oh Kim Yew", "Ong Teck Yew", "J.B. Reese", "J.E. Reese"]
    days = {f"2012-03-1{at}": [label(name) for name in usual] for at in range(5)}
    house = House({**days, LATER: [label("Bren Dallow"), label("Bob Pell")]})
    pairs = {(rare.name, usual.name) for rare, usual in likely_duplicates(house.people.persons)}
    assert pairs == {("Bren Dallow", "Brent Dallow"), ("Bob Pell", "Robert Pell")}


def test_offices_are_learned_from_who_answers_and_addressees_tied_to_them():
    house = House(
        {DAY: [label("Nora Pell"), label("Ivo Reese"), label("Iris Quill", office="The Premier", minister=True)]}
    )
    pell, reese, quill = (voice.member for voice in house.voices)
    day, health = date.fromisoformat(DAY).toordinal(), "the Minister of Health and Care"
    answers = [Answer(day + at, health, reese if at in (2, 3) else pell) for at in range(7)]
    offices = Offices(house.people.persons, [*answers, Answer(day, "the health minister", pell)])
    held = {(one.member, one.office, one.basis) for one in offices.tenures()}
    assert held == {(pell, "Minister of Health and Care", "answers"), (quill, "Premier", "label")}
    for addressee in ("the minister", "the health minister", health):
        assert offices.asked(addressee, pell, day) == "Minister of Health and Care"
    assert offices.asked("the Premier, and I’m", quill, day) == "Premier"
    assert offices.asked("the Deputy Premier", quill, day) == "Deputy Premier"
    assert offices.asked("the minister", reese, day) == ""


def test_an_office_is_one_in_english_and_french_and_acting_in_it_is_another():
    house = House({DAY: [label("Nora Pell"), label("Iris Quill")]})
    pell, quill = (voice.member for voice in house.voices)
    day, acting = date.fromisoformat(DAY).toordinal(), "la première ministre par intérim"
    asked = [("the Minister of Labour", pell, 3), ("the Premier", quill, 9), ("the Acting Premier", pell, 3)]
    asked += [("la ministre du Travail", pell, 2), (acting, pell, 2)]
    answers = [Answer(day + at, addressee, member) for addressee, member, days in asked for at in range(days)]
    offices = Offices(house.people.persons, answers)
    assert {(one.member, one.office) for one in offices.tenures()} == {(pell, "Minister of Labour"), (quill, "Premier")}
    assert offices.asked("la ministre du Travail", quill, day) == "Minister of Labour"
    assert [offices.asked(one, pell, day) for one in (acting, "the Premier")] == ["Acting Premier", "Premier"]


def test_a_question_stays_with_its_office_when_a_colleague_with_a_longer_title_answers():
    house = House({DAY: [label("Nora Pell"), label("Iris Quill", office="Minister of Rural Housing", minister=True)]})
    pell, quill = (voice.member for voice in house.voices)
    day = date.fromisoformat(DAY).toordinal()
    offices = Offices(house.people.persons, [Answer(day + at, "the Minister of Housing", pell) for at in range(3)])
    assert offices.asked("the Minister of Housing", quill, day) == "Minister of Housing"


def test_the_silent_members_of_an_undated_list_sat_while_its_others_spoke():
    days = {"1990-03-13": [label("Tom Brack")], DAY: [label("Nora Pell")], LATER: [label("Nora Pell")]}
    house = House(days, "name\nNora Pell\nIvo Reese")
    (silent,) = (career for career in house.people.careers.values() if not career.person)
    assert [str(date.fromordinal(end)) for span in silent.service() for end in span] == [DAY, LATER]


def test_whom_the_register_lists_as_speaker_is_in_the_chair_on_those_days():
    register = "name,party,from,until\nNora Pell,Oak,2010-01-01,2012-12-31\nNora Pell,Speaker,2013-01-01,"
    house = House({DAY: [label("Nora Pell")], LATER: [label("Nora Pell")]}, register)
    assert [voice.role for voice in house.voices] == ["member", "chair"]


def test_one_day_shows_a_guest_by_a_title_that_members_do_not_bear():
    names = [f"{first} {last}" for first in ("Ivo", "Nora", "Tom", "Iris") for last in ("Pell", "Orme", "Brack")]
    guest = label("Ken Yardley", "Chief")
    assert House({DAY: [guest, *map(label, names)]}).voices[0].role == "other"
    assert House({DAY: [guest, *(label(name, "Chief") for name in names)]}).voices[0].role == "member"
