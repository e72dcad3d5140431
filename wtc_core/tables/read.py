"""The one way in for every table."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.delimited import read_delimited
from wtc_core.tables.excel_read import read_workbook
from wtc_core.tables.json_lines import read_json_lines
from wtc_core.tables.parquet import read_parquet
from wtc_core.tables.size import check_bytes
from wtc_core.tables.table import ReadOptions, Table, concat_tables
from wtc_core.tables.text_file import TextFile, open_bytes

INPUT_SUFFIXES = (
    ".csv",
    ".tsv",
    ".txt",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
    ".parquet",
    ".jsonl",
    ".ndjson",
    ".gz",
)
_WORK_IT_OUT = ReadOptions()
_PARQUET = b"PAR1"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(path: str | Path, options: ReadOptions = _WORK_IT_OUT) -> Table:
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
        zipfile.BadZipFile,
        pa.ArrowException,
    ) as error:
        raise WTCError(f"Cannot read “{path.name}”. {_reason(path, error)}") from error


def _read(path: Path, options: ReadOptions, rows: int, list_column: str | None) -> Iterator[Table]:
    check_bytes(path.stat().st_size, limits.MAX_FILE_BYTES)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    with open_bytes(path) as file:
        start = file.read(4)
    if start != _PARQUET and start not in _WORKBOOKS:
        if suffix in (".xlsx", ".xlsm", ".ods", ".parquet"):
            raise WTCError(f"It is not really a {suffix} file. Save it again or, if it is text, name it .csv.")
        text = TextFile(path, options.encoding)
        if suffix in (".jsonl", ".ndjson", ".json"):
            yield from read_json_lines(text, rows)
        else:
            yield from read_delimited(text, suffix, options, rows, list_column)
    elif path.suffix.lower() == ".gz":  # These formats are read out of order, which gzip does not allow.
        with tempfile.TemporaryDirectory() as folder, open_bytes(path) as packed:
            check_bytes(packed.seek(limits.MAX_FILE_BYTES + 1), limits.MAX_FILE_BYTES)
            packed.seek(0)
            with (unpacked := Path(folder, "unpacked")).open("wb") as file:
                shutil.copyfileobj(packed, file)
            yield from _read(unpacked, options, rows, list_column)
    elif start == _PARQUET:
        yield from read_parquet(path, rows)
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
