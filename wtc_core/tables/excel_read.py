"""Read a sheet of a workbook."""

import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.cells import cell_text, to_series, whole_if_exact
from wtc_core.tables.grid import Tally, find_layout, grid_tables, sample_size
from wtc_core.tables.size import too_long
from wtc_core.tables.table import ReadOptions, Table
from wtc_core.tables.workbook_formats import find_formats
from wtc_core.tables.workbook_size import check_workbook_size


class _Formatted(NamedTuple):
    value: Any
    code: str


def read_workbook(path: Path, options: ReadOptions, rows: int) -> Iterator[Table]:
    if zipfile.is_zipfile(path):
        check_workbook_size(path)
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            sheets = tuple(sheet.name for sheet in found)
            if options.sheet is None:
                shown = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
                name = _main_sheet(book, shown or list(sheets))
            else:
                name = _find_sheet(sheets, options.sheet)
            try:
                sheet = book.get_sheet_by_name(name, load_merged_cells=True)
                merged_rows = {first[0] for first, _ in sheet.merged_cell_ranges}
            except MergedCellsNotSupported:
                sheet, merged_rows = book.get_sheet_by_name(name, load_merged_cells=False), set()
            cells: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except CalamineError as error:
        raise WTCError(
            f"It is not a workbook that can be opened ({error}). Save it again as .xlsx, with no password."
        ) from error
    margin = next((n for n in range(len(cells[0])) if any(row[n] != "" for row in cells)), 0) if cells else 0
    cells = [[_value(cell, number) for cell in row[margin:]] for number, row in enumerate(cells, 1)]
    sample = [list(map(cell_text, row)) for row in cells[: sample_size(options.header_row)]]
    layout = find_layout(sample, options.header_row, merged_rows)
    tally = Tally(_add_formats(path, name, cells, margin))
    if len(sheets) > 1 and options.sheet is None:
        note = f"Read the sheet “{name}”, one of {len(sheets)} in the workbook."
        layout = replace(layout, notes=(note, *layout.notes))
    records = list(enumerate(cells, 1))[layout.rows_above_data :]
    for table in grid_tables(records, layout, ReadOptions(sheet=name), rows, tally):
        yield replace(_formats_apart(table), sheets=sheets)


def _add_formats(path: Path, sheet: str, cells: list[list[Any]], margin: int) -> tuple[str, ...]:
    """Give numbers and dates their formats, which so stay with them as rows are skipped. Returns notes."""

    def add(row: int, column: int, code: str) -> None:
        if column >= margin and not isinstance(value := cells[row][column - margin], str | None | _Formatted):
            cells[row][column - margin] = _Formatted(value, code)

    try:
        find_formats(path, sheet, (len(cells), margin + len(cells[0])), add)
    except MemoryError:
        raise
    except Exception:  # Parsers stricter than the one that has read the values, each with errors of its own.
        return ("Its number formats could not be read, so an id shown as 007 may be 7. Save it again as .xlsx.",)
    return ()


def _formats_apart(table: Table) -> Table:
    values, formats = {}, {}
    for name in table.columns:
        cells = table.frame[name].tolist() if table.frame[name].dtype == object else []
        if _Formatted in map(type, cells):
            pairs = [cell if type(cell) is _Formatted else (cell, None) for cell in cells]
            values[name], formats[name] = map(to_series, zip(*pairs, strict=True))
    frame = pd.DataFrame({name: values.get(name, table.frame[name]) for name in table.columns})
    return replace(table, frame=frame, formats=formats)


def _main_sheet(book: CalamineWorkbook, names: list[str]) -> str:
    """The first sheet that is more than a cover or a summary of a far longer one."""
    if not names:
        raise WTCError("It has no sheet with cells. Choose another file.")
    if len(names) == 1:
        return names[0]
    heights = [book.get_sheet_by_name(name, load_merged_cells=False).height for name in names]
    return next(name for name, height in zip(names, heights, strict=True) if height >= min(max(heights) / 2, 50))


def _find_sheet(sheets: tuple[str, ...], wanted: str) -> str:
    by_number = {str(number): name for number, name in enumerate(sheets, 1)}
    by_name = {name.strip().casefold(): name for name in sheets}
    name = wanted if wanted in sheets else (by_number | by_name).get(str(wanted).strip().casefold())
    if name is None:
        raise WTCError(f"It has no sheet “{wanted}”. Choose one of: {', '.join(sheets)}.")
    return name


def _value(cell: Any, row: int) -> Any:
    if type(cell) is CellError:
        return cell.value  # Such as #N/A.
    if type(cell) is float:
        return whole_if_exact(cell)
    if type(cell) is str and len(cell) > limits.MAX_CELL_LENGTH:
        raise too_long(f"A cell in row {row:,}", limits.MAX_CELL_LENGTH)
    return None if cell == "" else cell
