"""How a file that comes in fits those that are there: which columns are the same, and which rows."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from wtc_core.errors import WTCError
from wtc_core.project.files import texts_in
from wtc_core.tables import Table
from wtc_core.tables.table import unique_names
from wtc_core.words.classes import name_key

ColumnMap = Mapping[str, str | None]
"""For each column of a file, the project's column that it continues. None makes it a new one."""


def same_column(table: Table, trained_on: Iterable[str]) -> str | None:
    """The column of a new table that a model was trained on, or its only one. Any other would be a guess."""
    for name in trained_on:
        if column := _spelt_like(name, table.columns):
            return column
    return table.columns[0] if len(table.columns) == 1 else None


def match_columns(table: Table, columns: Sequence[str], former: Mapping[str, str]) -> dict[str, str | None]:
    """By name in any letter case, or as an earlier file's column of that name was mapped: `former`."""
    matched: dict[str, str | None] = {own: own if own in columns else None for own in table.columns}
    for own in table.columns:
        if matched[own] is None:
            free = [name for name in columns if name not in matched.values()]
            matched[own] = _spelt_like(former.get(own, own), free)
    return matched


def renames(table: Table, mapping: ColumnMap, columns: Sequence[str]) -> dict[str, str]:
    """The file's columns that go by another name in a project that has these `columns`."""
    taken = {own: name for own in table.columns if (name := mapping.get(own))}
    for name, count in Counter(taken.values()).items():
        if count > 1:
            raise WTCError(f"Two of the file's columns would both continue “{name}”. Choose one.")
    reserved = list(dict.fromkeys([*columns, *taken.values()]))
    new = [own for own in table.columns if own not in taken]
    names = taken | dict(zip(new, unique_names([*reserved, *new])[len(reserved) :], strict=True))
    return {own: name for own, name in names.items() if own != name}


def repeated_rows(table: Table, earlier: Iterable[Table]) -> np.ndarray:
    """Whether an earlier table has each row, alike in all the columns that the two share.

    Each earlier row stands for one new row at most, since many people give the same short answer.
    """
    is_repeated = np.zeros(len(table), bool)
    for old in earlier:
        if shared := [name for name in table.columns if name in old.columns]:
            left = np.flatnonzero(~is_repeated)
            cells = _cells(table, shared)
            is_repeated[left[list(paired(_cells(old, shared), [cells[row] for row in left]).values())]] = True
    return is_repeated


def paired(old: Sequence[object], new: Sequence[object]) -> dict[int, int]:
    """From places in `old` to those of equal values in `new`. Repeats pair up in order."""
    places: dict[object, deque[int]] = defaultdict(deque)
    for place, value in enumerate(new):
        places[value].append(place)
    return {place: places[value].popleft() for place, value in enumerate(old) if places.get(value)}


def _cells(table: Table, columns: Sequence[str]) -> list[tuple[str, ...]]:
    return list(zip(*(map(str.strip, texts_in(table, name)) for name in columns), strict=True))


def _spelt_like(name: str, columns: Sequence[str]) -> str | None:
    return name if name in columns else next((each for each in columns if name_key(each) == name_key(name)), None)
