"""Both kinds of XML, held against their published schemas and loaded back."""

import json
import shutil

import pytest
from lxml import etree

import hansard
from hansard.record.errors import UsageError
from hansard.warehouse.tables import Warehouse
from hansard.workspace import Workspace
from tests.hansard.asked import SAMPLE, SCRIPT, add_sitting, speech
from tests.pipeline.command import hansard as command

pytestmark = pytest.mark.filterwarnings("ignore:.*need a look")
each_format = pytest.mark.parametrize("format", ["parlamint", "akoma-ntoso"])

WHO = "date parliament member member_id party"
SPEECHES = {"speeches": f"speech_id {WHO} role label time section item subject proposition words text"}
KEPT = {
    "parlamint": SPEECHES,
    "akoma-ntoso": SPEECHES
    | {
        "questions": "question_id type number reference subject asker_id answerer_id addressee topic parent_id answer",
        "divisions": "division_id subject proposition kind motion result votes_for votes_against abstentions listed",
        "votes": f"division_id {WHO} vote",
    },
}
REGISTER = "name,party,start,end\nA.C. Vaudrel,Fête & <Co>,2000-01-01,2012-12-31\nA.C. Vaudrel,Reform,2013-01-01,\n"


def built(path, *sources, **options):
    workspace = hansard.open_workspace(path)
    assert not workspace.load(*sources, **options).failed
    workspace.run()
    return workspace


def rows(workspace, table, names):
    warehouse = Warehouse(Workspace(workspace.path))
    places = [warehouse.columns(table).index(name) for name in names.split()]
    return [[row[at] for at in places] for row in warehouse.rows(table)]


def assert_loads_back(workspace, folder, format):
    again = built(folder.parent / "again", folder)
    for table, names in KEPT[format].items():
        assert rows(again, table, names) == rows(workspace, table, names), table
    return again


def assert_valid(folder, schemas):
    for file in folder.iterdir():
        tree = etree.parse(file)
        kind = etree.QName(tree.getroot()).localname
        schemas[kind].assertValid(tree)
        if kind == "teiCorpus":
            tree.xinclude()
        if kind in ("teiCorpus", "akomaNtoso"):
            ids = tree.xpath("//@xml:id | //@eId")
            pointers = {one[1:] for value in tree.xpath("//@*[starts-with(., '#')]") for one in value.split()}
            assert len(ids) == len(set(ids)) and pointers - {""} <= set(ids)


@pytest.fixture(scope="module")
def schemas(real_corpora):
    folder = real_corpora.parent / "schemas"
    if not folder.is_dir():
        pytest.skip("the published schemas are not beside the real transcripts")
    kinds = ("TEI", "teiCorpus", "listPerson", "listOrg", "taxonomy")
    found = {kind: etree.RelaxNG(file=folder / f"parlamint/ParlaMint-{kind}.rng") for kind in kinds}
    return found | {"akomaNtoso": etree.XMLSchema(file=folder / "akoma-ntoso/akomantoso30.xsd")}


@pytest.fixture
def mixed(awkward, tmp_path):
    """Two parliaments, a register, a name outside ASCII, and a day on which nobody is known to speak."""
    (tmp_path / "members.csv").write_text(REGISTER, encoding="utf-8")
    awkward.register(tmp_path / "members.csv")
    turns = [("The Speaker", "Order."), ("Mr. Bjørn Łaska", "As the note says (time expired), ]]&gt; is fine.")] * 3
    add_sitting(awkward, "2025-01-14", "".join(speech(*turn) for turn in turns), "https://example.org/é x", "moot-2")
    add_sitting(awkward, "2025-02-04", "<p>Some words that nobody is said to have spoken.</p>" * 40, "https://e.org/2")
    return awkward


@each_format
def test_it_loads_back_the_same(mixed, tmp_path, format):
    mixed.export(tmp_path / "corpus", format=format)
    again = assert_loads_back(mixed, tmp_path / "corpus", format)
    assert {"Fête & <Co>", "Reform"} <= set(again.table("speeches").party.dropna())


@each_format
def test_awkward_text_is_valid_and_stays_text(mixed, tmp_path, format, schemas):
    mixed.export(tmp_path / "corpus", format=format)
    assert_valid(tmp_path / "corpus", schemas)
    (day,) = map(etree.parse, tmp_path.glob("corpus/*jersey_2025-01-14.xml"))
    assert SCRIPT in "".join(day.getroot().itertext()) and day.find(".//{*}script") is None
    assert b"javascript:" not in etree.tostring(day)


@each_format
@pytest.mark.parametrize(
    "source", [SAMPLE, "ontario/hansard.json", "marked/uk-commons/files"], ids=lambda one: str(one)[-20:]
)
def test_real_transcripts_are_valid_and_load_back(real_corpora, schemas, tmp_path, source, format):
    workspace = built(tmp_path / "first", real_corpora / source)
    assert workspace.export(tmp_path / "corpus", format=format)["speeches"] > 50
    assert_valid(tmp_path / "corpus", schemas)
    assert_loads_back(workspace, tmp_path / "corpus", format)


@each_format
def test_what_xml_cannot_hold_is_marked_and_changes_no_count(tmp_path, format):
    html = speech("The Bailiff", "One\uffff \x01two \ufffe three.")
    (tmp_path / "in.json").write_text(json.dumps({"date": "2025-01-14", "html": html}))
    workspace = built(tmp_path / "first", tmp_path / "in.json", parliament="jersey")
    workspace.export(tmp_path / "corpus", format=format)
    again = built(tmp_path / "again", tmp_path / "corpus")
    assert rows(again, "speeches", "text words") == [["One\ufffd two \ufffd three.", 3]]


@each_format
def test_two_unnamed_holders_of_an_office_stay_apart(tmp_path, format):
    turn = (
        '<speech person_id="uk.org.publicwhip/person/{0}" speakername="The Chair" id="{1}.{0}"><p>Order.</p></speech>'
    )
    turns = "".join(turn.format(number, "uk.org.publicwhip/debate/2025-01-14a.1") for number in (7, 8))
    (tmp_path / "debates2025-01-14a.xml").write_text(f"<publicwhip>{turns}</publicwhip>")
    workspace = built(tmp_path / "first", tmp_path / "debates2025-01-14a.xml")
    workspace.export(tmp_path / "corpus", format=format)
    assert assert_loads_back(workspace, tmp_path / "corpus", format).table("members").kind.tolist() == ["office"] * 2


@each_format
def test_a_doubtful_day_is_still_doubtful(sample, tmp_path, format):
    html = "<p>I say some words, and no label says who I am.</p>" * 60 + speech("The Bailiff", "Order.")
    add_sitting(sample, "2025-02-04", html)
    sample.export(tmp_path / "corpus", format=format, since=2025)
    doubts = rows(built(tmp_path / "again", tmp_path / "corpus"), "sittings", "doubtful doubt unattributed_words")
    assert doubts == rows(sample, "sittings", "doubtful doubt unattributed_words")[-1:] and doubts[0][0]


@each_format
def test_only_our_own_untouched_files_are_replaced_or_removed(sample, tmp_path, format):
    folder = tmp_path / "corpus"
    sample.export(folder, format=format)
    first, edited, *_, last = sorted(folder.glob("*_20*.xml"))
    edited.write_bytes(edited.read_bytes() + b"<!-- checked -->")
    shutil.copy(first, folder / "copy.xml")
    (folder / "notes.xml").write_text("<notes/>")
    before, written = {file: file.read_bytes() for file in folder.iterdir()}, last.stat().st_mtime_ns
    with pytest.raises(UsageError, match="edited since"):
        sample.export(folder, format=format)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before
    sample.export(folder, format=format, since=last.stem[-10:])
    assert not first.exists() and last.stat().st_mtime_ns == written
    assert all(file.read_bytes() == before[file] for file in (edited, folder / "copy.xml", folder / "notes.xml"))


@each_format
def test_the_command_refuses_what_cannot_be_meant(sample, tmp_path, format):
    for more in (["--to", "one.xml"], ["--to", "c", "--table", "votes"], ["--to", "c", "--until", "1990"], []):
        assert command("export", "--format", format, *more, cwd=tmp_path).returncode == 2
    assert [path.name for path in tmp_path.iterdir()] == [".hansard"]
    assert "speeches to c" in command("export", "--format", format, "--to", "c", cwd=tmp_path).stderr
