"""Commands are killed, starved of disk and run at once, as real processes."""

import json
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hansard.record.errors import NotCurrent
from hansard.warehouse.tables import Warehouse
from hansard.workspace import Workspace
from tests.sittings import COMMAND, SAMPLE, Desk, environment

STEPS = [("load", "more.json"), ("run",), ("export", "--to", "out.csv")]
# Dies, as on SIGKILL, just before the Nth time that it makes, renames or deletes a file or folder.
DYING = """
import os, sys
from hansard.cli import main
left, pid = int(sys.argv.pop(1)), os.getpid()
def hook(event, arguments):
    global left
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and "pycache" not in str(arguments[0])
    if os.getpid() == pid and (writes or event in ("os.rename", "os.remove", "os.rmdir")):
        left -= 1
        if not left:
            os.kill(pid, 9)
sys.addaudithook(hook)
main()
"""


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    """A folder as it stands before each step, and after the last."""
    records = json.loads(SAMPLE.read_bytes())
    desk = Desk(tmp_path_factory.mktemp("before"))
    desk.write("more.json", json.dumps(records[1:3]))
    desk.load(records[0])
    desk.run()
    desk.hansard(*STEPS[2])
    folders = []
    for arguments in STEPS:
        folders.append(shutil.copytree(desk.folder, tmp_path_factory.mktemp("stage") / "copy"))
        desk.hansard(*arguments)
    return [*folders, desk.folder]


def assert_whole_and_recoverable(desk, stages, at):
    clean = Desk(stages[-1])
    assert (desk.folder / "out.csv").read_bytes() in {(stage / "out.csv").read_bytes() for stage in stages}
    assert list(Warehouse(Workspace(desk.path), last_good=True).rows("speeches"))
    desk.load_file(desk.folder / "more.json")
    assert desk.table("speeches") == clean.table("speeches")
    if at == 2:
        desk.hansard(*STEPS[2])
        assert (desk.folder / "out.csv").read_bytes() == (clean.folder / "out.csv").read_bytes()
    assert not list(desk.folder.rglob("*.part"))


@pytest.mark.parametrize("at", range(3), ids=[arguments[0] for arguments in STEPS])
def test_a_command_killed_at_any_write_loses_nothing(stages, tmp_path, at):
    for moment in range(1, 200):
        desk = Desk(shutil.copytree(stages[at], tmp_path / str(moment)))
        command = [sys.executable, "-c", DYING, str(moment), *STEPS[at]]
        done = subprocess.run(command, cwd=desk.folder, env=environment(), capture_output=True, timeout=120)
        assert done.returncode in (0, -9), done.stderr
        assert_whole_and_recoverable(desk, stages, at)
        if done.returncode == 0:
            break
    assert 2 < moment < 199


@pytest.mark.parametrize("at", range(3), ids=[arguments[0] for arguments in STEPS])
def test_a_limit_on_file_size_loses_nothing(stages, tmp_path, at):
    desk = Desk(shutil.copytree(stages[at], tmp_path / "copy"))
    done = desk.hansard(
        *STEPS[at], status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
    )
    assert "too large" in done.err
    assert_whole_and_recoverable(desk, stages, at)


# Runs a command on a copy of this folder in a small file system of its own, with so many pages left free.
ON_A_FULL_DISK = """
mount -t tmpfs -o size=4m none ../disk && cp -a . ../disk/copy || exit 77
cat /dev/zero > ../disk/filler 2> /dev/null
truncate -s -$(($0 * 4096)) ../disk/filler
(cd ../disk/copy && "$@")
status=$?
cp -a ../disk/copy ../after && exit $status
"""


@pytest.mark.parametrize("at", range(3), ids=[arguments[0] for arguments in STEPS])
def test_a_full_disk_loses_nothing(stages, tmp_path, at):
    apart = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*apart, "true"], capture_output=True).returncode:
        pytest.skip("needs Linux's user namespaces, to mount a small disk")
    for pages in range(200):
        before = shutil.copytree(stages[at], tmp_path / str(pages) / "before")
        before.with_name("disk").mkdir()
        command = [*apart, "sh", "-c", ON_A_FULL_DISK, str(pages**2), *COMMAND, *STEPS[at]]
        done = subprocess.run(command, cwd=before, env=environment(), capture_output=True, text=True, timeout=120)
        if done.returncode == 77:
            pytest.skip("may not mount a small disk")
        assert_whole_and_recoverable(Desk(before.with_name("after")), stages, at)
        if done.returncode == 0:
            break
        assert (done.returncode, "No space left" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert 0 < pages < 199


def test_commands_at_once_keep_each_others_work(desk):
    records = json.loads(SAMPLE.read_bytes())
    for commands in (
        [("load", desk.write(f"{at}.json", json.dumps(records[at::3]))) for at in range(3)],
        [("run",), ("run", "--all"), ("load", SAMPLE)],
    ):
        started = [
            subprocess.Popen([*COMMAND, *arguments], cwd=desk.folder, env=environment(), stderr=subprocess.DEVNULL)
            for arguments in commands
        ]
        assert [process.wait(120) for process in started] == [0, 0, 0]
    assert len(desk.table("sittings")) == len(records)


def test_damaged_output_is_never_passed_off(stages, tmp_path):
    desk = Desk(shutil.copytree(stages[-1], tmp_path / "copy"))
    parts = list(desk.path.glob("output/*/part-*"))
    for part in parts:
        part.write_bytes(part.read_bytes().replace(b"1", b"2"))
    with pytest.raises(NotCurrent, match="damaged"):
        Warehouse(Workspace(desk.path))
    for part in parts:
        part.unlink()
    assert desk.table("speeches") == Desk(stages[-1]).table("speeches")


@pytest.mark.parametrize("damage", [Path.unlink, lambda pack: pack.write_bytes(b"{")], ids=["missing", "cut"])
def test_a_damaged_pack_is_named_and_the_last_output_stands(stages, tmp_path, damage):
    desk = Desk(shutil.copytree(stages[-1], tmp_path / "copy"))
    damage(desk.path / "transcripts/000001.pack")
    assert "Restore it from a backup" in desk.hansard("run", "--all", status=1).err
    assert desk.table("speeches") == Desk(stages[-1]).table("speeches")


def test_a_newer_format_is_refused_untouched(desk):
    catalog = desk.write(".hansard/catalog.json", '{"format": 99, "transcripts": {}}')
    for arguments in (("load", SAMPLE), ("run",), ("status",), ("export",), ("remove", "2012-06-05")):
        assert "format 99" in desk.hansard(*arguments, status=1).err
    assert list(desk.path.iterdir()) == [catalog]


def test_a_folder_with_other_things_in_it_is_not_taken_over(desk):
    precious = desk.write("scratch/notes.txt", "mine")
    desk.hansard("load", SAMPLE, "--workspace", ".", status=2)
    assert precious.read_text() == "mine"
