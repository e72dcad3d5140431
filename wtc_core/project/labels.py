"""A run's predictions as the user sees them today: under today's classes, with corrections laid over."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wtc_core.labels.predictions import Predictions, label_names
from wtc_core.project.answers import Answer
from wtc_core.project.codebook import OTHER, Codebook
from wtc_core.project.runs import Run

NONE_OF_THESE = "None of these"
_ENOUGH_FOR_THEMES = 20


@dataclass(frozen=True, eq=False)
class Labels:
    """Columns are today's classes, then deleted ones that the run still predicts, then OTHER if in use."""

    run: Run
    class_ids: list[int]
    raw: Predictions  # the model's own word: score this one
    corrections: dict[int, Answer]

    @property
    def names(self) -> list[str]:
        return self.raw.classes

    @cached_property
    def is_labelled(self) -> np.ndarray:
        """False for empty texts, non-answers and the like, and for rows that the run has not reached."""
        return np.asarray(self.raw.is_labelled)

    @cached_property
    def is_corrected(self) -> np.ndarray:
        corrected = np.zeros(len(self.raw.chosen), bool)
        corrected[list(self.corrections)] = True
        return corrected

    @cached_property
    def final(self) -> Predictions:
        """What is exported: a corrected row has the person's classes, and a confidence of 1."""
        if not self.corrections:
            return self.raw
        given = np.zeros_like(self.raw.chosen)
        given[list(self.corrections)] = self.matrix(self.corrections)
        return self.raw.corrected(given)

    def names_of(self, rows: np.ndarray) -> np.ndarray:
        """The model's own label for each of these rows."""
        return label_names(self.raw.chosen[rows], self.names)

    def poorly_fitting_rows(self) -> np.ndarray:
        """Where a missing class would be: among the texts that fit none, or else the least sure quarter."""
        if self.run.settings.other and np.count_nonzero(self.final.chosen[:, -1]) >= _ENOUGH_FOR_THEMES:
            return np.flatnonzero(self.final.chosen[:, -1])
        rows = np.flatnonzero(self.is_labelled)
        return np.sort(rows[np.argsort(self.final.confidence[rows])[: len(rows) // 4]])

    def matrix(self, answers: Mapping[int, Answer]) -> np.ndarray:
        """Answers x classes. An answer that names none of these classes is OTHER, or else all false."""
        column = {class_id: place for place, class_id in enumerate(self.class_ids)}
        places = [(n, column[i]) for n, ids in enumerate(answers.values()) for i in ids if i in column]
        matrix = np.zeros((len(answers), len(column)), bool)
        matrix[tuple(np.array(places, int).reshape(-1, 2).T)] = True
        if OTHER in column:
            matrix[~matrix.any(1), column[OTHER]] = True
        return matrix


def lay_over(
    run: Run, predictions: Predictions, book: Codebook, other: str | None, corrections: Mapping[int, Answer]
) -> Labels:
    """`other` is today's name for "fits none", if it is switched on."""
    in_force = corrections_in_force(corrections, {*book.ids, OTHER})
    names = {class_id: each.name for class_id, each in book.by_id.items()}
    targets = list(map(book.resolve, run.recipe.class_ids))
    for class_id, name in zip(targets, run.recipe.class_names, strict=True):
        if class_id != OTHER and class_id not in names:
            names[class_id] = _unused(name, names, "deleted")
    if OTHER in targets or other or any(OTHER in ids for ids in set(in_force.values())):
        names[OTHER] = _unused(other or run.settings.other or NONE_OF_THESE, names, "fits none")
    class_ids = list(names)
    raw = replace(predictions, classes=list(names.values()))
    if targets != class_ids:
        raw = _moved(raw, [class_ids.index(target) for target in targets])
    return Labels(run, class_ids, raw, in_force)


def _moved(said: Predictions, targets: list[int]) -> Predictions:
    """With each column of its arrays moved to that of `targets`, among `said.classes`. Several may share one."""
    spread = np.eye(len(said.classes), dtype=np.float32)[targets]
    evidence = np.zeros((len(said.chosen), len(said.classes) if said.evidence.size else 0, 2), np.int32)
    for column, target in enumerate(targets[: said.evidence.shape[1]]):
        evidence[said.chosen[:, column], target] = said.evidence[said.chosen[:, column], column]
    probabilities = np.minimum(said.probabilities @ spread, 1)
    return replace(said, probabilities=probabilities, chosen=said.chosen @ spread > 0, evidence=evidence)


def corrections_in_force(corrections: Mapping[int, Answer], class_ids: set[int]) -> dict[int, Answer]:
    """Without the classes that are gone, and so without the rows that named only those."""
    kept = {ids: tuple(i for i in ids if i in class_ids) for ids in set(corrections.values())}
    return {row: kept[ids] for row, ids in corrections.items() if kept[ids]}


def _unused(name: str, names: Mapping[int, str], remark: str) -> str:
    while name in names.values():
        name = f"{name} ({remark})"
    return name
