"""Each figure equals the same sum done in pandas over the exported tables, on invented days and on real ones."""

import gzip
import re
import unicodedata
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import hansard
from tests.hansard.asked import SAMPLE

TABLES = ("contributions", "speeches", "questions", "votes", "divisions", "members", "terms", "sittings")


@pytest.fixture(scope="module", params=["sample", "ontario"])
def house(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "sample":
        files = (SAMPLE, SAMPLE.with_name("members.csv"))
        facts = {"column": "gender", "party": "Slipway", "member": "jersey-gh-quesnard", "year": 2016}
        facts["phrases"] = ["harbour wall", "lift*", "the", "BRÉVANNES"]
    else:
        corpora = request.getfixturevalue("real_corpora")
        files = (folder / "days.json", corpora.parent / "registers/ontario.csv")
        with gzip.open(corpora / "ontario/archive.json.gz") as archive:
            files[0].write_bytes(b"".join([line for line in archive if line.startswith(b"{")][4::6]))
        facts = {"column": "riding", "party": "NDP", "member": "ontario-kathleen-o-wynne", "year": 2017}
        facts["phrases"] = ["minimum wage", "hydro*", "of the", "hear, hear"]
    workspace = hansard.open_workspace(folder / ".hansard")
    workspace.load(files[0])
    workspace.run()
    workspace.register(files[1])
    workspace.export(folder / "tables", everything=True, exact=True)
    tables = {name: pd.read_csv(folder / f"tables/{name}.csv", keep_default_na=False) for name in TABLES}
    tables["speeches"]["plain"] = tables["speeches"].text.map(plain)
    return SimpleNamespace(ask=workspace, **tables, **facts)


def plain(text):
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
    return " ".join(re.findall(r"[^\W_]+", bare))


def nonzero(amounts):
    found = {key: int(amount) for key, amount in amounts.dropna().items() if amount}
    assert found
    return found


def seats_on(house, days):
    """A row for each of `days` and each member who had a seat then, with the party and details of that term."""
    roles = house.contributions.groupby("member_id").role.agg(set)
    people = house.members.drop(columns=["party", house.column, "member", "parliament"])
    voters = set(house.votes.member_id)
    people = people[[one in voters or "member" in roles.get(one, {"member"}) for one in people.member_id]]
    seats = people.merge(house.terms.drop(columns="parliament"), how="left", on="member_id").fillna("")
    seats["last_day"] = seats.last_day.where((seats.first_day != "") | (seats.last_day != ""), seats.last_seen)
    seats["first_day"] = seats.first_day.where(seats.first_day != "", seats.first_seen)
    pairs = seats.merge(days, how="cross")
    return pairs[(pairs.first_day <= pairs.date) & ((pairs.date <= pairs.last_day) | (pairs.last_day == ""))]


def rebellions(house):
    votes = house.votes[house.votes.vote.isin(["for", "against"]) & ~house.votes.party.isin(["", "Independent"])]
    with_them = votes.groupby(["division_id", "party", "vote"]).vote.transform("size")
    return votes[2 * with_them < votes.groupby(["division_id", "party"]).vote.transform("size")]


def absences(house):
    chances = seats_on(house, house.divisions.loc[house.divisions.listed, ["division_id", "date"]])
    barred = set(house.contributions.query("role == 'chair'").member_id) - set(house.votes.member_id)
    chances = chances[(chances.kind == "person") & ~chances.member_id.isin(barred)]
    voted = set(zip(house.votes.division_id, house.votes.member_id, strict=True))
    return chances[[pair not in voted for pair in zip(chances.division_id, chances.member_id, strict=True)]]


def answers(house):
    answered = house.questions[house.questions.answerer_id != ""]
    return answered.assign(member_id=answered.answerer_id, party=answered.answerer_party)


EVENTS = {"rebellions": rebellions, "absences": absences, "answers": answers}


@pytest.mark.parametrize("by", ["words", "speeches", "questions"])
@pytest.mark.parametrize("grouping", ["party", "column"])
def test_a_groups_total_share_and_rates(house, by, grouping):
    column = "party" if grouping == "party" else house.column
    ranked = house.ask.top(by, group=column).set_index(column)
    totals = house.contributions.query("role == 'member'").groupby(column)[by].sum()
    assert nonzero(ranked[by]) == nonzero(totals)
    seats = seats_on(house, house.sittings[["date"]].drop_duplicates()).groupby(column)
    for group, total in totals.drop("", errors="ignore").items():
        row, members, sittings = ranked.loc[group], seats.member_id.nunique()[group], seats.size()[group]
        assert (row.members, row.sittings) == (members, sittings)
        assert row.share == pytest.approx(total / totals.sum(), abs=1e-4)
        rates = (row.per_member, row[f"{by}_per_sitting"])
        assert rates == pytest.approx((total / members, total / sittings), abs=0.01)


@pytest.mark.parametrize("by", EVENTS)
def test_the_counts_of_members_and_of_parties(house, by):
    events = EVENTS[by](house)
    assert nonzero(house.ask.top(by).groupby("member_id")[by].sum()) == nonzero(events.groupby("member_id").size())
    as_members = events[events.party != ""].groupby("party").size()
    assert nonzero(house.ask.top(by, group="party").query("party != ''").set_index("party")[by]) == nonzero(as_members)
    later = events[events.date >= str(house.year)].groupby("member_id").size()
    assert nonzero(house.ask.top(by, since=house.year).groupby("member_id")[by].sum()) == nonzero(later)


def test_rebellions_are_rated_by_the_vote_and_absences_by_the_division(house):
    worst = house.ask.top("absences", rate=True).iloc[0]
    missed = (absences(house).member_id == worst.member_id).sum()
    cast = (house.votes.member_id == worst.member_id).sum()
    assert worst.absences_per_division == pytest.approx(missed / (missed + cast), abs=1e-4)
    rebel = house.ask.top("rebellions", rate=True).iloc[0]
    cast = house.votes[(house.votes.member_id == rebel.member_id) & (house.votes.party != "Independent")]
    assert rebel.rebellions_per_vote == pytest.approx(rebel.rebellions / len(cast), abs=1e-4)


@pytest.mark.parametrize("by", ["words", "questions", "votes", *EVENTS])
def test_each_partys_number_opens_onto_its_evidence(house, by):
    for filters in ({}, {"since": house.year}, {"subject": house.divisions.subject.iloc[-1]}):
        for party, total in house.ask.top(by, group="party", **filters).set_index("party")[by].fillna(0).items():
            shown = house.ask.show(by, party=party, role="member", **filters)
            assert (shown.words.sum() if by == "words" else len(shown)) == total


def test_a_columns_number_opens_onto_its_evidence(house):
    for value, words in house.ask.top(group=house.column).set_index(house.column).words.head(3).items():
        assert house.ask.show(where={house.column: value}, role="member").words.sum() == words


def test_a_question_is_shown_whole_with_its_answer(house):
    columns = ["question_id", "text", "answer", "answerer_id", "office", "parent_id"]
    assert house.ask.show("questions")[columns].fillna("").values.tolist() == house.questions[columns].values.tolist()


def counted(house, phrase):
    pattern = r"\b" + plain(phrase) + (r"\w*" if phrase.endswith("*") else r"\b")
    return house.speeches.assign(uses=house.speeches.plain.str.count(pattern))


@pytest.mark.parametrize(("by", "length", "group"), [("year", 4, "party"), ("month", 7, "member"), ("day", 10, None)])
def test_a_trend(house, by, length, group):
    keys = {"party": ["period", "party"], "member": ["period", "member_id"], None: ["period"]}[group]
    rows = house.ask.trend(*house.phrases, by=by, group=group)
    for phrase in house.phrases:
        speeches = counted(house, phrase).assign(period=house.speeches.date.str[:length])
        sums = speeches.groupby(keys)[["uses", "words"]].sum().query("words > 0")
        own = rows[rows.phrase == phrase].set_index(keys)
        assert own[["uses", "words"]].to_dict("index") == sums.to_dict("index")
        assert np.allclose(own.per_million, 1e6 * own.uses / own.words, atol=0.01)
    assert rows.uses.sum() > 0


def test_a_concordance_has_every_use_in_its_own_words(house):
    texts = house.speeches.set_index("speech_id").text.str.replace("\n", " ")
    for phrase in house.phrases:
        uses = house.ask.concord(phrase, party=house.party)
        expected = counted(house, phrase).query("uses > 0 and party == @house.party").set_index("speech_id").uses
        assert uses.groupby("speech_id").size().to_dict() == expected.to_dict()
        assert all(one.left + one.match + one.right in texts[one.speech_id] for one in uses.itertuples())


@pytest.mark.parametrize("apart", ["party", "member", "period"])
def test_keywords_are_scored_by_log_odds_with_a_prior(house, apart):
    speeches = house.speeches.query("role == 'member'")
    filters, is_own = {
        "party": ({"party": house.party}, speeches.party == house.party),
        "member": ({"member": house.member}, speeches.member_id == house.member),
        "period": ({"since": house.year}, speeches.date >= str(house.year)),
    }[apart]
    words = speeches.assign(word=speeches.plain.str.split(), is_own=is_own).explode("word")
    counts = words.groupby(["word", "is_own"]).size().unstack(fill_value=0)
    prior = counts.sum(axis=1)
    own, rest = counts[True] + prior, counts[False] + prior
    scores = (np.log(own / (own.sum() - own)) - np.log(rest / (rest.sum() - rest))) / np.sqrt(1 / own + 1 / rest)
    found = house.ask.keywords(limit=40, **filters).set_index("word")
    assert len(found) == 40 and found.score.is_monotonic_decreasing
    assert found.uses.to_dict() == counts[True][found.index].to_dict()
    assert np.allclose(found.score, scores[found.index], atol=0.011)
    assert scores[scores.index.str.len() > 3].idxmax() in found.index
