"""Write an SPSS data file, refusing what SPSS would cut."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from wtc_core.errors import WTCError
from wtc_core.tables.cells import cell_text, cell_values
from wtc_core.tables.table import Table, concat_tables

# All in bytes of UTF-8.
_LONGEST_NAME, _LONGEST_WORDING, _LONGEST_VALUE_LABEL, _LONGEST_TEXT = 64, 255, 120, 32_767
_RESERVED = {"all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with"}
# Not "007", "+44" or an id of many digits, which would change as numbers.
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?", re.ASCII)


def check_fits_spss(table: Table) -> None:
    for name, column in table.frame.items():
        texts = [] if column.dtype.kind in "biufmM" else map(cell_text, cell_values(column))
        for number, text in enumerate(texts, 1):
            if len(text) > _LONGEST_TEXT / 4 and len(text.encode()) > _LONGEST_TEXT:
                raise WTCError(
                    f"Text {number:,} of column “{name}” is longer than the {_LONGEST_TEXT:,} bytes that an SPSS "
                    "variable holds. Save as CSV instead."
                )


def write_spss(tables: Iterable[Table], path: Path) -> None:
    """A column's title, or the wording below it, is its variable's label."""
    import pyreadstat

    table = concat_tables(tables)
    check_fits_spss(table)
    names = dict(zip(table.columns, variable_names(table.columns), strict=True))
    frame = pd.DataFrame({name: _variable(table.shown(column, only_ids=True)) for column, name in names.items()})
    wording = [
        table.coded[column].wording if column in table.coded else _wording(column, titles)
        for column, titles in zip(table.columns, zip(*table.header_rows, strict=True), strict=True)
    ]
    value_labels: dict[str, dict[float, str]] = {
        names[column]: {code: _cut(label, _LONGEST_VALUE_LABEL) for code, label in coded.labels.items()}
        for column, coded in table.coded.items()
    }
    formats = {name: _number_format(cells) for name, cells in frame.items() if cells.dtype.kind == "f"}
    try:
        pyreadstat.write_sav(
            frame,
            path,
            column_labels=[_cut(each, _LONGEST_WORDING) for each in wording],
            variable_value_labels=value_labels,
            variable_measure=dict.fromkeys(frame, "nominal") | dict.fromkeys(formats.keys() - value_labels, "scale"),
            variable_format=formats,
            row_compress=True,
        )
    except (pyreadstat.PyreadstatError, pyreadstat.ReadstatError) as error:
        raise WTCError(f"The SPSS file could not be written ({error}). Check the free space, or save as CSV.") from None


def variable_names(columns: Sequence[str]) -> list[str]:
    """As near to the columns' names as SPSS allows, and each different."""
    names, taken = [], set(_RESERVED)
    for column in columns:
        stem = "_".join(
            "".join(c if unicodedata.category(c)[0] in "LM" or c.isdecimal() else " " for c in column).split()
        )
        stem = stem if stem[:1].isalpha() else f"v{stem}"
        endings = ("" if number == 1 else f"_{number}" for number in count(1))
        tries = (_cut(stem, _LONGEST_NAME - len(ending)).rstrip("_") + ending for ending in endings)
        names.append(next(name for name in tries if name.casefold() not in taken))
        taken.add(names[-1].casefold())
    return names


def _variable(column: pd.Series) -> pd.Series:
    """Numbers if every cell is one, however the file had stored it. Dates stay dates, and all else is text."""
    if column.dtype.kind == "f" or (column.dtype.kind in "iu" and column.dtype.itemsize < 8):
        return pd.Series(cell_values(column), dtype=float)
    values = cell_values(column)
    filled = [value for value in values if value is not None and value != ""]
    if filled and all(map(_is_number, filled)):
        return pd.Series([None if value is None or value == "" else float(value) for value in values], dtype=float)
    if filled and all(isinstance(value, dt.date) and not getattr(value, "tzinfo", None) for value in filled):
        if all(type(value) is dt.date for value in filled):
            return pd.Series([value or None for value in values], dtype=object)
        return pd.Series([value or None for value in values], dtype="datetime64[us]")
    # The writer would end a text at a NUL.
    return pd.Series([cell_text(value).replace("\0", " ") for value in values], dtype="str")


def _is_number(value: Any) -> bool:
    return isinstance(value, float) or (
        isinstance(value, int | str | Decimal) and bool(_PLAIN_NUMBER.fullmatch(str(value)))
    )


def _number_format(numbers: pd.Series) -> str:
    """How SPSS shows them. It stores every digit."""
    known = numbers.dropna()
    decimals = next((places for places in range(4) if known.round(places).eq(known).all()), 4)
    digits = len(f"{known.abs().max():.0f}") if len(known) else 1
    return f"F{min(max(digits + decimals + 2, 8), 40)}.{decimals}"


def _wording(column: str, titles: Sequence[str]) -> str:
    return titles[1] if len(titles) > 1 and titles[1].strip() else column


def _cut(text: str, most_bytes: int) -> str:
    return " ".join(text.replace("\0", " ").split()).encode()[:most_bytes].decode(errors="ignore")
