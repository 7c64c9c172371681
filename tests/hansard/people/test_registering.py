import csv
import json
import os
from pathlib import Path

import pytest

import hansard
from hansard.warehouse.index import Index
from hansard.warehouse.index.depth import Depth
from tests.sittings import SAMPLE, debate, page

REGISTER = SAMPLE.with_name("members.csv")


@pytest.fixture
def sample(desk):
    desk.load_file(SAMPLE)
    desk.run()
    return desk


def ranked(desk):
    return {row["member"]: row for row in json.loads(desk.hansard("top", "--format", "json").out)}


def test_a_register_gives_parties_in_every_table_and_changes_no_id(sample):
    before = sample.speakers()
    assert "Tied 15 of the 15" in sample.hansard("register", REGISTER).err
    assert sample.run().days == 0 and sample.speakers() == before
    assert (sample.path / "registers/jersey.list").read_bytes() == REGISTER.read_bytes()
    for table, who in (("contributions", ""), ("speeches", ""), ("votes", ""), ("questions", "asker_")):
        rows = [row for row in sample.table(table) if row.get("member", row.get("asker")) == "G.H. Quesnard"]
        assert rows
        assert all(row[f"{who}party"] == ("Lighthouse" if row["date"].year > 2014 else "Independent") for row in rows)
    members = {row["member"]: row for row in sample.table("members")}
    assert (members["A.C. Vaudrel"]["gender"], members["Hilary Anne Noirval"]["first_seen"]) == ("F", None)
    assert [row["seat"] for row in sample.table("terms") if row["member"] == "A.C. Vaudrel"][1] == "Island-wide"


def test_top_follows_the_register_and_indexes_no_text_again(sample):
    before, said = ranked(sample), []
    workspace = hansard.open_workspace(sample.path)
    workspace.register(REGISTER)
    genders = "SELECT DISTINCT party, value FROM voices JOIN details ON details.id = details AND name = 'gender'"
    found = Index(sample.path, said.append).ask(lambda index: set(map(tuple, index.execute(genders))), Depth.TOTALS)
    assert said == ["Brought the index up to date."] and ("Slipway", "F") in found
    after = ranked(sample)
    assert (after["Hilary Anne Noirval"]["words"], after["Hilary Anne Noirval"]["sittings"]) == (0, 2)
    assert (before["E.S. Pellerine"]["words"], 9) == tuple(
        after["E.S. Pellerine"][key] for key in ("words", "sittings")
    )
    workspace.register(None)
    assert ranked(sample) == before


def test_a_bad_file_leaves_the_register_as_it_was_and_a_removed_one_comes_back(sample):
    sample.hansard("register", REGISTER)
    assert "bad.csv: line 2" in sample.hansard("register", sample.write("bad.csv", "name,from\nA B,soon"), status=1).err
    sample.hansard("register", "--remove")
    assert {row["party"] for row in sample.table("members")} == {None}
    sample.hansard("register", sample.path / "registers/jersey.list.old")
    assert "Slipway" in {row["party"] for row in sample.table("members")}


def test_with_several_parliaments_it_asks_whose(sample):
    sample.load({"date": "2001-06-05", "html": debate(("Mr. Ivo Pell", "One."))}, parliament="generic")
    assert "--parliament generic or jersey" in sample.hansard("register", REGISTER, status=2).err
    assert "after: hansard run" in sample.hansard("register", REGISTER, "--parliament", "jersey").err


def test_corrections_overrule_the_register_in_tables_and_index(sample):
    sample.hansard("register", REGISTER)
    words = ranked(sample)["A.C. Vaudrel"]["words"]
    entry = '[[member]]\nmember = "{}"\n{}\n'
    text = entry.format("Quesnard", 'party = "Oak"\nfrom = 2020-01-01') + entry.format("Vaudrel", 'role = "other"')
    sample.write(".hansard/corrections.toml", text)
    terms = [row["party"] for row in sample.table("terms") if row["member"] == "G.H. Quesnard"]
    assert terms == ["Independent", "Lighthouse", "Oak"]
    shown = hansard.open_workspace(sample.path).show(member="Vaudrel", role="other")
    assert (ranked(sample)["A.C. Vaudrel"]["role"], shown["words"].sum()) == ("other", words)


def test_the_site_has_a_page_for_a_member_who_never_spoke_and_for_a_stale_correction(sample):
    from hansard.web import create_app
    from hansard.web.live_index import LiveIndex

    sample.hansard("register", REGISTER)
    sample.write(".hansard/corrections.toml", '[[member]]\nmember = "Z. Gone"\nparty = "Oak"')
    client = create_app(LiveIndex(sample.path)).test_client()
    assert "in no transcript" in client.get("/members/jersey-hilary-anne-noirval").text
    assert "Z. Gone" in client.get("/check").text


@pytest.mark.skipif("HANSARD_CORPORA" not in os.environ, reason="needs real transcripts")
def test_nearly_all_words_in_the_commons_have_their_party(desk):
    corpora = Path(os.environ["HANSARD_CORPORA"])
    desk.hansard("load", corpora / "marked/uk-commons/files")
    desk.hansard("register", corpora.parent / "registers/uk-commons-terms.csv")
    rows = [row for row in desk.table("contributions") if row["role"] == "member"]
    listed = {}
    for term in csv.DictReader((corpora.parent / "registers/uk-commons-terms.csv").read_text("utf-8").splitlines()):
        listed.setdefault(f"uk-commons-{term['person_id'].rpartition('/')[2]}", []).append(term)

    def is_right(row):
        terms = listed.get(row["member_id"], [])
        return row["party"] in [
            one["party"] for one in terms if one["start_date"] <= str(row["date"]) <= one["end_date"]
        ]

    assert sum(row["words"] for row in rows if is_right(row)) >= 0.995 * sum(row["words"] for row in rows) > 0


def test_a_register_saved_with_separate_accents_gives_the_same_party(desk):
    desk.load({"date": "2012-06-05", "html": debate(("Deputy A.B. Pell", "Aye."))})
    hansard.open_workspace(desk.path).register(desk.write("list.csv", "name,party\nAnn Pell,Co\u0302te"))
    assert desk.table("speeches")[0]["party"] == "C\xf4te"


def test_a_surname_that_only_votes_does_not_make_a_speakers_ambiguous(desk):
    votes = "#POUR: 1\nDeputy Pell\n#CONTRE: 0\n#ABSTAIN: 0"
    desk.load(
        {"date": "2002-06-05", "html": debate(("The Bailiff", "The vote is open.")) + page(votes)},
        {"date": "2012-06-05", "html": debate(("Deputy A.B. Pell", "Aye."))},
    )
    assert [row["member"] for row in desk.table("votes")] == ["Pell"]
    assert list(hansard.open_workspace(desk.path).show(member="Pell").text) == ["Aye."]
