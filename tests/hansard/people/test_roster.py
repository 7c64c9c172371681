from datetime import date
from itertools import permutations

import pytest

from hansard.parliaments import find_profile
from hansard.parser.labels import label_reader
from hansard.people.roster import Roster, Sighting

SEAT = "The Connétable of St. Ouen"
ORRIN, GORN = "Connétable C.D. Orrin of St. Ouen", "Connétable E.F. Gorn of St. Ouen"


def roster(days, parliament="jersey"):
    """Take {date: labels}, and give a function from a date and label to a member."""
    profile = find_profile(parliament)
    read = label_reader(profile).read
    sightings = {
        date.fromisoformat(day).toordinal(): [Sighting(read(one), labels.count(one), False) for one in set(labels)]
        for day, labels in days.items()
    }
    learned = Roster(profile, sightings)
    return lambda day, label: learned.member(read(label), date.fromisoformat(day).toordinal())


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ({"2012-03-01": [ORRIN]}, "C.D. Orrin"),
        ({"2009-03-01": [ORRIN], "2015-03-01": [ORRIN]}, "C.D. Orrin"),
        ({"2010-03-01": [GORN], "2014-03-01": [ORRIN]}, "C.D. Orrin"),
        ({"2010-03-01": [ORRIN]}, SEAT),
        ({"2010-03-01": [ORRIN], "2013-05-09": ["Connétable C.D. Orrin"]}, "C.D. Orrin"),
        ({"2013-01-01": [GORN], "2013-12-01": [ORRIN]}, SEAT),
        ({"2012-03-01": [ORRIN], "2013-01-01": ["Senator C.D. Orrin"]}, SEAT),
        ({"2013-05-02": ["Deputy E.F. Gorn of St. Ouen"]}, SEAT),
    ],
)
def test_a_short_form_is_the_seats_holder_only_on_evidence(others, expected):
    member = roster({"2013-05-01": [SEAT], **others})("2013-05-01", SEAT)
    assert (member.name, member.kind) == (expected, "unresolved" if expected == SEAT else "person")


def test_a_short_form_in_the_month_of_a_new_assembly_is_not_the_successors():
    assert roster({"2011-11-08": [SEAT], "2011-11-14": [ORRIN]})("2011-11-08", SEAT).kind == "unresolved"


def test_a_wrong_parish_does_not_take_another_members_short_form():
    usual = "Connétable E.F. Gorn of Trinity"
    days = {"2013-01-01": [usual, ORRIN], "2013-05-01": [GORN, SEAT, ORRIN], "2013-09-01": [usual]}
    assert roster(days)("2013-05-01", SEAT).name == "C.D. Orrin"


@pytest.mark.parametrize(
    ("labels", "people"),
    [
        (["Deputy A. Le Vesk", "Deputy A.B. Le Vesk of St. Helier"], 1),
        (["Deputy Le Vesk", "Deputy A.B. LeVesk", "Deputy A.B. Le Vésk"], 1),
        (["Deputy A.B. Le Vesk of St. Helier", "Deputy A.B. Le Vesk of St. Saviour"], 2),
        (["Deputy A.B. Le Vesk of St. Helier"] * 10 + ["Deputy A.B. Le Vesk of St. Saviour"], 1),
        (["Deputy A.B. Le Vesk", "Deputy A.B. Le Vesk", "Deputy A.B. Le Vsek"], 1),
        ([ORRIN, ORRIN, "Connétable C.B. Orrin of St. Ouen"], 1),
        (["Senator A. Le Vesk", "Deputy A.B. Le Vesk"], 2),
        (["Senator A.B. Le Vesk", "Deputy A.B. Le Vesk"], 2),
        (["Deputy A. Le Vesk of St. Helier", "Deputy A.B. Le Vesk of St. Saviour"], 2),
        (["Deputy A.B. Le Vesk of St. Helier", "Deputy A.C. Le Vesk of St. Helier"] * 2, 2),
        (["Deputy A. Vesk", "Deputy A. Le Vesk"], 2),
    ],
)
def test_slips_are_absorbed_and_relatives_kept_apart(labels, people):
    member = roster({"2013-05-01": labels})
    assert len({member("2013-05-01", label).member_id for label in labels}) == people


def test_a_name_that_fits_two_relatives_is_left_as_printed():
    labels = ["Deputy A.B. Le Vesk", "Deputy A.C. Le Vesk", "Deputy A. Le Vesk"]
    member = roster({"2013-05-01": labels})("2013-05-01", labels[2])
    assert (member.name, member.kind) == ("Deputy A. Le Vesk", "unresolved")


def test_an_office_is_its_holders_only_on_a_day_that_names_one():
    named, office = "Mr. T.U. Rell Q.C., H.M. Attorney General", "The Attorney General"
    member = roster({"2013-05-01": [named, office], "2013-05-02": [office]})
    assert member("2013-05-01", office).name == "T.U. Rell"
    assert (member("2013-05-02", office).name, member("2013-05-02", office).kind) == (office, "office")


def test_a_shorter_name_joins_the_fuller_one_in_any_parliament():
    member = roster(
        {"2013-05-01": ["Mr Oh Wen Lee", "Mr Oh", "Hon. Nora J. Pell"], "2014-05-01": ["Ms. Nora Pell"]}, "generic"
    )
    assert member("2013-05-01", "Mr Oh").name == "Oh Wen Lee"
    assert member("2014-05-01", "Ms. Nora Pell").name == "Nora J. Pell"


def test_forenames_one_letter_apart_are_two_people():
    member = roster({"2013-05-01": ["Mr. Jim Dallow"] * 9 + ["Mr. Tim Dallow"]}, "generic")
    assert member("2013-05-01", "Mr. Tim Dallow").name == "Tim Dallow"


def test_an_id_outlasts_new_titles_and_initials_in_any_order():
    days = {
        "2010-05-01": ["Deputy A. Le Vesk of St. Ouen"],
        "2011-05-01": ["Deputy A.B. Le Vesk of St. Ouen"],
        "2013-05-01": ["Senator A.B. Le Vesk"],
    }
    first = roster({"2010-05-01": days["2010-05-01"]})("2010-05-01", days["2010-05-01"][0])
    for order in permutations(days.items()):
        member = roster(dict(order))
        found = {member(day, label) for day, (label,) in order}
        assert [(one.member_id, one.name) for one in found] == [(first.member_id, "A.B. Le Vesk")]
