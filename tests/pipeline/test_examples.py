from pathlib import Path

import pytest

import pipeline
from tests import cluster
from tests.pipeline.command import hansard, lines_of

EXAMPLES = Path(pipeline.__file__).parent / "examples"
# Worked out from the examples' data: the output, and the counters.
EXPECTED = {
    "query_times/range.toml": (
        [
            'e-reader\t["PT31S","PT31S"]',
            'phone\t["PT2S","PT9S"]',
            'tablet\t["PT3.5S","PT12.5S"]',
            'watch\t["PT20S","PT70S"]',
        ],
        ["lines without a time: 2"],
    ),
    "query_times/minimum.toml": (
        ['e-reader\t"PT31S"', 'phone\t"PT2S"', 'tablet\t"PT3.5S"', 'watch\t"PT20S"'],
        ["lines without a time: 2"],
    ),
    "query_times/summary.toml": (
        [
            'e-reader\t{"minimum":"PT31S","mean":"PT31S","maximum":"PT31S"}',
            'phone\t{"minimum":"PT2S","mean":"PT5S","maximum":"PT9S"}',
            'tablet\t{"minimum":"PT3.5S","mean":"PT8S","maximum":"PT12.5S"}',
            'watch\t{"minimum":"PT20S","mean":"PT45S","maximum":"PT70S"}',
        ],
        ["lines without a time: 2"],
    ),
    "stores/job.toml": (
        [
            'Bicycles\tCrédit du Quai\t"45500.00"',
            'Bicycles\tHarbour Bank\t"200000.30"',
            'Outdoors\tHarbour Bank\t"309999.99"',
        ],
        ["stores without a survey: 1"],
    ),
    "documents/job.toml": (["(unknown)\t1", "Author One\t5", "Author Two\t6"], []),
    "member_words/job.toml": (
        ['A.B. Varnel\t{"harbour":4,"ferry":3}', 'C.D. Orlande\t{"budget":4,"taxes":2}'],
        ["transcripts: 2"],
    ),
}


def test_every_example_is_tested():
    assert {path.relative_to(EXAMPLES).as_posix() for path in EXAMPLES.rglob("*.toml")} == set(EXPECTED)


@pytest.mark.parametrize("engine", ["embedded", pytest.param("hadoop", marks=pytest.mark.cluster)])
@pytest.mark.parametrize("example", EXPECTED)
def test_an_example_gives_the_same_output_on_either_engine(tmp_path, example, engine):
    options = ["--hdfs", cluster.address()] if engine == "hadoop" else []
    done = hansard("submit", EXAMPLES / example, "--output", "out", *options, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    lines, counters = EXPECTED[example]
    assert lines_of(tmp_path / "out") == lines
    assert set(counters) <= set(done.stderr.splitlines())
