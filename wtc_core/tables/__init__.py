"""Files in, files out."""

from wtc_core.tables.atomic import atomic_path
from wtc_core.tables.columns import column_texts, doubt_about_text_column, find_column, guess_text_column
from wtc_core.tables.dates import AmbiguousDatesError, column_dates
from wtc_core.tables.guard import count_guarded
from wtc_core.tables.read import INPUT_SUFFIXES, read_chunks, read_table
from wtc_core.tables.storage import load_table, save_table
from wtc_core.tables.table import ReadOptions, Table, concat_tables
from wtc_core.tables.write import OUTPUT_SUFFIXES, check_output, check_writable, table_bytes, write_table

__all__ = [
    "INPUT_SUFFIXES",
    "OUTPUT_SUFFIXES",
    "AmbiguousDatesError",
    "ReadOptions",
    "Table",
    "atomic_path",
    "check_output",
    "check_writable",
    "column_dates",
    "column_texts",
    "concat_tables",
    "count_guarded",
    "doubt_about_text_column",
    "find_column",
    "guess_text_column",
    "load_table",
    "read_chunks",
    "read_table",
    "save_table",
    "table_bytes",
    "write_table",
]
