"""The user's files. A row is stored as (file, place); arrays and pages know it by its number among all rows."""

import json
import re
import time
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from wtc_core.project.store import Store
from wtc_core.tables import Table, column_texts, concat_tables, load_table, save_table

Address = tuple[int, int]
"""A file's id, and a place among its rows."""
_OF_A_FILE = re.compile(r"(?:[a-z]+-)?(\d+)\.\w+")


@dataclass(frozen=True)
class File:
    id: int  # never given again
    name: str  # only for display
    size: int
    added: float
    renamed: tuple[tuple[str, str], ...]  # the columns whose name in the project is not their own
    number: int  # among today's files, from 1
    start: int

    @property
    def rows(self) -> slice:
        return slice(self.start, self.start + self.size)


class FileList(tuple[File, ...]):
    """The files at one moment, which is what gives rows their numbers."""

    @cached_property
    def ids(self) -> tuple[int, ...]:
        return tuple(file.id for file in self)

    @property
    def row_count(self) -> int:
        return sum(file.size for file in self)

    def address(self, row: int) -> Address:
        file = self[bisect_right(self, row, key=lambda each: each.start) - 1]
        if not 0 <= row - file.start < file.size:
            raise IndexError(row)
        return file.id, int(row) - file.start

    def row(self, file_id: int, place: int) -> int | None:
        """None if the file is not among these."""
        file = self._by_id.get(file_id)
        if file and not 0 <= place < file.size:
            raise IndexError(place)
        return file.start + place if file else None

    def mask(self, file_ids: Iterable[int]) -> np.ndarray:
        """Whether each row is in one of these files."""
        return np.repeat(np.isin(self.ids, list(file_ids)), [file.size for file in self])

    @cached_property
    def _by_id(self) -> dict[int, File]:
        return {file.id: file for file in self}


class Tables:
    """The files' cells, under the project's names for the columns. Read when first used; do not change them."""

    def __init__(self, folder: Path, files: FileList) -> None:
        self.files = files
        self._folder = folder

    @cached_property
    def whole(self) -> Table:
        return concat_tables(self._each.values())

    def of(self, file: File) -> Table:
        return self._each[file.id]

    @cached_property
    def _each(self) -> dict[int, Table]:
        return {f.id: load_table(table_path(self._folder, f.id)).renamed(dict(f.renamed)) for f in self.files}


class Rows:
    """All files as one table, with the texts of one question."""

    def __init__(self, tables: Tables, column: str) -> None:
        self.files, self.column = tables.files, column
        self._tables = tables

    def __len__(self) -> int:
        return self.files.row_count

    @property
    def table(self) -> Table:
        return self._tables.whole

    @cached_property
    def texts(self) -> list[str]:
        return [text for file in self.files for text in texts_in(self._tables.of(file), self.column)]

    @cached_property
    def has_text(self) -> np.ndarray:
        return np.array([bool(text.strip()) for text in self.texts], bool)

    @cached_property
    def file_of_row(self) -> np.ndarray:
        """Each row's place in `files`."""
        return np.repeat(np.arange(len(self.files)), [file.size for file in self.files])


class Files:
    """Only stores them. `Project` adds and removes files, since every question must follow."""

    def __init__(self, folder: Path, store: Store) -> None:
        self._folder, self._store = folder, store

    def all(self) -> FileList:
        files: list[File] = []
        query = "SELECT id, name, size, added, renamed FROM files ORDER BY position"
        for number, (file_id, name, size, added, renamed) in enumerate(self._store.database.read(query), 1):
            pairs, start = tuple(json.loads(renamed).items()), files[-1].rows.stop if files else 0
            files.append(File(file_id, name, size, added, pairs, number, start))
        return FileList(files)

    def tables(self) -> Tables:
        return _tables(self._folder, self.all())

    def rows(self, column: str) -> Rows:
        return _rows(self.tables(), column)

    def insert(self, table: Table, name: str, renamed: Mapping[str, str], instead_of: File | None = None) -> File:
        database = self._store.database
        with database.transaction():
            file_id = position = self._store.count_up("files made")
            if instead_of:
                ((position,),) = database.read("SELECT position FROM files WHERE id = ?", instead_of.id)
                self.strike_off(instead_of)
            path = table_path(self._folder, file_id)
            path.parent.mkdir(mode=0o700, exist_ok=True)
            save_table(table, path)
            values = file_id, position, name, len(table), time.time(), json.dumps(dict(renamed))
            database.write("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?)", *values)
            return next(file for file in self.all() if file.id == file_id)

    def strike_off(self, file: File) -> None:
        self._store.database.write("DELETE FROM files WHERE id = ?", file.id)

    def clear_removed(self, paths: Iterable[Path] = ()) -> None:
        """Deletes the tables of removed files, and those of `paths` that end in such a file's id."""
        with self._store.database.transaction(writes=False):
            made, listed = self._store.fact("files made", 0), self.all().ids
        for path in [*self._folder.glob("files/*"), *paths] if made > len(listed) else ():
            # One with a higher id is just being added.
            if (found := _OF_A_FILE.fullmatch(path.name)) and made >= int(found[1]) not in listed:
                with suppress(OSError):  # on Windows, a page may still have it mapped
                    path.unlink()


def texts_in(table: Table, column: str) -> list[str]:
    """Empty ones if the table has no such column."""
    return column_texts(table, column) if column in table.columns else [""] * len(table)


def holds_text(table: Table, column: str) -> bool:
    return any(map(str.strip, texts_in(table, column)))


def table_path(folder: Path, file_id: int) -> Path:
    return folder / "files" / f"{file_id:d}.parquet"


_tables = lru_cache(maxsize=2)(Tables)
_rows = lru_cache(maxsize=4)(Rows)
