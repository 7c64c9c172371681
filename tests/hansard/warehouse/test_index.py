import shutil
import signal
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing

import msgspec
import pytest

import hansard
from hansard.record.errors import NotCurrent
from hansard.warehouse.index import Index, NoIndex
from hansard.workspace import Workspace, removal
from hansard.workspace.output import Output
from tests.hansard.asked import add_sitting, speech
from tests.pipeline.command import HANSARD

KILLED_HALF_WAY = """
import os, pathlib, signal
from hansard.warehouse.index import Index, NoIndex
die = lambda stage, done: done >= 0.5 and os.kill(os.getpid(), signal.SIGKILL)
Index(pathlib.Path(".hansard"), progress=die).update()
"""


def file_of(workspace):
    (file,) = workspace.path.glob("index/*.sqlite")
    return file


def assert_same_as_a_new_index(workspace):
    def answers():
        found = workspace.search("the").sort_values("speech_id", ignore_index=True)
        return workspace.top(), workspace.show(), workspace.show("answers"), found, workspace.keywords(since=2020)

    kept = answers()
    with closing(sqlite3.connect(file_of(workspace))) as index:
        index.execute("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
    shutil.rmtree(workspace.path / "index")
    assert all(one.equals(other) for one, other in zip(kept, answers(), strict=True))


def test_only_a_new_revised_or_removed_day_is_indexed(sample):
    sample.search("wall")
    file, said = file_of(sample), []
    listening = hansard.open_workspace(sample.path, said.append)
    for word in ("sprocket", "widget"):
        add_sitting(sample, "2025-01-14", speech("The Bailiff", f"A {word} and {' '.join(map(str, range(99)))}."))
        assert len(listening.search(word)) == 1
    assert listening.search("sprocket").empty
    assert said == ["Indexed 1 new or changed day(s)."] * 2
    removal.remove(Workspace(sample.path), "2024-10-22")
    assert sample.search("bats").query("date == '2024-10-22'").empty and file_of(sample) == file
    assert_same_as_a_new_index(sample)


def test_a_ranking_indexes_no_text_until_a_question_needs_it(sample):
    def rows():
        with closing(sqlite3.connect(file_of(sample))) as index:
            return [bool(index.execute(f"SELECT count(*) FROM {table}").fetchone()[0]) for table in ("texts", "bags")]

    ranked = sample.top()
    assert rows() == [False, False]
    with pytest.raises(NoIndex), Index(sample.path).reading():
        pass
    assert len(sample.search("bats")) and rows() == [True, False]
    assert len(sample.keywords(member="Vaudrel")) and rows() == [True, True]
    assert sample.top().equals(ranked)


def test_figures_by_subject_are_added_when_a_ranking_needs_them_and_then_kept_up(sample):
    sample.top()
    with closing(sqlite3.connect(file_of(sample))) as index:
        assert index.execute("SELECT count(*) FROM shares").fetchone() == (0,)
    assert sample.top(subject="Oral Questions").words.sum() == sample.show(subject="Oral Questions").words.sum() > 0
    add_sitting(sample, "2025-01-14", speech("The Bailiff", "A sprocket."))
    sample.top()
    assert_same_as_a_new_index(sample)


def test_text_that_was_indexed_is_kept_up_by_a_ranking(sample):
    sample.search("wall")
    add_sitting(sample, "2025-01-14", speech("The Bailiff", "A sprocket."))
    sample.top()
    with Index(sample.path).reading() as index:
        assert index.execute("SELECT count(*) FROM search('sprocket')").fetchone()[0] == 1


def test_a_role_that_is_corrected_reaches_the_text(sample):
    sample.keywords(since=2020)
    (sample.path / "corrections.toml").write_text('[[member]]\nmember = "Vaudrel"\nrole = "other"\n')
    assert set(sample.show(member="Vaudrel").role) == {"other"}
    assert_same_as_a_new_index(sample)


def test_a_correction_moves_speeches_and_indexes_no_text(sample):
    sample.keywords(since=2020)
    (sample.path / "corrections.toml").write_text('[[merge]]\nmembers = ["A.C. Vaudrel", "O.N. Achterby"]\n')
    said = []
    assert hansard.open_workspace(sample.path, said.append).show(member="Vaudrel").words.sum() == 958 + 90
    assert said == ["Brought the index up to date."]
    assert_same_as_a_new_index(sample)


def test_a_new_sitting_can_name_the_speaker_of_an_old_one(sample):
    add_sitting(sample, "2025-01-14", speech("The Connétable of Trinity", "A sprocket."))
    assert list(sample.search("sprocket").member) == ["The Connétable of Trinity"]
    add_sitting(sample, "2025-01-15", speech("Connétable Z.Z. Éprouvé of Trinity", "Yes."), url="https://example.org/2")
    assert list(sample.search("sprocket").member) == ["Z.Z. Éprouvé"]


def test_stale_output_is_refused_though_the_index_could_answer(sample):
    sample.top()
    add_sitting(sample, "2025-01-14", speech("The Bailiff", "Order."), run=False)
    Index(sample.path).update(last_good=True)
    with pytest.raises(NotCurrent, match="hansard run"):
        sample.top()


def test_output_of_another_shape_asks_for_a_run(sample):
    (part,) = sample.path.glob("output/*/part-*0")
    output = Output(sample.path)
    content = part.read_bytes().replace(b'"subtotals"', b'"oldtotals"')
    part.write_bytes(content)
    for stretch in (one for day in output.days.values() for one in day.stretches if one.file.endswith(part.name)):
        stretch.checksum = zlib.crc32(content[stretch.offset : stretch.offset + stretch.length])
    (sample.path / "output/index.json").write_bytes(msgspec.json.encode(output.days))
    with pytest.raises(NotCurrent, match="another release"):
        Index(sample.path).update(last_good=True)


def test_asking_where_nothing_is_loaded_leaves_nothing_behind(tmp_path):
    with pytest.raises(NotCurrent, match="hansard load"):
        hansard.open_workspace(tmp_path / "none").top()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"not a database" * 99,
        lambda content: content[: len(content) // 2],
        lambda content: content[:65536].ljust(len(content), b"\0"),
        lambda content: content.replace(b"How are the bats", b"How are the \xff\xff\xff\xff"),
    ],
)
def test_a_damaged_index_is_made_again(sample, damage):
    expected = sample.show()
    file_of(sample).write_bytes(damage(file_of(sample).read_bytes()))
    assert sample.show().equals(expected)


def test_an_index_of_another_version_is_replaced(sample):
    expected = sample.top()
    other = file_of(sample).rename(sample.path / f"index/other-{1:020}.sqlite")
    assert sample.top().equals(expected) and not other.exists()


@pytest.mark.parametrize("built_before", [False, True])
def test_a_kill_while_indexing_loses_nothing(sample, tmp_path, built_before):
    if built_before:
        sample.search("wall")
    for day in ("2025-01-14", "2025-01-15"):
        add_sitting(sample, day, speech("The Bailiff", f"A sprocket on {day}."), url=f"https://example.org/{day}")
    assert subprocess.run([sys.executable, "-c", KILLED_HALF_WAY], cwd=tmp_path).returncode == -signal.SIGKILL
    assert len(sample.search("sprocket")) == 2 and not list(sample.path.glob("index/*.part*"))
    assert_same_as_a_new_index(sample)


def test_commands_at_once_build_it_once_and_agree(sample, tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    commands = [subprocess.Popen([*HANSARD, "search", "wall"], cwd=tmp_path, **pipes) for _ in range(4)]
    results, messages = zip(*(command.communicate() for command in commands), strict=True)
    assert [command.returncode for command in commands] == [0] * 4
    assert len(set(results)) == 1 and b"".join(messages).count(b"Indexing 10 day") == 1


def test_a_reader_keeps_its_view_while_the_index_changes(sample):
    sample.search("wall")
    with Index(sample.path).reading() as index:
        (before,) = index.execute("SELECT count(*) FROM turns").fetchone()
        add_sitting(sample, "2025-01-14", speech("The Bailiff", "A sprocket."))
        assert len(sample.search("sprocket")) == 1
        assert index.execute("SELECT count(*) FROM turns").fetchone()[0] == before
