"""The records inside a JSON value: pandas' tables in their orients, and whatever an API wraps its results in."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from hansard.readers import fields
from hansard.readers.printed import singapore_json

# A row's key is a date where pandas had the dates for its index: in milliseconds, or written out.
_DATE_KEY = re.compile(r"-?\d{11,13}|\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]+)?|\d\d?[/.]\d\d?[/.]\d{4}")


class Row(msgspec.Struct):
    fields: dict[str, Any]
    outer_date: object = None  # the wrapper's, which may only be the day on which it was fetched


def rows_in(value: dict[str, Any]) -> list[Row]:
    """Nothing where the value is itself the record."""
    if singapore_json.SECTIONS in value:
        return []
    if table := _split(value) or _by_columns(value) or _by_index(value):
        return [Row(row) for row in table]
    nested = list(_nested(value))
    return nested if sum(_length(row.fields) for row in nested) > _length(value) else []


def _length(record: dict[str, Any]) -> int:
    if singapore_json.SECTIONS in record:
        return len(str(record))
    return sum(len(fields.text_of(record[name])) for name in fields.transcript_fields(record)[:1])


def _split(value: dict[str, Any]) -> list[dict[str, Any]]:
    columns, data, index = value.get("columns"), value.get("data"), value.get("index")
    if not (isinstance(columns, list) and isinstance(data, list) and all(isinstance(row, list) for row in data)):
        return []
    keys = index if isinstance(index, list) and len(index) == len(data) else [""] * len(data)
    return [
        _keyed(str(key), dict(zip(map(str, columns), row, strict=False))) for key, row in zip(keys, data, strict=True)
    ]


def _by_columns(value: dict[str, Any]) -> list[dict[str, Any]]:
    """Each column as an object with the same keys, or as a list of the same length."""
    columns = list(value.values())
    if not value or all(map(_is_row_key, value)):
        return []
    if all(isinstance(one, dict) and one.keys() == columns[0].keys() for one in columns):
        is_table = all(map(_is_row_key, columns[0])) or any(map(fields.is_known, value))
        keys = columns[0] if is_table and not any(map(fields.is_known, columns[0])) else []
        return [_keyed(key, {name: column[key] for name, column in value.items()}) for key in keys]
    if all(isinstance(one, list) and len(one) == len(columns[0]) > 1 for one in columns) and len(columns) > 1:
        rows = [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
        return rows if fields.field_named(fields.DATE, value) or fields.source_of(value)[1] else []
    return []


def _by_index(value: dict[str, Any]) -> list[dict[str, Any]]:
    """Records, or bare pages, under their numbers, dates or addresses."""
    if not all(map(_is_row_key, value)):
        return []
    return [_keyed(key, row if isinstance(row, dict) else {"value": row}) for key, row in value.items()]


def _is_row_key(key: str) -> bool:
    return bool(key.isdecimal() or _DATE_KEY.fullmatch(key) or fields.is_address(key[:2000]))


def _keyed(key: str, row: dict[str, Any]) -> dict[str, Any]:
    if _DATE_KEY.fullmatch(key):
        return row if fields.field_named(fields.DATE, row) else {**row, "date": key}
    return {**row, "url": key} if fields.is_address(key[:2000]) and not fields.source_of(row)[1] else row


def _nested(value: dict[str, Any]) -> Iterator[Row]:
    date = fields.field_named(fields.DATE, value)
    source, has_address = fields.source_of(value)
    for child in value.values():
        children = [one for one in (child if isinstance(child, list) else [child]) if isinstance(one, dict)]
        rows = [row for one in children for row in rows_in(one) or [Row(one)]]
        if not any(_length(row.fields) for row in rows):
            continue
        if rows[0].fields is child:  # one record, with its page a level down
            dated = {"date": date} if date and not fields.field_named(fields.DATE, child) else {}
            yield Row({**child, **dated, **({"url": source} if has_address and not fields.source_of(child)[1] else {})})
        else:
            yield from (Row(row.fields, row.outer_date or date) for row in rows)
