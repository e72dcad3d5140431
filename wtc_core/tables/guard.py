"""The `'` that keeps a spreadsheet from running a CSV cell: added on the way out, taken off on the way back."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd

from wtc_core.tables.cells import NUMBER, cell_text, cell_values
from wtc_core.tables.table import Table

# A text that looks guarded already gets another `'`, so that taking one off is always right.
_FORMULA = re.compile(r"'*\s*[-+=@]\s*\S")
_LABELS = re.compile(r"(predicted_label|.+_no_label_reason)(_\d+)?", re.DOTALL)


def needs_guard(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not NUMBER.fullmatch(text.strip())


def guard_formula(text: str) -> str:
    return f"'{text}" if needs_guard(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and needs_guard(text[1:]) else text


def count_guarded(table: Table, *, with_header: bool = True) -> int:
    """How many cells of the table a CSV for spreadsheets changes."""
    in_header = sum(needs_guard(title) for row in table.header_rows for title in row) if with_header else 0
    return in_header + sum(_count_in_column(table.shown(name)) for name in table.columns)


def _count_in_column(column: pd.Series) -> int:
    if column.dtype.kind in "biufM":
        return 0
    if column.dtype == "str":
        column = column[~column.str.match("[A-Za-z0-9]")]
    return sum(needs_guard(cell_text(value)) for value in cell_values(column))


def has_labels(titles: Sequence[str]) -> bool:
    """Whether a row of names has the column that every export adds."""
    return any(map(_LABELS.fullmatch, titles))


def is_fully_guarded(rows: Iterable[Sequence[str]]) -> bool:
    return not any(needs_guard(cell) for row in rows for cell in row if not cell.startswith("'"))
