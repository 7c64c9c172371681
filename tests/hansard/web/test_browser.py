"""`hansard serve` itself, and its pages in Chromium."""

import subprocess
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.hansard.asked import FORMULA, SCRIPT
from tests.hansard.web.sites import PAGES
from tests.pipeline.command import HANSARD, LOCAL, hansard


@pytest.fixture
def address(with_parties, tmp_path):
    command = [*HANSARD, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, env=LOCAL, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip().removesuffix("/")
        finally:
            server.terminate()


@pytest.fixture
def page(address, browsing):
    with browsing(address) as page:
        yield page


def test_serve_listens_on_loopback_and_keeps_answering_during_a_run(address, tmp_path):
    place, statuses = urlsplit(address), []
    assert place.hostname == "127.0.0.1"
    with subprocess.Popen([*HANSARD, "run", "--all"], cwd=tmp_path, env=LOCAL) as run:
        while run.poll() is None or not statuses:
            connection = HTTPConnection(place.netloc)
            connection.request("GET", "/paragraphs?member=Vaudrel")
            statuses.append(connection.getresponse().status)
            connection.close()
    assert (run.returncode, set(statuses)) == (0, {200})
    taken = hansard("serve", "--port", str(place.port), cwd=tmp_path)
    assert taken.returncode == 1 and "--port" in taken.stderr and "Traceback" not in taken.stderr


@pytest.mark.browser
def test_from_the_overview_to_a_member_a_number_and_the_paragraph(page):
    page.goto("/")
    page.get_by_role("link", name="G.H. Quesnard").click()
    page.locator(".card").get_by_role("link", name="2,636").click()
    page.get_by_role("heading", name="2,636 words in 18 speeches").wait_for()
    page.wait_for_load_state()
    assert sum(map(int, page.locator("a.words").all_inner_texts())) == 2636
    said = page.locator(".said").nth(3).inner_text()
    page.locator("a.words").nth(3).click()
    assert said in page.locator(":target").inner_text()


@pytest.mark.browser
def test_search_and_filter_by_keyboard_with_the_filters_in_the_address(page):
    page.goto("/")
    for _ in range(16):
        if not page.evaluate("document.activeElement.name == 'q'"):
            page.keyboard.press("Tab")
    page.keyboard.type("harbour wall\n")
    page.get_by_role("heading", name="14 matches").wait_for()
    assert page.locator("mark").first.inner_text() == "harbour wall"
    page.locator(".chart a").first.focus()
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="3 matches").wait_for()
    assert "until=2007-12-31" in page.url
    with page.expect_download() as download:
        page.get_by_role("link", name="Download matches as CSV").click()
    assert len(download.value.path().read_bytes().splitlines()) == 1 + 3


@pytest.mark.browser
def test_a_script_or_formula_in_a_speech_stays_text(page):
    for path in ("/sittings/jersey-2025-01-14", "/paragraphs?from=2025", "/search?q=sprocket"):
        page.goto(path)
        shown = page.locator("main").inner_text()
        assert SCRIPT in shown and FORMULA in shown and page.title() != "taken"
        assert page.locator("script, img").count() == 0


@pytest.mark.browser
def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 700})
    for path in PAGES:
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
