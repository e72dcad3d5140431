"""Single cells, and columns of them, between Python, text and Arrow."""

import datetime as dt
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

NUMBER = re.compile(r"[-+]?[$€£]?\s?[.,]?\d[\d.,'\s]*(?:[eE][-+]?\d+)?\s?[%$€£]?")
DATE = re.compile(
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    r"|(?:[a-z]{3,9},? )?(?:\d{1,2}[- ][a-z]{3,9}|[a-z]{3,9} \d{1,2}),?[- ]\d{2,4})"
    r"(?:(?:T|,? +)\d{1,2}:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:Z|[a-z]{3,4})?(?:[-+][\d:]+)?))?",
    re.IGNORECASE,
)


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def cell_values(column: pd.Series) -> list[Any]:
    """Plain Python values, with `None` for every kind of missing."""
    if column.dtype == object:
        return column.where(column.notna(), None).tolist()
    array = pa.array(column)
    if array.type == pa.float32():  # Widened directly, 0.93 would print as 0.9300000071525574.
        array = array.cast(pa.string()).cast(pa.float64())
    if array.type == pa.float64():
        array = pc.if_else(pc.is_nan(array), None, array)
    return array.to_pylist()


def whole_if_exact(value: Any) -> Any:
    """Excel and SPSS store 7 as 7.0."""
    return int(value) if type(value) is float and value.is_integer() and abs(value) < 1e15 else value


def to_series(values: Sequence[Any]) -> pd.Series:
    """A column in which nothing is converted."""
    kinds = set(map(type, values))
    if kinds in (set(), {str}, {str, type(None)}):
        return pd.Series(pa.array(values, pa.large_string()), dtype="str")
    return pd.Series(values, dtype=object)


def to_arrow(column: pd.Series) -> pa.Array:
    """The column in its own type or, where no one type holds every value, as text."""
    if column.dtype != object:
        return pa.array(column)
    values = cell_values(column)
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {dt.date, dt.datetime}:
        return pa.array(pd.to_datetime(column))
    if len(kinds) <= 1 or kinds == {int, float}:
        with suppress(pa.ArrowException, OverflowError):
            array = pa.array(values)
            if "struct<>" not in str(array.type):  # Parquet has no empty object.
                return array
    return text_array(values)


def text_array(values: Sequence[Any]) -> pa.Array:
    return pa.array([None if value is None else cell_text(value) for value in values], pa.large_string())
