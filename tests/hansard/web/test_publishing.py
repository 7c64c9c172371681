import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener, url2pathname

import lxml.etree
import lxml.html
import pytest

from hansard import open_workspace
from hansard.record.errors import HansardError
from hansard.workspace import Workspace, removal
from tests.hansard.asked import SCRIPT, add_sitting, speech
from tests.hansard.web.links import follow_all
from tests.hansard.web.sites import PHONE, follow, is_in_sight
from tests.pipeline.command import hansard


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def read(file):
    return lxml.html.fromstring(file.read_bytes())


def stamps(site):
    return {file.relative_to(site).as_posix(): file.stat().st_ino for file in site.rglob("*") if file.is_file()}


def reached(site):
    return follow_all((site / "index.html").as_uri(), lambda one: Path(url2pathname(urlsplit(one).path)).read_bytes())


def totals_on(page, anchor):
    """The figures that a page of evidence, or one member's part of it, adds up to."""
    if figures := (page.get_element_by_id(anchor) if anchor else page).xpath(".//a[@class='words']/text()"):
        return {sum(int(one.replace(",", "")) for one in figures), len(figures)}
    if page.xpath("//th[.='Year' or .='Member']") and not page.find_class("ballot"):
        columns = zip(*(row.find_class("figure") for row in page.xpath("//tbody/tr")), strict=True)
        return {sum(int(cell.text_content().replace(",", "")) for cell in column) for column in columns}
    return {len(page.find_class("ballot") + page.find_class("question"))}


def test_every_page_is_linked_and_every_number_opens_what_it_counts(with_parties, site, monkeypatch):
    monkeypatch.setattr("hansard.web.pages.evidence._MOST_PUBLISHED_AT_ONCE", 15)
    with_parties.publish(site)
    linked = reached(site)
    assert {path for path in stamps(site) if "/search/" not in path} - linked == {".hansard-published"}
    assert {"jersey/2016/by-questions.html", "members/jersey-ac-vaudrel.html", "tables/votes.csv"} < linked
    numbers = set()
    for path in (path for path in linked if path.endswith(".html") and not path.startswith("sittings/")):
        links = read(site / path).xpath("//a[@class='count'][@href][not(contains(@href, 'sittings/'))]")
        numbers |= {(link.get("href").lstrip("./"), int(link.text.replace(",", ""))) for link in links}
    assert len(numbers) > 300
    for link, shown in numbers:
        path, _, anchor = link.partition("#")
        assert shown in totals_on(read(site / path), anchor), link


def test_the_command_gives_its_title_and_credit_and_nothing_of_this_machine(awkward, site, tmp_path):
    saved = tmp_path / "private folder" / "2025-02-04.html"
    saved.parent.mkdir()
    saved.write_text(speech("Senator A.C. Vaudrel", "From a saved page."))
    (tmp_path / "members.csv").write_text("name,party,phone\nA.C. Vaudrel,Harbour,555-0199\n")
    awkward.load(saved)
    awkward.register(tmp_path / "members.csv")
    assert "hansard run" in hansard("publish", "--to", "site", cwd=tmp_path).stderr and not site.exists()
    awkward.run()
    done = hansard("publish", "--to", "site", "--title", "Chamber <Watch>", "--credit", "By the Gazette", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    page = read(site / "sittings/jersey-2025-02-04.html")
    assert (
        page.findtext(".//title").endswith("Chamber <Watch>")
        and "By the Gazette" in page.find(".//footer").text_content()
    )
    assert "Source: 2025-02-04.html" in page.text_content()
    everything = b"".join((site / path).read_bytes() for path in stamps(site))
    assert not any(private.encode() in everything for private in (tmp_path.name, "private folder", "555-0199"))

    assert SCRIPT in read(site / "sittings/jersey-2025-01-14.html").text_content()
    assert not any(
        b"<script>" in (site / path).read_bytes() for path in stamps(site) if path.endswith((".html", ".xml"))
    )
    feed = lxml.etree.parse(next(site.glob("jersey/feed/member-*eprouve.xml")))
    (summary,) = feed.iterfind(".//{*}summary")
    assert SCRIPT in summary.text and summary.get("type") == "text"
    assert len(list(site.glob("jersey/feed/*.xml"))) == len(awkward.table("members")) + len(awkward.table("bills")) + 1


def test_publishing_again_rewrites_what_changed_keeps_every_address_and_removes_nothing(sample, site):
    add_sitting(sample, "2025-01-14", speech("Deputy Z.Z. Brief of St. Mary", "A gasket."))
    site.mkdir()
    (site / "CNAME").write_text("example.org")
    first = sample.publish(site)
    before = stamps(site)
    assert (first.written, sample.publish(site).written, stamps(site)) == (first.files, 0, before)

    add_sitting(sample, "2025-02-04", speech("Senator A.C. Vaudrel", "A flange."), "https://example.org/later")
    assert 0 < sample.publish(site).written < first.files / 3
    kept = {path for path, stamp in stamps(site).items() if before.get(path) == stamp}
    assert {"sittings/jersey-2016-04-12-1415.html", "jersey/2016/index.html"} < kept and "index.html" not in kept

    removal.remove(Workspace(sample.path), "2025-01-14")
    sample.run()
    assert sample.publish(site).withdrawn and before.keys() < stamps(site).keys() and reached(site)
    assert "withdrawn" in read(site / "sittings/jersey-2025-01-14.html").findtext(".//h1")
    assert not any(b"gasket" in (site / path).read_bytes() for path in stamps(site))
    assert (site / "CNAME").read_text() == "example.org"


def test_workers_write_what_one_process_does(tmp_path, site, monkeypatch):
    workspace = open_workspace(tmp_path / ".hansard")
    add_sitting(workspace, "2025-01-14", speech("Senator A.C. Vaudrel", "A gasket."))
    alone = workspace.publish(site)
    monkeypatch.setattr("hansard.web.publishing.crawler._DAYS_FOR_WORKERS", 1)
    monkeypatch.setattr("hansard.web.publishing.crawler.usable_cores", lambda: 3)
    assert workspace.publish(site) == alone._replace(written=0)


def test_each_parliament_is_published(tmp_path, site):
    workspace = open_workspace(tmp_path / ".hansard")
    for parliament in ("upper", "lower"):
        said = speech("Mr. Ivo Pell", f"Of the {parliament} house.")
        add_sitting(workspace, "2025-01-14", said, f"https://example.org/{parliament}", parliament)
    workspace.publish(site)
    assert {"members/upper-ivo-pell.html", "members/lower-ivo-pell.html"} < reached(site)


def test_a_file_that_is_not_ours_is_not_written_over(sample, site):
    site.mkdir()
    (site / "index.html").write_text("Mine")
    with pytest.raises(HansardError, match="html is in the way"):
        sample.publish(site)
    assert [(file.name, file.read_text()) for file in site.iterdir()] == [("index.html", "Mine")]
    with pytest.raises(HansardError, match="is a file"):
        sample.publish(site / "index.html")


def test_the_method_names_the_doubtful_sittings(sample, site):
    add_sitting(
        sample,
        "2025-01-14",
        f"<p>{'Nobody is named as saying this. ' * 60}</p>" * 9 + speech("The Bailiff", "Order."),
        run=False,
    )
    with pytest.warns(UserWarning):
        sample.run()
    sample.publish(site)
    (row,) = read(site / "jersey/method.html").xpath("//tbody/tr")
    assert row.xpath(".//@href") == ["../sittings/jersey-2025-01-14.html"]
    assert sample.table("sittings").query("doubtful").doubt.item()[1:] in row.text_content()


@pytest.mark.browser
def test_from_a_disk_search_works_and_a_script_in_a_speech_stays_text(awkward, site, browsing):
    awkward.publish(site)
    with browsing(f"{site.as_uri()}/") as page:
        for words in ("harbour wall", "CONNÉTABLE", "constructor"):
            page.goto(f"jersey/search.html?q={words}")
            page.get_by_role("status").filter(has_text=f"{len(awkward.search(words))} match").wait_for()
        page.goto("jersey/search.html?q=sprocket+quotes")
        assert SCRIPT in page.locator(".hit .said").inner_text()
        follow(page, page.locator(".hit a"))
        assert SCRIPT in page.locator(":target").inner_text() and page.title() != "taken"
        assert page.locator("main script, img").count() == 0 and page.locator("#revised").is_hidden()
        page.goto("sittings/jersey-2016-04-12-1415.html#jersey-2016-04-12-s00000000")
        assert page.locator("#revised").is_visible()


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def hosted(ontario, in_background, tmp_path_factory):
    """Real days, under a sub-path of a plain file server."""
    top = tmp_path_factory.mktemp("host")
    ontario.publish(top / "news/hansard")
    yield in_background(ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=top))) + "/news/hansard/"
    shutil.rmtree(top)


@pytest.mark.browser
def test_real_days_under_a_sub_path_have_no_dead_link(hosted, ontario):
    opener = build_opener(ProxyHandler({}))
    linked = follow_all(f"{hosted}index.html", lambda address: opener.open(address).read())
    for folder, column in (("bills", "bill_id"), ("divisions", "division_id"), ("members", "member_id")):
        assert (
            sum(path.startswith(f"{folder}/") and path.endswith(".html") for path in linked)
            >= ontario.table(folder)[column].nunique()
            > 0
        )


@pytest.mark.browser
def test_a_search_of_real_days_leads_to_a_paragraph_and_to_a_member(hosted, ontario, browsing):
    with browsing(hosted) as page:
        page.set_viewport_size(PHONE)
        page.goto("index.html")
        with page.expect_navigation():
            page.get_by_role("searchbox").press_sequentially("minimum wage\n")
        matches = len(ontario.search("minimum wage"))
        page.get_by_role("status").filter(has_text=f"{matches} matches").wait_for()
        hit = page.locator(".hit", has=page.locator("a[href$='.2'], a[href$='.3']")).first
        shown = hit.locator(".said").inner_text().strip("… ")
        follow(page, hit.locator("a"))
        assert shown in page.locator(":target").inner_text() and is_in_sight(page.locator(":target"))
        assert {"minimum", "wage"} == {word.lower() for word in page.locator(":target mark").all_inner_texts()}
        assert is_in_sight(page.locator("article:has(:target) h4 .name"))
        name = ontario.top().member[0]
        page.goto(f"ontario/search.html?q={name}")
        follow(page, page.locator("#people a"))
        assert page.locator("h1").inner_text() == name
