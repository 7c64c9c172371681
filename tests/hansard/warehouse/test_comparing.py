"""Parties, groups and votes, on small invented days."""

import csv
import io

import pytest

import hansard
from hansard.record.errors import UsageError
from tests.hansard.asked import SAMPLE, add_sitting, speech
from tests.pipeline.command import hansard as command
from tests.sittings import DEBATE, page

REGISTER = """name,party,gender,start_date,end_date
Ann Abel,New Harbour Party,female,2010-01-02,
Bob Brill,New Harbour Party,male,2010-01-02,
Cy Cole,New Harbour Party,male,2010-01-02,2012-02-15
Cy Cole,Harbour Reform,male,2012-02-16,
Di Dunn,Independent,female,2010-01-02,
Ed Eyre,Independent,male,2010-01-02,
Fay Fell,Independent,female,2010-01-02,
Gus Gale,PC,male,2012-03-02,
"""
DAYS = ("2012-01-17", "2012-03-20")


def division(ayes, noes, unnamed=0):
    lines = [f"#POUR: {len(ayes)}", *(f"Deputy {name}" for name in ayes), f"#CONTRE: {len(noes) + unnamed}"]
    return page("\n".join([DEBATE, "#The Bailiff:", "The appel.", *lines, *(f"Deputy {name}" for name in noes)]))


@pytest.fixture
def house(tmp_path):
    """Cy Cole changes party between its two divisions."""
    workspace = hansard.open_workspace(tmp_path / ".hansard")
    for day in DAYS:
        votes = division(["Ann Abel", "Bob Brill", "Di Dunn", "Ed Eyre"], ["Cy Cole", "Fay Fell"])
        add_sitting(
            workspace, day, votes + speech("Deputy Cy Cole", f"I dissent on {day}."), url=f"https://a.test/{day}"
        )
    (tmp_path / "members.csv").write_text(REGISTER)
    workspace.register(tmp_path / "members.csv")
    return workspace


def amounts(workspace, by, **filters):
    return workspace.top(by, **filters).set_index("member")[by].dropna().to_dict()


def test_a_limit_does_not_take_in_everyone_who_has_none(house, tmp_path):
    top = command("top", "--by", "rebellions", "--limit", "2", "--format", "csv", cwd=tmp_path)
    assert [row["rebellions"] for row in csv.DictReader(io.StringIO(top.stdout))] == ["1", "0"]


def test_a_rebellion_is_against_the_party_of_that_day_and_independents_have_none(house):
    assert amounts(house, "rebellions") == {"Cy Cole": 1, "Ann Abel": 0, "Bob Brill": 0, "Gus Gale": 0}
    assert house.show("rebellions")[["party", "vote"]].values.tolist() == [["New Harbour Party", "against"]]


def test_a_party_that_is_evenly_split_has_no_rebels(house):
    add_sitting(house, "2012-04-17", division(["Ann Abel"], ["Bob Brill"]))
    assert house.show("rebellions", since="2012-04").empty


def test_an_absence_is_only_within_a_term_and_only_from_a_whole_list(house):
    add_sitting(house, "2012-04-17", division(["Ann Abel"], [], unnamed=5))
    assert {name for name, missed in amounts(house, "absences").items() if missed} == {"Gus Gale"}
    assert house.show("absences").date.astype(str).tolist() == [DAYS[1]]


def test_one_who_presides_and_never_votes_is_not_absent(tmp_path):
    workspace = hansard.open_workspace(tmp_path / ".hansard")
    turns = speech("Deputy Hal Hart", "I accept.") + speech("Deputy Hal Hart (in the Chair)", "Order.")
    add_sitting(workspace, DAYS[0], division(["Ann Abel"], ["Bob Brill"]) + turns)
    assert set(workspace.top(member="Hart").role) == {"member", "chair"}
    assert amounts(workspace, "absences") == {"Ann Abel": 0, "Bob Brill": 0}


def test_a_member_who_changes_party_counts_in_each_for_their_days_in_it(house):
    groups = house.top(group="Party").set_index("party")
    assert groups.loc["New Harbour Party", ["members", "sittings", "words"]].tolist() == [3, 5, 4]
    assert groups.loc["Harbour Reform", ["members", "sittings", "words"]].tolist() == [1, 1, 4]
    assert house.search("dissent", party="reform").date.astype(str).tolist() == [DAYS[1]]


def test_a_new_register_changes_the_figures(house, tmp_path):
    house.search("dissent")
    (tmp_path / "members.csv").write_text(REGISTER.replace("Cy Cole,New Harbour Party", "Cy Cole,PC"))
    house.register(tmp_path / "members.csv")
    assert house.show("rebellions").empty and len(house.search("dissent", party="PC")) == 1


@pytest.mark.parametrize(
    ("typed", "party"),
    [
        ("new harbour party", "New Harbour Party"),
        ("N.H.P.", "New Harbour Party"),
        ("the New Harbours", "New Harbour Party"),
        ("New Harbor", "New Harbour Party"),
        ("réform", "Harbour Reform"),
        ("ind", "Independent"),
        ("Progressive Conservatives", "PC"),
    ],
)
def test_a_party_matches_loosely(house, typed, party):
    assert set(house.top(party=typed).party) == {party}


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"party": "Harbour"}, "more than one party. Choose from Harbour Reform, New Harbour Party"),
        ({"party": "%"}, "no party called '%'"),
        ({"where": {"gender": "emale"}}, "Choose from female, male"),
        ({"group": "age"}, "no column called 'age'. Choose from party, gender"),
    ],
)
def test_a_group_is_never_guessed(house, filters, message):
    with pytest.raises(UsageError, match=message):
        house.top(**filters)


def test_without_a_register_the_remedy_is_given(sample, tmp_path):
    assert "hansard register" in command("top", "--by", "rebellions", cwd=tmp_path).stderr
    refused = command("show", "--party", "Slipway", cwd=tmp_path)
    assert refused.returncode == 2 and "hansard register" in refused.stderr


def test_the_commands_name_their_columns_and_say_what_a_number_does_not_show(house, tmp_path):
    done = command("top", "--group", "gender", "--by", "absences", "--format", "csv", cwd=tmp_path)
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert [(row["gender"], row["absences"], row["share"]) for row in rows] == [
        ("male", "1", "1.0"),
        ("female", "0", "0.0"),
    ]
    assert all(words in done.stderr for words in ("paired", "in the chair", "on leave"))
    assert (
        "absent   Gus Gale (PC)" in command("show", "--by", "absences", "--where", "gender=MALE", cwd=tmp_path).stdout
    )


@pytest.mark.parametrize("by", ["votes", "rebellions", "absences"])
def test_a_vote_is_shown_with_what_was_put(sample, tmp_path, by):
    sample.register(SAMPLE.with_name("members.csv"))
    shown = sample.show(by).drop_duplicates("division_id")
    printed = command("show", "--by", by, cwd=tmp_path).stdout.strip().split("\n\n")
    assert len(printed) == len(shown) > 0
    for block, one in zip(printed, shown.itertuples(), strict=True):
        assert one.kind in block.split("\n")[1].lower() and one.result in block.split("\n")[1]


@pytest.mark.filterwarnings("ignore:1 sitting")
@pytest.mark.parametrize("name", ["top", "export"])
def test_the_doubtful_sittings_of_the_period_are_counted(sample, tmp_path, name):
    add_sitting(sample, "2025-01-14", speech("The Bailiff", "</p><p>".join(f"Point {at} now." for at in range(3000))))
    assert "1 of 2 sitting(s) in the period are doubtful" in command(name, "--from", "2024", cwd=tmp_path).stderr
    assert "0 of 11 sitting(s)" in command(name, "--until", "2024", cwd=tmp_path).stderr
