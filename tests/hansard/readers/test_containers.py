import bz2
import gzip
import io
import json
import lzma
import quopri
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from hansard.readers import limits
from hansard.readers.containers import Unpacking
from hansard.readers.files import local_sources
from tests.hansard.readers.reading import PAGES, ROWS, read, read_path

FIRST, SECOND = (page.encode() for page in PAGES.values())
FILES = {"pages/2012-06-05.php": FIRST, "pages/more/2012-06-06": SECOND}
CLUTTER = {
    "pages/crest.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "pages/site.css": b"p { color: red }",
    "pages/README.md": b"Date: 2012-06-07\n\nNote: scraped by hand.",
    "pages/index.html": b"<html><title>Hansard</title><a href=a>5 June</a>",
    "pages/2012-06-05_files/frame.html": FIRST,
}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"./{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def crawled(*answers, by_record=False):
    packed = io.BytesIO()
    writer = WARCWriter(packed, gzip=by_record)
    writer.write_record(writer.create_warcinfo_record("crawl", {"software": "a test"}))
    for path, status, headers, body in answers:
        http = StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1")
        address = f"https://example.org/{path}"
        writer.write_record(
            writer.create_warc_record(address, "response", io.BytesIO(body), len(body), http_headers=http)
        )
    return packed.getvalue()


ANSWERS = [(day, "200 OK", {}, page.encode()) for day, page in PAGES.items()]
LINES = "\n".join(map(json.dumps, ROWS)).encode()
PACKED = {
    "zip": zipped(FILES),
    "tar": tarred(FILES),
    "tar.gz": gzip.compress(tarred(FILES)),
    "tar.xz": lzma.compress(tarred(FILES)),
    "json.bz2": bz2.compress(LINES),
    "zip of json.gz": zipped({"a.json.gz": gzip.compress(LINES)}),
    "zip of zip": zipped({"inner.zip": zipped(FILES)}),
    "warc": crawled(*ANSWERS),
    "warc gzipped by record": crawled(*ANSWERS, by_record=True),
    "warc gzipped whole": gzip.compress(crawled(*ANSWERS)),
}


@pytest.mark.parametrize("kind", PACKED)
def test_every_container_gives_the_same_pages(desk, kind):
    for found in (read(PACKED[kind]), read_path(desk.write("crawl-2024-01-01", PACKED[kind]))):
        assert (found.pages, found.refusals, found.passed_over) == (PAGES, [], [])


@pytest.mark.parametrize("pack", [None, zipped, tarred])
def test_what_is_no_transcript_is_named_and_is_no_refusal(desk, pack):
    files = {**FILES, **CLUTTER, "pages/.hidden": FIRST, "__MACOSX/pages/2012-06-05.php": FIRST}
    for name, content in ({"all": pack(files)} if pack else files).items():
        desk.write(f"in/{name}", content)
    found = read_path(desk.folder / "in")
    assert (found.pages, len(found.records), found.refusals) == (PAGES, 2, [])
    assert sorted(one[one.index("pages/") :].split(":")[0] for one in found.passed_over) == sorted(CLUTTER)


def test_a_page_saved_as_a_single_file_is_that_page():
    head = b'From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="b"\r\n\r\n'
    part = b"--b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n%b\r\n"
    saved = head + part % quopri.encodestring(FIRST) + part % b"<p>A frame</p>" + b"--b--"
    assert read(saved, "2012-06-05.mhtml").pages == {"2012-06-05": FIRST.decode()}


def test_a_picture_named_alone_is_refused():
    assert "not text" in read(CLUTTER["pages/crest.png"]).refusals[0]


def test_a_crawl_gives_its_pages_as_the_server_sent_them():
    page = FIRST.decode().replace("Pallot", "Dvořel").replace("£", "")
    headers = {"Content-Type": "text/html; charset=ISO-8859-2", "Content-Encoding": "gzip"}
    found = read(
        crawled(
            ("2012-06-05", "200 OK", headers, gzip.compress(page.encode("iso-8859-2"))),
            ("old/2012-06-05", "301 Moved", {}, b"<p>Moved</p>"),
            ("robots.txt", "404 Not Found", {}, b""),
            ("2012-06-06", "503 Busy", {}, SECOND),
        )
    )
    assert (found.pages, found.records[0].source) == ({"2012-06-05": page}, "https://example.org/2012-06-05")
    assert (len(found.passed_over), ["503" in refusal for refusal in found.refusals]) == (1, [True])


@pytest.mark.parametrize("kind", ["tar", "warc"])
def test_a_cut_off_archive_keeps_its_whole_pages(kind):
    found = read(PACKED[kind][: PACKED[kind].index(SECOND) + len(SECOND) - 9])
    assert (list(found.pages), "cut off" in found.refusals[0]) == (["2012-06-05"], True)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(PACKED)), st.floats(0, 1), st.none() | st.integers(0, 255))
def test_damage_gives_a_refusal_and_no_crash(kind, share, byte):
    packed = PACKED[kind]
    at = int(share * len(packed))
    found = read(packed[:at] if byte is None else packed[:at] + bytes([byte]) + packed[at + 1 :])
    assert found.records or found.refusals or found.passed_over


def test_archives_past_a_limit_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", limits.MIB)
    monkeypatch.setattr(limits, "MEMBERS", 20)
    bomb = zipped({f"{n}.zip": zipped({f"{n}.json": b"[" + b" " * 900_000 + b"]" for n in range(2)}) for n in range(5)})
    assert "unpacks to over" in read(bomb).refusals[-1]
    assert "over 20 files" in read(tarred({str(n): b"" for n in range(21)})).refusals[0]
    nested = LINES
    for _ in range(limits.NESTING + 1):
        nested = gzip.compress(nested)
    assert "layers deep" in read(nested).refusals[0]


def beside(path, pattern):
    files = (file for source in local_sources(path) for file in Unpacking(source).files())
    return next(list(file.source.beside(pattern)) for file in files if getattr(file, "base_name", "") == "day.xml")


@pytest.mark.parametrize("pack", [None, zipped, tarred])
def test_a_file_sees_what_is_beside_and_above_it_and_nothing_else(desk, pack):
    files = {"a/day.xml": b"day", "a/list.xml": b"near", "list.xml": b"above", "b/list.xml": b"aside"}
    desk.write("list.xml", "outside")
    for name, content in ({"all": pack(files)} if pack else files).items():
        desk.write(f"in/{name}", content)
    (desk.folder / "in/list-link.xml").symlink_to(desk.folder / "list.xml")
    assert beside(desk.folder / "in", "list*.xml") == [b"near", b"above"]
    for pattern in ("../../list.xml", "../b/*", str(desk.folder / "list.xml"), "**/list.xml"):
        assert beside(desk.folder / "in", pattern) == []
    if not pack:
        assert beside(desk.folder / "in/a/day.xml", "list*.xml") == [b"near"]
