"""Trends, concordances, keywords and charts, on small invented days."""

import json
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from hansard.record.errors import UsageError
from tests.hansard.asked import SAMPLE, add_sitting, speech
from tests.pipeline.command import hansard


def say(workspace, text, label="Deputy A.C. Vaudrel"):
    add_sitting(workspace, "2025-01-14", speech(label, text))


def texts_of(chart):
    return " ".join(text.text for text in etree.parse(chart).iter("{*}text"))


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        ("cog", ["Cog", "cog"]),
        ("cog*", ["Cog", "cogs", "cog", "cogent"]),
        ('"cog*"', ["Cog", "cogs", "cog", "cogent"]),
        ("cog* or", ["cogs OR"]),
        ("*og", []),
        ("cog OR Straße", []),
        ("STRAßE", ["Straße"]),
        ("hear hear", ["Hear, hear, hear"]),
        ("cafe-cog", ["café cog"]),
    ],
)
def test_a_trend_counts_what_a_concordance_shows(sample, typed, matches):
    say(sample, "Cog and cogs OR a café cog, a cogent Straße.</p><p>Hear, hear, hear.")
    assert list(sample.concord(typed, since=2025).match) == matches
    assert list(sample.trend(typed, since=2025).uses) == [len(matches)]


def test_a_use_has_its_paragraph_and_whole_words_on_each_side(sample):
    say(sample, "One sprocket.</p><p>Something with another sprocket beside everything.")
    first, second = sample.concord("sprocket", width=12).itertuples()
    assert (second.left, second.right, second.paragraph) == ("another ", " beside", first.paragraph + 1)


def test_what_was_only_written_is_not_counted_as_spoken(sample):
    assert len(sample.search("signposts")) and sample.concord("signposts").empty


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from('wall the"*:^(+\0é-') | st.characters(), max_size=10))
def test_any_text_is_counted_or_refused_as_empty(sample, text):
    try:
        assert sample.trend(text).uses.sum() == len(sample.concord(text))
    except UsageError as error:
        assert "nothing to search for" in str(error)


def test_a_word_that_only_one_member_uses_leads_their_keywords(sample):
    say(sample, "It's a sprocket. " * 300)
    found = sample.keywords(member="Vaudrel")
    assert found[["word", "uses", "rest_uses"]].values.tolist()[0] == ["sprocket", 300, 0]
    assert "s" not in set(found.word)


@pytest.mark.parametrize(
    ("filters", "message"),
    [({}, "Say what to set apart"), ({"since": 1990}, "no rest"), ({"since": 2030}, "Nothing was spoken")],
)
def test_keywords_need_two_sides(sample, filters, message):
    with pytest.raises(UsageError, match=message):
        sample.keywords(**filters)


def test_parliaments_are_never_pooled(sample, tmp_path):
    add_sitting(sample, "2007-03-13", speech("Mr. Invented Name", "The wall."), parliament="ontario")
    assert sample.trend("wall", until=2007)[["parliament", "uses"]].values.tolist() == [["jersey", 6], ["ontario", 1]]
    with pytest.raises(UsageError, match="one parliament"):
        sample.keywords(until=2007)
    with pytest.raises(UsageError, match="one parliament"):
        sample.top(chart=tmp_path / "top.svg")


def test_the_commands_give_rows(sample, tmp_path):
    sample.register(SAMPLE.with_name("members.csv"))
    for arguments, columns in (
        (["trend", "wall", "--group", "party"], {"period", "party", "uses", "words", "per_million"}),
        (["concord", "harbour", "wal*"], {"date", "member", "speech_id", "left", "match", "right"}),
        (["keywords"], {"word", "score", "uses"}),
    ):
        done = hansard(*arguments, "--party", "slipway", "--format", "json", cwd=tmp_path)
        assert columns <= set(json.loads(done.stdout)[0]) and "Party: Slipway" in done.stderr


def test_a_chart_has_its_title_period_and_source_as_text(sample, tmp_path):
    title = "$5 <b>& \x01more$"
    sample.trend("wall", "_lift", since=2009, chart=tmp_path / "trend.svg", title=title)
    drawn = texts_of(tmp_path / "trend.svg")
    assert "$5 <b>&  more$" in drawn and "each million words" in drawn and "wall _lift" in drawn
    assert "28 April 2009 to 22 October 2024" in drawn and "Source: 10 transcripts of Jersey, from example.org" in drawn


def test_a_ranking_is_drawn_with_its_figures_and_its_caution(sample, tmp_path):
    first = sample.top("absences", chart=tmp_path / "top.svg").iloc[0]
    assert first.member in texts_of(tmp_path / "top.svg") and "paired" in texts_of(tmp_path / "top.svg")
    sample.top(chart=tmp_path / "top.PNG")
    assert (tmp_path / "top.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_chart_that_is_cut_short_names_nobody_who_has_none(sample, tmp_path, monkeypatch):
    monkeypatch.setattr("hansard.warehouse.asking.charts.MOST_BARS", 15)
    none = sample.top("answers", role="member", chart=tmp_path / "top.svg").query("answers == 0").member
    drawn = texts_of(tmp_path / "top.svg")
    assert f"The other {len(none)} have none." in drawn and none.iloc[0] not in drawn


def test_a_chart_of_another_kind_is_refused_and_harms_nothing(sample, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    done = hansard("top", "--chart", "notes.txt", cwd=tmp_path)
    assert done.returncode == 2 and ".svg or .png" in done.stderr and (tmp_path / "notes.txt").read_text() == "mine"


def test_a_ranking_without_a_chart_imports_nothing_heavy(sample, tmp_path):
    code = (
        "import sys; from hansard.cli.commands import app_for; app_for([])(['top'], standalone_mode=False); "
        "assert not {'matplotlib', 'numpy', 'pandas'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True).returncode == 0
