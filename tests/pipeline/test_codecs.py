from datetime import date

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pipeline.codecs import FieldsCodec, JsonCodec, join_fields, split_fields, split_line
from pipeline.errors import PipelineError

awkward = st.text('\\|\t\r\n pnrte="é\u2028\x85') | st.text()
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | awkward,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(awkward, inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(awkward, max_size=5).map(tuple))
@example(())
@example(("",))
@example((r"\e",))
def test_fields_come_back_whatever_they_hold(fields):
    text = join_fields(fields)
    assert split_fields(text) == fields
    assert text.count("|") == max(len(fields) - 1, 0)
    assert not set(text) & set("\t\r\n")


def test_ordinary_fields_are_written_as_they_are():
    assert join_fields(("count", "2020-01-02", "Sea wall", "")) == "count|2020-01-02|Sea wall|"
    assert join_fields(("a|b", "c\\d\te")) == r"a\pb|c\\d\te"


@given(st.lists(st.lists(awkward, max_size=3).map(tuple), min_size=1, max_size=3))
def test_a_batch_of_field_values_comes_back(batch):
    codec = FieldsCodec()
    assert codec.decode_values(b"".join(codec.encode_value(value) + b"\n" for value in batch)) == batch


@given(st.lists(values, min_size=2, max_size=3).map(tuple), values)
def test_json_pairs_come_back_from_one_line(key, value):
    codec = JsonCodec(len(key), typed_keys=True)
    line = codec.encode_key(key) + b"\t" + codec.encode_value(value)
    assert len(line.splitlines()) == 1
    encoded_key, encoded_value = split_line(line, len(key))
    assert codec.decode_key(encoded_key) == key
    assert codec.decode_values(encoded_value + b"\n") == [value]


@given(awkward)
def test_any_text_splits_without_error(text):
    assert len(split_fields(text)) == (text.count("|") + 1 if text else 0)


def test_output_keys_are_plain_text():
    assert JsonCodec().encode_key(("a b", 7, date(2020, 1, 2))) == b"a b\t7\t2020-01-02"


@pytest.mark.parametrize("value", [float("inf"), {"mean": [float("nan")]}])
def test_what_json_would_turn_into_null_is_refused(value):
    with pytest.raises(PipelineError, match="infinity or NaN"):
        JsonCodec().encode_value(value)
