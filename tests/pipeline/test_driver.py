import os
import subprocess
import sys
from io import BytesIO

import msgspec
import pytest

from pipeline import Job, Program
from pipeline.driver import stream
from pipeline.errors import PipelineError
from pipeline.formats import pack


def piped(job, stage, data):
    output = BytesIO()
    stream(job, stage, BytesIO(data), output)
    return output.getvalue()


def in_order(data):
    return b"".join(sorted(data.splitlines(keepends=True)))


def task(bench, job, stage, data, *flags, **environment):
    spec = bench.folder / "job.json"
    spec.write_bytes(msgspec.json.encode(job))
    command = [sys.executable, *flags, "-m", "pipeline.driver", stage, spec]
    return subprocess.run(command, input=data, capture_output=True, env=os.environ | environment)


def test_a_job_travels_as_json():
    job = Job(
        name="j", mapper=({"use": "a/b.py:c", "n": 1},), combiner=Program(("cat",)), reducer="m:f", files=("a/x",)
    )
    assert msgspec.json.decode(msgspec.json.encode(job), type=Job) == job
    assert job.local_files() == ["a/x", "a/b.py"]
    assert job.relocated().local_files() == ["x", "b.py"]


@pytest.mark.parametrize("combines", [0, 1, 3])
def test_a_shell_pipe_gives_the_result_however_often_it_combines(bench, combines):
    job = bench.job("words", "add", "add")
    data = piped(job, "map", b"b a\r\nb\rc b")
    for _ in range(combines):
        data = piped(job, "combine", in_order(data))
    assert piped(job, "reduce", in_order(data)) == b"a\t1\nb\t3\nc\t1\n"


def test_unsorted_input_to_a_reducer_is_refused(bench):
    with pytest.raises(PipelineError, match="LC_ALL=C sort"):
        piped(bench.job(reducer="add"), "reduce", b"b\t1\na\t1\nb\t1\n")


def test_a_line_without_a_value_is_refused(bench):
    with pytest.raises(PipelineError, match="Line 2"):
        piped(bench.job(reducer="add"), "reduce", b"a\t1\nb\n")


def test_what_a_combiner_holds_back_leaves_in_order(bench):
    bench.steps("""
        class Late(Combiner):
            def setup(self): self.held = []
            def combine(self, key, values): self.held.insert(0, (key, sum(values)))
            def cleanup(self): yield from self.held
    """)
    assert piped(bench.job("words", "Late"), "combine", b"a\t1\na\t1\nb\t1\n") == b"a\t2\nb\t1\n"


def test_nothing_that_a_step_prints_reaches_the_stream(bench):
    bench.steps("""
        print("on import")
        def noisy(line):
            print("by print")
            os.write(1, b"by descriptor")
            os.system("echo by a child; cat")
            yield line, 1
    """)
    done = task(bench, bench.job("noisy"), "map", b"a\nb\n")
    assert done.stdout == b"a\t1\nb\t1\n"
    assert all(words in done.stderr for words in (b"on import", b"by print", b"by descriptor", b"by a child"))


def test_counters_and_status_are_reported_only_to_hadoop(bench):
    bench.steps("""
        def counting(line, context):
            context.count("lines, all")
            context.status("at\\nwork")
            yield context.input_name, 1
    """)
    job = bench.job("counting")
    assert task(bench, job, "map", b"a\nb\n").stderr == b""
    done = task(bench, job, "map", b"a\nb\n", mapreduce_task_attempt_id="a", mapreduce_map_input_file="hdfs://h/a%20b")
    assert done.stdout == b"a b\t1\n" * 2
    assert [line for line in done.stderr.splitlines() if line] == [
        b"reporter:status:at work",
        b"reporter:counter:pipeline,lines all,2",
    ]


def test_a_failure_shows_the_line_the_traceback_and_the_notes(bench):
    bench.steps("""
        def fragile(line):
            if line == "bad":
                error = ValueError("no good")
                error.add_note("a note")
                raise error
    """)
    done = task(bench, bench.job("fragile"), "map", b"fine\nbad\n")
    message = done.stderr.decode()
    assert done.returncode == 1
    assert all(words in message for words in ("line 2.", "in fragile", "ValueError: no good", "a note"))
    assert "tasks.py" not in message


def test_packed_input_reaches_the_mapper_as_it_was(bench):
    bench.steps("def sizes(name, stream): yield name, list(stream.read())")
    job = bench.job("sizes", format="binary")
    packed = b"".join(pack(job, bench.write("é.bin", b"\r\n\0\xff")))
    assert piped(job, "map", packed).decode() == "é.bin\t[13,10,0,255]\n"


def test_a_task_imports_little(bench):
    imported = task(bench, bench.job(), "map", b"a\n", "-X", "importtime").stderr.decode()
    names = {line.rpartition("|")[2].strip().partition(".")[0] for line in imported.splitlines()}
    assert "msgspec" in names
    assert not names & {"hansard", "lxml", "typer", "hdfs", "multiprocessing", "bs4"}


def test_lone_values_can_stand_while_the_others_are_reduced(tmp_path):
    (tmp_path / "steps.py").write_text("def mark(key, values): yield key, ('reduced', *sorted(v[0] for v in values))")
    step = f"{tmp_path / 'steps.py'}:mark"
    job = Job(name="lone", mapper=step, reducer=step, codec="fields", lone_values_stand=True)
    out = BytesIO()
    stream(job, "reduce", BytesIO(b"a\t1\nb\t3\nb\t2\nb\t4\n"), out)
    assert out.getvalue() == b"a\t1\nb\treduced|2|3|4\n"
