import gzip
import io
import json
import random
import time
import zlib
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansard.parliaments import find_profile
from hansard.readers import limits
from hansard.readers.files import stream_source
from hansard.readers.json_records import RecordCutter
from hansard.readers.printed.html import read_paragraphs
from hansard.readers.records import Record, read_records

JERSEY = find_profile("jersey")
RECORDS = [{"date": f"2012-06-0{day}", "html": f'<p class="x">Connétable {{{day}}}</p>'} for day in (5, 6, 7)]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]
ARRAY = "[\n" + ",\n".join(LINES) + "\n]\n"


def read(content, name="in.json", profile=JERSEY):
    content = content if isinstance(content, bytes) else content.encode()
    found = list(read_records(stream_source(name, io.BytesIO(content)), lambda *_: profile))
    return [one for one in found if isinstance(one, Record)], [str(one) for one in found if not isinstance(one, Record)]


@pytest.mark.parametrize(
    "content",
    [
        ARRAY,
        ARRAY.replace("\n]", ",\n]"),
        ARRAY.replace("\n", "\r\n\r\n"),
        "\n".join(LINES),
        "".join(LINES),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        ARRAY.encode("utf-8-sig"),
        ARRAY.encode("utf-16"),
        ARRAY.encode("utf-16-be"),
        ARRAY.encode("windows-1252"),
        gzip.compress(ARRAY.encode()),
        ARRAY.replace('"date"', '"Sitting Date"').replace('"html"', '"TRANSCRIPT"'),
        json.dumps([{"title": "A page", "date": [one["date"]], "x": [one["html"]], "meta": {}} for one in RECORDS]),
    ],
    ids=lambda content: ascii(content)[:20],
)
def test_every_form_gives_the_same_records(content):
    records, refusals = read(content)
    assert ([{"date": str(one.date), "html": one.content.text} for one in records], refusals) == (RECORDS, [])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (LINES[1][:36], "cut off"),
        (LINES[1][:-1], "no closing brace"),
        (LINES[1].replace('\\"', '"'), "not valid JSON"),
        ("oops", "not a JSON record"),
        ('{"date": "2012-06-06"}', "no field holds a transcript"),
        ('{"date": "2012-02-30", "html": "<p>a</p>"}', "impossible"),
        ('{"date": "June 2012", "html": "<p>a</p>"}', "does not give a day"),
        ('{"date": "050612", "html": "<p>a</p>"}', "does not give a day"),
        ('{"html": "<p>We met on 5 June 2012 and rose.</p>"}', "no date"),
        ('{"date": "2012-06-06", "html": "<p> </p>"}', "holds no text"),
        ('{"a":' + "[" * 100_000, "nests deeper"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_record_is_refused_by_line_and_the_others_are_kept(bad, cause):
    records, (refusal,) = read(f"[\n{LINES[0]},\n{bad},\n{LINES[2]}\n]")
    assert [record.date.day for record in records] == [5, 7]
    assert refusal.startswith("in.json, line 3: ")
    assert cause in refusal


def test_a_stray_line_above_an_array_on_one_line_loses_no_record():
    records, (refusal,) = read("// exported\n" + json.dumps(RECORDS))
    assert (len(records), refusal[:15]) == (3, "in.json, line 1")


@pytest.mark.parametrize(("cut", "line"), [(len(ARRAY) - 20, 4), (ARRAY.index(LINES[2]), 3)])
def test_a_cut_off_file_keeps_its_whole_records(cut, line):
    records, (refusal,) = read(ARRAY[:cut])
    assert len(records) == 2
    assert f"line {line}" in refusal
    assert "cut off" in refusal


@pytest.mark.parametrize("tenths", range(2, 10))
def test_a_cut_off_gzip_file_keeps_its_whole_records(tenths):
    rng = random.Random(1)
    lines = [json.dumps({"date": "2012-06-05", "html": rng.randbytes(150_000).hex()}) + "\n" for _ in range(8)]
    packed = gzip.compress("".join(lines).encode(), 1)
    cut = packed[: len(packed) * tenths // 10]
    whole = zlib.decompressobj(31).decompress(cut).count(b"\n")
    records, (refusal,) = read(cut, "in.json.gz")
    assert len(records) == whole
    assert refusal.startswith(f"in.json.gz, line {whole + 1}: this gzip file is cut off")


@pytest.mark.parametrize("damage", [b"<p>It\x92s</p>", "<p>It’".encode()[:-1]], ids=["stray byte", "cut in a letter"])
def test_one_bad_byte_garbles_nothing_else_in_a_page(damage):
    lines = ["The Connétable said “no” — twice.", "It’s à propos, Père Éloi."] * 20
    (record,), _ = read("".join(f"<p>{line}</p>" for line in lines).encode() + damage, "2012-06-05.html")
    assert [paragraph.text for paragraph in read_paragraphs(record.content.text)][:-1] == lines


def test_input_past_a_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 5 * limits.MIB)
    records, (refusal,) = read(json.dumps({"html": "a" * 6 * limits.MIB}) + "\n" + LINES[0])
    assert (len(records), "over the limit" in refusal) == (1, True)
    assert "over the limit" in read("<p>" + "a" * 6 * limits.MIB, "big.html")[1][0]
    assert "unpacks to over" in read(gzip.compress(b"[" + b" " * 20 * limits.MIB))[1][0]


@given(st.lists(st.dictionaries(st.text(), st.text() | st.lists(st.dictionaries(st.text(), st.none())))), st.data())
def test_records_are_cut_rightly_wherever_the_chunks_fall(records, data):
    content = json.dumps(records, indent=data.draw(st.sampled_from([None, 0, 2]))).encode()
    size = data.draw(st.integers(1, 40))
    chunks = (content[at : at + size] for at in range(0, len(content), size))
    assert [cut.fields for cut in RecordCutter(chunks).records()] == records


@given(
    st.lists(st.sampled_from([*map(str.encode, LINES), b"{", b"}", b"[", b'"', b"\\", b"\n"]) | st.binary(max_size=3))
)
def test_any_bytes_give_records_or_refusals(pieces):
    assert any(read(b"".join(pieces)))


@pytest.mark.parametrize(
    "spelling",
    [
        "2012-06-05", "2012/6/5", "20120605", 20120605, "05/06/2012", "5.6.12", "5-Jun-2012", "5-Jun-12",
        "June 5, 2012", "Tuesday, 5th JUNE 2012", "the 5th of June 2012", "2012-06-05T00:00:00", "05/06/2012 09:30",
        "2012-06-04T23:00:00Z", "2012-06-05 00:00:00+01:00", "Tue, 05 Jun 2012 09:30:00 GMT", 1338854400,
        1338850800000, "/Date(1338854400000)/", "/Date(1338850800000+0100)/",
        "Tue Jun 05 2012 00:00:00 GMT+0100 (British Summer Time)", "Tue Jun 05 2012 23:30:00 GMT+0100",
        "05/06/2012 10:00 +01:00", "5.6.12 9:30 UTC", "20120604T233000Z", "2012-06-04 11:30 PM UTC", "05–06–2012",
        "5 June 2012 10:00-13:00", "Tue Jun 05 09:30:00 +0000 2012", "05JUN12", "5-Jun-12 23:30 GMT+0100",
    ],
)  # fmt: skip
def test_spellings_of_a_date(spelling):
    (record,), _ = read(json.dumps({"date": spelling, "html": "<p>a</p>"}))
    assert record.date == date(2012, 6, 5)


@pytest.mark.filterwarnings("error")
def test_a_date_owes_nothing_to_the_machines_zone_or_to_today(monkeypatch):
    def day(spelling):
        return read(json.dumps({"date": spelling, "html": "<p>a</p>"}))[0][0].date

    monkeypatch.setattr(time, "tzname", ("EST", "EDT"))
    assert day("Tue Jun 05 23:30:00 EDT 2012") == day("Tue Jun 05 23:30:00 CEST 2012") == date(2012, 6, 5)
    assert day("5-Jun-68") == day("5/6/68") == date(1968, 6, 5)


def test_the_profile_gives_the_order_of_day_and_month_and_the_clock():
    def day(spelling):
        return read(json.dumps({"date": spelling, "html": "<p>a</p>"}), profile=find_profile("winnipeg"))[0][0].date

    assert day("06/05/2012") == day("2012-06-06T02:00:00Z") == day("2012-06-05T00:00:00Z") == date(2012, 6, 5)
    assert "day before month" in read('{"date": "06/25/2012", "html": "<p>a</p>"}')[1][0]


def test_without_a_field_the_date_is_the_reports_own_and_then_the_files():
    site = "<title>Hansard 4 June 2012</title><h1>Monday 4 June 2012</h1>"
    title = "<p>STATES OF JERSEY</p><p>OFFICIAL REPORT</p><p>TUESDAY, 5th JUNE 2012</p>"
    body = "<p>[9:30]</p><p>Friday, 9th May 2014</p><p>The Bailiff:</p><p>Order.</p>"
    assert read(site + title + body, "2001-01-01.html")[0][0].date == date(2012, 6, 5)
    assert read(body, "Hansard 2012.06.07.HTM")[0][0].date == date(2012, 6, 7)


@pytest.mark.parametrize(
    ("written", "text"),
    [(rb"a\ud83d b", "a? b"), (rb"\ud83d\ude00", "\U0001f600"), (b"a\tb", "a\tb"), (b"Conn\xe9table", "Connétable")],
)
@pytest.mark.parametrize("number", [b"1", b"NaN", b"1e999"])
def test_a_record_that_is_not_quite_json_is_read(written, text, number):
    records, refusals = read(b'{"date": "2012-06-05", "rank": %b, "html": "<p>%b</p>"}' % (number, written))
    assert ([record.content.text for record in records], refusals) == ([f"<p>{text}</p>"], [])
