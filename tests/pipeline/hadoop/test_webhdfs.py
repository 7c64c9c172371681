import io
import os

import pytest

from pipeline.engines.hadoop import webhdfs
from pipeline.engines.hadoop.connection import HdfsFailure
from pipeline.engines.hadoop.webhdfs import Hdfs
from pipeline.errors import InvalidJob
from tests import cluster

pytestmark = pytest.mark.cluster
LARGE = bytes(range(256)) * 20_000


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(webhdfs, "SECONDS_BEFORE_RETRIES", (0.1, 0.1))


def test_an_upload_replaces_the_old_file_and_reports_progress(hdfs, folder):
    path, sent = f"{folder}/50% é+#?.bin", []
    hdfs.upload(b"old", path)
    hdfs.upload(LARGE, path, sent.append)
    assert hdfs.read(f"hdfs://{path}") == LARGE
    assert len(sent) > 1 and sent[-1] == len(LARGE)
    assert [entry.path for entry in hdfs.entries(folder)] == [path]


def test_an_upload_that_breaks_once_is_tried_again(hdfs, folder):
    with cluster.breaking_uploads(times=1):
        hdfs.upload(LARGE, f"{folder}/file")
    assert hdfs.read(f"{folder}/file") == LARGE


def test_an_upload_that_keeps_breaking_leaves_the_old_file(hdfs, folder):
    hdfs.upload(b"old", f"{folder}/file")
    with cluster.breaking_uploads(times=99), pytest.raises(HdfsFailure, match=r"Cannot write .*datanode .* broke off"):
        hdfs.upload(LARGE, f"{folder}/file")
    assert hdfs.read(f"{folder}/file") == b"old"
    assert [entry.name for entry in hdfs.files(folder)] == ["file"]


def test_ctrl_c_during_an_upload_leaves_no_file(hdfs, folder):
    def interrupt(sent):
        raise KeyboardInterrupt

    hdfs.make_folder(folder)
    with pytest.raises(KeyboardInterrupt):
        hdfs.upload(LARGE, f"{folder}/file", interrupt)
    assert hdfs.files(folder) == []


def test_a_download_that_breaks_goes_on_where_it_stopped(hdfs, folder):
    faults = [webhdfs.requests.ConnectionError()]

    def break_once(done):
        if faults:
            raise faults.pop()

    hdfs.upload(LARGE, f"{folder}/file")
    hdfs.download(f"{folder}/file", copy := io.BytesIO(), break_once)
    assert copy.getvalue() == LARGE and not faults


def test_a_rename_whose_answer_is_lost_is_known_to_have_happened(hdfs, folder):
    hdfs.upload(b"whole", f"{folder}/aside/file")
    with cluster.spoiling("op=RENAME", cluster.lose_the_answer):
        hdfs.rename(f"{folder}/aside", f"{folder}/out")
    assert [entry.path for entry in hdfs.files(folder)] == [f"{folder}/out/file"]
    with pytest.raises(HdfsFailure, match="Cannot move"):
        hdfs.rename(f"{folder}/absent", f"{folder}/other")


def test_a_folder_without_permission_is_not_taken_for_an_empty_one(hdfs, folder):
    hdfs.make_folder(folder, permission="700")
    stranger = Hdfs(cluster.address(), user="stranger")
    for attempt in (lambda: stranger.status(f"{folder}/file"), lambda: stranger.upload(b"", f"{folder}/file")):
        with pytest.raises(HdfsFailure, match=r"Permission denied: user=stranger.*--hdfs-user") as failure:
            attempt()
        assert "\n" not in str(failure.value)


def test_inputs_are_files_folders_or_patterns(hdfs, folder):
    for name in ("a.txt", "b.csv", "_SUCCESS", "inner/c.txt"):
        hdfs.upload(b"", f"{folder}/{name}")
    assert [entry.name for entry in hdfs.files(folder, f"{folder}/a.txt")] == ["a.txt", "b.csv", "c.txt"]
    assert [entry.name for entry in hdfs.files(f"{folder}/*.txt", f"{folder}/*/*")] == ["a.txt", "c.txt"]
    with pytest.raises(InvalidJob, match="There is no hdfs://"):
        hdfs.files(f"{folder}/*.pdf")


def test_an_alias_gives_the_user_and_passes_over_a_dead_namenode(tmp_path, monkeypatch):
    with cluster.closed_port() as dead:
        (tmp_path / "cfg").write_text(f"[work.alias]\nurl = {dead};{cluster.address()}\nuser = ann\n")
        monkeypatch.setitem(os.environ, "HDFSCLI_CONFIG", str(tmp_path / "cfg"))
        assert Hdfs("work").resolve("notes") == "/user/ann/notes"
