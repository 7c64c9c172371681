"""What only real transcripts can show. HANSARD_CORPORA names their folder."""

from collections import Counter
from itertools import groupby

import pytest

import hansard
from tests.sittings import Desk


@pytest.fixture(scope="module")
def ontario(real_corpora, tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("ontario"))
    desk.load_file(real_corpora / "ontario/hansard.json", "ontario")
    assert not desk.run().warnings
    return desk


def test_every_list_of_ayes_and_nays_adds_up_to_the_clerks_totals(ontario, real_corpora):
    counted = Counter((row["division_id"], row["vote"]) for row in ontario.table("votes"))
    listed = [row for row in ontario.table("divisions") if row["listed"]]
    assert len(listed) > (real_corpora / "ontario/hansard.json").read_text("utf-8").count(">Ayes<")  # with "same vote"
    for row in listed:
        assert [counted[row["division_id"], vote] for vote in ("for", "against")] == [
            row["votes_for"],
            row["votes_against"],
        ]


def test_each_topic_that_a_minister_answers_has_its_oral_question(ontario):
    asked = {(row["date"], row["topic"]) for row in ontario.table("questions") if row["type"] == "oral"}
    turns = [row for row in ontario.table("speeches") if row["section"].lower() == "oral questions"]
    raised = set()
    for topic, speeches in groupby(turns, lambda row: (row["date"], row["subject"])):
        ministers = [
            row["label"].startswith(("Hon.", "L’hon."))
            for row in speeches
            if row["role"] == "member" and row["words"] > 80
        ]
        if ministers and not ministers[0] and any(ministers):
            raised.add(topic)
    assert len(raised) > 190
    assert raised <= asked


def test_a_councils_word_file_and_pdfs_are_all_attributed(desk, real_corpora):
    for file in sorted((real_corpora / "winnipeg").rglob("*.[pd][do][fc]*")):
        assert not desk.load_file(file, "winnipeg").refusals
    assert not desk.run().warnings
    assert all(row["words"] > 100 * row["unattributed_words"] for row in desk.table("sittings"))
    assert {row["questions"] for row in desk.table("contributions")} == {None}


def test_every_marked_division_adds_up_or_has_a_finding(tmp_path, real_corpora):
    workspace = hansard.open_workspace(tmp_path / "workspace")
    workspace.load(*sorted(real_corpora.glob("marked/*/files")))
    workspace.run()
    counted = Counter(workspace.table("votes")[["division_id", "vote"]].itertuples(index=False, name=None))
    findings = workspace.check().query("kind == 'vote list'")
    listed = workspace.table("divisions").query("listed")
    off = [
        (row.sitting_id, row.paragraph)
        for row in listed.fillna({"votes_for": 0, "votes_against": 0}).itertuples()
        if (counted[row.division_id, "for"], counted[row.division_id, "against"]) != (row.votes_for, row.votes_against)
    ]
    assert len(listed) > 50 and len(off) < len(listed) / 10
    assert set(off) <= set(zip(findings.sitting_id, findings.paragraph, strict=True))
