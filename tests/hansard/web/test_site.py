import shutil
from urllib.parse import urldefrag

import pytest

from hansard.workspace import Workspace, removal
from tests.hansard.asked import FORMULA, SCRIPT, add_sitting, speech
from tests.hansard.web.sites import PAGES, Site


def links(pages, path):
    return [link for page in pages for link in page.xpath(path)]


def test_every_number_and_bar_opens_evidence_that_adds_up_to_it(with_parties):
    site = Site(with_parties)
    pages = [site.page(address) for address in PAGES]
    numbers = {(link.get("href"), link.text) for link in links(pages, "//a[@class='count']")}
    bars = [link for link in links(pages, "//svg/a") if not link.get("href").startswith("/search")]
    numbers |= {(link.get("href"), link.text_content().rpartition(": ")[2].split()[0]) for link in bars}
    assert len(numbers) > 200 and len(bars) > 20
    for address, shown in numbers:
        table = address[1:].partition("?")[0]
        rows = site.rows(f"{address}{'&' if '?' in address else '?'}csv={table}")
        found = {len(rows)}
        if table == "paragraphs":
            found = {sum(int(row["words"]) for row in rows), len({row["speech_id"] for row in rows})}
        assert int(shown.replace(",", "")) in found, address


def test_every_other_link_opens_and_every_anchor_is_there(with_parties):
    site, opened = Site(with_parties), {}
    pages = [site.page(address) for address in PAGES]
    for link in set(links(pages, "//a[starts-with(@href, '/')][not(@class='count')][not(ancestor::svg)]/@href")):
        address, anchor = urldefrag(link)
        if "csv=" in address:
            assert not any(cell.startswith("=") for row in site.rows(address) for cell in row.values())
        elif address.startswith("/feed"):
            assert site.feed(address).findall("{*}entry")
        elif address not in opened:
            opened[address] = site.page(address).xpath("//@id")
        assert not anchor or opened[address].count(anchor) == 1, link
    assert len(opened) > 100


def test_every_table_can_be_downloaded(with_parties):
    site = Site(with_parties)
    sections = links(map(site.page, PAGES), "//section[.//table or .//article or .//svg]")
    assert len(sections) > len(PAGES) and all(section.xpath(".//a[@class='csv']") for section in sections)
    assert f"'{FORMULA}" in [row["text"] for row in site.rows("/paragraphs?from=2025&csv=paragraphs")]


def test_markup_in_a_transcript_or_an_address_stays_text(with_parties):
    site = Site(with_parties)
    hostile = [f"/search?q=%22>{SCRIPT}", f"/paragraphs?subject={SCRIPT}&_scheme=javascript&_external=1"]
    for address in PAGES + hostile:
        page = site.page(address)
        assert not page.xpath("//script | //img | //@onerror | //@style | //a[starts-with(@href, 'javascript')]")
    for address in ("/sittings/jersey-2025-01-14", "/paragraphs?from=2025", "/search?q=sprocket"):
        assert SCRIPT in site.page(address).text_content()


def test_the_pages_of_a_long_list_hold_it_all_once(sample):
    site, address, words = Site(sample), ["/paragraphs"], 0
    while address:
        page = site.page(address[0])
        words += sum(map(int, page.xpath("//a[@class='words']/text()")))
        address = page.xpath("//a[@rel='next']/@href")
    assert words == sample.table().words.sum()


def test_the_parts_of_a_concordance_hold_every_use_once(sample):
    site, address, shown = Site(sample), ["/concord?q=the"], []
    while address:
        page = site.page(address[0])
        shown += [use.text_content() for use in page.find_class("right")]
        address = page.xpath("//a[@rel='next']/@href")
    uses = sample.concord("the")
    assert len(shown) > 300 and shown == list(uses["match"] + uses["right"])


def test_a_phrases_bars_open_that_many_matches(sample):
    site = Site(sample)
    bars = site.page("/search?q=the+wall").xpath("//svg/a")
    counts = [int(bar.text_content().split()[1]) for bar in bars]
    assert counts == [len(site.page(bar.get("href")).find_class("hit")) for bar in bars]
    assert sum(counts) == len(sample.search("the wall", phrase=True))


@pytest.mark.parametrize(
    ("address", "status", "text"),
    [
        ("/?from=soon", 400, "not a plain date"),
        ("/?by=wit", 400, "no measure"),
        ("/?parliament=atlantis", 400, "Choose from jersey"),
        ("/paragraphs?member=Le+Cordelier", 400, "J.E. Le Cordelier"),
        ("/search?q=%2A%22", 400, "nothing to search for"),
        ("/members/nobody", 404, "No member"),
        ("/propositions/P.0/1900", 404, "Nothing was said"),
        ("/sittings/none", 404, "No sitting"),
        ("/bills/none", 404, "No bill"),
        ("/divisions/none", 404, "No division"),
        ("/minister?office=Wit", 404, "No question was put"),
        ("/party", 404, "names no party"),
        ("/?group=height", 400, "no column"),
        ("/trend?q=%3F", 400, "nothing to search for"),
        ("/trend?q=wall&per=moon", 400, "cannot go by"),
        ("/trend?q=wall&from=2090", 200, "Nothing was spoken"),
        ("/concord?q=zzz&page=7", 200, "0 uses"),
        ("/keywords", 200, "Say what to set apart"),
        ("/feed", 404, "A feed is of"),
        ("/paragraphs?office=Wit", 200, "229 speeches"),
        ("/?csv=none", 404, "no such table"),
        ("/?from=2030", 200, "no sitting in this period"),
        ("/members/jersey-on-achterby?until=2007", 200, "O.N. Achterby did not sit in this period"),
        ("/votes?page=99999999999999999999999&from=0001&until=9999", 200, "117 votes"),
        ("/paragraphs?page=x&vote=for&division=none", 200, "229 speeches"),
    ],
)
def test_an_odd_address_gets_a_plain_answer(sample, address, status, text):
    assert text in Site(sample).page(address, status).text_content()


def test_it_is_read_only_and_answers_only_to_its_own_names(sample):
    def statuses(client, *hosts):
        return [client.get("/", headers={"Host": host}).status_code for host in hosts]

    client = Site(sample).client
    assert client.post("/").status_code == 405
    assert "default-src 'none'" in client.get("/").headers["Content-Security-Policy"]
    assert statuses(client, "localhost:8000", "127.0.0.1:8000", "[::1]:8000") == [200] * 3
    assert statuses(client, "example.org", "localhost.example.org", "192.0.2.1", "[") == [403] * 4
    shared = Site(sample, host="0.0.0.0", other_names=["Desk.example.org"]).client
    assert statuses(shared, "192.0.2.1:8000", "desk.example.org", "example.org") == [200, 200, 403]


def test_it_says_when_it_is_behind_and_follows_a_run_and_a_correction(sample):
    site = Site(sample)
    add_sitting(sample, "2025-01-14", speech("The Bailiff", "A sprocket."), run=False)
    assert "10 sitting days" in site.once_it_says("These numbers are behind")
    sample.run()
    assert "behind" not in site.once_it_says("11 sitting days")
    (sample.path / "corrections.toml").write_text("[[merge]\n")
    assert "11 sitting days" in site.once_it_says("corrections.toml, line 1")
    (sample.path / "corrections.toml").write_text('[[merge]]\nmembers = ["A.C. Vaudrel", "O.N. Achterby"]\n')
    site.once_it_says("1,048 words", "/paragraphs?member=jersey-ac-vaudrel")


def test_it_answers_while_the_workspace_is_locked_and_after_its_index_is_lost(sample):
    site = Site(sample)
    with Workspace(sample.path).locked():
        shutil.rmtree(sample.path / "index")
        site.once_it_says("14 matches", "/search?q=harbour+wall")


def test_it_says_so_when_every_sitting_is_removed(sample):
    site = Site(sample)
    for day in Workspace(sample.path).days():
        for transcript in day.transcripts:
            removal.remove(Workspace(sample.path), transcript.id)
    site.once_it_says("Every sitting has been removed")


def test_each_parliament_has_its_own_name_and_numbers(sample):
    add_sitting(sample, "2007-03-13", speech("Mr. Invented Name", "The harbour wall."), parliament="ontario")
    site = Site(sample)
    (other,) = site.page("/").xpath("//nav[@aria-label='Parliaments']/a[not(@aria-current)]/@href")
    page = site.page(other)
    assert page.findtext(".//title") == "Who said what · Ontario Hansard"
    assert site.page(page.xpath("//a[@class='count']/@href")[0]).findtext(".//h1") == "3 words in 1 speech"
    assert len(site.rows("/search?q=harbour&parliament=ontario&csv=matches")) == 1
