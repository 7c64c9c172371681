"""Whole jobs on YARN. Each costs half a minute, so each shows several things."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from textwrap import dedent

import msgspec
import pytest

from pipeline import Job, Program
from pipeline.engines.embedded import EmbeddedEngine
from pipeline.engines.hadoop import Cluster, HadoopEngine, bundle
from pipeline.errors import PipelineError, TaskFailed
from tests import cluster

pytestmark = pytest.mark.cluster


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def engine(told=None, **settings):
    settings.setdefault("folder", "/tmp/engine-tests")
    return HadoopEngine(Cluster(address=cluster.address(), **settings), (told if told is not None else []).append)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return name


def lines(folder):
    assert Path(folder, "_SUCCESS").exists()
    return sorted(line for part in Path(folder).glob("part-*") for line in part.read_bytes().splitlines(keepends=True))


def test_every_kind_of_text_input_gives_the_embedded_result_though_a_task_is_retried():
    write("code/helping.py", "import regex\nwords = regex.compile(r'\\p{L}+').findall")
    write(
        "code/job.py",
        """
        import os, sys
        from helping import words

        def count(line, context):
            skipped = context.file("stop wörds.txt").read_text().split()
            assert "mapreduce_task_attempt_id" not in os.environ or "hansard-cluster-" in sys.executable
            context.count("lines, é=1")
            print("stray")
            if line == "trap" and os.environ.get("mapreduce_task_attempt_id", "").endswith("_0"):
                raise RuntimeError("only the first attempt fails")
            yield from ((word, 1) for word in words(line) if word not in skipped)
            yield f"in {context.input_name}", 1

        def add(key, values):
            yield key, sum(values)
        """,
    )
    for number in range(40):
        write(f"local/{number}.txt", f"the harbour wall {number}\r\nConnétable".encode("windows-1252"))
    write("local/zz.txt", "counted once\ntrap\n")
    write("remote/big, [1].txt", "a long report on the harbour\n" * 300)
    write("remote/wide é*.txt", "pier and quay\n".encode("utf-16"))
    write("remote/deeper/packed.txt.gz", gzip.compress(b"slipway\n"))
    write("remote/empty.txt", "")
    write("remote/_SUCCESS", "not data")
    told, stages, folder = [], set(), cluster.new_folder() + "/odd földer, [1]"
    hadoop = engine(told, folder=folder, user="ann", properties={cluster.TASK_SIZE: "5000", "mapreduce.job.maps": "1"})
    for path in Path("remote").rglob("*.*"):
        hadoop.hdfs.upload(path, f"{folder}/{path}")
    steps = {"mapper": "code/job.py:count", "combiner": "code/job.py:add"}
    job = Job(name="words", **steps, reducers=2, files=(write("stop wörds.txt", "the a"),))

    result = hadoop.run(job, ["local", f"hdfs://{folder}/remote"], "out", lambda stage, done: stages.add(stage))

    assert result == EmbeddedEngine().run(job, ["local", "remote"], "expected")
    assert result.counters == {"lines é=1": 384}
    assert lines("out") == lines("expected")
    assert "Track the job at http://localhost:8088/" in told[0]
    assert len([message for message in told if "trying it again" in message]) == 1
    assert {"upload", "map", "reduce", "fetch"} <= stages
    application = cluster.applications()[-1]
    assert (application["user"], cluster.finished_job(application)["mapsTotal"]) == ("ann", 2)
    assert not [entry for entry in hadoop.hdfs.entries(folder) if entry.name.startswith("run-")]


@pytest.fixture
def another_default_file_system(tmp_path, monkeypatch):
    """As on a cloud's clusters, where it is an object store."""
    conf = shutil.copytree(os.environ["HADOOP_CONF_DIR"], tmp_path / "conf")
    (conf / "core-site.xml").write_text(
        (conf / "core-site.xml").read_text().replace("hdfs://localhost:9000", "file:///")
    )
    monkeypatch.setenv("HADOOP_CONF_DIR", str(conf))
    return {"yarn.app.mapreduce.am.staging-dir": str(tmp_path / "staging")}


def test_xml_with_two_key_parts_and_a_shorter_final_key_stays_on_the_cluster(another_default_file_system):
    write(
        "job.py",
        """
        def sales(store):
            yield (store.get("kind"), store.get("bank")), int(store.text)

        def add(key, values):
            yield key, sum(values)

        def label(key, values):
            yield "/".join(key), sum(values)
        """,
    )
    stores = "".join(f'<s kind="k{number % 2}" bank="b{number % 3}">{number}</s>\n' for number in range(30))
    steps = {"mapper": "job.py:sales", "combiner": "job.py:add", "reducer": "job.py:label"}
    job = Job(name="sales", **steps, format="xml", node="s", keys=2)
    hadoop, folder = engine(properties=another_default_file_system), cluster.new_folder()
    hadoop.hdfs.upload(Path(write("stores.xml", f"<all>{stores}</all>")), f"{folder}/stores.xml")

    hadoop.run(job, [f"hdfs://{folder}/*.xml"], f"hdfs://localhost:9000{folder}/out")

    EmbeddedEngine().run(job, ["stores.xml"], "expected")
    assert hadoop.hdfs.read(f"{folder}/out/part-00000").splitlines(keepends=True) == lines("expected")
    assert [entry.name for entry in hadoop.hdfs.entries(folder)] == ["out", "stores.xml"]


def test_a_mapper_alone_runs_on_a_named_python_and_a_prebuilt_archive_and_sees_no_checkout():
    with zipfile.ZipFile("built.zip", "w") as archive:
        for name, path in bundle.gather(["msgspec"]).files.items():
            archive.write(path, name)
    write(
        "job.py",
        """
        import os
        import msgspec

        def size(name, stream, context):
            yield name, len(stream.read())
            yield "from the archive", "built" if "/environment-" in msgspec.__file__ else msgspec.__file__
            yield "visible", [path for path in context.settings["ours"] if os.path.exists(path)]
        """,
    )
    ours = [__file__, *([msgspec.__file__] if sys.prefix != sys.base_prefix else [])]
    job = Job(name="sizes", mapper="job.py:size", format="binary", settings={"ours": ours})
    hadoop = engine(python=str(Path(sys.executable).resolve()), archive="built.zip", memory=768, queue="default")

    hadoop.run(job, [write("blob.bin", bytes(range(256)))], "out")

    assert lines("out") == [b"blob.bin\t256\n", b'from the archive\t"built"\n', b"visible\t[]\n"]


def test_foreign_programs_are_steps():
    script = Path(
        write("count.sh", "#!/bin/sh\necho reporter:counter:g,runs,1 >&2\ncut -f1 | uniq -c | sed 's/^ *//'\n")
    )
    script.chmod(0o755)
    steps = {"mapper": Program(("tr", " ", "\\n")), "reducer": Program(("./count.sh",))}
    job = Job(name="foreign", **steps, files=("count.sh",))
    inputs = [write("in.txt", "b a b\nc b\n")]

    assert engine().run(job, inputs, "out") == EmbeddedEngine().run(job, inputs, "expected")
    assert lines("out") == lines("expected") == [b"1 a\tnull\n", b"1 c\tnull\n", b"3 b\tnull\n"]


def test_a_mapper_that_always_fails_shows_its_traceback_and_can_be_replayed():
    write("job.py", "def parse(line):\n    yield line, int(line)\n")
    job = Job(name="broken", mapper="job.py:parse", debug=True)
    inputs = [write("in/a.txt", "1\n2\n"), write("in/b.txt", "3\nfour\n")]

    with pytest.raises(TaskFailed) as failure:
        engine(properties={"mapreduce.map.maxattempts": "2"}).run(job, inputs, "out")

    message = str(failure.value)
    assert "The mapper failed on in/b.txt, line 2." in message
    assert 'File "job.py", line 2, in parse' in message
    assert "ValueError: invalid literal for int() with base 10: 'four'" in message
    assert "subprocess failed" not in message and not Path("out").exists()
    (kept,) = Path().glob("out.debug-*/map")
    assert (kept / "input").read_text() == "3\nfour\n"
    assert (kept / "output").read_text().endswith("3\t3\n")
    replayed = subprocess.run(message.splitlines()[-1], shell=True, capture_output=True, text=True)
    assert "ValueError: invalid literal" in replayed.stderr


@pytest.fixture
def copying():
    return Job(name="copy", mapper=Program(("cat",))), [write("in.txt", "a\n")], "out"


def test_libraries_from_another_platform_are_reported_as_such(copying, monkeypatch):
    packed_on_a_mac = '{"python": [3, 12], "platform": ".cpython-312-darwin.so"}'
    monkeypatch.setattr(bundle.Bundle, "_built_for", lambda self: packed_on_a_mac)
    with pytest.raises(TaskFailed, match=r"packed from 3\.12 \(cpython-312-darwin\).*--worker-python.*--archive"):
        engine(properties=cluster.ONE_ATTEMPT).run(*copying)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"python": "/no such/python"}, r"Cannot run program \"/no such/python\".*--worker-python"),
        ({"queue": "nowhere"}, r"unknown queue: nowhere.*--queue"),
    ],
)
def test_what_hadoop_refuses_is_told_without_a_java_trace(copying, settings, expected):
    with pytest.raises(PipelineError, match=re.compile(expected, re.DOTALL)) as failure:
        engine(properties={"mapreduce.map.maxattempts": "2"}, **settings).run(*copying)
    assert "org.apache" not in str(failure.value)
