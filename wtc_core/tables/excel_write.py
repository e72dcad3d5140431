"""Write a workbook, refusing what Excel would cut or reject."""

import datetime as dt
import math
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

import pandas as pd

from wtc_core.errors import WTCError
from wtc_core.tables.cells import cell_text, cell_values
from wtc_core.tables.columns import column_texts
from wtc_core.tables.number_formats import for_excel
from wtc_core.tables.sheet import Sheet
from wtc_core.tables.table import Table

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CELL_LENGTH = 32_767
_DATE_FORMATS = {
    dt.date: "yyyy-mm-dd",
    dt.datetime: "yyyy-mm-dd hh:mm:ss",
    pd.Timestamp: "yyyy-mm-dd hh:mm:ss",
    dt.time: "hh:mm:ss",
    dt.timedelta: "[h]:mm:ss",
}
_ROOM_FOR_FORMAT = 8
_WAY_OUT = "Save as CSV instead."


def check_fits_excel(table: Table, rows_before: int = 0) -> None:
    depth = len(table.header_rows)
    if depth + rows_before + len(table) > EXCEL_ROWS or len(table.columns) > EXCEL_COLUMNS:
        raise WTCError(f"An Excel sheet holds at most {EXCEL_ROWS:,} rows and {EXCEL_COLUMNS:,} columns. {_WAY_OUT}")
    for titles, (name, column) in zip(zip(*table.header_rows, strict=True), table.frame.items(), strict=True):
        texts = [] if column.dtype.kind in "biufmM" else map(cell_text, cell_values(column))
        for number, text in enumerate([*titles, *texts], rows_before + 1):
            # Excel counts an emoji as two characters.
            if len(text) > EXCEL_CELL_LENGTH / 2 and len(text.encode("utf-16-le")) > 2 * EXCEL_CELL_LENGTH:
                raise WTCError(
                    f"Row {number:,} of column “{name}” is longer than the {EXCEL_CELL_LENGTH:,} characters "
                    f"that an Excel cell holds. {_WAY_OUT}"
                )


def write_workbook(tables: Iterable[Table], path: Path, extra_sheets: Mapping[str, pd.DataFrame | Sheet]) -> None:
    import xlsxwriter

    # Rows wait in a private folder beside the output, which goes whatever happens.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".", ignore_cleanup_errors=True) as folder:
        book = xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        try:
            _write_sheet(book, "Data", tables)
            for name, extra in extra_sheets.items():
                if isinstance(extra, Sheet):
                    _write_laid_out(book, name, extra)
                else:
                    _write_sheet(book, name, [Table(extra.rename(columns=str))])
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
        finally:
            for sheet in book.worksheets():  # Windows cannot delete an open file.
                sheet.row_data_fh.close()


def _write_sheet(book: Any, name: str, tables: Iterable[Table]) -> None:
    sheet = book.add_worksheet(name)
    style = cache(lambda code: book.add_format({"num_format": for_excel(code)}))
    row = depth = 0
    for table in tables:
        check_fits_excel(table, row - depth)
        columns = [cell_values(column) for _, column in table.frame.items()]
        if not row:
            depth = len(table.header_rows)
            sheet.freeze_panes(depth, 0)
            top = table.take(range(min(len(table), 100)))
            for position, title in enumerate(table.columns):
                longest = max(map(len, [title, *column_texts(top, title)]))
                if title in table.formats:  # Excel shows a number that does not fit as ####.
                    longest += _ROOM_FOR_FORMAT
                sheet.set_column(position, position, min(longest + 2, 70))
            bold = book.add_format({"bold": True})
            for titles in table.header_rows:
                sheet.set_row(row, None, bold)
                _write_row(sheet, row, titles, repeat(None), style)
                row += 1
        codes = [
            cell_values(table.formats[title]) if title in table.formats else repeat(None) for title in table.columns
        ]
        for cells, row_codes in zip(zip(*columns, strict=True), zip(*codes, strict=False), strict=False):
            _write_row(sheet, row, cells, row_codes, style)
            row += 1


def _write_laid_out(book: Any, name: str, laid_out: Sheet) -> None:
    sheet = book.add_worksheet(name)
    sheet.hide_gridlines(2)
    sheet.freeze_panes(*laid_out.frozen)
    sheet.set_landscape()
    sheet.repeat_columns(0)
    for position, width in enumerate(laid_out.widths):
        sheet.set_column(position, position, width)
    style = cache(lambda properties: book.add_format(dict(properties)))
    for row, cells in enumerate(laid_out.rows):
        if row in laid_out.heights:
            sheet.set_row(row, laid_out.heights[row])
        column = 0
        for cell in cells:
            look = style(tuple(cell.style.items()))
            if cell.span > 1:
                sheet.merge_range(row, column, row, column + cell.span - 1, "", look)
            if _is_excel_number(cell.value):
                sheet.write_number(row, column, cell.value, look)
            elif isinstance(cell.value, str) and cell.value:
                sheet.write_string(row, column, cell.value, look)
            else:
                sheet.write_blank(row, column, None, look)
            column += cell.span


def _write_row(
    sheet: Any, row: int, cells: Sequence[Any], codes: Iterable[str | None], style: Callable[[str], Any]
) -> None:
    for column, (value, code) in enumerate(zip(cells, codes, strict=False)):
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value)
        elif _is_excel_number(value):
            sheet.write_number(row, column, value, style(code) if code else None)
        elif (
            type(value) in _DATE_FORMATS and not getattr(value, "tzinfo", None) and getattr(value, "year", 1901) > 1900
        ):
            sheet.write_datetime(row, column, value, style(code or _DATE_FORMATS[type(value)]))
        elif text := cell_text(value):
            sheet.write_string(row, column, text)


def _is_excel_number(value: Any) -> bool:
    """Excel keeps 15 digits, so a long id must go in as text."""
    if isinstance(value, Decimal):
        return value.is_finite() and len(value.as_tuple().digits) <= 15
    return abs(value) < 10**15 if isinstance(value, int) else isinstance(value, float) and math.isfinite(value)
