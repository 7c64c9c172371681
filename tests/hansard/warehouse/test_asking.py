import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hansard.record.errors import UsageError
from hansard.record.words import tokens
from hansard.warehouse.asking import search
from tests.hansard.asked import ANSWERS, FORMULA, add_sitting, speech
from tests.pipeline.command import hansard


@pytest.mark.parametrize("measure", ["words", "questions", "votes"])
def test_the_ranking_has_the_samples_known_totals(sample, measure):
    totals = sample.top(measure).groupby("member")[measure].sum()
    assert totals[totals > 0].to_dict() == {name: amount for name, amount in ANSWERS[measure].items() if amount}


def test_the_chair_and_officers_are_ranked_apart(sample):
    ranked = sample.top()
    assert list(ranked.role.drop_duplicates()) == ["member", "chair", "officer"]
    assert list(ranked[ranked["rank"] == 1].member) == ["G.H. Quesnard", "The Bailiff", "F.A. Thorncastle"]
    assert set(sample.top(role="chair").role) == {"chair"}


def test_a_member_who_only_voted_is_listed_with_zero(sample):
    silent = sample.top().set_index("member").loc["P.Y. Ormerel"]
    assert (silent.words, silent.votes, silent.role) == (0, 10, "member")
    assert sample.top(proposition="p.29/2016").set_index("member").words["P.Y. Ormerel"] == 0


def test_a_rate_counts_the_sittings_of_the_members_own_span_within_the_period(sample):
    rates = sample.top(rate=True).set_index("member")
    assert tuple(rates.loc["O.N. Achterby", ["sittings", "words_per_sitting", "rank"]]) == (1, 90, 3)
    assert rates.sittings["G.H. Quesnard"] == 10  # a morning and its afternoon are one sitting
    recent = sample.top(since=2017).set_index("member").sittings
    assert (recent["G.H. Quesnard"], recent["D.M. Harnevel"]) == (4, 1) and "R.F. Hautmesnil" not in recent


def test_a_member_who_was_silent_all_period_is_listed_and_equals_share_a_rank(sample):
    for day, label in (("2025-01-14", "Deputy A.C. Vaudrel"), ("2026-01-13", "Deputy M.I. Tourgand")):
        add_sitting(sample, day, speech(label, "I shall be brief."), url=f"https://example.org/{day}")
    assert sample.top(since=2025, until=2025)[["member", "words"]].values.tolist() == [
        ["A.C. Vaudrel", 4],
        ["M.I. Tourgand", 0],
    ]
    assert list(sample.top(since=2025)["rank"]) == [1, 1]


def test_the_paragraphs_add_up_to_every_contribution(sample):
    counted = sample.table().query("speeches > 0").groupby(["date", "subject", "member_id", "role"]).words.sum()
    for (day, subject, member_id, role), words in counted.items():
        assert sample.show(member=member_id, since=day, until=day, subject=subject, role=role).words.sum() == words


def test_a_subject_that_is_not_exact_takes_all_that_hold_its_words(sample):
    found = set(sample.show(subject="HARBOUR wall").subject)
    assert found == {subject for subject in sample.table("subjects").subject if "harbour wall" in subject}
    assert len(found) == 2


@pytest.mark.parametrize(
    ("typed", "member"),
    [
        ("vaudrel", "A.C. Vaudrel"),
        ("Senator Vaudrel", "A.C. Vaudrel"),
        ("Vaudrell", "A.C. Vaudrel"),
        ("BREVANNES", "S.D. Brévannes"),
        ("JB LeCordelier", "J.B. Le Cordelier"),
        ("J.E. Le Cordelier", "J.E. Le Cordelier"),
        ("Le Cordelier, J.E.", "J.E. Le Cordelier"),
        ("bailiff", "The Bailiff"),
        ("deputy bailiff", "The Deputy Bailiff"),
        ("quesn", "G.H. Quesnard"),
        ("jersey-mi-tourgand", "M.I. Tourgand"),
    ],
)
def test_a_name_matches_loosely(sample, typed, member):
    assert set(sample.show(member=typed).member) == {member}


@pytest.mark.parametrize("typed", ["Le Cordelier", "J. Le Cordelier", "cordelier"])
def test_an_ambiguous_name_lists_its_candidates(sample, typed):
    with pytest.raises(UsageError, match=r"(?s)jersey-jb-le-cordelier.*jersey-je-le-cordelier"):
        sample.show(member=typed)


@pytest.mark.parametrize("typed", ["Nobody", "%", "Deputy", "X.Y. Vaudrel", "Br\udce9vannes"])
def test_a_name_that_is_nobodys_is_never_guessed(sample, typed):
    with pytest.raises(UsageError):
        sample.show(member=typed)


def test_search_finds_just_the_speeches_that_hold_the_words_with_the_phrase_first(sample):
    said = {row.speech_id: f" {' '.join(tokens(row.text))} " for row in sample.table("speeches").itertuples()}
    hits = sample.search("the WALL").query("kind == 'speech'")
    assert set(hits.speech_id) == {key for key, text in said.items() if " the " in text and " wall " in text}
    assert list(hits.phrase) == [" the wall " in said[key] for key in hits.speech_id]
    assert list(hits.phrase) == sorted(hits.phrase, reverse=True) and 0 < hits.phrase.sum() < len(hits)
    assert sample.search("the wall", phrase=True).phrase.all()
    assert hits.context.str.contains("wall", case=False).all()


def test_search_is_narrowed_by_member_and_date_and_ignores_accents(sample):
    hits = sample.search("harbour wall", member="hautmesnil", since=2009, until=2010)
    assert set(hits.member) == {"R.F. Hautmesnil"} and set(hits.date.dt.year) == {2009, 2010}
    assert list(sample.search("jerriais signposts").kind) == ["question"]
    assert list(sample.search("spelt correctly").kind) == ["answer"]


def test_matches_past_the_most_that_are_ranked_still_come_each_once(sample, monkeypatch):
    everything = sample.search("the wall")
    monkeypatch.setattr(search, "MOST_RANKED", 3)
    capped = sample.search("the wall")
    assert sorted(capped.speech_id) == sorted(everything.speech_id)
    assert list(sample.search("the wall", limit=len(capped) - 2).speech_id) == list(capped.speech_id)[:-2]


def test_quotes_and_operators_are_just_text(sample):
    plain = set(sample.search("harbour wall").speech_id)
    for query in ('"harbour wall', "harbour* -wall", "^harbour + (wall)", "{harbour}: wall'"):
        assert set(sample.search(query).speech_id) == plain
    assert sample.search("bats OR harbour").empty


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from('wall "*:^(\0é-') | st.characters(), max_size=12))
def test_any_query_is_answered_or_refused_as_empty(sample, text):
    if tokens(text):
        assert len(sample.search(text, limit=1)) <= 1
    else:
        with pytest.raises(UsageError, match="nothing to search for"):
            sample.search(text)


def test_parliaments_are_ranked_apart_even_on_one_date(sample):
    add_sitting(sample, "2007-03-13", speech("Mr. Invented Name", "The harbour wall."), parliament="ontario")
    assert list(sample.top().query("rank == 1 and role == 'member'").parliament) == ["jersey", "ontario"]
    assert list(sample.search("harbour", parliament="Ontario").member) == ["Invented Name"]
    assert sample.show(parliament="jersey").words.sum() == sum(ANSWERS["words"].values())


def test_the_commands_print_for_people(sample, tmp_path):
    top = hansard("top", "--by", "questions", "--limit", "1", "--role", "member", cwd=tmp_path)
    assert top.stdout.split("\n")[1].split()[:5] == ["1", "M.I.", "Tourgand", "45", "4.50"]
    shown = hansard("show", "--member", "Vaudrel", "--date", "2007-03-13", cwd=tmp_path)
    assert "A.C. Vaudrel | 2007-03-13 | 3 Oral Questions | 38 words" in shown.stdout
    assert "https://example.org/hansard/2007-03-13" in shown.stdout and "80 words in 2 paragraph" in shown.stderr
    assert "How are the bats?" in hansard("search", "the", "bats", cwd=tmp_path).stdout
    assert "for      P.Y. Ormerel" in hansard("show", "--member", "Ormerel", "--by", "votes", cwd=tmp_path).stdout
    unclear = hansard("show", "--member", "Le Cordelier", cwd=tmp_path)
    assert (unclear.returncode, unclear.stdout) == (2, "") and "J.E. Le Cordelier" in unclear.stderr


def test_the_commands_print_rows(awkward, tmp_path):
    written = ("show", "--member", "Tourgand", "--date", "2007", "--subject", "Written Questions", "--format", "json")
    assert [row["type"] for row in json.loads(hansard(*written, cwd=tmp_path).stdout)] == ["written"] * 2
    for command in (["show", "--date", "2025"], ["search", "sprocket"]):
        rows = csv.reader(io.StringIO(hansard(*command, "--format", "csv", cwd=tmp_path).stdout))
        assert f"'{FORMULA}" in [cell for row in rows for cell in row]
    empty = hansard("top", "--from", "2030", "--format", "json", cwd=tmp_path)
    assert (empty.returncode, json.loads(empty.stdout)) == (0, [])


def test_an_answer_too_long_to_read_ahead_is_printed_whole(sample, tmp_path):
    lines = [f"Point number {number}." for number in range(10_050)]
    add_sitting(sample, "2025-01-14", speech("The Bailiff", "</p><p>".join(lines)))
    shown = hansard("show", "--date", "2025-01-14", "--format", "json", cwd=tmp_path)
    assert [row["text"] for row in json.loads(shown.stdout)] == lines
    assert "30,150 words in 10,050 paragraph(s) of 1 speech(es)" in shown.stderr
