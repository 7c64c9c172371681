import gzip
import os
import random
import signal
import subprocess
import sys
import threading
from collections import Counter

import msgspec
import pytest

from pipeline import Program, shuffle
from pipeline.engines.embedded import EmbeddedEngine, Generated
from pipeline.errors import InvalidJob, PipelineError
from tests.pipeline.command import lines_of
from tests.pipeline.processes import SPAWNING, eventually, living

linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc and sets Linux's limits")
RUN = """
import sys, msgspec, resource
from pipeline import Job
from pipeline.engines.embedded import EmbeddedEngine
from pipeline.errors import PipelineError
if __name__ == "__main__":
    {before}
    try:
        EmbeddedEngine(2, buffer_size=4 << 20).run(msgspec.json.decode(sys.argv[1], type=Job), ["in"], "out")
    except PipelineError as error:
        sys.exit(str(error))
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)
"""


def start(bench, job, before=""):
    command = [sys.executable, "-c", RUN.format(before=before), msgspec.json.encode(job)]
    return subprocess.Popen(command, cwd=bench.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def leftovers(bench):
    return {path.name for path in bench.folder.iterdir()} - {"in", "job.py"}


@pytest.mark.parametrize("combiner", [None, "add"])
@pytest.mark.parametrize("reducers", [None, 3])
def test_counts_are_right_through_splits_spills_and_merges(bench, monkeypatch, combiner, reducers):
    monkeypatch.setattr(shuffle, "MOST_OPEN_RUNS", 3)
    rng = random.Random(1)
    vocabulary = [f"{'é' * 10}{number}" for number in range(300)] + ["common"] * 600
    text = "".join(" ".join(rng.choices(vocabulary, k=20)) + "\r\n" for _ in range(6000))
    bench.write("big.txt", text)
    bench.write("folder/small.txt", "common")
    bench.write("_skipped", "common")
    lines = bench.run("words", combiner, "add", reducers=reducers, engine=EmbeddedEngine(2, buffer_size=200_000))
    assert sorted(lines) == sorted(f"{word}\t{n}" for word, n in Counter([*text.split(), "common"]).items())
    assert len(list(bench.output.glob("part-*"))) == (reducers or 2)
    assert leftovers(bench) == {"out"}


@pytest.mark.parametrize("buffer_size", [1000, 1 << 20])
@pytest.mark.parametrize("reducers", [None, 2])
def test_records_that_share_no_key_are_reduced_with_or_without_a_shuffle(bench, buffer_size, reducers):
    rng = random.Random(1)
    lines = [" ".join(f"{line}-{rng.randrange(40)}" for _ in range(100)) for line in range(9)]
    for at in range(3):
        bench.write(str(at), "\n".join(lines[at::3]))
    stages = {}
    engine = EmbeddedEngine(2, buffer_size=buffer_size)
    options = {"records_share_no_key": True, "reducers": reducers, "progress": stages.__setitem__}
    found = bench.run("words", "add", "add", engine=engine, **options)
    assert sorted(found) == sorted(f"{word}\t{n}" for word, n in Counter(" ".join(lines).split()).items())
    assert ("reduce" in stages) == bool(reducers)


def test_a_reducer_with_a_cleanup_sees_every_key_though_records_share_none(bench):
    bench.steps("""
        class Keys(Reducer):
            seen = 0
            def reduce(self, key, values): self.seen += 1
            def cleanup(self): yield "keys", self.seen
    """)
    bench.write("a", "a b")
    bench.write("b", "c")
    assert bench.run("words", None, "Keys", records_share_no_key=True) == ["keys\t3"]


def test_input_can_be_generated_beside_files(bench):
    bench.steps("def repeat(times): yield b'a b\\n' * times")
    inputs = [str(bench.write("file", "b")), Generated("repeats", 12, f"{bench.folder}/job.py:repeat", 3)]
    EmbeddedEngine(2).run(bench.job(reducer="add"), inputs, str(bench.output))
    assert lines_of(bench.output) == ["a\t3", "b\t4"]


def test_a_key_with_very_many_values_gets_them_all(bench):
    bench.steps(
        "def many(line): yield from (('k', [n]) for n in range(50_000))\ndef n(k, v): yield k, sum(x for [x] in v)"
    )
    bench.write("a", "x")
    assert bench.run("many", None, "n") == [f"k\t{sum(range(50_000))}"]


def test_the_fields_codec(bench):
    bench.steps("""
        def fields(line): yield ("text", line), (line, "x|y")
        def join(key, values): yield key, sum(sorted(values), ())
    """)
    bench.write("a", "a\tb\na\tb\n")
    assert bench.run("fields", None, "join", codec="fields") == ["text|a\\tb\ta\\tb|x\\py|a\\tb|x\\py"]


def test_a_lone_value_is_not_combined(bench):
    bench.steps("def seen(key, values, context): context.count(key); yield key, sum(values)")
    bench.write("a", "once twice twice")
    assert bench.run("words", "seen", "add") == ["once\t1", "twice\t2"]
    assert bench.counters == {"twice": 1}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["b\t1", "a\t1", "b\t1"]),
        ({"reducers": 1}, ["a\t1", "b\t1", "b\t1"]),
        ({"combiner": "add"}, ["a\t1", "b\t2"]),
    ],
)
def test_the_reducer_is_optional(bench, options, expected):
    bench.write("a", "b a b")
    assert bench.run(**options) == expected


def test_empty_input_gives_empty_output(bench):
    bench.write("a", "")
    assert bench.run(reducer="add") == []


def test_each_stage_reports_progress_to_its_end(bench):
    bench.write("a", "a b")
    heard = {}
    bench.run(reducer="add", progress=heard.__setitem__)
    assert heard == {"map": 1, "reduce": 1}


NUMBERS = "".join(f"{number:03}\n" for number in range(100))


@pytest.mark.parametrize(
    ("stage", "name", "content", "options"),
    [
        ("map", "a", NUMBERS, {}),
        ("map", "a", NUMBERS, {"debug": True}),
        ("map", "a.gz", gzip.compress(NUMBERS.encode()), {}),
        ("map", "a", "<all>" + "<n>1</n>" * 100 + "</all>", {"format": "xml", "node": "n"}),
        ("reduce", "a", NUMBERS, {}),
        ("reduce", "a", NUMBERS, {"debug": True}),
    ],
    ids=range(6),
)
def test_progress_is_the_share_of_records_done_however_small_the_input(bench, stage, name, content, options):
    bench.steps("""
        import itertools
        numbers = itertools.count()
        def stalling(first, values=None, context=None):
            if next(numbers) == 40:
                context.status("at 40")
                while not os.path.exists(context.settings["go"]):
                    time.sleep(0.01)
    """)
    bench.write(name, content)
    heard, go = {}, bench.folder / "go"

    def hear(doing, done):
        if doing.endswith("at 40") and not heard:
            heard[doing] = done
            go.touch()

    steps = ("stalling",) if stage == "map" else ("words", None, "stalling")
    bench.run(*steps, progress=hear, settings={"go": str(go)}, **options)
    assert heard == {f"{stage}: at 40": pytest.approx(0.4, abs=0.03)}


def test_it_runs_from_a_thread_where_it_cannot_fork(bench):
    bench.write("a", "a a")
    lines = []
    thread = threading.Thread(target=lambda: lines.extend(bench.run(reducer="add")))
    thread.start()
    thread.join()
    assert lines == ["a\t2"]


def test_an_existing_output_is_left_alone(bench):
    bench.write("a", "a")
    bench.output.mkdir()
    with pytest.raises(InvalidJob, match="already exists"):
        bench.run()


def test_a_failure_deep_in_a_split_file_names_its_line_and_leaves_nothing(bench):
    bench.steps("def fragile(line): yield 'k', 1 // int(line)")
    bench.write("a.txt", f"{1:099}\n" * 20_000 + "0\n")
    with pytest.raises(PipelineError, match=r"(?s)a\.txt, line 20001\..*in fragile.*ZeroDivisionError"):
        bench.run("fragile", None, "add")
    assert leftovers(bench) == set()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def step(key, values): yield key, 1 / 0", r"(?s)combiner failed on the key 'a'.*ZeroDivisionError"),
        ("def step(key, values): yield key.upper(), 1", "must keep its key"),
        ("def step(key, values): yield key, sum(values) / len(list(values))", "values twice"),
        ("class step(Combiner):\n  def combine(s, k, v): s.v = v\n  def cleanup(s): yield 'a', sum(s.v)", "or late"),
        ("def step(key, values): return 'ab', 'cd'", "where a pair was due"),
        ("def step(key, values): yield key, object()", "cannot be written as JSON"),
        ("def step(key, values): sys.exit(0)", "SystemExit"),
        ("def step(key, values): os._exit(0)", r"worker died \(exit status 0\) while mapping"),
        ("def step(key, values): os.kill(os.getpid(), 9)", r"worker died \(signal 9\)"),
    ],
)
def test_a_faulty_step_is_an_error(bench, code, message):
    bench.steps(code)
    bench.write("a", "a a")
    with pytest.raises(PipelineError, match=message):
        bench.run("words", "step", "add")
    assert leftovers(bench) == set()


def test_a_mapper_that_raises_stop_iteration_does_not_pass_for_finished(bench):
    bench.steps("def hasty(line): return [next(iter(()))]")
    bench.write("a", "a")
    with pytest.raises(PipelineError, match="StopIteration"):
        bench.run("hasty", None, "add")


@linux
@pytest.mark.parametrize("stop", [signal.SIGINT, 9])
def test_no_process_of_a_job_outlives_its_parent(bench, stop):
    bench.steps(SPAWNING)
    for name in "ab":
        bench.write(name, "x" * 300_000)
    with start(bench, bench.job("spawning"), "import signal; signal.signal(2, signal.default_int_handler)") as parent:
        eventually(lambda: len(living(bench)) == 8)
        os.kill(parent.pid, stop)
        eventually(lambda: not living(bench))
    assert leftovers(bench) == set()


@linux
def test_a_foreign_program_ends_with_the_job(bench):
    bench.write("a", "x")
    program = Program(("sh", "-c", 'touch "$0/_$$"; exec sleep 600', str(bench.folder / "in")))
    with start(bench, bench.job(program), "import signal; signal.signal(2, signal.default_int_handler)") as parent:
        eventually(lambda: living(bench))
        parent.send_signal(signal.SIGINT)
        eventually(lambda: not living(bench))


@linux
def test_a_full_disk_is_one_clear_message(bench):
    bench.write("a", " ".join(map(str, range(50_000))))
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))"
    _, message = start(bench, bench.job(reducer="add"), limit).communicate()
    assert "is full" in message
    assert "Traceback" not in message
    assert leftovers(bench) == set()


@linux
def test_memory_does_not_grow_with_the_shuffle(bench):
    bench.steps("""
        def flood(line): yield from ((str(n % 3), "x" * 10_000) for n in range(20_000))
        def size(key, values): yield key, sum(map(len, values))
    """)
    bench.write("a", "x")
    megabytes, message = start(bench, bench.job("flood", None, "size")).communicate()
    assert not message
    assert int(megabytes) < 100
