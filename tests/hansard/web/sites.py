"""The site without a server, and an address of each kind in the sample."""

import csv
import io
import time

import lxml.etree
import lxml.html
import pytest

from hansard.web import create_app
from hansard.web.live_index import LiveIndex

PHONE = {"width": 320, "height": 640}
PAGES = [
    "/",
    "/?by=questions&rate=1&from=2009&until=2016",
    "/?by=votes&from=2016-04-01&until=2016-04-30",
    "/?by=speeches&from=2024",
    *(f"/?by={measure}&group=party" for measure in ("words", "answers", "rebellions", "absences")),
    *("/?by=absences", "/?by=rebellions&rate=1", "/?group=shore", "/party?party=Harbour"),
    "/members/jersey-ac-vaudrel",
    "/members/jersey-office-bailiff?until=2011",
    "/propositions/P.29/2016",
    "/propositions/P.1/2025",
    "/subject?subject=Written+Questions",
    "/minister?office=Chief+Minister",
    "/sittings/jersey-2016-04-12-1415",
    "/sittings/jersey-2025-01-14",
    "/paragraphs?from=2025",
    "/search?q=sprocket",
    "/search?q=the+wall&member=Quesnard",
    "/subjects?about=cogs",
    *("/members", "/ministers", "/questions", "/votes", "/absences", "/divisions", "/propositions", "/sittings"),
    *("/trend?q=wall,+harbour*&group=party&from=2007-06", "/concord?q=the+wall", "/keywords?party=Upland"),
    *("/check", "/method"),
]


class Site:
    def __init__(self, workspace, **options):
        self.client = create_app(LiveIndex(workspace.path), **options).test_client()

    def page(self, address, status=200):
        response = self.client.get(address, follow_redirects=True)
        assert response.status_code == status, address
        return lxml.html.fromstring(response.text)

    def text(self, address, status=200):
        return " ".join(self.page(address, status).find(".//main").text_content().split())

    def feed(self, address):
        response = self.client.get(address)
        assert response.mimetype == "application/atom+xml", address
        return lxml.etree.fromstring(response.data)

    def rows(self, address):
        with self.client.get(address) as response:
            assert response.mimetype == "text/csv", address
            return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"), newline="")))

    def once_it_says(self, text, address="/"):
        for _ in range(600):
            shown = self.client.get(address).text
            if text in shown and "is being read" not in shown:
                return shown
            time.sleep(0.05)
        pytest.fail(f"{address} never said {text!r}")


def follow(page, link):
    with page.expect_navigation():
        link.first.click()


def is_in_sight(element):
    return element.evaluate(
        """element => {
            const box = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(box.left + 2, box.top + box.height / 2));
        }"""
    )
