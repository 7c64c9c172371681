import pytest

from pipeline.errors import InvalidJob, PipelineError
from pipeline.fit import check

SALES = """[
{"shop": {"town": "Aby"}, "price": 3, "item": "red kite"},
{"shop": {"town": "Aby"}, "price": 4.5, "item": "Red rope"},

{"shop": {"town": "Eke"}, "price": 10, "item": "tent"},
{"shop": {"town": "Eke"}, "price": null, "item": "gift"}
]"""


def use(name, **settings):
    return {"use": name, **settings}


@pytest.fixture
def sales(bench):
    bench.write("sales.json", SALES)
    return bench


def test_records_flow_from_json_to_a_sum(sales):
    mapper = (
        use("parse_json"),
        use("select", fields={"town": "shop.town", "price": "price"}),
        use("filter", field="price"),
        use("emit", key="town", value=["price"]),
    )
    total = (use("sum", field="price"),)
    assert sales.run(mapper, total, total) == ["Aby\t7.5", "Eke\t10"]


@pytest.mark.parametrize(
    ("tests", "items"),
    [
        ({"field": "price", "equals": 10}, ["tent"]),
        ({"field": "price", "at_least": 4, "at_most": 9}, ["Red rope"]),
        ({"field": "item", "one_of": ["gift", "tent"], "drop": True}, ["red kite", "Red rope"]),
        ({"field": "item", "matches": "^red"}, ["red kite"]),
        ({"field": "item", "in_file": "_list.txt"}, ["tent", "gift"]),
    ],
)
def test_filters(sales, tests, items):
    files = (str(sales.write("_list.txt", "tent\r\ngift".encode("utf-16"))),)
    mapper = (use("parse_json"), use("filter", **tests), use("emit", key="item"))
    assert sales.run(mapper, files=files) == [f"{item}\t1" for item in items]


def test_words_are_counted_under_a_key_of_two_parts(sales):
    mapper = (use("parse_json"), use("words", field="item", lower=True), use("emit", key=["shop.town", "word"]))
    assert sales.run(mapper, None, (use("count"),), keys=2)[:2] == ["Aby\tkite\t1", "Aby\tred\t2"]


def test_scripts_change_drop_and_emit(sales):
    mapper = (
        use("parse_json"),
        use("script", code="record = record | {'twice': record['price'] * 2} if record['price'] else None"),
        use("emit", key="shop.town", value="twice"),
    )
    script = """
        for value in values:
            context.count("seen")
            if value < 10:
                emit(key, value)
    """
    assert sorted(sales.run(mapper, None, (use("script", code=script),))) == ["Aby\t6", "Aby\t9.0"]
    assert sales.counters == {"seen": 3}


def test_users_components_run_beside_a_step_in_code(sales):
    sales.steps("""
        from pipeline.components import Component

        def priced(record, above: Decimal, context):
            if (record["price"] or 0) > above:
                yield record | {"shop": context.input_name}

        class Last(Component):
            def process(self, record): self.last = record
            def cleanup(self): yield self.last
    """)
    file = sales.folder / "job.py"
    mapper = (
        use("parse_json"),
        use(f"{file}:priced", above="3.5"),
        use(f"{file}:Last"),
        use("emit", key="shop", value="price"),
    )
    assert sales.run(mapper, None, "add") == ["sales.json\t10"]


@pytest.mark.parametrize(
    ("component", "message"),
    [
        (use("sumn"), "one of: parse_json"),
        ({}, "`use` must be"),
        (use("select"), "missing .*'fields'"),
        (use("emit", kee="a"), "Its settings are: key, value"),
        (use("words", lower="yes"), "the setting lower is wrong"),
        (use("filter", field="a", matches="("), "not a regular expression"),
        (use("script", code="a = 1\nb = ("), "line 2 of the script"),
    ],
)
def test_a_wrong_component_is_refused_before_the_start(bench, component, message):
    with pytest.raises(InvalidJob, match=f"map component 1.*{message}"):
        check(bench.job((component,)))


def test_counting_combined_values_is_refused(bench):
    with pytest.raises(InvalidJob, match="use sum"):
        check(bench.job("words", "add", (use("count"),)))


@pytest.mark.parametrize(
    ("components", "message"),
    [
        ((use("emit", key="town"),), r"no field town. It has: shop, price, item.\nIn map component 2 \(emit\)"),
        ((use("filter", field="prise"), use("emit", key="item")), "no field prise"),
        ((), "End the list with emit"),
        ((use("script", code="x = 1 / 0"),), "x = 1 / 0.*ZeroDivisionError"),
    ],
)
def test_a_failure_names_the_line_and_the_component(sales, components, message):
    with pytest.raises(PipelineError, match=f"(?s)sales.json, line 2.*{message}"):
        sales.run((use("parse_json"), *components))
