"""Nothing precious is lost, and nothing damaged is counted."""

import contextlib
import hashlib
import io
import json
import os
import pty
import shutil
import sqlite3
import subprocess
from pathlib import Path

import docx
import pytest

import hansard
from hansard.readers import records
from hansard.record.errors import HansardError
from hansard.workspace import Workspace, contents, removal
from hansard.workspace.packs import Damaged
from tests.sittings import COMMAND, debate, environment

HERE = Path(__file__).parent
FIRST = {"date": "2012-06-05", "html": debate(("Deputy A.B. Le Vesk of Trinity", "The lamps are dark."))}
SECOND = {"date": "2012-06-06", "html": debate(("Senator C.D. Pell", "Granite does not fail."))}
BOTH = ["The lamps are dark.", "Granite does not fail."]


def said(desk):
    return [row["text"] for row in desk.table("speeches")]


def spoil(file, old=b"lamps", new=b"lumps"):
    file.write_bytes(file.read_bytes().replace(old, new))


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def as_a_reader(desk, tmp_path_factory):
    """Runs a command with the workspace read-only, even to root."""
    dropping = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    if dropping and (not shutil.which("setpriv") or subprocess.run([*dropping, "true"]).returncode):
        pytest.skip("root can write anywhere")
    cache = str(tmp_path_factory.mktemp("cache"))

    def command(*arguments, status=0):
        subprocess.run(["chmod", "-R", "a-w", desk.path], check=True)
        before, env = files_in(desk.path), environment(XDG_CACHE_HOME=cache)
        done = subprocess.run(
            [*dropping, *COMMAND, *arguments], cwd=desk.folder, env=env, capture_output=True, text=True
        )
        subprocess.run(["chmod", "-R", "u+w", desk.path], check=True)
        assert (done.returncode, files_in(desk.path)) == (status, before), done.stderr
        return done.stdout + done.stderr

    return command


@pytest.mark.parametrize("original", [FIRST, {**FIRST, "scraped_at": "later"}], ids=["same bytes", "same text"])
@pytest.mark.parametrize("damage", [spoil, Path.unlink])
def test_a_damaged_transcript_gives_no_numbers_until_loading_it_again_mends_it(desk, damage, original):
    desk.load(FIRST)
    damage(desk.path / "transcripts/000001.pack")
    assert "load the original again" in desk.hansard("run", status=1).err
    assert "damaged" in desk.hansard("status", "--all").out
    assert desk.load(original).outcomes == {"mended": 1}
    assert said(desk) == BOTH[:1]


def test_a_damaged_transcript_holds_up_only_its_own_day_and_can_be_removed(desk):
    desk.load(FIRST)
    spoil(desk.path / "transcripts/000001.pack")
    loaded = desk.load({**SECOND, "date": FIRST["date"]}, SECOND)
    assert (loaded.outcomes, len(loaded.refusals)) == ({"new": 1}, 1)
    removal.remove(Workspace(desk.path), FIRST["date"])
    assert said(desk) == BOTH[1:]


@pytest.mark.parametrize("fault", ["older", "missing", "cut", "not text"])
def test_the_packs_rebuild_the_catalog(desk, fault):
    catalog = desk.path / "catalog.json"
    desk.load(FIRST, {**FIRST, "date": "2012-07-01"})
    older = catalog.read_bytes()
    desk.load(SECOND, parliament=desk.write("mine.toml", "extends = 'jersey'"))
    removal.remove(Workspace(desk.path), "2012-07-01")
    whole, packs = catalog.read_bytes(), files_in(desk.path / "transcripts")
    catalog.unlink()
    if fault != "missing":
        catalog.write_bytes({"older": older, "cut": whole[:99], "not text": whole.replace(b"mine", b"\xff")}[fault])
    assert "made again from the packs" in desk.hansard("run").err
    assert (catalog.read_bytes(), files_in(desk.path / "transcripts"), said(desk)) == (whole, packs, BOTH)


def test_a_pack_that_nothing_accounts_for_is_kept_and_named(desk):
    desk.load(FIRST)
    stray = desk.write(".hansard/transcripts/000002.pack", "the only copy")
    desk.load(SECOND)
    assert (stray.read_text(), "000002.pack" in desk.hansard("status").out) == ("the only copy", True)
    (desk.path / "catalog.json").unlink()
    with pytest.raises(HansardError, match=r"000002\.pack does not list what it holds"):
        Workspace(desk.path)


def test_a_read_only_workspace_answers_and_refuses_changes(desk, as_a_reader):
    desk.load(FIRST)
    desk.run()
    assert "Le Vesk" in as_a_reader("top")
    desk.load(SECOND)
    assert "read-only" in as_a_reader("run")
    assert "Pell" in as_a_reader("search", "granite")
    assert "Make it writable" in as_a_reader("load", "in.json", status=1)


def test_a_read_only_workspace_uses_its_own_index_while_that_is_current(desk, as_a_reader):
    desk.load(FIRST)
    desk.run()
    desk.hansard("top")
    answer = as_a_reader("top")
    assert ("Le Vesk" in answer, "Indexing" in answer) == (True, False)


def test_a_document_is_read_once_until_the_readers_change(desk, monkeypatch):
    document, saved = docx.Document(), io.BytesIO()
    document.add_paragraph().add_run("Senator C.D. Pell:").bold = True
    document.add_paragraph(BOTH[1])
    document.save(saved)
    file = desk.write("2012-06-05.docx", saved.getvalue())
    desk.load_file(file)
    with monkeypatch.context() as without_readers:
        without_readers.delattr("hansard.workspace.loading.read_records")
        assert desk.load_file(file).outcomes == {"unchanged": 1}
    workspace, readings, read = Workspace(desk.path), [], records.stored_content
    monkeypatch.setattr(records, "stored_content", lambda *arguments: readings.append(1) or read(*arguments))

    def readings_so_far():
        assert BOTH[1] in workspace.packs.content(workspace.catalog.transcripts[0]).text
        return len(readings)

    assert readings_so_far() == 0
    next(desk.path.glob("contents/*/*")).write_bytes(b"spoiled")
    assert (readings_so_far(), readings_so_far()) == (1, 1)
    monkeypatch.setattr(contents, "code_version", lambda *_: "f" * 64)
    assert (readings_so_far(), len(list(desk.path.glob("contents/*")))) == (2, 1)
    spoil(desk.path / "transcripts/000001.pack", b"PK", b"QK")
    with pytest.raises(Damaged):
        readings_so_far()


def test_no_control_character_reaches_a_terminal(desk):
    html = debate(("Senator C.D. Pell", "Granite \x9b31m does \x1b]0;title\x07 not fail."))
    desk.write("\x1b]0;in.json", json.dumps([{**FIRST, "html": html, "url": "https://e.org/\x1b]0;x\x07\x9b"}, {}]))
    commands = [
        *(["load", "\x1b]0;in.json"], ["run"], ["status", "--all"], ["status", "--all", "--format", "csv"]),
        *(["show", "--member", "Pell"], ["search", "granite", "--format", "json"], ["export", "--table", "sittings"]),
        *(["check"], ["explain", FIRST["date"]], ["remove", FIRST["date"]], ["restore", "\x1b]0;x"]),
    ]
    for arguments in commands:
        screen, terminal = pty.openpty()
        with subprocess.Popen(
            [*COMMAND, *arguments], cwd=desk.folder, env=environment(), stdout=terminal, stderr=terminal
        ):
            os.close(terminal)
            shown = b""
            with contextlib.suppress(OSError):  # which is how a terminal says that its program has ended
                while chunk := os.read(screen, 1 << 16):
                    shown += chunk
        os.close(screen)
        assert shown.strip() and not any(bad in shown for bad in (b"\x1b]", b"\x07", b"\xc2\x9b", b"Traceback")), (
            arguments
        )


def test_too_old_a_sqlite_is_named(desk, monkeypatch):
    desk.load(FIRST)
    desk.run()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(HansardError, match=r"needs SQLite 3\.27"):
        hansard.open_workspace(desk.path).top()


@pytest.mark.parametrize("format", ["format-1", "format-2"])
def test_a_workspace_of_each_format_opens_whole(desk, as_a_reader, format):
    """Every release must pass this with the folders as they are. A new format adds a folder of its own."""
    shutil.copytree(HERE / format, desk.path)
    as_a_reader("run")
    when_read_only, packs = as_a_reader("export", "--table", "speeches"), files_in(desk.path / "transcripts")
    assert desk.speakers() == {
        "The lamps on the north pier have been dark since the storm in May.": ("A.B. Le Vesk", "jersey-ab-le-vesk"),
        "Order.": ("T.U. Rell", "jersey-tu-rell"),
        "Good day.": ("Pell", "my-town-pell"),
    }
    assert all(member_id in when_read_only for _, member_id in desk.speakers().values())
    assert packs.items() <= files_in(desk.path / "transcripts").items()
    (desk.path / "catalog.json").unlink()
    replaced, _, removed, _ = Workspace(desk.path).catalog.transcripts
    for transcript in (replaced, removed):
        desk.hansard("restore", transcript.id)
    assert {"The lamps on the north pier have been dark since the storm in April.", "Café tolls."} < set(said(desk))


def test_the_upgrade_brings_back_what_format_1_wrongly_set_aside(desk, as_a_reader):
    """Each day of this workspace lost speeches in its own way, but the last two, whose drafts were rightly replaced."""
    shutil.copytree(HERE / "format-1-harmed", desk.path)
    assert as_a_reader("run").count("Brought back") == 4
    assert desk.hansard("run").err.count("Brought back") == 4
    spoken = [(row["parliament"], str(row["date"]), row["text"].split()[0]) for row in desk.table("speeches")]
    assert sorted(spoken) == [
        *(("jersey", "2012-06-01", word) for word in ("lamp0", "toll0", "wall0")),
        *[("jersey", "2012-06-02", "whereas0")] * 2,
        *(("jersey", day, word) for day in ("2012-06-04", "2012-06-05") for word in ("aye0", "quorum0")),
        ("jersey", "2012-06-07", "final"),
        *(("lower", "2012-06-03", word) for word in ("assent0", "pier0")),
        *(("upper", "2012-06-03", word) for word in ("assent0", "thanks0")),
    ]
    assert "Brought back" not in desk.hansard("run").err


def test_a_page_that_format_1_read_against_its_declaration_keeps_its_accents(desk):
    raw = ('<meta charset="utf-8">' + debate(("Deputy A.B. Le Vesk", "Père Éloi’s café."))).encode("cp1252")
    digest = hashlib.sha256(raw + b"2012-06-05").hexdigest()
    entry = {"digest": digest, "parliament": "jersey", "date": "2012-06-05", "source": "a.html", "format": "html"}
    place = {"pack": 1, "offset": 0, "length": len(raw)}
    desk.write(".hansard/transcripts/000001.pack", raw)
    desk.write(".hansard/catalog.json", json.dumps({"format": 1, "transcripts": [entry | place]}))
    assert list(desk.speakers()) == ["Père Éloi’s café."]
