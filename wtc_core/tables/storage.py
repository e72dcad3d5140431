"""Keep a table in a project, losing nothing."""

import datetime as dt
import json
from collections.abc import Callable
from dataclasses import asdict
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from wtc_core.errors import WTCError
from wtc_core.tables.atomic import atomic_path
from wtc_core.tables.cells import cell_values
from wtc_core.tables.table import ReadOptions, Table

_KEY = b"wtc_table"
# No column of the user's has a name that starts with a space.
_FORMAT, _OBJECT = " format ", " object "
_TICK = dt.timedelta.resolution
# Parquet gives a column one type, so each cell of a mixed column is stored as a letter and a text.
_CODECS: dict[str, tuple[type, Callable[[Any], str], Callable[[str], Any]]] = {
    "s": (str, str, str),
    "m": (dt.datetime, str, dt.datetime.fromisoformat),
    "d": (dt.date, str, dt.date.fromisoformat),
    "t": (dt.time, str, dt.time.fromisoformat),
    "p": (dt.timedelta, lambda span: str(span // _TICK), lambda text: int(text) * _TICK),
    "n": (Decimal, str, Decimal),
    "b": (bytes, bytes.hex, bytes.fromhex),
    "j": (object, json.JSONEncoder(default=str).encode, json.loads),
}


def save_table(table: Table, path: str | Path) -> None:
    frame = {
        **dict(table.frame.items()),
        **{_FORMAT + name: codes for name, codes in table.formats.items()},
        **{_OBJECT + key: cells for key, cells in table.objects.items()},
    }
    about = {
        "header": table.header,
        "options": asdict(table.options),
        "sheets": table.sheets,
        "notes": table.notes,
        "codes": table.codes,
        "mixed": [name for name in frame if frame[name].dtype == object],
        "arrow": [name for name in frame if isinstance(frame[name].dtype, pd.ArrowDtype)],
    }
    columns = {
        name: pa.array(map(_encode, cell_values(column)), pa.large_string())
        if column.dtype == object
        else pa.array(column)
        for name, column in frame.items()
    }
    with atomic_path(path) as temporary, temporary.open("wb") as file:
        pq.write_table(pa.table(columns, metadata={_KEY: json.dumps(about)}), file)


def load_table(path: str | Path) -> Table:
    try:
        with pq.ParquetFile(path) as file:
            stored = file.read()
        about = json.loads(stored.schema.metadata[_KEY])
        columns = {}
        for name, column in zip(stored.column_names, stored.columns, strict=True):
            if name in about["mixed"]:
                cells = [_CODECS[text[0]][2](text[1:]) for text in column.to_pylist()]
                columns[name] = pd.Series(cells, dtype=object)
            else:
                columns[name] = column.to_pandas(types_mapper=pd.ArrowDtype if name in about["arrow"] else None)
        header = tuple(map(tuple, about["header"]))
        options = ReadOptions(**about["options"])
        formats, objects = (
            {name.removeprefix(kind): columns.pop(name) for name in list(columns) if name.startswith(kind)}
            for kind in (_FORMAT, _OBJECT)
        )
        sheets, notes, codes = tuple(about["sheets"]), tuple(about["notes"]), about.get("codes", {})
        return Table(pd.DataFrame(columns), header, options, sheets, notes, formats, objects, codes=codes)
    except (OSError, ValueError, LookupError, TypeError, pa.ArrowException) as error:
        raise WTCError(f"The saved table “{Path(path).name}” is missing or damaged. Upload the file again.") from error


def _encode(value: Any) -> str:
    letter, write = _writer(type(value))  # type: ignore[arg-type]  # a class is hashable
    return letter + write(value)


@cache
def _writer(kind: type) -> tuple[str, Callable[[Any], str]]:
    if kind in (int, bool, type(None)):  # The same JSON as the encoder's, in a tenth of the time.
        return "j", lambda value: "null" if value is None else str(value).lower()
    return next((letter, write) for letter, (base, write, _) in _CODECS.items() if issubclass(kind, base))
