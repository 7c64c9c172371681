"""The site in Chromium, on real days of Ontario and of the Commons in one workspace."""

import csv

import pytest
from werkzeug.serving import make_server

from hansard.record.words import count_words
from hansard.web import create_app
from hansard.web.live_index import LiveIndex
from tests.hansard.web.sites import PHONE, follow, is_in_sight

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def address(real, in_background):
    return in_background(make_server("127.0.0.1", 0, create_app(LiveIndex(real.path)), threaded=True))


@pytest.fixture
def page(address, browsing):
    with browsing(address) as page:
        yield page


def test_an_interrupted_question_is_whole_and_has_its_answer(page, real):
    questions, speeches = real.table("questions"), real.table("speeches").set_index("speech_id")
    questions = questions[questions.parliament == "ontario"].dropna(subset="speech_id")
    asked = questions[questions.text.str.len().values > speeches.text[questions.speech_id].str.len().values].iloc[0]
    page.goto(f"/members/{asked.asker_id}?from={asked.date:%F}&until={asked.date:%F}")
    follow(page, page.locator(".card tr", has_text="Questions").locator("a.count"))
    shown = page.locator("article", has_text=asked.text.split("\n")[-1])
    assert "\n".join(shown.locator("> .said").all_inner_texts()) == asked.text
    assert (
        count_words(" ".join(shown.locator(".answer .said").all_inner_texts()))
        == count_words(asked.answer.replace("\n", " "))
        > 0
    )
    with page.expect_download() as download:
        page.get_by_role("link", name="Download questions as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert (asked.text, asked.answer) in [(row["text"], row["answer"]) for row in csv.DictReader(file)]


def test_a_sitting_has_its_contents_by_section_and_its_neighbours(page):
    page.goto("/sittings/ontario-2017-04-25")
    contents = page.get_by_role("navigation", name="Contents")
    assert {"Oral Questions", "Petitions", "Members’ Statements"} < set(contents.locator(".part").all_inner_texts())
    contents.get_by_text("Petitions", exact=True).click()
    contents.locator("details[open] a").first.click()
    assert is_in_sight(page.locator(":target"))
    follow(page, page.locator("a[rel=next]"))
    assert page.locator("h1").inner_text().split() == ["1", "Jun", "2017"]


@pytest.mark.parametrize(("parliament", "words"), [("ontario", "minimum wage"), ("uk-commons", "school uniform")])
def test_a_hit_lands_with_its_words_marked_and_its_speaker_in_sight(page, parliament, words):
    page.set_viewport_size(PHONE)
    page.goto(f"/?parliament={parliament}")
    with page.expect_navigation():
        page.get_by_role("searchbox").press_sequentially(f"{words}\n")
    hit = page.locator(".hit", has=page.locator("a[href*='.'][href*='#']")).first  # one that is not a first paragraph
    speaker = hit.locator(".name").get_attribute("href")
    follow(page, hit.locator(".about a"))
    assert words in [text.lower() for text in page.locator(":target mark").all_inner_texts()]
    name = page.locator("article:has(:target) h4 .name")
    assert name.get_attribute("href") == speaker and is_in_sight(name) and is_in_sight(page.locator(":target"))


def test_from_a_bill_to_a_division_and_a_party(page, real):
    page.goto("/bills?about=fair+workplaces")
    follow(page, page.locator("td.long a"))
    assert page.locator(".stages b").first.inner_text().startswith("First reading")
    follow(page, page.locator(".stages a", has_text="against"))
    votes = real.table("votes").query(f"division_id == {page.url.rpartition('/')[2]!r} and vote == 'for'")
    row = page.locator(".split tr", has_text="NDP")
    assert int(row.locator(".figure").first.inner_text()) == (votes.party == "NDP").sum() > 0
    follow(page, row.get_by_role("link", name="NDP"))
    words = real.table().query("party == 'NDP' and role == 'member'").words.sum()
    assert page.locator(".tiles b").first.inner_text() == f"{words:,}"


def test_a_year_a_tab_and_show_all_keep_the_answer_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/")
    page.locator(".period summary").click()
    follow(page, page.get_by_role("link", name="2016", exact=True))
    follow(page, page.get_by_role("link", name="Votes", exact=True))
    assert page.locator("h1").inner_text() == "Who said what in 2016"
    assert is_in_sight(page.locator(".ranking tbody .name").first)
    follow(page, page.get_by_role("link", name="Show all"))
    assert is_in_sight(page.locator(".ranking tbody .name").nth(20))


@pytest.mark.parametrize("parliament", ["ontario", "uk-commons"])
def test_no_kind_of_page_is_wider_than_a_phone(page, parliament):
    page.set_viewport_size(PHONE)
    waiting, seen = (
        [f"/{path}parliament={parliament}" for path in ("?by=absences&group=party&", "search?q=the&")],
        set(),
    )
    for address in waiting:
        assert page.goto(address).ok and page.evaluate("document.documentElement.scrollWidth") <= 320, address
        for link in page.evaluate(
            "[...document.querySelectorAll('a[href^=\"/\"]:not(.csv)')].map(a => a.getAttribute('href'))"
        ):
            path = link.partition("?")[0].partition("#")[0].split("/")
            if (kind := (path[1], len(path))) not in seen and path[1] != "feed":
                seen.add(kind)
                waiting.append(link)
    assert {("members", 3), ("sittings", 3), ("divisions", 3), ("party", 2), ("minister", 2)} <= seen
