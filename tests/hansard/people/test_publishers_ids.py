from hansard.parliaments import find_profile
from hansard.people.roster import Roster, Sighting
from tests.hansard.people import labels


def label(name, person_id="", **more):
    return labels.label(name, person_id=person_id, **more)


def ids(*days):
    """Each day is a list of labels, and the days follow each other."""
    sightings = {730000 + at: [Sighting(one, 1, False) for one in day] for at, day in enumerate(days)}
    roster = Roster(find_profile("generic"), sightings)
    return [roster.member(one.label, day).member_id for day, own in sightings.items() for one in own]


def test_one_id_is_one_person_under_any_name_or_none():
    found = ids([label("Nora Pell", "p/7")], [label("Nora Tindall", "p/7")], [label("", "p/7", office="The Premier")])
    assert found == ["generic-7"] * 3


def test_two_ids_are_two_people_however_alike():
    alike = [label("Nora Pell", "p/7"), label("Nora Pell", "p/8"), label("N. Pell", "p/9"), label("Nora Pell", "m/7")]
    assert len(set(ids(alike))) == 4


def test_a_label_without_an_id_joins_the_only_bearer_of_its_name():
    assert ids([label("Nora Pell", "7")], [label("Nora Pell")]) == ["generic-7"] * 2


def test_between_namesakes_it_needs_their_seat_or_their_day():
    north, south = label("Nora Pell", "7", seat="North"), label("Nora Pell", "8", seat="South")
    found = ids([north, south], [label("Nora Pell", seat="South")], [north, label("Nora Pell")], [label("Nora Pell")])
    assert found[2:] == ["generic-8", "generic-7", "generic-7", "generic-unresolved-nora-pell"]
