"""Turn numbered rows of cells, from a sheet or a delimited file, into tables."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from wtc_core import limits
from wtc_core.errors import WTCError
from wtc_core.tables.cells import cell_text, to_series
from wtc_core.tables.header import (
    Row,
    could_be_grouped,
    count_header_rows,
    extent,
    first_table_row,
    is_blank,
    is_grouped,
    may_be_data,
)
from wtc_core.tables.size import check_shape
from wtc_core.tables.table import Header, ReadOptions, Table, unique_names

SAMPLE_ROWS = 200
_CHUNK_CELLS = 1_000_000


class BrokenRowError(WTCError):
    """A row that does not fit, though it may if quotes are read another way."""


@dataclass(frozen=True)
class Layout:
    header: Header
    width: int
    header_row: int
    rows_above_data: int
    notes: tuple[str, ...]
    is_grouped: bool = False  # The first header row names groups of columns, and the second the columns.

    @property
    def names(self) -> list[str]:
        if not self.header:
            return ["text"] if self.width == 1 else unique_names([""] * self.width)
        if self.is_grouped:
            return unique_names(_names_in_groups(*self.header))
        # SurveyMonkey names a question's later columns in its second row only.
        return unique_names([next(filter(str.strip, cells), "") for cells in zip(*self.header, strict=True)])

    def with_titles(self, change: Callable[[str], str]) -> "Layout":
        return replace(self, header=tuple(tuple(map(change, row)) for row in self.header))


def _names_in_groups(groups: Row, names: Row) -> list[str]:
    """A name that several groups have gets its group's in front."""
    spread = pd.Series([group.strip() or None for group in groups]).ffill().fillna("")
    return [
        f"{group}: {name.strip()}" if group and name.strip() and names.count(name) > 1 else name.strip() or own
        for group, own, name in zip(spread, groups, names, strict=True)
    ]


def find_layout(sample: Sequence[Row], header_row: int | None, merged_rows: Collection[int] = ()) -> Layout:
    """`merged_rows` are the rows, from 0, in which a sheet has merged cells."""
    if all(map(is_blank, sample)):
        raise WTCError("It is empty. Choose a file or sheet with texts in it.")
    if header_row and (header_row > len(sample) or is_blank(sample[header_row - 1])):
        raise WTCError(f"Row {header_row:,} is empty, so it cannot be the header. Choose another header row.")
    start = first_table_row(sample) if header_row is None else max(header_row - 1, 0)
    depth = 0 if header_row == 0 else count_header_rows(sample[start:], certain=header_row is not None)
    grouped = False
    if header_row is None and depth < 2:
        # The search for a title may have passed over the groups.
        for top in range(max(start - 1, 0), start + 1):
            if not grouped and is_grouped(sample[top:], merged=top in merged_rows):
                start, depth, grouped = top, 2, True
    titles = sample[start : start + depth]
    width = max(map(len, titles or [next(row for row in sample[start:] if not is_blank(row))]))
    check_shape(0, width)
    notes = []
    if start:
        above = " ".join(cell.strip() for row in sample[:start] for cell in row if cell.strip())
        quote = f": “{above[:80]}”" if above else ""
        notes.append(f"Skipped {counted(start, 'row')} above the table{quote}.")
    if depth > 1:
        notes.append(f"The header has {depth} rows, which are kept and not labelled.")
    if depth == 1 and header_row is None and may_be_data(titles[0], sample[start + 1 :]):
        names = max(titles[0], key=len).strip()[:80]
        notes.append(f"“{names}” is taken for a column's name. If it is a text to label, set the header row to 0.")
    if depth == 1 and header_row is None and could_be_grouped(sample[start:]):
        notes.append(f"Row {start + 2} is read as data. If it names columns, set the header row to {start + 2}.")
    if depth == 0 and header_row is None:
        notes.append("The first row looks like data, so it is kept. If it names columns, set the header row.")
    header = tuple((*row, *[""] * (width - len(row))) for row in titles)
    return Layout(header, width, start + 1 + grouped if depth else 0, start + depth, tuple(notes), grouped)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class Tally:
    """Counts what was set right while reading, to tell the user once."""

    def __init__(self, notes: tuple[str, ...] = ()) -> None:
        self._notes = notes
        self._seen: dict[str, tuple[int, int]] = {}

    def add(self, sentence: str, line: int, count: int = 1) -> None:
        """`sentence` has {rows} and {line} in it."""
        first, before = self._seen.get(sentence, (line, 0))
        self._seen[sentence] = first, before + count

    def notes(self) -> tuple[str, ...]:
        return self._notes + tuple(
            sentence.format(rows=counted(count, "row"), line=f"{line:,}")
            for sentence, (line, count) in self._seen.items()
        )


SKIPPED_BLANK = "Skipped {rows} with nothing in any column, first at line {line}."
_PADDED = "Found {rows} with fewer cells than the header, first at line {line}. The rest are left empty."


def grid_tables(
    records: Iterable[tuple[int, list[Any]]], layout: Layout, options: ReadOptions, rows: int, tally: Tally
) -> Iterator[Table]:
    """Yield at least one table. Only the last has notes, since they sum up the whole file."""
    options = replace(options, header_row=layout.header_row)
    rows = min(rows, _CHUNK_CELLS // layout.width)
    names = layout.names

    def table(cells: list[Any], notes: tuple[str, ...] = ()) -> Table:
        frame = pd.DataFrame({name: to_series(cells[n :: layout.width]) for n, name in enumerate(names)})
        return Table(frame, layout.header, options, notes=notes)

    cells: list[Any] = []  # One flat list: a list per row would keep the garbage collector busy.
    full = rows * layout.width
    for count, row in enumerate(_data_rows(records, layout.width, tally), 1):
        if len(cells) == full:
            check_shape(count, layout.width)
            yield table(cells)
            cells = []
        cells += row
    yield table(cells, layout.notes + tally.notes())


def _data_rows(records: Iterable[tuple[int, list[Any]]], width: int, tally: Tally) -> Iterator[list[Any]]:
    waiting = line = 0  # In a single column, blank lines are empty texts if another text follows.
    for line, row in records:
        if len(row) != width or row[0] is None or not str(row[0]).strip():
            if width == 1 and not row:
                waiting += 1
                check_shape(waiting, 1)
                continue
            if width > 1 and is_blank([cell_text(cell) for cell in row]):
                tally.add(SKIPPED_BLANK, line)
                continue
            if len(row) > width and extent(row) > width:
                raise BrokenRowError(
                    f"Line {line:,} has {extent(row):,} cells, but the table has {counted(width, 'column')}. "
                    "Put quotes around text that holds the separator, or set the separator or header row."
                )
            if len(row) < width:
                tally.add(_PADDED, line)
            row = row[:width] + [""] * (width - len(row))
        if waiting:
            yield from [[""]] * waiting
            waiting = 0
        yield row
    if waiting:
        tally.add(SKIPPED_BLANK, line - waiting + 1, waiting)


def sample_size(header_row: int | None) -> int:
    if header_row is not None and not 0 <= header_row <= limits.MAX_HEADER_ROW:
        raise WTCError(f"The header row must be from 1 to {limits.MAX_HEADER_ROW:,}, or 0 for no header.")
    return SAMPLE_ROWS + (header_row or 0)
