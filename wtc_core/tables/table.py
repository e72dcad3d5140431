"""A user's table, with what is needed to hand it back as it came."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

Header = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. `None` means: work it out."""

    sheet: str | None = None
    header_row: int | None = None  # Counted from 1, as a spreadsheet shows it; 0 for no header.
    separator: str | None = None  # "" for a single column.
    encoding: str | None = None


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    header: Header = ()  # As in the file, where names may repeat, be empty or take several rows.
    options: ReadOptions = ReadOptions()
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def columns(self) -> list[str]:
        return list(self.frame.columns)

    @property
    def header_rows(self) -> Header:
        """The rows to write above the data."""
        return self.header or (tuple(self.columns),)

    def take(self, rows: Iterable[int]) -> "Table":
        return replace(self, frame=self.frame.iloc[list(rows)].reset_index(drop=True))

    def with_columns(self, columns: Mapping[str, Any]) -> "Table":
        """Append columns. One whose name is taken becomes `name_2`, so the user's own stays."""
        names = unique_names([*self.columns, *columns])[len(self.columns) :]
        # A Series would be matched by its index, and rows are matched by position.
        values = [cells.array if isinstance(cells, pd.Series) else cells for cells in columns.values()]
        added = pd.DataFrame(dict(zip(names, values, strict=True)), index=self.frame.index)
        renamed = tuple(
            f"The table already has a column “{wanted}”, so the new one is called “{name}”."
            for wanted, name in zip(columns, names, strict=True)
            if wanted.strip() != name
        )
        return replace(
            self,
            frame=pd.concat([self.frame, added], axis=1),
            header=tuple((*row, *names) for row in self.header),
            notes=self.notes + renamed,
        )


def concat_tables(tables: Iterable[Table]) -> Table:
    """Stack tables, matching columns by name. A column that one lacks is empty in its rows."""
    tables = list(tables)
    if len(tables) == 1:
        return tables[0]
    depth = max(len(table.header_rows) for table in tables)
    titles: dict[str, tuple[str, ...]] = {}
    for table in tables:
        for name, cells in zip(table.columns, zip(*table.header_rows, strict=True), strict=True):
            titles.setdefault(name, cells + ("",) * (depth - len(cells)))
    frame = pd.DataFrame({name: _stack(tables, name) for name in titles})
    notes = tuple(dict.fromkeys(note for table in tables for note in table.notes))
    return replace(tables[0], frame=frame, header=tuple(zip(*titles.values(), strict=True)), notes=notes)


def _stack(tables: Sequence[Table], name: str) -> pd.Series:
    dtypes = {table.frame[name].dtype if name in table.frame else None for table in tables}
    parts = [table.frame.get(name, pd.Series([None] * len(table), dtype=object)) for table in tables]
    if len(dtypes) > 1:  # Left to itself, pandas would turn long ids into floats.
        parts = [part.astype(object).where(part.notna(), None) for part in parts]
    return pd.concat(parts, ignore_index=True)


def unique_names(titles: Sequence[str]) -> list[str]:
    """Names to tell columns by, however they are titled."""
    wanted = [title.strip() or f"Column {number}" for number, title in enumerate(titles, 1)]
    reserved = {name.casefold() for name in wanted}
    copies: dict[str, int] = {}
    names = []
    for title in wanted:
        name, key = title, title.casefold()
        while key in copies and name.casefold() in reserved:
            copies[key] += 1
            name = f"{title}_{copies[key]}"
        copies.setdefault(key, 1)
        reserved.add(name.casefold())
        names.append(name)
    return names
