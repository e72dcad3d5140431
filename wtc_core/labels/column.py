"""Reading a column of labels, in the app and on the command line alike."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wtc_core.words.classes import LABEL_SEPARATOR, NO_CLASS_ID, name_key, says_no_class


@dataclass(frozen=True)
class ColumnLabels:
    column: str
    counts: dict[str, int]  # rows per label as it is written, commonest first
    class_of: dict[str, int | None]  # None: no class stands for this label, so it is left out
    cells: list[tuple[int, ...]]  # the class ids of each distinct cell
    cell_of_row: np.ndarray
    contradictory: list[str]  # cells that name a class and also say “no class”. They are read as that class.

    @property
    def unknown(self) -> list[str]:
        return [label for label, class_id in self.class_of.items() if class_id is None]

    @property
    def is_given(self) -> np.ndarray:
        """Whether each row names a class, or says that it has none."""
        return np.array([bool(ids) for ids in self.cells], bool)[self.cell_of_row]

    def matrix(self, class_ids: Sequence[int]) -> np.ndarray:
        """Rows x `class_ids`, true at each row's labels. All false where the label is not known."""
        per_cell = np.array([[class_id in ids for class_id in class_ids] for ids in self.cells], bool)
        return per_cell[self.cell_of_row]

    def answers(self) -> dict[int, tuple[int, ...]]:
        return {row: ids for row, cell in enumerate(self.cell_of_row.tolist()) if (ids := self.cells[cell])}


@dataclass(frozen=True)
class LabelCells:
    """A column split into labels, before it is known what they stand for."""

    labels: list[list[str]]  # of each distinct cell
    cell_of_row: np.ndarray

    @classmethod
    def parse(cls, texts: Sequence[str] | np.ndarray, names: Collection[str] = ()) -> "LabelCells":
        """A cell that is one of `names` stays whole, though it may hold the separator."""
        whole = set(map(name_key, names))
        cell_of_row, distinct = pd.factorize(np.array(texts, object))
        parts = ([cell] if name_key(cell) in whole else cell.split(LABEL_SEPARATOR) for cell in distinct)
        return cls([[label for label in map(str.strip, each) if label] for each in parts], cell_of_row)

    def read_as(self, column: str, class_of: Callable[[str], int | None]) -> ColumnLabels:
        counts: Counter[str] = Counter()
        for labels, count in zip(self.labels, np.bincount(self.cell_of_row).tolist(), strict=True):
            counts.update(dict.fromkeys(labels, count))
        ids = {label: class_of(label) for label, _ in counts.most_common()}
        named = [{i for label in labels if (i := ids[label]) is not None} for labels in self.labels]
        cells = [tuple(sorted(each - {NO_CLASS_ID} or each)) for each in named]
        pairs = zip(self.labels, named, strict=True)
        both = [LABEL_SEPARATOR.join(labels) for labels, each in pairs if NO_CLASS_ID in each and len(each) > 1]
        return ColumnLabels(column, dict(counts.most_common()), ids, cells, self.cell_of_row, both)


def class_named(label: str, find: Callable[[str], int | None], other: str | None) -> int | None:
    """`find` gives the id of a class by its name, and `other` names the class for texts that fit none."""
    if other and name_key(label) == name_key(other):
        return NO_CLASS_ID
    found = find(label)
    return NO_CLASS_ID if found is None and says_no_class(label) else found
