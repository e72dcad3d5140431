"""Labels scored against those that a person gave."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Scores:
    """Arrays have an entry per class, and are NaN where there is nothing to divide by."""

    texts: int
    accuracy: float  # with several labels, the share of texts whose whole set is right
    macro_f1: float  # over the classes that occur among the true labels
    micro_f1: float
    precision: np.ndarray
    recall: np.ndarray
    f1: np.ndarray
    support: np.ndarray  # texts that truly have the class
    confusion: np.ndarray  # true class x given class, each with a last entry for "no class"


def is_right(chosen: np.ndarray, truth: np.ndarray, multi_label: bool = False) -> np.ndarray:
    """Per row. A single label is right if it is among the true ones; several must match them exactly."""
    same = (chosen == truth).all(1)
    return same if multi_label else same | (chosen & truth).any(1)


def score(
    chosen: np.ndarray, truth: np.ndarray, rows: np.ndarray | None = None, multi_label: bool = False
) -> Scores | None:
    """Both are rows x classes. Scores `rows`, by default all with a true class; nothing if there are none."""
    rows = np.flatnonzero(truth.any(1)) if rows is None else rows
    if not len(rows):
        return None
    from sklearn.metrics import precision_recall_fscore_support

    chosen, truth = chosen[rows], truth[rows]
    # The extra column keeps one class from being read as a yes-or-no target.
    precision, recall, f1, support = precision_recall_fscore_support(
        with_no_class(truth), with_no_class(chosen), labels=range(truth.shape[1]), zero_division=np.nan
    )
    uses = chosen.sum(0) + support
    return Scores(
        texts=len(rows),
        accuracy=float(is_right(chosen, truth, multi_label).mean()),
        macro_f1=float(f1[support > 0].mean()) if support.any() else 0.0,
        micro_f1=float(np.nansum(f1 * uses) / max(uses.sum(), 1)),
        precision=precision,
        recall=recall,
        f1=f1,
        support=support.astype(int),
        confusion=flows(truth, chosen),
    )


def flows(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Texts by class before x class after, with a last row and column for "no class".

    A label that a text keeps counts on the diagonal. Each that it loses is paired with each that it gains.
    """
    changed = (before != after).any(1)
    lost, gained = with_no_class((before & ~after)[changed]), with_no_class((after & ~before)[changed])
    moves = (sparse.csr_array(lost, dtype=int).T @ sparse.csr_array(gained, dtype=int)).toarray()
    return moves + np.diag((with_no_class(before) & with_no_class(after)).sum(0))


def with_no_class(members: np.ndarray) -> np.ndarray:
    """Adds a column that is true for the rows that have no class."""
    return np.column_stack([members, ~members.any(1)])


def ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.full(np.broadcast(part, whole).shape, np.nan), where=whole > 0)
