import subprocess

import pytest

from pipeline.engines.hadoop.webhdfs import Hdfs
from tests import cluster
from tests.pipeline.command import hansard, lines_of

COUNT = ("--input", "in", "--output", "out", "--mapper", "job.py:words", "--reducer", "job.py:add")


@pytest.fixture
def submit(bench):
    bench.write("a é.txt", "b a b\n")
    return lambda *arguments: hansard("submit", *arguments, cwd=bench.folder)


def test_jobs_chain_through_pairs(bench, submit):
    bench.steps("def by_count(word, count, context): print('noise'); yield count * context.settings['times'], 1")
    assert submit(*COUNT, "--combiner", "job:add", "--reducers", "2").stderr == "Wrote out.\n"
    assert sorted(path.name for path in bench.output.iterdir()) == ["_SUCCESS", "part-00000", "part-00001"]
    second = ("--input", "out", "--format", "pairs", "--output", "more/counts", "--mapper", "job.py:by_count")
    done = submit(*second, "--reducer", "exec:cat", "--set", "times=10")
    assert (done.returncode, done.stdout) == (0, "")
    assert lines_of(bench.folder / "more/counts") == ["10\t1", "20\t1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_job_file_is_read_from_its_own_folder_under_the_options(bench, submit, encoding):
    toml = 'input = "../a é.txt"\r\noutput = "x"\r\nmap = "../../job.py:words"\r\n[reduce]\r\nuse = "count"\r\n'
    assert submit(bench.write("_jobs/job.toml", toml.encode(encoding)), "--output", "out").returncode == 0
    assert lines_of(bench.output) == ["a\t1", "b\t2"]


@pytest.mark.parametrize(
    ("toml", "message"),
    [("mapper = 'a.py:b'", "it has mapper. The fields are"), ("\nmap = ", "line 2"), ("keys = 'two'", "`keys`")],
)
def test_a_wrong_job_file_is_one_message(bench, submit, toml, message):
    done = submit(bench.write("_job.toml", toml))
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (COUNT[:2], "needs --output and --mapper"),
        ((*COUNT, "--format", "csv"), "text, xml, binary and pairs"),
        ((*COUNT, "--input", "absent"), "absent does not exist"),
        ((*COUNT, "--input", "hdfs:///data"), "--hdfs"),
        ((*COUNT, "--set", "bare"), "NAME=VALUE"),
    ],
)
def test_wrong_usage_exits_with_2(bench, submit, arguments, message):
    done = submit(*arguments)
    assert done.returncode == 2
    assert message in done.stderr
    assert not bench.output.exists()


def test_output_is_replaced_only_when_asked_and_only_by_a_whole_one(bench, submit):
    submit(*COUNT)
    bench.write("more", "c")
    bench.steps("def broken(key, values): yield 1 / 0")
    assert "--overwrite" in submit(*COUNT).stderr
    assert submit(*COUNT, "--overwrite", "--reducer", "job.py:broken").returncode == 1
    assert "also the job's input" in submit(*COUNT, "--overwrite", "--input", "out").stderr
    assert lines_of(bench.output) == ["a\t1", "b\t2"]
    assert submit(*COUNT, "--overwrite").returncode == 0
    assert lines_of(bench.output) == ["a\t1", "b\t2", "c\t1"]
    assert {path.name for path in bench.folder.iterdir()} == {"in", "job.py", "out"}


def test_a_folder_of_other_files_is_never_replaced(bench, submit):
    bench.output.mkdir()
    (bench.output / "thesis.txt").write_text("years of work")
    assert submit(*COUNT, "--overwrite").returncode == 2
    assert (bench.output / "thesis.txt").read_text() == "years of work"


@pytest.mark.parametrize(
    ("source", "output", "status"),
    [
        ("in", "in/counts", 2),
        ("in", "in/../in/deep/counts", 2),
        ("in/*", "in/counts", 2),
        ("**/*", "out", 2),
        ("in", "in/_counts", 0),
        ("in/**/*.txt", "in/counts", 0),
        ("in", "in2", 0),
    ],
)
def test_a_job_never_counts_its_own_output(bench, submit, source, output, status):
    for _ in range(2):
        done = submit(*COUNT[4:], "--input", source, "--output", output, "--overwrite")
        assert done.returncode == status
        assert "lies in the input" in done.stderr if status else lines_of(bench.folder / output) == ["a\t1", "b\t2"]


def test_a_job_that_reads_no_record_leaves_a_good_output(bench, submit):
    bench.steps("def kinds(element): yield element.tag, 1")
    shops = bench.write("_shops.xml", "<Shops><Store/></Shops>")
    job = ("--output", "out", "--mapper", "job.py:kinds", "--format", "xml", "--overwrite")
    assert submit(*job, "--input", shops, "--node", "Store").stderr == "Wrote out.\n"
    slip = submit(*job, "--input", shops, "--node", "store")
    assert slip.returncode == 1 and "no element named store" in slip.stderr and "Shops, Store." in slip.stderr
    (bench.folder / "nothing").mkdir()
    assert "input is empty" in submit(*job, "--input", "nothing", "--node", "Store").stderr
    assert lines_of(bench.output) == ["Store\t1"]


def test_an_empty_result_is_pointed_out(bench, submit):
    bench.write("a é.txt", "")
    assert "it is empty" in submit(*COUNT).stderr


@pytest.mark.parametrize(
    ("role", "kept_input", "kept_output"),
    [
        ("mapper", "a a\nb b\n", "a a\t1\n"),
        *((role, "a\t1\na\t1\nb\t1\nb\t1\n", "a\t1\n") for role in ("combiner", "reducer")),
    ],
)
def test_debug_keeps_a_failed_task_and_its_command_replays_it(bench, submit, role, kept_input, kept_output):
    bench.write("a é.txt", "a a\nb b\n")
    bench.steps("def fragile(first, values=None):\n  assert 'b' not in first, 'met ' + 'b'\n  yield first, 1")
    done = submit(*COUNT, f"--{role}", "job.py:fragile", "--debug")
    assert done.returncode == 1
    [kept] = bench.folder.glob("out.debug-*/*")
    assert [(kept / name).read_text() for name in ("input", "output")] == [kept_input, kept_output]
    replay = subprocess.run(done.stderr.splitlines()[-1], shell=True, capture_output=True, text=True, cwd=kept)
    assert replay.stdout == kept_output
    assert "AssertionError: met b" in replay.stderr


def test_debug_keeps_nothing_of_a_job_that_succeeds(bench, submit):
    assert submit(*COUNT, "--combiner", "job.py:add", "--debug").returncode == 0
    assert lines_of(bench.output) == ["a\t1", "b\t2"]
    assert {path.name for path in bench.folder.iterdir()} == {"in", "job.py", "out"}


@pytest.mark.cluster
def test_on_a_cluster_a_step_uses_hdfs_and_output_there_is_replaced_only_when_asked(bench, submit):
    bench.steps("""
        def noting(line, context):
            files, folder = context.filesystem, context.settings["folder"]
            files.write(f"{folder}/notes/{context.input_name}", context.file("job.py").read_bytes()[:6])
            [note] = files.files(f"{folder}/notes")
            yield files.read(note).decode(), [files.exists(note), files.exists("/etc")]
    """)
    hdfs, folder = Hdfs(cluster.address()), cluster.new_folder()
    hdfs.upload(b"old\t1\n", f"{folder}/out/part-00007")
    options = ["--hdfs", cluster.address(), "--input", "in", "--output", f"hdfs://{folder}/out", "--file", "job.py"]
    options += ["--mapper", "job.py:noting", "--reducer", "exec:cat", "--set", f"folder={folder}"]
    assert "--overwrite" in submit(*options).stderr
    done = submit(*options, "--overwrite")
    assert done.returncode == 0, done.stderr
    assert [entry.name for entry in hdfs.entries(folder)] == ["notes", "out"]
    assert [hdfs.read(part.path) for part in hdfs.files(f"{folder}/out")] == [b"import\t[true,false]\n"]
    assert hdfs.read(f"{folder}/notes/a é.txt") == b"import"
