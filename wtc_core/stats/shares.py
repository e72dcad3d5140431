"""How many texts each class has: the model's counts, corrected by the accuracy check."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from wtc_core.labels.reasons import reason_counts
from wtc_core.stats.check import Sample
from wtc_core.stats.intervals import Estimate, stratified
from wtc_core.stats.scores import with_no_class

FEWEST_ANSWERS = 30
_MOST_UNREACHED = 0.05  # the share of texts that may lie in files with no answer
_BORROWED_ANSWERS = 2
NO_CLASS = "(none of the classes)"
CHECKED, UNCHECKED = "checked", "unchecked"


@dataclass(frozen=True)
class Shares:
    """Arrays have an entry per class, and a last one for texts with no class."""

    texts: int
    counts: np.ndarray  # as the model labelled them
    answers: int
    checked: Estimate | None  # nothing while there are too few answers

    @property
    def values(self) -> np.ndarray:
        return self.counts / max(self.texts, 1) if self.checked is None else self.checked.value

    @property
    def shown(self) -> np.ndarray:
        """The entries worth listing: every class, and "no class" if any text seems to have none."""
        return np.arange(len(self.counts) - (self.values[-1] == 0))


def class_shares(chosen: np.ndarray, members: np.ndarray, sample: Sample | None = None) -> Shares:
    """Shares among the rows for which `members` is true. `chosen` holds the model's own labels.

    For each class the texts fall into two strata of known size: those that the model gave it, and the rest.
    The sample says how often each truly has the class. Rows that were sampled apart have their own strata.
    """
    edges = sample.edges if sample else ()
    parts = [with_no_class(c[m]) for c, m in zip(np.split(chosen, edges), np.split(members, edges), strict=True)]
    sizes = np.array([len(part) for part in parts])
    given = np.array([np.count_nonzero(part, axis=0) for part in parts])
    texts, counts = int(sizes.sum()), given.sum(0)
    if sample is None:
        return Shares(texts, counts, 0, None)
    sample = sample.within(members)
    answers = len(sample.rows)
    in_part = (np.searchsorted(edges, sample.rows, side="right") == np.arange(len(parts))[:, None]).astype(int)
    unreached = sizes[~in_part.any(1)].sum()
    if answers < max(1, min(FEWEST_ANSWERS, texts)) or unreached > _MOST_UNREACHED * texts:
        return Shares(texts, counts, answers, None)

    predicted, truth = with_no_class(chosen[sample.rows]), with_no_class(sample.truth)
    tries = np.vstack([in_part @ predicted, in_part @ ~predicted])
    hits = np.vstack([in_part @ (predicted & truth), in_part @ (~predicted & truth)])
    weights = np.vstack([given, sizes[:, None] - given]) / texts
    interval = stratified(hits, tries, weights)

    # A stratum with few answers leans on the same stratum of the other classes.
    pooled = hits.sum(1, keepdims=True) / np.maximum(tries.sum(1, keepdims=True), 1)
    value = (weights * (hits + _BORROWED_ANSWERS * pooled) / (tries + _BORROWED_ANSWERS)).sum(0)
    value[-1] *= truth[:, -1].any() or counts[-1] > 0
    if (truth.sum(1) == 1).all() and counts.sum() == texts:
        value /= value.sum()
    # The answered texts are known, which settles the share when they are all there is.
    least, most = truth.sum(0) / texts, (truth.sum(0) + texts - answers) / texts
    ends = value, np.minimum(interval.low, value), np.maximum(interval.high, value)
    return Shares(texts, counts, answers, Estimate(*(np.clip(end, least, most) for end in ends)))


def shares_table(names: list[str], shares: Shares, reasons: np.ndarray | None = None) -> pd.DataFrame:
    """A row per class, for the Excel sheet and for downloads. Unchecked shares have no interval.

    With the rows' `reasons`, non-answers and the like are counted below. They have no share.
    """
    blank = np.full(len(shares.counts), np.nan)
    columns = {
        "class": [*names, NO_CLASS],
        "texts_by_model": shares.counts,
        "share": shares.values.round(4),
        "low_95": shares.checked.low.round(4) if shares.checked else blank,
        "high_95": shares.checked.high.round(4) if shares.checked else blank,
        "basis": CHECKED if shares.checked else UNCHECKED,
        "answers": shares.answers,
    }
    table = pd.DataFrame(columns).iloc[shares.shown]
    if reasons is None or not (counts := reason_counts(reasons)):
        return table
    left_out = {"class": [f"({reason.label})" for reason in counts], "texts_by_model": counts.values()}
    return pd.concat([table, pd.DataFrame(left_out | {"basis": "left out", "answers": 0})], ignore_index=True)
