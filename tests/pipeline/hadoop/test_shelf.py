import gzip
import io
from math import ceil
from pathlib import Path

import pytest

from pipeline import Job
from pipeline.engines.hadoop.shelf import Item, Shelf, Shelved
from pipeline.engines.hadoop.task import Launch, map_packs
from pipeline.engines.hadoop.webhdfs import Entry


@pytest.mark.parametrize(("packs", "tasks"), [(1, [1]), (8, [8]), (10, [5, 5]), (18, [6, 6, 6])])
def test_tasks_get_even_shares_of_the_packs(packs, tasks):
    share = Shelved([Entry("pack", 100, is_folder=False)] * packs, [], 200 * packs, 0.5).share_for(1600)
    in_a_task = ceil(share / 100)
    assert [min(in_a_task, packs - start) for start in range(0, packs, in_a_task)] == tasks


@pytest.mark.cluster
def test_lines_are_sent_once_and_a_job_reads_only_those_that_it_asks_for(hdfs, folder, bench, monkeypatch):
    monkeypatch.chdir(bench.folder)
    made = []

    def items(texts, version=1):
        return [
            Item(text, f"{text} {version}", lambda text=text: made.append(text) or f"{text}\n".encode())
            for text in texts
        ]

    def send(texts, version=1):
        shelf = Shelf(hdfs, folder, bench.folder / "listing", task_bytes=8)
        made.clear()
        sent = shelf.send(items(texts, version), lambda stage, done: None)
        shelf.keep_only(items(texts, version))
        return shelf, sent

    texts = ["a a", "b b", "c c", "d d", "e e"]
    assert send(texts)[1] == 5 and len(hdfs.files(folder)) == 3
    assert send(texts)[1] == 0 and made == []
    assert send(texts, version=2)[1] == 0 and made == texts
    shelf, sent = send(["a a", "d d", "f f"], version=2)
    assert sent == 1 and len(hdfs.files(folder)) == 3

    chosen = shelf.select(items(["a a", "f f"], version=2))
    job = Job(name="count", mapper="job.py:words", reducer="job.py:add")
    launch = Launch(job, [], "hdfs://", "", digests=frozenset(chosen.digests), reduce_in_map=True)
    joined = io.BytesIO(b"".join(gzip.decompress(hdfs.read(pack.path)) for pack in chosen.packs))
    map_packs(launch, joined, output := io.BytesIO(), Path())
    assert sorted(output.getvalue().splitlines()) == [b"a\t2", b"f\t2"]

    hdfs.delete(chosen.packs[0].path)
    assert send(["a a", "d d", "f f"], version=2)[1] == 1
    (bench.folder / "listing").write_text("damaged")
    assert send(["a a", "d d", "f f"], version=2)[1] == 3 and len(hdfs.files(folder)) == 2
