"""What a model says about a list of texts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wtc_core.words.classes import LABEL_SEPARATOR


@dataclass(frozen=True)
class Predictions:
    """Arrays have a row per text and a column per class. An empty text has zeros throughout."""

    classes: list[str]  # the "fits none" class, if any, is the last
    probabilities: np.ndarray  # rows sum to 1, unless a text can have several labels
    chosen: np.ndarray  # true for each label given
    confidence: np.ndarray  # the estimated chance that a text's labels are right

    @property
    def labels(self) -> np.ndarray:
        """A string per text: its label, several joined by `|`, or nothing."""
        return label_names(self.chosen, self.classes)

    @cached_property
    def is_labelled(self) -> np.ndarray:
        return np.any(self.probabilities, axis=1)

    def take(self, rows: slice) -> "Predictions":
        return Predictions(self.classes, self.probabilities[rows], self.chosen[rows], self.confidence[rows])

    def corrected(self, given: np.ndarray, is_given: np.ndarray | None = None) -> "Predictions":
        """With a person's labels, and a confidence of 1, in the rows `is_given`: by default, those with a class."""
        is_given = np.any(given, axis=1) if is_given is None else is_given
        chosen = np.where(is_given[:, None], given, self.chosen)
        return Predictions(self.classes, self.probabilities, chosen, np.where(is_given, 1, self.confidence))

    def columns(self, with_probabilities: bool = False) -> dict[str, Any]:
        """The columns that are added to the user's table."""
        numbers = {"confidence": self.confidence}
        if with_probabilities:
            numbers |= {f"probability_{name}": self.probabilities[:, k] for k, name in enumerate(self.classes)}
        return {"predicted_label": self.labels} | {
            name: np.where(self.is_labelled, values.astype(float).round(4), np.nan) for name, values in numbers.items()
        }


def label_names(chosen: np.ndarray, classes: list[str]) -> np.ndarray:
    names = np.array(classes, object)
    counts = chosen.sum(1)
    labels = np.where(counts > 0, names[chosen.argmax(1)], "")
    for row in np.flatnonzero(counts > 1):
        labels[row] = LABEL_SEPARATOR.join(names[chosen[row]])
    return labels
