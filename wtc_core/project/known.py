"""Labels that came in a column of the user's table: to score runs with, or to import as corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from wtc_core.project.answers import Answer
from wtc_core.project.batches import Batches, Rows
from wtc_core.project.choices import Choices
from wtc_core.project.classes import Classes
from wtc_core.project.codebook import OTHER
from wtc_core.project.database import Database
from wtc_core.project.labels import Labels
from wtc_core.stats.scores import Scores, score
from wtc_core.tables import column_texts
from wtc_core.words.classes import LABEL_SEPARATOR, LabelClass, name_key, says_no_class


@dataclass(frozen=True)
class ColumnLabels:
    column: str
    counts: dict[str, int]  # rows per label as it is written, commonest first
    class_of: dict[str, int | None]  # None: no class stands for this label, so its rows are left out
    cells: list[Answer]  # the class ids of each distinct cell
    cell_of_row: np.ndarray

    def matrix(self, class_ids: Sequence[int]) -> np.ndarray:
        """Rows x `class_ids`, true at each row's labels. All false where the label is not known."""
        per_cell = np.array([[class_id in ids for class_id in class_ids] for ids in self.cells], bool)
        return per_cell[self.cell_of_row]

    def scores(self, labels: Labels) -> Scores | None:
        """Of the model's own labels, on the rows that it was not given the answer for."""
        truth = self.matrix(labels.class_ids)
        fair, settings = truth.any(1), labels.run.settings
        if settings.multi_label and not settings.other:  # such a run says "no class" by giving none
            truth[:, np.equal(labels.class_ids, OTHER)] = False
            fair |= self.matrix([OTHER])[:, 0]
        fair &= labels.raw.is_reached
        fair[list(labels.run.recipe.corrections)] = False
        return score(labels.raw.chosen, truth, np.flatnonzero(fair), settings.multi_label)

    def answers(self) -> dict[int, Answer]:
        return {row: ids for row, cell in enumerate(self.cell_of_row.tolist()) if (ids := self.cells[cell])}


class KnownLabels:
    """They only score. A label means the class of that name, unless the user maps it to another."""

    def __init__(self, database: Database, batches: Batches, classes: Classes, choices: Choices) -> None:
        self._database = database
        self._batches = batches
        self._classes = classes
        self._choices = choices

    def column(self) -> str | None:
        return self._database.fact("known column")

    def choose(self, column: str | None) -> None:
        self._database.set_fact("known column", column)

    def map(self, mapping: Mapping[str, int | None]) -> None:
        with self._database.transaction():
            self._database.set_fact("label mapping", self._database.fact("label mapping", {}) | dict(mapping))

    def make_classes(self, labels: Sequence[str]) -> None:
        """A class for each of these labels, unless there is one of that name."""
        with self._database.transaction():
            book = self._classes.read()
            new = {name_key(label): LabelClass(label) for label in labels if book.find(label) is None}
            self._classes.replace_all([*book.classes, *new.values()])
            book = self._classes.read()
            self.map({label: book.find(label) for label in labels})

    def read(self) -> ColumnLabels | None:
        column = self.column()
        return None if column is None else self.of_column(column)

    def of_column(self, column: str) -> ColumnLabels:
        cells, cell_of_row, counts = _split_cells(self._batches.rows(), column)
        book, other = self._classes.read(), self._choices.settings().other
        mapping = self._database.fact("label mapping", {})

        def class_of(label: str) -> int | None:
            if label not in mapping:
                if other and name_key(label) == name_key(other):
                    return OTHER
                found = book.find(label)
                return OTHER if found is None and says_no_class(label) else found
            class_id = None if mapping[label] is None else book.resolve(mapping[label])
            return class_id if class_id == OTHER or class_id in book.by_id else None

        ids = {label: class_of(label) for label in counts}
        named = [{i for label in cell if (i := ids[label]) is not None} for cell in cells]
        answers = [tuple(sorted(each - {OTHER} or each)) for each in named]
        return ColumnLabels(column, counts, ids, answers, cell_of_row)


@lru_cache(maxsize=2)
def _split_cells(rows: Rows, column: str) -> tuple[list[list[str]], np.ndarray, dict[str, int]]:
    texts = np.array(column_texts(rows.table, column), object)
    texts[~rows.has_text] = ""
    cell_of_row, distinct = pd.factorize(texts)
    cells = [[label for label in map(str.strip, cell.split(LABEL_SEPARATOR)) if label] for cell in distinct]
    counts: dict[str, int] = {}
    for labels, count in zip(cells, np.bincount(cell_of_row).tolist(), strict=True):
        for label in labels:
            counts[label] = counts.get(label, 0) + count
    return cells, cell_of_row, dict(sorted(counts.items(), key=lambda item: -item[1]))
