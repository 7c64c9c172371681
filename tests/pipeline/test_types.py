from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal

import pytest

from pipeline.errors import InvalidJob, PipelineError
from pipeline.fit import check, fits

SALE = """
    @dataclass
    class Sale:
        price: Decimal
        took: timedelta
        place: tuple[int, int]

    SALE = Sale(Decimal("0.10"), timedelta(seconds=1.5), (1, 2))
    def sales(line): yield (date(2020, 1, 2), 7), SALE
"""


@pytest.mark.parametrize(
    "reducer",
    [
        "def step(key: tuple[date, int], values: Iterable[Sale]): yield 'same', (key, *values) == EXPECTED",
        "def step(key: 'tuple[date, int]', values: 'list[Sale]'): yield 'same', (key, values[0]) == EXPECTED",
        """class step(Reducer[tuple[date, int], Sale, bool]):
        def reduce(self, key, values): yield 'same', (key, next(values)) == EXPECTED""",
    ],
)
def test_an_annotated_reducer_gets_what_was_yielded(bench, reducer):
    bench.steps(f"{SALE}    EXPECTED = (date(2020, 1, 2), 7), SALE\n    {reducer}")
    bench.write("a", "x")
    assert bench.run("sales", None, "step", keys=2) == ["same\ttrue"]


def test_without_annotations_keys_and_values_are_jsons_own_types(bench):
    bench.steps(f"{SALE}    def shown(key, values): yield repr(key), repr(*values)")
    bench.write("a", "x")
    assert bench.run("sales", None, "shown", keys=2) == [
        "('2020-01-02', 7)\t\"{'price': '0.10', 'took': 'PT1.5S', 'place': [1, 2]}\""
    ]


def test_a_value_is_taken_as_it_was_when_yielded(bench):
    bench.steps("""
        def growing(line):
            held = []
            for word in line.split():
                held.append(word)
                yield "k", held
    """)
    bench.write("a", "a b")
    assert bench.run("growing", reducers=1) == ['k\t["a"]', 'k\t["a","b"]']


@pytest.mark.parametrize(
    ("code", "options", "message"),
    [
        ("def step(k, v: Iterable[Decimal]) -> Iterator[tuple[str, str]]: ...", {"combiner": "step"}, "str, but"),
        (
            "class M(Mapper[str, timedelta]):\n  def map(self, line): ...\ndef r(k, v: Iterable[int]): ...",
            {"mapper": "M", "reducer": "r"},
            "yields values of type timedelta, but the reducer .* takes int",
        ),
        ("def m(line) -> Iterator[tuple[tuple[str, str], int]]: ...", {"mapper": "m", "reducer": "add"}, "--keys 2"),
        ("def r(k: str, v): ...", {"reducer": "r", "keys": 2}, "--keys 1"),
        ("def r(k, v: int): ...", {"reducer": "r"}, "Iterable"),
        ("def r(k, v: 'Iterable[Missing]'): ...", {"reducer": "r"}, "must be imported"),
        ("class P: ...\ndef r(k, v: Iterable[P]): ...", {"reducer": "r"}, "JSON cannot carry"),
        ("", {"format": "binary"}, r"takes \(line\), but would be called with \(name, stream\)"),
        ("class M(XmlMapper):\n  def map(self, element): ...", {"mapper": "M"}, "--format xml"),
        ("class M(Mapper): ...", {"mapper": "M"}, "no map method"),
        ("async def m(line): yield line, 1", {"mapper": "m"}, "cannot be a step"),
        ("", {"reducer": "words"}, r"\(key, values\)"),
        ("", {"mapper": "absent"}, "no function or class named absent"),
        ("def broken(:", {}, "(?s)cannot be imported.*SyntaxError"),
        ("", {"files": ("absent.txt",)}, "no file absent.txt"),
        ("", {"reducer": "add", "reducers": 0}, "reducers cannot be 0"),
        ("", {"format": "xml"}, "--node"),
    ],
)
def test_steps_that_do_not_fit_are_refused_before_the_start(bench, code, options, message):
    bench.steps(code)
    with pytest.raises(InvalidJob, match=message):
        check(bench.job(**options))


@pytest.mark.parametrize(
    ("given", "wanted", "verdict"),
    [
        (int, float, True),
        (float, int, False),
        (bool, int, False),
        (str, Decimal, False),
        (int, int | None, True),
        (int | None, int, False),
        (Literal["a"], str, True),
        (tuple[int, int], Sequence[float], True),
        (tuple[int, str], tuple[int, str], True),
        (tuple[int, str], tuple[int, str, str], False),
        (dict[str, int], dict[str, str], False),
        (list[Any], list[int], True),
    ],
)
def test_which_types_fit(given, wanted, verdict):
    assert fits(given, wanted) is verdict


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def m(line): yield 'k', 'text'", "(?s)reducer failed on the key 'k'.*Expected `int`, got `str`"),
        ("def m(line): yield ('a', 'b'), 1", "(?s)line 1.*Set --keys 2"),
    ],
)
def test_what_annotations_did_not_show_is_caught_as_it_runs(bench, code, message):
    bench.steps(f"{code}\ndef r(key, values: Iterable[int]): yield key, sum(values)")
    bench.write("a", "x")
    with pytest.raises(PipelineError, match=message):
        bench.run("m", None, "r")
