"""The one way in for every table."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.delimited import read_delimited
from wtc_core.tables.excel_read import read_workbook
from wtc_core.tables.json_read import read_json
from wtc_core.tables.packed import gunzipped, is_plain_zip, unzipped
from wtc_core.tables.parquet import read_parquet
from wtc_core.tables.size import check_bytes
from wtc_core.tables.spss import read_spss
from wtc_core.tables.table import ReadOptions, Table, concat_tables
from wtc_core.tables.text_file import TextFile, open_bytes

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_BINARY_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".parquet", ".sav", ".zsav")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xls", *_BINARY_SUFFIXES, *_JSON_SUFFIXES, ".gz")
INPUT_SUFFIXES = (*_TABLE_SUFFIXES, ".zip")
_WORK_IT_OUT = ReadOptions()
_PARQUET, _ZIP, _OLD_WORKBOOK = b"PAR1", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SPSS = (b"$FL2", b"$FL3")


def read_table(path: str | Path, options: ReadOptions = _WORK_IT_OUT) -> Table:
    """Read a whole table, with its cells as they are in the file.

    Args:
        path: A CSV, TSV, text, Excel, OpenDocument, SPSS, JSON or Parquet file, which may be zipped or gzipped.
        options: The sheet, header row, separator and encoding. Whatever is left out is worked out.
    """
    return concat_tables(read_chunks(path, options))


def read_chunks(
    path: str | Path,
    options: ReadOptions = _WORK_IT_OUT,
    rows: int = 20_000,
    *,
    list_column: str | None = None,
) -> Iterator[Table]:
    """Yield one or more tables of at most `rows` rows, all with the same columns. The last has the notes.

    A last column whose name matches the pattern `list_column` may hold separators without quotes.
    """
    path = Path(path)
    try:
        yield from _read(path, options, rows, list_column)
    except (
        WTCError,
        OSError,
        EOFError,
        MemoryError,
        zlib.error,
        lzma.LZMAError,
        zipfile.BadZipFile,
        NotImplementedError,  # What zipfile makes of a damaged version number.
        pa.ArrowException,
    ) as error:
        raise WTCError(f"Cannot read “{path.name}”. {_reason(path, error)}") from error


def _read(
    path: Path, options: ReadOptions, rows: int, list_column: str | None, in_zip: bool = False
) -> Iterator[Table]:
    check_bytes(path.stat().st_size, limits.MAX_FILE_BYTES)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    with open_bytes(path) as file:
        start, is_gzipped = file.read(4), isinstance(file, gzip.GzipFile)
    if start not in (_PARQUET, _ZIP, _OLD_WORKBOOK, *_SPSS):
        if suffix in (*_BINARY_SUFFIXES, ".zip"):
            raise WTCError(f"It is not really a {suffix} file. Save it again or, if it is text, name it .csv.")
        text = TextFile(path, options.encoding, is_json=suffix == ".json")
        if suffix in _JSON_SUFFIXES:
            yield from read_json(text, suffix, rows)
        else:
            yield from read_delimited(text, suffix, options, rows, list_column)
    elif is_gzipped:  # These formats are read out of order, which gzip does not allow.
        with gunzipped(path) as unpacked:
            yield from _read(unpacked, options, rows, list_column, in_zip)
    elif start == _PARQUET:
        yield from read_parquet(path, rows)
    elif start in _SPSS:
        yield from read_spss(path, options, rows)
    elif start == _ZIP and (suffix == ".zip" or zipfile.is_zipfile(path)) and is_plain_zip(path):
        if in_zip:
            raise WTCError("It is a zip inside a zip. Unpack it first.")
        with unzipped(path, _TABLE_SUFFIXES) as (unpacked, name):
            for table in _read(unpacked, options, rows, list_column, in_zip=True):
                yield replace(table, notes=(f"Read “{name[-80:]}” from the zip.", *table.notes))
    else:
        yield from read_workbook(path, options, rows)


def _reason(path: Path, error: Exception) -> str:
    if isinstance(error, WTCError):
        return str(error)
    if isinstance(error, MemoryError):
        return "It does not fit in this computer's memory. Split it into smaller files."
    if isinstance(error, FileNotFoundError):
        return f"There is no such file in “{path.absolute().parent}”. Check its name."
    if path.is_dir():
        return "It is a folder. Choose a file."
    if isinstance(error, PermissionError):
        return "It is locked or not yours to read. Close it in other programs, or use a copy."
    return f"It is damaged or cut short ({error}). Save or download it again."
