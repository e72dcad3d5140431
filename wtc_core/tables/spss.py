"""Read an SPSS data file."""

import math
import pickle
import subprocess
import sys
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
    columns, about = _parse(path, options.encoding)
    names = about.column_names
    check_shape(about.number_rows or 0, len(names))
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
    codes = {
        unique: {label.strip(): code for code, label in labels[name].items() if isinstance(code, int | float)}
        for name, unique in zip(names, frame.columns, strict=True)
        if name in labels
    }
    table = Table(frame, header, ReadOptions(encoding=options.encoding), notes=notes, codes=codes)
    for start in range(0, max(len(table), 1), rows):
        yield table.take(range(start, min(start + rows, len(table))))


def _parse(path: Path, encoding: str | None) -> tuple[Any, Any]:
    program = Path(__file__).with_name("spss_child.py")
    arguments = [program, path, encoding or "", limits.MAX_ROWS, limits.MAX_CELLS]
    child = subprocess.run([sys.executable, "-P", *map(str, arguments)], capture_output=True, check=False)
    if child.returncode:
        *_, reason = ["it is damaged", *child.stderr.decode(errors="replace").strip().splitlines()]
        raise WTCError(
            f"It is not an SPSS file that can be opened ({reason.split(': ', 1)[-1][:200]}). "
            "Save it again, or choose its encoding."
        )
    return pickle.loads(child.stdout)


def _value(cell: Any, labels: Mapping[Any, str]) -> Any:
    if isinstance(cell, float) and math.isnan(cell):
        return None
    return labels.get(cell) or whole_if_exact(cell)
