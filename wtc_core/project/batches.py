"""The user's rows. Files are only ever added, so a row's place among all rows is its id."""

import time
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from wtc_core.errors import WTCError
from wtc_core.project.database import Database
from wtc_core.tables import Table, column_texts, concat_tables, load_table, save_table
from wtc_core.tables.size import check_shape


@dataclass(frozen=True)
class Batch:
    id: int  # from 1
    name: str  # of its file; only for display
    text_column: str
    size: int
    added: float
    start: int

    @property
    def rows(self) -> range:
        return range(self.start, self.start + self.size)


class Rows:
    """All batches as one table. Each part is read when first used; do not change what you get."""

    def __init__(self, folder: Path, batches: tuple[Batch, ...]) -> None:
        self.batches = batches
        self._folder = folder

    def __len__(self) -> int:
        return self.batches[-1].rows.stop

    @cached_property
    def table(self) -> Table:
        return concat_tables(self._tables)

    @cached_property
    def texts(self) -> list[str]:
        pairs = zip(self._tables, self.batches, strict=True)
        return [text for table, batch in pairs for text in column_texts(table, batch.text_column)]

    @cached_property
    def has_text(self) -> np.ndarray:
        return np.array([bool(text.strip()) for text in self.texts], bool)

    @cached_property
    def batch_of_row(self) -> np.ndarray:
        return np.repeat([batch.id for batch in self.batches], [batch.size for batch in self.batches])

    def batch_table(self, batch: Batch) -> Table:
        return self._tables[self.batches.index(batch)]

    @cached_property
    def _tables(self) -> list[Table]:
        return [load_table(batch_path(self._folder, batch.id)) for batch in self.batches]


class Batches:
    def __init__(self, folder: Path, database: Database) -> None:
        self._folder = folder
        self._database = database

    def all(self) -> tuple[Batch, ...]:
        batches: list[Batch] = []
        for row in self._database.read("SELECT id, name, text_column, size, added FROM batches ORDER BY id"):
            number, name, column, size, added = row
            batches.append(Batch(number, name, column, size, added, batches[-1].rows.stop if batches else 0))
        return tuple(batches)

    def rows(self) -> Rows:
        return _rows(self._folder, self.all())

    def add(self, table: Table, name: str, text_column: str) -> Batch:
        if not holds_text(table, text_column):
            raise WTCError(f"The column “{text_column}” holds no text. Choose another.")
        with self._database.transaction():
            earlier = self.all()
            check_shape(sum(batch.size for batch in earlier) + len(table), len(table.columns))
            for batch in earlier:
                if batch.size == len(table) and self.rows().batch_table(batch).frame.equals(table.frame):
                    raise WTCError(f"These rows are in the project already, as “{batch.name}”.")
            path = batch_path(self._folder, len(earlier) + 1)
            save_table(table, path)
            values = len(earlier) + 1, name, text_column, len(table), time.time()
            self._database.write("INSERT INTO batches VALUES (?, ?, ?, ?, ?)", *values)
        return self.all()[len(earlier)]


def holds_text(table: Table, column: str) -> bool:
    return column in table.columns and any(map(str.strip, column_texts(table, column)))


def batch_path(folder: Path, batch_id: int) -> Path:
    return folder / f"batch-{batch_id:d}.parquet"


@lru_cache(maxsize=2)
def _rows(folder: Path, batches: tuple[Batch, ...]) -> Rows:
    return Rows(folder, batches)
