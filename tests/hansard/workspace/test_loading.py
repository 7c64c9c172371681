import pytest

from hansard.record.errors import NotCurrent, UsageError
from hansard.warehouse.tables import Warehouse
from hansard.workspace import Workspace, removal
from tests.sittings import debate, page

DAY = "2012-06-05"
LONG = " ".join(f"lamp{number}" for number in range(60)) + "."
LATER = " ".join(f"toll{number}" for number in range(60)) + "."
MORNING = debate(("4.1 Deputy A.B. Le Vesk of Trinity", LONG), ("The Bailiff", "We rise."))
AFTERNOON = page(f"[14:15]\n#4.1.1 The Deputy of Trinity:\n{LATER}")
REVISED = MORNING.replace("lamp30", "lantern")


def texts(desk):
    return [row["text"] for row in desk.table("speeches")]


def test_loading_again_counts_nothing_twice(desk):
    desk.load({"date": DAY, "html": MORNING})
    assert desk.load({"date": DAY, "html": MORNING}).outcomes == {"unchanged": 1}
    desk.load({"Date": "5 June 2012", "body": MORNING.replace("<p>", "<div>")})
    assert texts(desk) == [LONG, "We rise."]


def test_a_revision_replaces_and_leaves_other_speeches_their_ids(desk):
    desk.load({"date": DAY, "html": MORNING})
    before = desk.table("speeches")
    assert "replaces" in desk.load({"date": DAY, "html": REVISED}).notes[0]
    after = desk.table("speeches")
    assert "lantern" in after[0]["text"]
    assert after[1:] == before[1:]


def test_a_corrected_date_replaces_by_address_but_a_shared_address_alone_does_not(desk):
    desk.load(
        {"date": "2012-06-04", "url": "u", "html": MORNING}, {"date": "2012-07-01", "url": "u", "html": AFTERNOON}
    )
    desk.load({"date": DAY, "url": "u", "html": MORNING})
    assert [str(row["date"]) for row in desk.table("sittings")] == [DAY, "2012-07-01"]


@pytest.mark.parametrize("extract", [MORNING[: MORNING.index("lamp40") + 3], page(LONG)])
def test_an_extract_or_a_cut_off_copy_replaces_nothing(desk, extract):
    desk.load({"date": DAY, "html": MORNING})
    assert desk.load({"date": DAY, "html": extract}).outcomes == {"extract": 1}
    assert texts(desk) == [LONG, "We rise."]


def test_parts_are_read_in_order_of_time_and_a_whole_day_replaces_them(desk):
    desk.load({"date": DAY, "html": AFTERNOON}, {"date": DAY, "html": MORNING})
    parts = desk.table("contributions")
    assert [(row["member"], row["proposition"], row["words"]) for row in parts] == [
        ("A.B. Le Vesk", "P.7/2012", 120),
        ("The Bailiff", "P.7/2012", 2),
    ]
    assert len(desk.load({"date": DAY, "html": MORNING + AFTERNOON}).notes) == 2
    assert (desk.table("contributions"), len(desk.table("sittings"))) == (parts, 1)


def test_a_date_field_that_disagrees_with_the_title_stands_and_is_reported(desk):
    notes = desk.load({"date": DAY, "html": "<p>WEDNESDAY, 6th JUNE 2012</p>" + MORNING}).notes
    assert "2012-06-06" in notes[0]
    assert str(desk.table("sittings")[0]["date"]) == DAY
    assert "its title 2012-06-06" in desk.hansard("check").out


def test_the_wrong_parliament_is_noticed_and_loading_again_moves_it(desk):
    desk.load({"date": DAY, "html": MORNING}, parliament="ontario")
    assert "doubtful" in desk.run().warnings[0]
    assert desk.load({"date": DAY, "html": MORNING}).outcomes == {"moved": 1}
    assert not desk.run().warnings
    assert [row["parliament"] for row in desk.table("sittings")] == ["jersey"]


def test_a_record_whose_date_another_profile_reads_otherwise_moves_and_counts_once(desk):
    for parliament, day in (("winnipeg", "2012-05-06"), ("jersey", DAY), ("winnipeg", "2012-05-06")):
        desk.load({"date": "05/06/2012", "html": MORNING}, parliament=parliament)
        assert [(row["parliament"], str(row["date"])) for row in desk.table("sittings")] == [(parliament, day)]


def test_a_misnamed_file_that_is_renamed_counts_once(desk):
    for day in ("2012-06-06", DAY):
        desk.load_file(desk.write(f"{day}.html", MORNING))
    assert [str(row["date"]) for row in desk.table("sittings")] == [DAY]


def test_only_changed_days_are_run_and_stale_output_is_refused(desk):
    desk.load({"date": DAY, "html": MORNING})
    desk.run()
    desk.load({"date": "2012-06-06", "html": AFTERNOON})
    with pytest.raises(NotCurrent, match="hansard run"):
        Warehouse(Workspace(desk.path))
    ran = desk.run()
    assert (ran.days, ran.unchanged) == (1, 1)


def test_remove_and_restore(desk):
    desk.load({"date": DAY, "html": MORNING}, {"date": DAY, "html": REVISED}, {"date": DAY, "html": AFTERNOON})
    workspace = Workspace(desk.path)
    removal.remove(workspace, f"jersey-{DAY}-1415")
    assert LATER not in texts(desk)
    removal.restore(workspace, DAY)
    assert LATER in texts(desk)
    _, (replaced,) = removal.restore(workspace, workspace.catalog.transcripts[0].id)
    assert (texts(desk)[0], replaced.state) == (LONG, "replaced")


def test_a_folder_is_read_without_its_clutter(desk):
    desk.write("my pages/été/2012-06-05.HTML", MORNING.encode("utf-16"))
    for clutter in ("notes.txt", ".hidden.html", "~$lock.docx", "été/2012-06-05_files/frame.html"):
        desk.write(f"my pages/{clutter}", "<p>clutter</p>")
    loaded = desk.load_file(desk.folder / "my pages")
    assert (loaded.outcomes, loaded.refusals) == ({"new": 1}, [])


def test_a_users_profile_is_followed_when_edited_and_kept_when_it_goes(desk):
    profile = desk.write("My Town.toml", 'titles = ["Burgess"]')
    desk.load({"date": DAY, "html": page("Burgess Pell: Good day.\nBells rang.")}, parliament=profile)
    assert desk.speakers() == {"Good day.\nBells rang.": ("Pell", "my-town-pell")}
    profile.write_text("titles = ['Burgess']\nnarration = ['Bells rang\\.']")
    assert list(desk.speakers()) == ["Good day."]
    profile.unlink()
    assert list(desk.speakers()) == ["Good day."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\ntitels = []", "line 2: .*titels"),
        ("\n\nnarration = ['(']", "line 3: .*no regular expression"),
        ("day_first = 'yes'", "line 1: Expected `bool`"),
        ("time_zone = 'Mars'", "line 1: .*Europe/London"),
        ("extends = 'narnia'", "line 1: `extends` must be one of"),
        ("titles = [", "line 1: Invalid"),
    ],
)
def test_a_mistake_in_a_profile_is_named(desk, text, message):
    with pytest.raises(UsageError, match=message):
        desk.load({"date": DAY, "html": MORNING}, parliament=desk.write("mine.toml", text))


def test_many_transcripts_under_one_address_are_told_apart(desk):
    def record(day, change=""):
        words = " ".join(f"w{day}x{number}" for number in range(3000))
        return {"date": f"2012-06-{day:02}", "url": "u", "html": debate(("The Bailiff", f"{change} {words}."))}

    assert desk.load(*map(record, range(1, 9))).outcomes == {"new": 8}
    assert desk.load({**record(3, "Order."), "date": "2012-07-01"}).outcomes == {"revised": 1}
