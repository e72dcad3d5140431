"""The one way out for every table."""

import csv
import gzip
import io
import json
import tempfile
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO, TextIO

import pandas as pd
import pyarrow as pa

from wtc_core.errors import WTCError
from wtc_core.tables.atomic import atomic_path, temporary_beside, write_error
from wtc_core.tables.cells import cell_text, cell_values
from wtc_core.tables.excel_write import check_fits_excel, write_workbook
from wtc_core.tables.grid import counted
from wtc_core.tables.guard import count_guarded, guard_formula
from wtc_core.tables.number_formats import Percentage
from wtc_core.tables.parquet import write_parquet
from wtc_core.tables.sheet import Sheet
from wtc_core.tables.spss_write import check_fits_spss, write_spss
from wtc_core.tables.table import Table

OUTPUT_SUFFIXES = (".csv", ".tsv", ".xlsx", ".sav", ".parquet", ".jsonl", ".csv.gz", ".tsv.gz", ".jsonl.gz")


def write_table(
    tables: Table | Iterable[Table],
    path: str | Path,
    *,
    exact: bool = False,
    extra_sheets: Mapping[str, pd.DataFrame | Sheet] | None = None,
) -> tuple[str, ...]:
    """Write a table, or the chunks of one, in the format that the suffix names.

    `exact` writes CSV and TSV for programs: no `'` before formulas and no decimal commas.
    Only Excel has room for `extra_sheets`. Returns notes on any cells that were changed.
    """
    suffix = _suffix(Path(path))
    chunks = iter([tables] if isinstance(tables, Table) else tables)
    first = next(chunks, None)
    if first is None:
        raise WTCError("There are no rows to write.")
    chunks = chain([first], chunks)
    guarded = 0
    with atomic_path(path) as temporary:
        if suffix == ".xlsx":
            write_workbook(chunks, temporary, extra_sheets or {})
        elif suffix == ".sav":
            write_spss(chunks, temporary)
        elif suffix == ".parquet":
            write_parquet(chunks, temporary)
        else:
            with temporary.open("wb") as raw, _as_text(raw, suffix) as file:
                if suffix.startswith(".jsonl"):
                    _write_json_lines(chunks, file)
                else:
                    # Whoever has semicolon files has an Excel that expects semicolons.
                    in_csv = ";" if first.options.separator == ";" else ","
                    guarded = _write_delimited(chunks, file, "\t" if suffix.startswith(".tsv") else in_csv, exact)
    return (guard_note(guarded),) if guarded else ()


def guard_note(cells: int) -> str:
    return f"The CSV has a ' in front of {counted(cells, 'cell')} that a spreadsheet would run as a formula."


def table_bytes(
    tables: Table | Iterable[Table],
    suffix: str,
    *,
    exact: bool = False,
    extra_sheets: Mapping[str, pd.DataFrame | Sheet] | None = None,
) -> bytes:
    """What `write_table` would put in a file, for a download."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"table.{suffix.lstrip('.')}")
        write_table(tables, path, exact=exact, extra_sheets=extra_sheets)
        return path.read_bytes()


def check_output(path: str | Path, inputs: Iterable[str | Path] = (), table: Table | None = None) -> None:
    """Raise now what `write_table` would raise after the work is done."""
    suffix = _suffix(Path(path))
    check_writable(Path(path), inputs)
    if table is not None:
        check_fits(table, suffix)


def check_fits(table: Table, suffix: str) -> None:
    if suffix == ".xlsx":
        check_fits_excel(table)
    elif suffix == ".sav":
        check_fits_spss(table)


def check_writable(path: Path, inputs: Iterable[str | Path]) -> None:
    try:
        if path.is_dir():
            raise WTCError(f"“{path}” is a folder. Give the name of a file.")
        if path.exists():
            if any(Path(source).exists() and path.samefile(source) for source in inputs):
                raise WTCError(f"“{path.name}” is an input, and would be overwritten. Choose another name.")
            path.open("rb+").close()
            # Outside Windows, and on shared drives, Excel's only lock is a file beside the workbook.
            if path.with_name(f"~${path.name}").exists():
                raise PermissionError
        probe = temporary_beside(path)
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise write_error(path, error) from error


def _suffix(path: Path) -> str:
    for suffix in OUTPUT_SUFFIXES:
        if path.name.lower().endswith(suffix):
            return suffix
    raise WTCError(f"Cannot tell the format of “{path.name}”. End its name with one of: {', '.join(OUTPUT_SUFFIXES)}.")


def _as_text(raw: BinaryIO, suffix: str) -> TextIO:
    # Without a byte-order mark Excel garbles accents.
    encoding = "utf-8" if suffix.startswith(".jsonl") else "utf-8-sig"
    # With no name given, gzip would store the temporary one and unpack under it.
    stream: Any = gzip.GzipFile("", "wb", 6, raw) if suffix.endswith(".gz") else raw
    return io.TextIOWrapper(stream, encoding, newline="")


def _write_delimited(tables: Iterable[Table], file: TextIO, separator: str, exact: bool) -> int:
    """Returns how many cells were guarded."""
    guarded = 0
    decimal_mark = "," if separator == ";" else "."  # That Excel would read 0.931 as 931.

    def for_spreadsheet(value: Any) -> str:
        if type(value) is str and value[:1].isalnum():  # Most cells, and no formula starts so.
            return value
        if isinstance(value, (float, Decimal, Percentage)):
            return str(value).replace(".", decimal_mark)
        return guard_formula(cell_text(value))

    as_text = cell_text if exact else for_spreadsheet
    # The reader tells the two kinds apart by their line ends. With `lineterminator`, a lone CR would go unquoted.
    plain_ends = SimpleNamespace(write=lambda line: file.write(line[:-2] + "\n"))
    writer = csv.writer(plain_ends if exact else file, delimiter=separator)
    for number, table in enumerate(tables):
        if number == 0:
            writer.writerows(map(as_text, row) for row in table.header_rows)
        columns = [_cell_texts(table.shown(name), as_text) for name in table.columns]
        writer.writerows(zip(*columns, strict=True))
        guarded += 0 if exact else count_guarded(table, with_header=number == 0)
    return guarded


def _cell_texts(column: pd.Series, as_text: Callable[[Any], str]) -> Iterable[str]:
    if column.dtype.kind not in "iuf":
        return map(as_text, cell_values(column))
    # The probabilities of many classes are millions of cells, but few values.
    coded = pa.chunked_array([pa.array(column)]).combine_chunks().dictionary_encode("encode")
    texts = list(map(as_text, cell_values(pd.Series(coded.dictionary, dtype=pd.ArrowDtype(coded.dictionary.type)))))
    return map(texts.__getitem__, coded.indices.to_numpy().data)


def _write_json_lines(tables: Iterable[Table], file: TextIO) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    for table in tables:
        titles = table.header_rows[0]
        keys = titles if all(titles) and len(set(titles)) == len(titles) else table.columns
        columns = table.typed_columns(keys)
        for row in zip(*map(cell_values, columns.values()), strict=True):
            file.write(encode(dict(zip(columns, row, strict=True))) + "\n")
