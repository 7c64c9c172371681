import sys

import pytest

from pipeline import Program
from pipeline.errors import PipelineError

SUM = """
import itertools, sys
for key, lines in itertools.groupby((line.split("\\t") for line in sys.stdin), lambda parts: parts[0]):
    print(key, sum(int(parts[1]) for parts in lines), sep="\\t")
    print("reporter:counter:group,keys,1", file=sys.stderr)
"""


def python(*arguments):
    return Program((sys.executable, *arguments))


def test_a_shipped_program_combines_and_reduces_beside_a_python_mapper(bench):
    bench.steps("def lengths(line): yield from ((len(word), 1) for word in line.split())")
    bench.write("a", "a b cc")
    files = (str(bench.write("_sum.py", SUM)),)
    assert bench.run("lengths", python("_sum.py"), python("_sum.py"), files=files) == ["1\t2", "2\t1"]
    assert bench.counters == {"keys": 3}


def test_a_programs_values_reach_python_as_json_or_else_as_text(bench):
    bench.steps("def listed(key, values): yield key, list(values)")
    bench.write("a", "k\t1\nk\tsome words\nk\n")
    copy = python("-c", "import sys; sys.stdout.writelines(sys.stdin)")
    assert bench.run(copy, None, "listed") == ['k\t[1,"some words",null]']


def test_a_program_may_stop_reading_early(bench):
    bench.write("a", "k\t1\n" * 100_000)
    assert bench.run(python("-c", "print(input())")) == ["k\t1"]


@pytest.mark.parametrize(
    ("program", "message"),
    [(python("-c", "exit('it ' + 'broke')"), "(?s)status 1.*it broke"), (Program(("./absent",)), "cannot be started")],
)
def test_a_failing_program_fails_the_job(bench, program, message):
    bench.write("a", "x")
    with pytest.raises(PipelineError, match=message):
        bench.run(program)


def test_input_that_breaks_off_is_not_taken_for_its_end(bench):
    bench.write("a.gz", b"not gzip")
    with pytest.raises(PipelineError, match="damaged"):
        bench.run(python("-c", "import sys; sys.stdin.read()"))
