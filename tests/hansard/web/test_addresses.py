"""An address keeps its meaning, and a download says what it holds."""

from urllib.parse import urldefrag

import pytest

from hansard.web.pages.people import filed_under
from tests.hansard.asked import add_sitting, speech
from tests.hansard.web.sites import Site

FILLER = " ".join(f"Point {number} concerns the pier lamps." for number in range(60))
GASKET = speech("Senator A.C. Vaudrel", "I open.</p><p>The gasket leaks.")
REST = speech("Senator G.H. Quesnard", FILLER)


def first_hit(site, words):
    return site.page(f"/search?q={words}").xpath("//article/p[@class='about']/a/@href")[0]


def test_loading_a_larger_parliament_changes_no_saved_address(sample):
    saved = ["/", "/votes", "/search?q=harbour", "/propositions/P.29/2016", "/paragraphs?subject=Oral+Questions"]
    before = [Site(sample).text(address) for address in saved]
    for day in range(1, 13):
        add_sitting(
            sample,
            f"2020-02-{day:02}",
            speech("Mr. Invented Name", f"Harbour {day}."),
            f"https://example.org/{day}",
            "ontario",
            run=False,
        )
    sample.run()
    site = Site(sample)
    assert [
        site.text(address).removeprefix("Jersey Ontario ").replace("JerseyOntario ", "") for address in saved
    ] == before


def test_a_saved_hit_follows_its_speech_through_a_revision_or_says_that_it_is_gone(sample):
    add_sitting(sample, "2025-01-14", GASKET + REST)
    address, anchor = urldefrag(first_hit(Site(sample), "gasket"))
    add_sitting(sample, "2025-01-14", "<p>[10:15]</p>" + speech("The Bailiff", "Order.</p><p>Order.") + GASKET + REST)
    paragraph = Site(sample).page(address).get_element_by_id(anchor)
    assert (paragraph.text_content(), paragraph.findtext("mark")) == ("The gasket leaks.", "gasket")
    assert "Vaudrel" in paragraph.getparent().find("h4").text_content()
    add_sitting(
        sample, "2025-01-14", speech("The Bailiff", "Order.</p><p>Order.") + GASKET.replace("leaks", "holds") + REST
    )
    page = Site(sample).page(address)
    assert "has been revised" in page.get_element_by_id("revised").text and anchor not in page.xpath("//@id")


def test_a_paragraph_can_still_be_cited_by_its_number(sample):
    row = sample.show(member="Quesnard").iloc[5]
    assert Site(sample).page(f"/sittings/{row.sitting_id}").get_element_by_id(f"p{row.paragraph}").tail == row.text


def test_the_period_survives_the_logo_and_the_search_box(sample):
    page = Site(sample).page("/divisions?from=2016&until=2016")
    assert "from=2016-01-01&until=2016-12-31" in page.find_class("brand")[0].get("href")
    assert dict(page.forms[0].form_values()).items() >= {("from", "2016-01-01"), ("until", "2016-12-31")}


@pytest.mark.parametrize(
    ("address", "kept"),
    [("/votes?from=2020&until=2010", {"from": "2020", "until": "2010"}), ("/search?q=%3F", {"q": "?"})],
)
def test_a_refusal_keeps_the_form_and_what_was_typed(sample, address, kept):
    page = Site(sample).page(address, 400)
    assert page.xpath("//nav[@aria-label='Sections']") and dict(page.forms[-1].form_values()).items() >= kept.items()


def test_a_download_is_named_for_its_filters_and_ordered_as_its_page(sample):
    site, address = Site(sample), "/votes?member=Vaudrel&from=2016&until=2016&csv=votes"
    with site.client.get(address) as response:
        assert response.headers["Content-Disposition"].endswith("jersey-votes-ac-vaudrel-2016.csv")
    for table in ("votes", "questions", "divisions", "sittings"):
        dates = [row["date"] for row in site.rows(f"/{table}?csv={table}")]
        assert dates == sorted(dates, reverse=True) and dates[0] > dates[-1]
    asked = [int(row["questions"]) for row in site.rows("/?by=questions&csv=subjects")]
    assert asked == sorted(asked, reverse=True)


@pytest.mark.parametrize(
    "table", ["subjects", "propositions", "sittings", "bills", "members", "questions", "divisions"]
)
def test_an_empty_download_has_its_header(sample, table):
    with Site(sample).client.get(f"/{table}?from=2090&csv={table}") as response:
        (header,) = response.data.decode("utf-8-sig").splitlines()
    assert header.count(",") > 3


def test_a_member_is_found_by_name_and_filed_by_surname(sample):
    found = (
        Site(sample).page("/search?q=le+cordelier").xpath("//section[@aria-label='Members']//a[@class='name']/text()")
    )
    assert found == ["J.B. Le Cordelier", "J.E. Le Cordelier"]
    names = ("J.E. Le Cordelier", "Nora J. Pell", "Lord Arden of Wyre")
    assert [filed_under(name) for name in names] == ["le cordelier", "pell", "arden"]


def test_a_report_card_has_the_places_of_the_rankings(with_parties):
    card = Site(with_parties).rows("/members/jersey-ac-vaudrel?csv=card")
    assert len(card) == 7
    for row in card:
        peers = with_parties.top(row["measure"]).query("role == 'member'")
        own = peers[peers.member_id == "jersey-ac-vaudrel"].iloc[0]
        assert (int(row["amount"]), int(row["rank"]), int(row["peers"])) == (
            own[row["measure"]],
            own["rank"],
            len(peers),
        )


def test_no_vote_is_shown_without_what_was_put(with_parties):
    site = Site(with_parties)
    division = site.page("/divisions").xpath("//tbody//a/@href")[0]
    for address in (
        "/votes",
        "/absences",
        "/divisions",
        "/members/jersey-ac-vaudrel",
        "/propositions/P.29/2016",
        division,
    ):
        shown = site.page(address).xpath(
            "//tr[.//span[starts-with(@class, 'vote ')]] | //article[@class='division'] | //div[p[@class='outcome']]"
        )
        assert shown and all(one.find_class("put")[0].text_content().strip() for one in shown), address


def test_a_finding_about_a_vote_list_leads_to_its_division(sample):
    listed = "<p><b>POUR: 3</b></p><p>Senator A.C. Vaudrel</p><p><b>CONTRE: 1</b></p><p>Senator G.H. Quesnard</p>"
    add_sitting(sample, "2025-01-14", speech("The Bailiff", "The appel is called for.") + listed)
    site = Site(sample)
    address, anchor = urldefrag(site.page("/check?kind=vote+list&from=2025").xpath("//tbody//a/@href")[0])
    assert site.page(address).get_element_by_id(anchor).get("class") == "division"


def test_pages_say_how_many_of_their_sittings_are_doubtful_and_why(sample):
    add_sitting(sample, "2025-01-14", f"<p>{FILLER}</p>" * 9 + speech("The Bailiff", "Order."), run=False)
    with pytest.warns(UserWarning):
        sample.run()
    (why,) = sample.table("sittings").query("doubtful").doubt
    site = Site(sample)
    assert f"1 sitting behind this page is doubtful: {why}" in site.text("/")
    assert "None is doubtful" in site.text("/?until=2024")
    assert all(why[1:] in site.text(address) for address in ("/method", "/sittings", "/sittings/jersey-2025-01-14"))
