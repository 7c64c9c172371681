"""Rows as pandas DataFrames, whose types do not depend on what the rows hold."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

import pandas as pd

from hansard.warehouse.schema import Column

_DTYPES = {int: "int64", float: "float64", bool: "bool", date: "datetime64[s]"}


def frame(columns: list[Column], rows: Iterable[Sequence[Any]], text: str = "string") -> pd.DataFrame:
    dtypes = _DTYPES | {str: text}
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    return pd.DataFrame(
        {
            one.name: pd.Series(own, dtype="Int64" if one.type is int and one.nullable else dtypes[one.type])
            for one, own in zip(columns, values, strict=True)
        }
    )
