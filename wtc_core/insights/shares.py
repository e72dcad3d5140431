"""How many texts each class has: the model's counts, corrected by the accuracy check."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from wtc_core.insights.check import Sample
from wtc_core.insights.intervals import Estimate, stratified
from wtc_core.insights.scores import with_no_class

FEWEST_ANSWERS = 30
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

    For each class the texts fall into two strata of known size, those that the model gave it and the rest. The
    sample says how often each stratum truly has the class.
    """
    given = with_no_class(chosen[members])
    texts, counts = len(given), np.count_nonzero(given, axis=0)
    sample = sample and sample.within(members)
    answers = len(sample.rows) if sample else 0
    if sample is None or answers < max(1, min(FEWEST_ANSWERS, texts)):
        return Shares(texts, counts, answers, None)

    said, truth = with_no_class(chosen[sample.rows]), with_no_class(sample.truth)
    tries = np.stack([said.sum(0), (~said).sum(0)])
    hits = np.stack([(said & truth).sum(0), (~said & truth).sum(0)])
    weights = np.stack([counts, texts - counts]) / texts
    interval = stratified(hits, tries, weights)

    # A stratum that the sample missed is taken to be like the same stratum of the other classes.
    pooled = hits.sum(1, keepdims=True) / np.maximum(tries.sum(1, keepdims=True), 1)
    value = (weights * np.where(tries > 0, hits / np.maximum(tries, 1), pooled)).sum(0)
    if (truth.sum(1) == 1).all() and counts.sum() == texts:
        value /= value.sum()
    # The answered texts are known, which settles the share when they are all there is.
    least, most = truth.sum(0) / texts, (truth.sum(0) + texts - answers) / texts
    ends = value, np.minimum(interval.low, value), np.maximum(interval.high, value)
    return Shares(texts, counts, answers, Estimate(*(np.clip(end, least, most) for end in ends)))


def shares_table(names: list[str], shares: Shares) -> pd.DataFrame:
    """A row per class, for the Excel sheet and for downloads. Unchecked shares have no interval."""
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
    return pd.DataFrame(columns).iloc[shares.shown]
