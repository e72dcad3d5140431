"""A user's table, with what is needed to hand it back as it came."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from wtc_core.tables.cells import cell_values
from wtc_core.tables.nested import keys_under
from wtc_core.tables.number_formats import as_shown, is_id_format

Header = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. `None` means: work it out."""

    sheet: str | None = None
    header_row: int | None = None  # Counted from 1, as a spreadsheet shows it; 0 for no header.
    separator: str | None = None  # "" for a single column.
    encoding: str | None = None


@dataclass(frozen=True, eq=False)
class Coded:
    """A column of numbers that stand for words."""

    codes: pd.arrays.IntegerArray
    labels: Mapping[int, str]
    wording: str


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    header: Header = ()  # As in the file, where names may repeat, be empty or take several rows.
    options: ReadOptions = ReadOptions()
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # Both go row by row with `frame`.
    formats: Mapping[str, pd.Series] = field(default_factory=dict)  # A workbook's number formats, by column.
    objects: Mapping[str, pd.Series] = field(default_factory=dict)  # `data` as it was, where `frame` has `data.text`.
    coded: Mapping[str, Coded] = field(default_factory=dict)  # By column, for the labels that SPSS keeps.
    # By column, the number behind each of an SPSS file's value labels, which gives a scale its order.
    codes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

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
        wanted = list(rows)

        def part(cells: Any) -> Any:
            return cells.iloc[wanted].reset_index(drop=True)

        return replace(
            self,
            frame=part(self.frame),
            formats={name: part(codes) for name, codes in self.formats.items()},
            objects={key: part(cells) for key, cells in self.objects.items()},
        )

    def renamed(self, names: Mapping[str, str]) -> "Table":
        """With some columns under other names. An object that loses a key to that stays in columns."""
        if not names:
            return self
        titles = zip(self.columns, self.header_rows[0], strict=True)
        return replace(
            self,
            frame=self.frame.rename(columns=names),
            header=self.header and (tuple(names.get(name, title) for name, title in titles), *self.header[1:]),
            formats={names.get(name, name): codes for name, codes in self.formats.items()},
            codes={names.get(name, name): codes for name, codes in self.codes.items()},
            objects={
                key: cells for key, cells in self.objects.items() if not keys_under(key, [*names, *names.values()])
            },
        )

    def shown(self, name: str, *, only_ids: bool = False) -> pd.Series:
        """The column with its padded ids and its percentages as text."""
        if name not in self.formats:
            return self.frame[name]
        codes = cell_values(self.formats[name])
        if only_ids:
            codes = [code if code and is_id_format(code) else None for code in codes]
        return pd.Series(list(map(as_shown, cell_values(self.frame[name]), codes)), self.frame.index, object)

    def typed_columns(self, names: Sequence[str]) -> dict[str, pd.Series]:
        """The columns under these names for a format with types, in which objects are whole again."""
        parents = {inner: key for key in self.objects for inner in keys_under(key, self.columns)}
        columns = {}
        for column, name in zip(self.columns, names, strict=True):
            key = parents.get(column)
            columns[name if key is None else key] = (
                self.shown(column, only_ids=True) if key is None else self.objects[key]
            )
        return columns

    def with_columns(self, columns: Mapping[str, Any]) -> "Table":
        """Append columns. One whose name is taken becomes `name_2`, so the user's own stays."""
        names = unique_names([*self.columns, *columns])[len(self.columns) :]
        # A Series would be matched by its index, and rows are matched by position.
        values = [cells.array if isinstance(cells, pd.Series) else cells for cells in columns.values()]
        coded = {name: cells for name, cells in zip(names, values, strict=True) if isinstance(cells, Coded)}
        values = [cells.codes if isinstance(cells, Coded) else cells for cells in values]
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
            coded={**self.coded, **coded},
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
    sizes = [len(table) for table in tables]
    frame = pd.DataFrame({name: _stack([table.frame.get(name) for table in tables], sizes) for name in titles})
    formatted = dict.fromkeys(name for table in tables for name in table.formats)
    formats = {name: _stack([table.formats.get(name) for table in tables], sizes).astype("str") for name in formatted}
    objects = {
        key: _stack([table.objects.get(key) for table in tables], sizes)
        for key in dict.fromkeys(key for table in tables for key in table.objects)
        if key not in titles and all(key in table.objects or not keys_under(key, table.columns) for table in tables)
    }
    notes = tuple(dict.fromkeys(note for table in tables for note in table.notes))
    header = tuple(zip(*titles.values(), strict=True))
    codes = {name: codes for table in tables for name, codes in table.codes.items()}
    return replace(tables[0], codes=codes, frame=frame, header=header, notes=notes, formats=formats, objects=objects)


def _stack(columns: Sequence[pd.Series | None], sizes: Sequence[int]) -> pd.Series:
    dtypes = {None if column is None else column.dtype for column in columns}
    parts = [
        pd.Series([None] * size, dtype=object) if column is None else column
        for column, size in zip(columns, sizes, strict=True)
    ]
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
