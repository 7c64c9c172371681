import json

import pytest

import hansard
from hansard.parliaments import find_profile
from hansard.record.errors import UsageError
from hansard.workspace import Workspace
from tests.sittings import debate

JERSEY = "<p>STATES OF JERSEY</p>" + debate(("Deputy A.B. Le Vesk of Trinity", "The lamps are dark."))
NAMELESS = "<p><b>Mr. Ivo Pell:</b> The toll is higher than the fare.</p><p><b>The Speaker:</b> Order.</p>"
WINNIPEG = "<p>COUNCIL OF THE CITY OF WINNIPEG</p><p><b>Councillor Orme:</b> The wall is down.</p>"


def load(desk, *pages, day="2012-06-05", parliament=None, **fields):
    return desk.load(*({"date": day, "html": html, **fields} for html in pages), parliament=parliament)


def days(desk):
    return [day.key for day in Workspace(desk.path).days()]


def test_each_transcript_goes_to_the_parliament_that_it_names_and_is_dated_as_there(desk):
    assert load(desk, JERSEY, WINNIPEG, day="05/06/2012").parliaments == {"jersey": 1, "winnipeg": 1}
    assert days(desk) == ["winnipeg/2012-05-06", "jersey/2012-06-05"]


def test_one_that_names_none_is_generic_in_an_empty_workspace_and_else_joins_the_only_parliament(desk):
    assert "taken for generic" in load(desk, NAMELESS).notes[0]
    load(desk, NAMELESS, parliament="Harbour Board")
    assert "taken for harbour-board" in load(desk, NAMELESS.replace("toll", "due"), day="2012-06-06").notes[0]
    assert {row["parliament"] for row in desk.table("speeches")} == {"harbour-board"}


def test_one_that_names_none_joins_the_rest_of_its_file_even_if_it_comes_first(desk):
    assert load(desk, NAMELESS, WINNIPEG, day="05/06/2012").outcomes == {"new": 2}
    assert days(desk) == ["winnipeg/2012-05-06"]


def test_among_several_parliaments_it_is_refused_unless_its_address_is_known(desk):
    load(desk, JERSEY)
    load(desk, NAMELESS, parliament="board", url="https://example.org/1")
    other = "<p><b>Ms. Nora Brack:</b> The wall is down.</p>"
    assert "--parliament: board, jersey" in load(desk, other).refusals[0]
    assert load(desk, other, url="https://example.org/1").parliaments == {"board": 1}


def test_forgetting_the_parliament_moves_nothing(desk):
    (note,) = load(desk, JERSEY, day="05/06/2012", parliament="winnipeg").notes
    assert "look like jersey's" in note
    assert load(desk, JERSEY, day="05/06/2012", scraped_at="later").outcomes == {"unchanged": 1}
    assert days(desk) == ["winnipeg/2012-05-06"]


def test_a_profile_that_extends_the_recognised_one_is_no_mistake(desk):
    assert load(desk, JERSEY, parliament=desk.write("mine.toml", "extends = 'jersey'")).notes == []


def test_what_another_house_swallowed_counts_once_it_is_moved(desk):
    short = NAMELESS.partition("<p><b>The")[0]
    load(desk, NAMELESS + "<p><b>Ms. Nora Brack:</b> I have a good deal to say of that, and I shall say it.</p>", short)
    assert load(desk, short, parliament="upper").outcomes == {"moved": 1}
    assert days(desk) == ["generic/2012-06-05", "upper/2012-06-05"]


@pytest.mark.parametrize(
    "name", ["jersy", "Onatrio", "singapour", "scotlnad", "uklords", "gone.toml", "a/b", "1st", ""]
)
def test_a_slip_or_a_missing_file_starts_no_parliament(name):
    with pytest.raises(UsageError, match="No parliament"):
        find_profile(name, ["scotland", "uk-lords"])


@pytest.mark.parametrize("name", ["guernsey", "austria", "wa-lc", "senate-2"])
def test_a_name_that_is_only_like_another_is_new(name):
    assert find_profile(name, ["australia", "wa-la", "senate-1"]).name == name


@pytest.mark.parametrize(
    ("address", "source"),
    [
        ("https://example.org/h/", "https://example.org/h/June/2012-06-05%20am.html"),
        ("https://example.org/?day={date}", "https://example.org/?day=2012-06-05"),
        ("https://example.org/one", "https://example.org/one"),
    ],
)
@pytest.mark.parametrize("loaded_before", [False, True])
def test_saved_pages_can_be_given_their_address(desk, address, source, loaded_before):
    desk.write("saved/June/2012-06-05 am.html", JERSEY)
    workspace = hansard.open_workspace(desk.path)
    if loaded_before:
        workspace.load(desk.folder / "saved")
    workspace.load(desk.folder / "saved", address=address)
    assert [row["source"] for row in desk.table("sittings")] == [source]


def test_the_commands_report_to_programs(desk):
    desk.write("in.json", json.dumps([{"date": "2012-06-05", "html": JERSEY}, {"date": "2012-02-30", "html": JERSEY}]))
    assert desk.hansard("--version").out.startswith("hansard 0.")
    assert json.loads(desk.hansard("status", "--format", "json").out) == []
    loaded = json.loads(desk.hansard("load", "in.json", "--format", "json", status=1).out)
    assert (loaded["outcomes"], loaded["parliaments"], len(loaded["refusals"])) == ({"new": 1}, {"jersey": 1}, 1)
    assert desk.hansard("status", "--format", "csv").out.split()[1] == "jersey,1,1,2012-06-05,2012-06-05,0,1"
    ran = json.loads(desk.hansard("run", "--format", "json").out)
    assert (ran["days"], ran["words"], ran["doubtful"]) == (1, 4, len(ran["warnings"]))
    (row,) = json.loads(desk.hansard("status", "--all", "--format", "json").out)
    assert (row["state"], row["damaged"]) == ("current", False)
