"""The table of docs/revisions.md, by examples and as properties."""

import json
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hansard.readers.day import read_day
from hansard.readers.files import local_sources
from hansard.readers.records import read_records
from hansard.readers.speakers import may_be_one
from hansard.record.sitting import Label
from hansard.workspace import Workspace, removal
from hansard.workspace.admission import Admission
from tests.sittings import Desk, debate, page
from tests.work import calls_in

DAY = "2012-06-05"
VESK, PELL, ORME = "Deputy A.B. Le Vesk of Trinity", "Senator C.D. Pell", "Deputy E.F. Orme of St. Mary"


def words(topic, count=40):
    return " ".join(f"{topic}x{number}" for number in range(count)) + "."


def item(*turns, heading=""):
    return page("\n".join([f"#{heading}" if heading else "", *(f"#{label}:\n{said}" for label, said in turns)]))


def record(html, url=None, day=DAY, **more):
    return {"date": day, "html": html, **({"url": f"https://example.org/{url}"} if url else {}), **more}


def counted(desk):
    """The first word and the length of each speech that counts, without a run."""
    workspace = Workspace(desk.path)
    return sorted(
        (speech.text.split()[0], speech.words)
        for day in workspace.days()
        for _, sitting in read_day(
            list(map(workspace.packs.content, day.transcripts)), workspace.profile(day.parliament), day.date
        )
        for speech in sitting.speeches
    )


def stored(desk):
    return {file.name: file.read_bytes() for file in [*desk.path.glob("transcripts/*"), desk.path / "catalog.json"]}


WHOLE = debate((VESK, words("lamp")), (PELL, words("toll")), (ORME, words("wall")))
ALL_THREE = [("lampx0", 40), ("tollx0", 40), ("wallx0", 40)]


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize(
    "extract",
    [
        "<h1>Speech of the week</h1>" + item((PELL, words("toll"))),
        item((PELL, words("toll").replace("tollx2 ", "fare "))),
        WHOLE[: WHOLE.index("wallx30") + 3],
        page("CONTENTS\nPUBLIC BUSINESS 3\n4. Pier Lamps (P.7/2012) 3\nSenator C.D. Pell 4"),
    ],
    ids=["titled", "changed", "cut off", "contents"],
)
def test_an_extract_never_displaces_its_day(desk, extract, order):
    desk.load(*order([record(WHOLE, "day"), record(extract, "news")]))
    assert (counted(desk), len(Workspace(desk.path).days()[0].transcripts)) == (ALL_THREE, 1)


@pytest.mark.parametrize("addresses", [("one", "two"), (None, None), ("same", "same")])
@pytest.mark.parametrize("other", [PELL, "Deputy G.H. Le Vesk of Trinity", "The Deputy of St. Mary"])
def test_one_petition_read_by_two_members_counts_twice(desk, addresses, other):
    readings = (item(("The Bailiff", words("call", 60)), (label, words("whereas"))) for label in (VESK, other))
    assert desk.load(*map(record, readings, addresses)).outcomes == {"new": 2}


def test_a_petition_that_one_member_presents_twice_counts_twice_on_pages_of_their_own(desk):
    readings = (item((VESK, f"{words('whereas', 150)} I send it with {name}.")) for name in ("Ann", "Bo"))
    assert desk.load(*map(record, readings, ("one", "two"))).outcomes == {"new": 2}


def test_the_chairs_formula_counts_under_each_heading(desk):
    put = ("The Bailiff", "Those in favour kindly show. The proposition is adopted.")
    debated = item((VESK, words("lamp")), put, heading="4. Pier Lamps (P.7/2012)")
    formal = [item(put, heading=heading) for heading in ("5. Tolls (P.8/2012)", "6. Ormers (P.9/2012)")]
    assert desk.load(*map(record, [debated, *formal])).outcomes == {"new": 3}


def test_an_extract_that_spans_two_parts_adds_nothing(desk):
    turns = [(label, words(f"t{at}", 300)) for at, label in enumerate([VESK, PELL, ORME] * 2)]
    loaded = desk.load(*(record(item(*part)) for part in (turns[:3], turns[3:], turns[2:4])))
    assert loaded.outcomes == {"new": 2, "extract": 1}


@pytest.mark.parametrize(
    "final",
    [WHOLE.replace(PELL, "Senator J.K. Quill"), WHOLE.replace("Pier Lamps", "Pier Lights")],
    ids=["speaker", "heading"],
)
def test_a_corrected_label_or_heading_is_a_revision(desk, final):
    assert desk.load(record(WHOLE, "day"), record(final, "day")).outcomes == {"new": 1, "revised": 1}


@pytest.mark.parametrize("parliaments", [("lower", "upper"), ("both", "both")])
def test_a_formal_sitting_leaves_the_other_house_alone(desk, parliaments):
    assent = f"<p><b>The Speaker:</b> {words('assent', 80)}</p>"
    lower, upper = f"<p><b>Mr. Ivo Brack:</b> {words('lamp')}</p>", "<p><b>Ms. Nora Pell:</b> I thank the clerks.</p>"
    for parliament, own in zip(parliaments, (lower, upper), strict=True):
        assert desk.load(record(assent + own), parliament=parliament).outcomes == {"new": 1}


@pytest.mark.parametrize("titles", [("", ""), ("TUESDAY, 5th JUNE 2012", "TUESDAY, 6th JUNE 2017")])
def test_formal_sittings_of_two_years_under_one_address_both_count(desk, titles):
    first = page(titles[0]) + debate(("The Bailiff", words("quorum")), (VESK, "I object."))
    second = page(titles[1]) + debate(("The Bailiff", words("quorum")), (PELL, "So be it."))
    assert desk.load(record(first, "all"), record(second, "all", "2017-06-06")).outcomes == {"new": 2}


def test_what_was_removed_or_replaced_stays_out(desk):
    draft, other = record(WHOLE.replace("lampx5 ", "lampx5 um ")), record(item((VESK, "Aye.")), day="2012-06-06")
    desk.load(draft, record(WHOLE), other)
    removal.remove(Workspace(desk.path), "2012-06-06")
    assert desk.load(draft, {**other, "scraped_at": 2}).outcomes == {"left out": 2}
    assert counted(desk) == ALL_THREE


def test_a_new_scrape_of_the_same_report_is_neither_stored_nor_run(desk):
    def scrape(night):
        site = f"<nav><a href='/'>Home</a> <a href='/{night}'>News of night {night}</a></nav>"
        return record(f"{site}<main>{WHOLE}</main><footer>Served at {night}:00</footer>", "day", scraped_at=night)

    desk.load(scrape(1))
    desk.run()
    before = stored(desk)
    assert desk.load({**scrape(1), "scraped_at": 9}, scrape(2)).outcomes == {"unchanged": 2}
    assert (stored(desk), desk.run().days) == (before, 0)


def test_restoring_a_redated_transcript_sets_its_other_date_aside(desk):
    for parliament in ("jersey", desk.write("us.toml", "extends = 'jersey'\nday_first = false")):
        desk.load(record(WHOLE, day="05/06/2012"), parliament=parliament)
    removal.restore(Workspace(desk.path), DAY)
    assert [day.key for day in Workspace(desk.path).days()] == [f"jersey/{DAY}"]


def test_one_text_on_two_dates_is_reported(desk):
    assert "has the text of" in desk.load(record(WHOLE), record(WHOLE, day="2012-06-06")).notes[0]


@pytest.mark.parametrize("letters", ["abc", "cba", "bca", "acb"])
@pytest.mark.parametrize("last", ["toll", "lamp"], ids=["new text", "first text again"])
def test_the_greatest_edition_of_each_stream_counts(desk, letters, last):
    topics = {"debates:a": "lamp", "debates:b": "wall", "debates:c": last, "hall:a": "lamp"}
    for edition in ["hall:a", *(f"debates:{letter}" for letter in letters)]:
        (source,) = local_sources(
            desk.write("in.json", json.dumps(record(item((VESK, words(topics[edition])), heading=edition[0] * 4))))
        )
        workspace = Workspace(desk.path)
        with workspace.changing():
            (found,) = read_records(source, lambda *_, workspace=workspace: workspace.profile("jersey"))
            found.edition = edition
            Admission(workspace, print, may_move=False).add(found)
    assert counted(desk) == sorted([(f"{last}x0", 40), ("lampx0", 40)])


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ({"name": "Ivo Pell"}, {"name": "PELL"}, True),
        ({"name": "Ivo Pell"}, {"name": "I. Pell"}, True),
        ({"name": "Ivo Pellworth"}, {"name": "Ivo Pelworth"}, True),
        ({"name": "Ivo Pell"}, {"office": "Prime Minister"}, True),
        ({"name": "Ivo Pell"}, {"name": "Ann Pell"}, False),
        ({"name": "A.B. Pellworth"}, {"name": "A.C. Pellworth"}, False),
        ({"name": "Pell", "seat": "North"}, {"name": "Pell", "seat": "South"}, False),
        ({"office": "Minister of Tolls"}, {"office": "Minister of Lamps"}, False),
    ],
)
def test_labels_differ_only_by_what_both_state(one, other, same):
    assert may_be_one(Label("x", "member", **one), Label("y", "member", **other)) == same


def marked(house="debates", letter="a", topics=("lamp", "toll")):
    """A day as ParlParse gives it, and its file's name."""
    prefix = f"uk.org.publicwhip/{'debate' if house == 'debates' else 'lords'}/{DAY}{letter}"
    speeches = "".join(
        f'<speech id="{prefix}.1.{at}" speakername="{name}" person_id="uk.org.publicwhip/person/{at}">'
        f"<p>{words(topic)}</p></speech>"
        for at, (name, topic) in enumerate(zip(("Ivo Brack", "Nora Pell"), topics, strict=True), 1)
    )
    return f"{house}{DAY}{letter}.xml", f'<?xml version="1.0"?><publicwhip>{speeches}</publicwhip>'


AS_A_PAGE = (f"{DAY}.html", item(("Mr. Ivo Brack (Northfield) (Ind)", words("lamp")), ("Ms. Pell", words("toll"))))
LORDS = marked("daylord", topics=("moor", "fen"))


@pytest.mark.parametrize(
    "files",
    [(marked(), AS_A_PAGE), (AS_A_PAGE, marked()), (marked(letter="b"), marked(topics=("old", "stale")))],
    ids=["XML first", "page first", "editions"],
)
def test_the_latest_marked_day_stands_and_leaves_the_other_house_under_its_name_alone(desk, files):
    for file in (LORDS, *files):
        desk.load_file(desk.write(*file), "westminster")
    assert [word for word, _ in counted(desk)] == ["fenx0", "lampx0", "moorx0", "tollx0"]
    assert all(one.source.endswith(".xml") for one in Workspace(desk.path).days()[0].transcripts)


def test_a_page_that_names_no_parliament_finds_the_one_that_has_its_debate(desk):
    for name, content in (AS_A_PAGE, marked(), LORDS):
        desk.write(f"all/{name}", content)
    loaded = desk.load_file(desk.folder / "all", None)
    assert (loaded.parliaments, loaded.outcomes["extract"]) == ({"uk-commons": 2, "uk-lords": 1}, 1)


def test_a_page_of_one_heading_stays_beside_an_item_that_mentions_it_and_yields_to_its_day(desk):
    heading, mention = page("#PUBLIC BUSINESS"), item((VESK, f"This is no public business. {words('lamp')}"))
    assert desk.load(record(mention), record(heading)).outcomes == {"new": 2}
    desk.load(record(WHOLE + mention))
    assert len(Workspace(desk.path).days()[0].transcripts) == 1


def test_days_that_print_their_dates_are_not_parsed_though_they_share_an_address(desk, monkeypatch):
    days = [record(page(f"{at} JUNE 2012") + WHOLE, "all", f"2012-06-{at:02}") for at in range(1, 9)]
    desk.load(*days[:5])
    monkeypatch.delattr("hansard.readers.day.read_day")
    assert desk.load(*days).outcomes == {"unchanged": 5, "new": 3}


def test_distinct_days_are_not_parsed(desk, monkeypatch):
    monkeypatch.delattr("hansard.readers.day.read_day")
    days = [record(WHOLE.replace("lamp", f"d{at}"), f"day{at}", f"2012-06-{at:02}") for at in range(1, 9)]
    assert (desk.load(*days).outcomes, desk.load(*days).outcomes) == ({"new": 8}, {"unchanged": 8})


def test_the_work_grows_with_the_number_of_parts_and_not_with_its_square(tmp_path):
    def work(count):
        parts = [item(("The Bailiff", "Next item, please."), (VESK, words(f"t{at}"))) for at in range(count)]
        desk = Desk(tmp_path / str(count))
        calls = calls_in(lambda: desk.load(*map(record, parts)))
        assert len(Workspace(desk.path).catalog.transcripts) == count
        return calls

    assert 6 * work(100) > work(400)


# A day is twelve speeches. A transcript is a stretch of them, in a wording that differs by a word in each speech.
SPEECHES = [([VESK, PELL, ORME][at % 3], f"t{at}", random.Random(at).randint(30, 90)) for at in range(12)]
STRETCHES = st.tuples(st.integers(0, 11), st.integers(1, 12)).map(lambda pair: (pair[0], min(12, sum(pair))))
TRANSCRIPTS = st.tuples(STRETCHES, st.sampled_from(["draft", "final"]))
# Any two of these are apart, or one holds the other.
NESTED = st.sampled_from([(0, 12), (0, 6), (6, 12), (0, 2), (2, 4), (4, 5), (6, 9), (9, 12), (7, 8), (10, 11)])
PROPERTY = settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def stretch(span, wording="final"):
    turns = [(label, words(topic, count).replace(f"{topic}x9 ", f"{wording} ")) for label, topic, count in SPEECHES]
    return record(item(*turns[slice(*span)]), "-".join(map(str, span)))


@PROPERTY
@given(st.lists(TRANSCRIPTS, min_size=1, max_size=7))
def test_loading_anything_again_changes_nothing(tmp_path_factory, transcripts):
    desk, records = Desk(tmp_path_factory.mktemp("again")), [stretch(*one) for one in transcripts]
    desk.load(*records)
    before = stored(desk)
    desk.load(*reversed(records), *({**one, "scraped_at": "later"} for one in records))
    assert stored(desk) == before


@PROPERTY
@given(st.lists(TRANSCRIPTS, min_size=2, max_size=7))
def test_only_a_revision_takes_speeches_away_and_it_holds_most_of_what_it_replaces(tmp_path_factory, transcripts):
    desk, before = Desk(tmp_path_factory.mktemp("lower")), []
    for transcript in transcripts:
        outcomes, after = desk.load(stretch(*transcript)).outcomes, counted(desk)
        lost = sum(count for _, count in set(before) - set(after))
        assert not lost or (outcomes == {"revised": 1} and 2 * lost < sum(count for _, count in before))
        before = after


@PROPERTY
@given(st.lists(st.tuples(NESTED, st.sampled_from(["draft", "final"])), min_size=2, max_size=8))
def test_in_any_order_each_speech_that_was_loaded_counts_once(tmp_path_factory, transcripts):
    desk = Desk(tmp_path_factory.mktemp("order"))
    desk.load(*(stretch(*one) for one in transcripts))
    loaded = {SPEECHES[at] for span, _ in transcripts for at in range(*span)}
    assert counted(desk) == sorted((f"{topic}x0", count) for _, topic, count in loaded)


def test_a_short_debate_at_a_new_address_revises_its_draft_though_a_speaker_is_corrected(desk):
    for url, second in (("draft", PELL), ("final", ORME)):
        desk.load(record(debate((VESK, words("wall")), (second, words("pier", 15))), url))
    assert counted(desk) == [("pierx0", 15), ("wallx0", 40)]


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("wording", ["final", "draft"])
def test_speeches_that_end_one_part_and_start_the_next_count_once(desk, order, wording):
    assert desk.load(*order([stretch((0, 7), wording), stretch((5, 12))])).outcomes == {"new": 2}
    assert counted(desk) == sorted((f"{topic}x0", count) for _, topic, count in SPEECHES)
    assert sum(row["words"] for row in desk.table("sittings")) == sum(count for _, _, count in SPEECHES)


def test_a_formula_that_ends_one_part_and_starts_the_next_counts_in_both(desk):
    formula = (VESK, "I move the adjournment.")
    desk.load(record(item((PELL, words("toll")), formula)), record(item(formula, (ORME, words("wall")))))
    assert len(counted(desk)) == 4


def test_a_petition_that_is_brought_in_and_handed_over_in_new_words_counts_twice_without_addresses(desk):
    around = [("I have a petition from Trinity.", "I send it with Ann."), ("Here is one more.", "I gladly sign this.")]
    readings = (item((VESK, f"{before} {words('whereas', 90)} {after}")) for before, after in around)
    assert desk.load(*map(record, readings)).outcomes == {"new": 2}


def test_a_record_whose_date_field_is_corrected_replaces_its_misdated_self(desk):
    report = page("TUESDAY, 5th JUNE 2012") + WHOLE
    for day in ("2021-06-05", DAY, "2021-06-05"):
        desk.load(record(report, day=day))
    assert [day.key for day in Workspace(desk.path).days()] == [f"jersey/{DAY}"]


@pytest.mark.parametrize("letter", ["a", ""])
def test_two_streams_of_a_day_both_count_however_alike(desk, letter):
    name, debate = marked(letter=letter)
    for file in ((name, debate), ("hall.xml", debate.replace("/debate/", "/westminhall/"))):
        assert desk.load_file(desk.write(*file), None).outcomes == {"new": 1}
