import csv
import io
import json

import pandas as pd
import pytest

from hansard.readers.registry import read as read_content
from tests.hansard.readers.reading import PAGES, ROWS, read, read_path
from tests.sittings import debate, page

FRAME = pd.DataFrame(ROWS)
DATED = FRAME.assign(date=pd.to_datetime(FRAME["date"]))
CSV = FRAME.to_csv(index=False)
FIRST, SECOND = PAGES.values()
FORMS = {
    **{orient: FRAME.to_json(orient=orient) for orient in ("columns", "split", "index", "table", "records")},
    "dates for an index": DATED.set_index("date").to_json(date_format="iso"),
    "dates for an index, by row": DATED.set_index("date").to_json(orient="index", date_format="iso"),
    "lists": json.dumps(FRAME.to_dict("list")),
    "results": json.dumps({"date": "2024-01-01", "url": "https://example.org/api", "text": "OK", "results": ROWS}),
    "deep": json.dumps({"hits": {"total": 2, "hits": [{"_id": "a", "_source": row} for row in ROWS]}}, indent=1),
    "a page of results a line": "\n".join(json.dumps({"items": [row]}) for row in ROWS),
    "page a level down": json.dumps([{**row, "html": None, "page": {"body": row["html"]}} for row in ROWS]),
    "csv": CSV,
    "csv with an index": FRAME.to_csv(),
    "tsv": FRAME.to_csv(sep="\t", index=False),
    "excel": ("sep=;\r\n" + FRAME.to_csv(sep=";", index=False, lineterminator="\r\n") + ";;\r\n").encode("cp1252"),
    "excel's UTF-8": FRAME.to_csv(index=False, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "excel's Unicode text": FRAME.to_csv(sep="\t", index=False).encode("utf-16"),
    "title rows": "Scraped pages,,\n,,\n" + CSV,
    "appended": FRAME[:1].to_csv(index=False) + FRAME[1:].to_csv(index=False),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_table_gives_the_same_pages(form):
    found = read(FORMS[form])
    assert (found.pages, found.refusals) == (PAGES, [])
    assert [record.source for record in found.records] == [row["url"] for row in ROWS]


def test_a_page_may_be_longer_than_the_head_that_shows_the_table():
    long = FIRST + "<p>And so on, and so forth.</p>\n" * 9000
    assert read(pd.DataFrame([{**ROWS[0], "html": long}]).to_csv()).pages == {"2012-06-05": long}


def test_a_wrappers_date_yields_to_the_printed_one():
    titled = "<p>STATES OF JERSEY</p><p>TUESDAY, 5th JUNE 2012</p>" + FIRST
    found = read(json.dumps({"date": "2012-06-06", "parts": [{"html": titled}, {"html": SECOND}]}))
    assert list(found.pages) == list(PAGES)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CSV[:-30], "cut off"),
        (FRAME[:1].to_csv(index=False) + "2012-06-06,a,<p>One, two</p>\n", "4 cells and the header 3"),
        (FRAME[:1].to_csv(index=False) + "2012-06-06,a,\n", "no field holds a transcript"),
        (FRAME[:1].to_csv(index=False) + "2012-06-06,a," + "<p>".ljust(32_767, "a"), "an Excel cell"),
    ],
    ids=["cut", "unquoted", "empty", "excel"],
)
def test_a_bad_row_is_refused_by_its_line(content, cause):
    found = read(content, "in.csv")
    (refusal,) = found.refusals
    assert (list(found.pages), cause in refusal) == (["2012-06-05"], True)
    assert refusal.startswith(f"in.csv, line {3 + FIRST.count(chr(10))}:")


def test_plain_text_with_commas_is_no_table():
    text = "Hansard, Tuesday\nTuesday, 5 June 2012\n\nMr Speaker: Order.\n\nMr Abel: I rise, Sir, to object.\n"
    assert read(text).pages == {"2012-06-05": text}


@pytest.mark.parametrize(
    "rows",
    [
        [
            {
                "date": "2012-06-05",
                "speaker": "Ann Abel",
                "text": "Tuesday 5 June 2012\nMr Speaker: that is a quotation.",
            }
        ],
        [{"date": "2012-06-05", "member_id": 7, "body": "<p>I rise to object.</p>"}],
        [{"date": "2012-06-05", "member": "Ann Abel", "vote": "for"}],
        [{"name": "Ann Abel", "party": "Tide", "since": "2012-06-05"}],
    ],
)
def test_another_table_is_refused_once_or_passed_over(desk, rows):
    frame = pd.DataFrame(rows * 3)
    for name, content in {"a.csv": frame.to_csv(), "b.json": frame.to_json(), "c": json.dumps(rows * 3)}.items():
        alone = read_path(desk.write(f"folder/{name}", content))
        assert (alone.records, len(alone.refusals)) == ([], 1)
    together = read_path(desk.folder / "folder")
    assert (together.records, together.refusals, len(together.passed_over)) == ([], [], 3)


def test_our_own_exports_are_no_transcripts(desk):
    desk.load(*ROWS)
    desk.run()
    desk.hansard("export", "--all", "--to", "tables")
    found = read_path(desk.folder / "tables")
    assert (found.records, found.refusals) == ([], [])
    assert len(found.passed_over) == len(list((desk.folder / "tables").iterdir()))


def test_a_record_with_two_transcripts_gives_both_and_no_copy():
    extras = {"body": f"<div>{FIRST}</div>", "menu": "<p>Home</p>", "summary": debate(("The Bailiff", "In short, no."))}
    first, second = read(json.dumps({"date": "2012-06-05", "html": FIRST, "afternoon": SECOND, **extras})).records
    assert (first.content.text, second.content.text, first.date) == (extras["body"], SECOND, second.date)
    assert first.raw != second.raw


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"source": "States Assembly", "url": "https://example.org/a"}, ("https://example.org/a", True)),
        ({"source_url": "https://example.org/list", "link": "https://example.org/a"}, ("https://example.org/a", True)),
        ({"source": "https://example.org/a"}, ("https://example.org/a", True)),
        ({"source": "https://example.org/"}, ("https://example.org/", False)),
        ({"source": "States Assembly"}, ("States Assembly", False)),
    ],
)
def test_only_one_pages_address_is_an_address(given, expected):
    (record,) = read(json.dumps({**given, "date": "2012-06-05", "html": FIRST})).records
    assert (record.source, record.has_address) == expected


def test_a_charset_declared_inside_a_field_has_no_say():
    page = '<meta charset="iso-8859-2">' + FIRST
    written = io.StringIO()
    csv.writer(written).writerows([("date", "html"), ("2012-06-05", page)])
    for content in (written.getvalue(), json.dumps({"date": "2012-06-05", "html": page}, ensure_ascii=False)):
        assert read(content).pages == {"2012-06-05": page}


def test_singapores_json_is_one_sitting_with_headings():
    sections = [
        {"title": "Pier Lamps", "sectionType": "OA", "content": "<p><b>Mr Tan Ah Bee</b>: They are lit.</p>"},
        {"title": "Adjournment", "sectionType": "OS", "content": "<p>[(proc text) Resolved. (proc text)]</p>"},
    ]
    report = {"metadata": {"dateToDisplay": "Tuesday, 5 June 2012"}, "takesSectionVOList": sections}
    (record,) = read(json.dumps(report)).records
    assert (str(record.date), record.parliament) == ("2012-06-05", "singapore")
    assert [(one.level, one.text) for one in read_content(record.content)][1:] == [
        (1, "ORAL ANSWERS TO QUESTIONS"),
        (2, "Pier Lamps"),
        (0, "Mr Tan Ah Bee: They are lit."),
        (1, "Adjournment"),
        (0, "[Resolved.]"),
    ]


def test_a_table_that_goes_on_in_empty_rows_is_refused_where_a_spreadsheet_ends():
    found = read(f'date,html\n2012-06-05,"{page("Mr Abel: Aye.")}"' + "\n" * 3_000_000)
    assert len(found.records) == 1 and "empty rows" in found.refusals[0]


@pytest.mark.parametrize("form", ["<p>{}</p>", "{}"])
def test_accents_that_are_characters_of_their_own_are_composed(desk, form):
    desk.load({"date": "2012-06-05", "html": form.format("Deputy A.B. Pell: A cafe\u0301.")})
    assert list(desk.speakers()) == ["A caf\xe9."]


@pytest.mark.parametrize(("field", "day"), [("4/12/2016", 12), ("4/19/2016", 19), ("42472", 12)])
def test_the_title_shows_what_a_spreadsheet_did_to_the_date_field(field, day):
    html = f"<p>STATES OF JERSEY</p><p>OFFICIAL REPORT</p><p>TUESDAY, {day}th APRIL 2016</p>{FIRST}"
    assert list(read(json.dumps({"date": field, "html": html})).pages) == [f"2016-04-{day}"]
