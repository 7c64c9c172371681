import pytest

from hansard.warehouse.links import link_to
from tests.sittings import DEBATE, page

PAGE = "https://example.org/hansard/2012-03-06"
TURNS = """
<p id="one"><b>Senator A.C. Vaudrel:</b></p><p id="one-b">In the paragraph <a name="late"></a>of the label.</p>
<p><b>The Bailiff:</b></p><p>With none of its own.</p>
<p><a name="two words"></a><b>Senator A.C. Vaudrel:</b></p><p>A named anchor.</p>
<div id="three"><script id="code"></script><p><b>The Bailiff:</b></p><p>Around the whole turn.</p></div>
<p id="one"><b>Senator A.C. Vaudrel:</b></p><p>An id that is taken.</p>
<p><b>The Bailiff:</b></p><p id="four">Only on its words.</p>
"""


def test_a_speech_links_to_its_own_anchor_or_else_to_the_page(desk):
    desk.load({"date": "2012-03-06", "url": PAGE, "html": page(DEBATE + TURNS)})
    assert {row["text"]: row["link"] for row in desk.table("speeches")} == {
        "In the paragraph of the label.": f"{PAGE}#one",
        "With none of its own.": PAGE,
        "A named anchor.": f"{PAGE}#two%20words",
        "Around the whole turn.": f"{PAGE}#three",
        "An id that is taken.": PAGE,
        "Only on its words.": f"{PAGE}#four",
    }


@pytest.mark.parametrize(
    ("source", "link"),
    [
        ("hansard.json", None),
        ("javascript:alert(1)", None),
        ("file:///home/ada/day.html", None),
        ("https://example.org:port/", None),
        ("https://[example/", None),
        ("https://ada:secret@example.org/a#top", "https://example.org/a#p1"),
        ('HTTP://example.org/l\'été 5%.htm?a="b"%20', "http://example.org/l'%C3%A9t%C3%A9%205%25.htm?a=%22b%22%20#p1"),
        ("https://example.org/#/sitting/7", "https://example.org/#/sitting/7"),
    ],
)
def test_only_a_web_address_gives_a_link(source, link):
    assert link_to(source, "p1") == link
