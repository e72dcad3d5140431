"""What a model says about a list of texts."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from wtc_core.labels.reasons import reason_labels
from wtc_core.labels.sentiment import Sentiment, sentiment_names
from wtc_core.words.classes import LABEL_SEPARATOR


@dataclass(frozen=True)
class Predictions:
    """Arrays have a row per text and a column per class. A text that is not labelled has zeros in the first three."""

    classes: list[str]  # the "fits none" class, if any, is the last
    probabilities: np.ndarray  # rows sum to 1, unless a text can have several labels
    chosen: np.ndarray  # true for each label given
    confidence: np.ndarray  # the estimated chance that a text's labels are right
    reasons: np.ndarray = field(default_factory=lambda: np.empty(0, np.uint8))  # a `Reason` for no label, or 0
    # Texts x classes x 2: where each label's passage starts and ends. No columns if texts were read whole.
    evidence: np.ndarray = field(default_factory=lambda: np.empty(0, np.int32))
    # The `Sentiment` of each class, given or not, so that a corrected label has one. No columns if it is off.
    sentiment: np.ndarray = field(default_factory=lambda: np.empty(0, np.int8))

    def __post_init__(self) -> None:
        if not len(self.reasons):
            object.__setattr__(self, "reasons", np.zeros(len(self.chosen), np.uint8))
        if self.evidence.ndim < 3:
            object.__setattr__(self, "evidence", np.zeros((len(self.chosen), 0, 2), np.int32))
        if self.sentiment.ndim < 2:
            object.__setattr__(self, "sentiment", np.zeros((len(self.chosen), 0), np.int8))

    @property
    def labels(self) -> np.ndarray:
        """A string per text: its label, several joined by `|`, or nothing."""
        return label_names(self.chosen, self.classes)

    @property
    def has_sentiment(self) -> bool:
        return bool(self.sentiment.shape[1])

    @property
    def sentiments(self) -> np.ndarray:
        """A string per text: "positive", "neutral" or "negative" for each of its labels, joined as they are."""
        if not self.has_sentiment:
            return np.full(len(self.chosen), "", object)
        return sentiment_names(self.chosen, self.sentiment)

    def chosen_with(self, sentiment: Sentiment) -> np.ndarray:
        """True for each label given with this sentiment."""
        return self.chosen & (self.sentiment == sentiment) if self.has_sentiment else np.zeros_like(self.chosen)

    @property
    def no_label_reasons(self) -> np.ndarray:
        """A string per text: "no class", "no answer", "boilerplate", "other language", or nothing."""
        return np.where(self.is_labelled & ~self.chosen.any(1), "no class", reason_labels(self.reasons))

    @cached_property
    def is_labelled(self) -> np.ndarray:
        return np.any(self.probabilities, axis=1)

    @property
    def is_reached(self) -> np.ndarray:
        """Labelled, or left without a label for a reason."""
        return self.is_labelled | (self.reasons > 0)

    @property
    def arrays(self) -> dict[str, np.ndarray]:
        """All that have a row per text."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name != "classes"}

    def rearranged(self, pick_rows: Callable[[np.ndarray], np.ndarray]) -> "Predictions":
        return Predictions(self.classes, **{name: pick_rows(array) for name, array in self.arrays.items()})

    def take(self, rows: slice) -> "Predictions":
        return self.rearranged(lambda array: array[rows])

    def corrected(self, given: np.ndarray, is_given: np.ndarray | None = None) -> "Predictions":
        """With a person's labels, and a confidence of 1, in the rows `is_given`: by default, those with a class."""
        is_given = np.any(given, axis=1) if is_given is None else is_given
        chosen = np.where(is_given[:, None], given, self.chosen)
        reasons = self.reasons * ~np.any(chosen, axis=1)
        return replace(self, chosen=chosen, confidence=np.where(is_given, 1, self.confidence), reasons=reasons)

    def columns(self, with_probabilities: bool = False) -> dict[str, Any]:
        """The columns that are added to the user's table."""
        numbers = {"confidence": self.confidence}
        if with_probabilities:
            numbers |= {f"probability_{name}": self.probabilities[:, k] for k, name in enumerate(self.classes)}
        numbers = {name: np.where(self.is_labelled, v.astype(float).round(4), np.nan) for name, v in numbers.items()}
        sentiment = {"sentiment": self.sentiments} if self.has_sentiment else {}
        return {"predicted_label": self.labels} | sentiment | numbers | {"no_label_reason": self.no_label_reasons}


def label_names(chosen: np.ndarray, classes: list[str]) -> np.ndarray:
    names = np.array(classes, object)
    counts = chosen.sum(1)
    labels = np.where(counts > 0, names[chosen.argmax(1)], "")
    for row in np.flatnonzero(counts > 1):
        labels[row] = LABEL_SEPARATOR.join(names[chosen[row]])
    return labels
