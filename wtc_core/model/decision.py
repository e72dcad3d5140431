"""From probabilities to labels, confidence, and what the user should know about the result."""

from collections.abc import Sequence

import numpy as np

from wtc_core.corpus.corpus import Corpus
from wtc_core.labels.predictions import Predictions
from wtc_core.model.constants import Constants
from wtc_core.model.rules import RULED_OUT
from wtc_core.model.settings import Settings
from wtc_core.words.classes import LabelClass

_NEARLY_EMPTY = 0.02  # of an even share
_SMALL = 0.2  # of an even share: it counts as empty if its texts are doubtful too
_DOUBTFUL = 0.85  # of the typical class's confidence
_CLOSE_CALL = 0.5  # the runner-up's probability, as a share of the winner's
_HARD_TO_TELL = 0.07  # close calls among the texts of two classes
_LEAST_CLOSE_CALLS = 5
_MOST_EMPTY = 5
_MOST_PAIRS = 3
_MANY_TOUCH_SEVERAL = 1 / 8  # of the texts that hold any class's word
_LEAST_TOUCHING_SEVERAL = 10


def decide(
    classes: list[str], probabilities: np.ndarray, evidence: np.ndarray, settings: Settings, constants: Constants
) -> Predictions:
    if not settings.multi_label:
        best = probabilities.max(1)
        is_left = best > 2 * RULED_OUT  # rules can forbid every class
        chosen = (np.arange(len(classes)) == probabilities.argmax(1)[:, None]) & is_left[:, None]
        return Predictions(classes, probabilities, chosen, np.where(is_left, best, 1))
    chosen = probabilities > constants.several_labels_cut
    confidence = np.where(chosen, probabilities, 1 - probabilities).prod(1)
    if evidence.shape[1]:
        evidence = np.pad(evidence * chosen[:, :, None], ((0, 0), (0, bool(settings.other)), (0, 0)))
    if settings.other:
        probabilities = np.column_stack([probabilities, (1 - probabilities).prod(1)])
        chosen = np.column_stack([chosen, ~chosen.any(1)])
    return Predictions(classes, probabilities, chosen, confidence, evidence=evidence)


def several_classes_caution(corpus: Corpus, classes: Sequence[LabelClass], settings: Settings) -> str | None:
    if settings.multi_label:
        return None
    touched = (corpus.words.class_counts(classes) > 0).sum(1)
    several, matched = np.count_nonzero(touched > 1), np.count_nonzero(touched)
    if several < max(_LEAST_TOUCHING_SEVERAL, _MANY_TOUCH_SEVERAL * matched):
        return None
    return (
        f"{several:,} of the {matched:,} texts that hold your words hold those of more than one class, and each got "
        "only one label. If a text can be about several things, allow several labels (--multi-label)."
    )


def cautions(predictions: Predictions, settings: Settings) -> list[str]:
    """Classes that ended up empty, and pairs that are hard to tell apart."""
    names, sizes = predictions.classes, predictions.chosen.sum(0)
    sureness = predictions.confidence @ predictions.chosen / np.maximum(sizes, 1)
    is_doubtful = (sizes < _SMALL * sizes.mean()) & (sureness < _DOUBTFUL * np.median(sureness))
    # With several labels, classes do not take texts from each other, and small ones are usual.
    is_empty = sizes == 0 if settings.multi_label else is_doubtful | (sizes <= _NEARLY_EMPTY * sizes.mean())
    found = [
        f"“{name}” got {f'only {size:,} of the' if size else 'no'} texts. "
        "Either few texts are about it, or it needs other words."
        for name, size, empty in zip(names, sizes.tolist(), is_empty, strict=True)
        if empty and name != settings.other
    ]
    if len(found) > _MOST_EMPTY:
        found[_MOST_EMPTY:] = [f"{len(found) - _MOST_EMPTY} more classes are nearly empty too."]
    if settings.multi_label:
        return found
    second, first = np.argpartition(predictions.probabilities, -2, axis=1)[:, -2:].T
    chances = np.take_along_axis(predictions.probabilities, np.column_stack([first, second]), 1)
    is_close = chances[:, 1] > _CLOSE_CALL * chances[:, 0]
    close = np.zeros((len(names), len(names)), int)
    np.add.at(close, (np.minimum(first, second)[is_close], np.maximum(first, second)[is_close]), 1)
    shares = (close >= _LEAST_CLOSE_CALLS) * close / np.maximum(np.add.outer(sizes, sizes), 1)
    for pair in np.argsort(-shares, axis=None)[:_MOST_PAIRS]:
        one, another = divmod(pair, len(names))
        if shares[one, another] >= _HARD_TO_TELL:
            found.append(
                f"“{names[one]}” and “{names[another]}” are hard to tell apart: {shares[one, another]:.0%} "
                "of their texts are close calls. Give each words that the other lacks, or merge them."
            )
    return found
