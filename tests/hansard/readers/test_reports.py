import json

import pytest

from hansard.readers.records import stored_content
from tests.hansard.readers.reading import PAGES, read
from tests.sittings import page

SPEECH = "#Mr Abel:\nI have much to say about the lamps on the pier, and I shall say all of it today.\n"
MENU = "".join(f"<li><a href=/{n}>Menu {n}</a></li>" for n in range(250))


@pytest.mark.parametrize(
    ("lines", "parliament"),
    [
        ("Legislative Assembly of Ontario\n" + SPEECH, "ontario"),
        ("Hansard | The Legislative Assembly of Ontario | 5 June 2012\n" + SPEECH, "ontario"),
        ("PARLIAMENTARY DEBATES\nSINGAPORE\n" + SPEECH, "singapore"),
        ("STATES OF JERSEY OFFICIAL REPORT TUESDAY, 5th JUNE 2012\n" + SPEECH, "jersey"),
        (SPEECH + "#The Connétable of St. Mary:\nI agree.", "jersey"),
        (SPEECH + "#4. Pier Lamps (P.7/2012)", "jersey"),
        (SPEECH + "In the STATES OF JERSEY, the Connétable of St. Mary said of P.7/2012:", None),
        ("Visit by the Parliament of Singapore\nParliament of Singapore delegation\n" + SPEECH, None),
        ("<p><a href=a>Parliament of Singapore</a></p>\n" + SPEECH, None),
        (SPEECH + "Legislative Assembly of Ontario staff agree.\n#Parliament of Singapore", None),
    ],
)
def test_a_parliament_is_recognised_by_its_title_and_not_by_a_mention(lines, parliament):
    (record,) = read(page(lines), "2012-06-05.html").records
    assert (record.recognised, record.parliament) == (parliament, parliament or "generic")


def test_each_record_is_dated_by_its_own_parliament():
    titles = ("COUNCIL OF THE CITY OF WINNIPEG", "STATES OF JERSEY")
    lines = (json.dumps({"date": "05/06/2012", "html": page(f"{title}\n{SPEECH}")}) for title in titles)
    assert list(read("\n".join(lines)).pages) == ["2012-05-06", "2012-06-05"]


@pytest.mark.parametrize(
    "html",
    [
        "<html><title>502 Bad Gateway</title><h1>Bad Gateway</h1><p><b>Request ID:</b> 77f of this server</p>",
        f"<html><title>Legislative Assembly of Ontario</title>{MENU}<h1>Page not found</h1><p>Sorry.</p>",
        "<html><title>Sign in</title><form><p>Username:</p><input><p>Password:</p><input></form>",
        "<html><head><title>Hansard</title><script src=app.js></script></head><body><div>Loading…</div>",
        f"<html><title>Hansard</title>{MENU}",
        f"<html><title>Hansard, 5 June 2012</title>{MENU}<h1>5 June 2012</h1><p>The report is not yet available.</p>",
        "<ul><li><a href=/>Home</a></li><li><a href=/a>About us</a></li></ul><div>Contact us</div>",
        "Too many requests",
    ],
    ids=lambda html: html[:40],
)
def test_a_page_with_no_report_is_refused(html):
    for found in (read(html, "2012-06-05.html"), read(json.dumps({"date": "2012-06-05", "html": html}))):
        assert (found.records, ["report" in refusal for refusal in found.refusals]) == ([], [True])


@pytest.mark.parametrize(
    "lines",
    [
        "#Mr Speaker:\nWe have no quorum.",
        "Tuesday, 5 June 2012\nThe House met, and adjourned for want of a quorum.",
        "<h1>Access denied to the pier</h1>\n" + SPEECH,
    ],
)
def test_a_short_sitting_is_loaded(lines):
    assert len(read(f"<html><title>Hansard</title>{page(lines)}", "2012-06-05.html").records) == 1


@pytest.mark.parametrize(
    ("declared", "encoding", "words"),
    [("iso-8859-2", "iso-8859-2", "Łódź"), ("", "cp1252", "£5"), ("", "cp1252", "“Père”"), ("", "utf-16", "Ngāti")],
)
def test_a_page_is_read_in_its_charset(declared, encoding, words):
    html = (declared and f'<meta charset="{declared}">') + page(SPEECH + words)
    assert read(html.encode(encoding), "2012-06-05.html").pages == {"2012-06-05": html}


def test_a_stray_byte_spoils_only_itself_and_a_false_declaration_is_refused():
    html = '<meta charset="utf-8">' + page(SPEECH + "Père Éloi’s café")
    assert read(html.encode() + b"\xff", "2012-06-05.html").pages == {"2012-06-05": html + "\ufffd"}
    assert "charset that it declares" in read(html.encode("cp1252"), "2012-06-05.html").refusals[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_what_the_first_workspaces_stored_still_reads(encoding):
    html = PAGES["2012-06-05"]
    record = json.dumps({"Body": [html], "other": "<p>a</p>" * 99}, ensure_ascii=False)
    assert stored_content("json", record.encode(encoding), "Body").text == html
    assert stored_content("html", html.encode(encoding)).text == html
    assert stored_content("html", b'<?xml version="1.0"?><minutes><p>Order.</p></minutes>').format == "html"


def test_map_reads_each_transcript_as_its_own_parliaments(desk):
    titles = ("Parliament of Singapore", "Legislative Assembly of Ontario", "Moot")
    lines = (json.dumps({"date": "2012-06-05", "html": page(f"{title}\n{SPEECH}")}) for title in titles)
    mapped = desk.hansard("map", input="\n".join(lines).encode()).out
    assert all(f"[{name}-2012-06-05" in mapped for name in ("singapore", "ontario", "generic"))
