"""Labels that came in a column of the user's table: to score runs with, or to import as corrections."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from wtc_core.labels.column import ColumnLabels, LabelCells, class_named
from wtc_core.project.answers import Answers
from wtc_core.project.classes import Classes
from wtc_core.project.codebook import OTHER
from wtc_core.project.files import Files, Rows, texts_in
from wtc_core.project.store import Store
from wtc_core.words.classes import LabelClass, name_key


class KnownLabels:
    """A label means the class of that name, unless the user maps it to another."""

    def __init__(self, store: Store, files: Files, text_column: str, classes: Classes, corrections: Answers) -> None:
        self._store, self._files, self._text_column = store, files, text_column
        self._classes, self._corrections = classes, corrections

    def column(self) -> str | None:
        """The one that scores runs. None too while no file has it."""
        column = self._store.fact("known column")
        return column if column and column in self._files.tables().whole.columns else None

    def choose(self, column: str | None) -> None:
        self._store.set_fact("known column", column)

    def map(self, mapping: Mapping[str, int | None]) -> None:
        with self._store.database.transaction():
            self._store.set_fact("label mapping", self._store.fact("label mapping", {}) | dict(mapping))

    def make_classes(self, labels: Sequence[str]) -> None:
        """A class for each of these labels, unless there is one of that name."""
        with self._store.database.transaction():
            book = self._classes.read()
            new = {name_key(label): LabelClass(label) for label in labels if book.find(label) is None}
            self._classes.replace_all([*book.classes, *new.values()])
            book = self._classes.read()
            self.map({label: book.find(label) for label in labels})

    def read(self) -> ColumnLabels | None:
        column = self.column()
        return None if column is None else self.of_column(column)

    def of_column(self, column: str) -> ColumnLabels:
        book, mapping = self._classes.read(), self._store.fact("label mapping", {})

        def class_of(label: str) -> int | None:
            if label not in mapping:
                return class_named(label, book.find, book.other)
            class_id = None if mapping[label] is None else book.resolve(mapping[label])
            return class_id if class_id == OTHER or class_id in book.by_id else None

        return _cells(self._files.rows(self._text_column), column).read_as(column, class_of)

    def import_as_corrections(self, column: str) -> int:
        """Returns how many rows have an imported label now. A person's own correction still wins."""
        with self._store.database.transaction():
            self._corrections.save(self.of_column(column).answers(), source="import")
            self._store.set_fact("imported column", column)
            if self.column() == column:  # a model cannot be scored on what it was taught
                self.choose(None)
        return self._corrections.count_from("import")

    def undo_import(self) -> None:
        """The column scores runs again, unless another does by now."""
        with self._store.database.transaction():
            self._corrections.withdraw("import")
            self.choose(self.column() or self._store.fact("imported column"))


@lru_cache(maxsize=2)
def _cells(rows: Rows, column: str) -> LabelCells:
    return LabelCells.parse(np.where(rows.has_text, np.array(texts_in(rows.table, column), object), ""))
