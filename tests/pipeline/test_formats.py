import bz2
import gzip
import lzma
import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline import formats
from pipeline.errors import InvalidJob, PipelineError
from pipeline.formats import find_inputs, pack, text, xml

TEXT = "café “x”\n\nlast"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain", TEXT.encode()),
        ("bom", TEXT.encode("utf-8-sig")),
        ("little", TEXT.replace("\n", "\r\n").encode("utf-16")),
        ("big", ("\ufeff" + TEXT).encode("utf-16-be")),
        ("windows", TEXT.replace("\n", "\r\n").encode("windows-1252")),
        ("mac", TEXT.replace("\n", "\r").encode()),
        ("a.GZ", gzip.compress(TEXT.encode("utf-16"))),
        ("a.bz2", bz2.compress(TEXT.encode())),
        ("a.xz", lzma.compress(TEXT.encode())),
        ("a.deflate", zlib.compress(TEXT.encode())),
        ("joined.deflate", b"".join(zlib.compress(part.encode()) for part in (TEXT[:3], "", TEXT[3:]))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_text_is_the_same_however_it_was_saved(bench, name, content):
    assert b"".join(pack(bench.job(), bench.write(name, content))) == f"{TEXT}\n".encode()


@given(st.lists(st.text("a\r\n", min_size=1, max_size=4).map(str.encode), max_size=8))
def test_lines_do_not_depend_on_where_chunks_end(chunks):
    expected = b"".join(line + b"\n" for line in b"".join(chunks).splitlines())
    assert b"".join(text.line_blocks(chunks, "input")) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.gz", gzip.compress(b"a" * 999)[:-9], "damaged or cut off"),
        ("a.txt", "abc".encode("utf-16")[:-1], "damaged or cut off"),
        ("a.txt", "abc".encode("utf-16-le"), "not text in a known encoding"),
        ("a.deflate", zlib.compress(b"a" * 999)[:-3], "damaged or cut off"),
        ("a.zst", b"\x28\xb5\x2f\xfd" + random.Random(1).randbytes(99).replace(b"\0", b""), "not text.*Unpack it"),
    ],
    ids=["gzip", "utf-16", "no mark", "deflate", "another codec"],
)
def test_unreadable_text_is_refused_by_name(bench, name, content, message):
    bench.write(name, content)
    with pytest.raises(PipelineError, match=f"{name} .*{message}"):
        bench.run()


@given(st.lists(st.integers(0, 9000), max_size=4), st.integers(1, 20_000))
def test_deflate_does_not_depend_on_where_streams_or_reads_end(tmp_path_factory, lengths, size):
    parts = [random.Random(length).randbytes(length) + b"a" * length for length in lengths]
    path = tmp_path_factory.getbasetemp() / "part.deflate"
    path.write_bytes(b"".join(map(zlib.compress, parts)))
    assert b"".join(text.read_chunks(path, size=size)) == b"".join(parts)


@pytest.mark.parametrize("line", [b"caf\xe9\x01Hive\x02row", b"\x1b[31ma log with one stray byte \x00 in it"])
def test_text_with_control_codes_is_still_text(bench, line):
    assert b"".join(formats.read(bench.job(), bench.write("a", line))) == line + b"\n"


def test_records_past_the_limits_are_refused(bench, monkeypatch):
    for module, limit in ((text, "LARGEST_RECORD"), (xml, "LARGEST_ELEMENT"), (formats, "LARGEST_FILE")):
        monkeypatch.setattr(module, limit, 10)
    path = bench.write("a", "<a>far too long</a>")
    for options in ({}, {"format": "xml", "node": "a"}, {"format": "binary"}):
        with pytest.raises(PipelineError, match="over"):
            list(pack(bench.job(**options), path))


def test_each_input_is_found_once(bench):
    files = [bench.write(name, "") for name in ("a.txt", "b/c.txt", "b/_SUCCESS", ".git/x")]
    folder = bench.folder / "in"
    assert find_inputs([str(folder), str(files[0]), f"{folder}/b/*.txt"]) == files[:2]
    with pytest.raises(InvalidJob, match="does not exist"):
        find_inputs([f"{folder}/*.csv"])


@pytest.mark.parametrize(("node", "ids"), [("item", "1234"), ("n:item", "2"), ("{urn:n}item", "23")])
def test_xml_elements_are_chosen_by_name_and_namespace(bench, node, ids):
    bench.steps("def ids(element): yield element.xpath('@id')[0], element.findtext('{*}name')")
    document = """<?xml version="1.0" encoding="UTF-16"?><all xmlns:n="urn:n"><!-- <item id="0"/> -->
        <item id="1"><name>é\n</name><n:item id="2"><name>é\n</name></n:item></item>tail
        <box xmlns="urn:n"><item id="3"><name>é\n</name></item></box><item id="4"><name>é\n</name></item></all>"""
    bench.write("a.xml", document.encode("utf-16"))
    assert bench.run("ids", format="xml", node=node, reducers=1) == [f'{number}\t"é\\n"' for number in ids]


def test_xml_is_streamed_across_chunks(bench, monkeypatch):
    monkeypatch.setattr(xml, "FEED", 7)
    monkeypatch.setattr(xml, "LARGEST_ELEMENT", 100)
    path = bench.write("a.xml", "<all>" + "".join(f"<a><b>{n}</b>é</a> <c/>" for n in range(200)) + "</all>")
    assert [found for _, found in xml.elements(path, "a")] == [f"<a><b>{n}</b>é</a>" for n in range(200)]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "{private}">]><a>&e;</a>', "declares entities"),
        ('<!DOCTYPE a [<!ENTITY e "text">]><a b="&e;"/>', "declares entities"),
        ('<!DOCTYPE a SYSTEM "{private}"><a>&e;</a>', "none is fetched"),
        ('<!DOCTYPE a SYSTEM "{private}"><a b="&e;"/>', "none is fetched"),
        ("<a>\n&nbsp;</a>", "line 2: .*nbsp"),
        ("<all><a/>\n<a>", "line 2"),
        ("<a>" * 300 + "</a>" * 300, "depth"),
        ("", "cannot be read as XML"),
    ],
    ids=range(8),
)
def test_entities_and_broken_xml_are_refused(bench, document, message):
    private = bench.write("_private", '<!ENTITY e "private words">')
    path = bench.write("a.xml", document.format(private=private.as_uri()))
    with pytest.raises(PipelineError, match=message) as raised:
        list(xml.elements(path, "a"))
    assert "private words" not in str(raised.value)


def test_a_failure_in_xml_names_the_elements_line(bench):
    bench.steps("def number(element): yield 'n', int(element.text)")
    bench.write("a.xml", "<all>\n<a>1</a>\n<a>x</a></all>")
    with pytest.raises(PipelineError, match=r"a\.xml, line 3"):
        bench.run("number", format="xml", node="a")


def test_pairs_arrive_as_the_mapper_is_annotated(bench):
    bench.steps("def later(key: tuple[str, int], value: date): yield (key[0], key[1] + 1), value + timedelta(1)")
    bench.write("part-00000", 'a\\tb\t1\t"2020-02-28"\n\n')
    assert bench.run("later", format="pairs") == ['a\\tb\t2\t"2020-02-29"']


@pytest.mark.parametrize("line", ["no tab", "key\tnot JSON", "key\t", "key\t1 2"])
def test_a_line_that_is_no_pair_is_refused(bench, line):
    bench.steps("def same(key, value): yield key, value")
    bench.write("a", f"k\t1\n{line}\n")
    with pytest.raises(PipelineError, match="line 2"):
        bench.run("same", format="pairs")
