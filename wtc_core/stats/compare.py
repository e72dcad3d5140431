"""What changed between two runs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wtc_core.labels.predictions import Predictions
from wtc_core.stats.scores import flows, with_no_class
from wtc_core.words.classes import NO_CLASS, LabelClass

NO_LABEL = f"({NO_CLASS})"


@dataclass(frozen=True)
class ClassChange:
    name: str
    texts_before: int | None  # nothing if that run lacks the class
    texts_after: int | None
    added_words: tuple[str, ...]
    removed_words: tuple[str, ...]


@dataclass(frozen=True)
class Move:
    source: str
    target: str
    rows: np.ndarray


@dataclass(frozen=True)
class Comparison:
    classes: list[ClassChange]
    moved_rows: np.ndarray
    moves: list[Move]  # the largest ones, largest first


def compare_runs(
    classes_before: Sequence[LabelClass],
    before: Predictions,
    classes_after: Sequence[LabelClass],
    after: Predictions,
    most_moves: int = 30,
) -> Comparison:
    """Classes are paired by name, so give a renamed class one name. Only rows of both runs count."""
    names = list(dict.fromkeys([*after.classes, *before.classes]))
    size = min(len(before.chosen), len(after.chosen))
    old, new = _under(names, before, size), _under(names, after, size)
    old_sizes, new_sizes = old.sum(0).tolist(), new.sum(0).tolist()
    old_words, new_words = ({c.name: c.words for c in classes} for classes in (classes_before, classes_after))
    changes = [
        ClassChange(
            name,
            old_sizes[k] if name in before.classes else None,
            new_sizes[k] if name in after.classes else None,
            _only_in(new_words.get(name, ()), old_words.get(name, ())),
            _only_in(old_words.get(name, ()), new_words.get(name, ())),
        )
        for k, name in enumerate(names)
    ]
    moved = np.flatnonzero((old != new).any(1))
    return Comparison(changes, moved, _moves(old[moved], new[moved], moved, [*names, NO_LABEL], most_moves))


def _under(names: list[str], predictions: Predictions, size: int) -> np.ndarray:
    members = np.zeros((len(names), size), bool)
    for name, column in zip(predictions.classes, predictions.chosen[:size].T, strict=True):
        members[names.index(name)] |= column
    return members.T


def _only_in(words: Sequence[str], others: Sequence[str]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in others)


def _moves(old: np.ndarray, new: np.ndarray, rows: np.ndarray, names: list[str], most: int) -> list[Move]:
    counts = flows(old, new)
    np.fill_diagonal(counts, 0)
    lost, gained = with_no_class(old & ~new), with_no_class(new & ~old)
    largest = np.argsort(-counts, axis=None, kind="stable")[: min(most, np.count_nonzero(counts))]
    pairs = zip(*np.unravel_index(largest, counts.shape), strict=True)
    return [Move(names[a], names[b], rows[lost[:, a] & gained[:, b]]) for a, b in pairs]
