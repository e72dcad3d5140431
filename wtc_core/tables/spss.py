"""Read an SPSS data file."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.cells import to_series, whole_if_exact
from wtc_core.tables.size import check_bytes, check_shape
from wtc_core.tables.table import ReadOptions, Table, unique_names


def read_spss(path: Path, options: ReadOptions, rows: int) -> Iterator[Table]:
    """The questions' wording is a second header row, and a code that has a label is shown as that."""
    _, about = _read_sav(path, options, metadataonly=True)
    names = about.column_names
    check_shape(about.number_rows or 0, len(names))
    most = min(limits.MAX_ROWS, limits.MAX_CELLS // max(len(names), 1))  # A file need not state its length.
    columns, _ = _read_sav(path, options, row_limit=most + 1)
    if not columns:
        raise WTCError("It is empty. Choose a file with texts in it.")
    check_shape(len(columns[names[0]]), len(names))
    labels = about.variable_value_labels
    frame = pd.DataFrame(
        {
            unique: to_series([_value(cell, labels.get(name, {})) for cell in columns.pop(name)])
            for name, unique in zip(names, unique_names(names), strict=True)
        }
    )
    check_bytes(int(frame.memory_usage().sum()), limits.MAX_FILE_BYTES)
    wording = tuple(label or "" for label in about.column_labels)
    header = (tuple(names), wording) if any(wording) else (tuple(names),)
    notes = ("Codes that have a label are shown, and exported, as that label.",) if labels else ()
    table = Table(frame, header, ReadOptions(encoding=options.encoding), notes=notes)
    for start in range(0, max(len(table), 1), rows):
        yield table.take(range(start, min(start + rows, len(table))))


def _read_sav(path: Path, options: ReadOptions, **how: Any) -> tuple[Any, Any]:
    import pyreadstat

    try:
        with path.open("rb") as file:
            # Without `user_missing`, an answer such as 99, “Refused”, would become an empty cell.
            return pyreadstat.read_sav(file, encoding=options.encoding, user_missing=True, output_format="dict", **how)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError) as error:
        raise WTCError(
            f"It is not an SPSS file that can be opened ({error}). Save it again, or choose its encoding."
        ) from error


def _value(cell: Any, labels: Mapping[Any, str]) -> Any:
    if isinstance(cell, float) and math.isnan(cell):
        return None
    return labels.get(cell) or whole_if_exact(cell)
