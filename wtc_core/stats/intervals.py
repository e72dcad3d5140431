"""95% intervals for proportions. docs/statistics.md gives the reasoning."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv

from wtc_core.stats.scores import ratio

_TAIL = 0.025


@dataclass(frozen=True)
class Estimate:
    """Proportions with their 95% intervals. The arrays have one shape, which may be that of a number."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def __getitem__(self, place: int) -> "Estimate":
        return Estimate(self.value[place], self.low[place], self.high[place])

    def __str__(self) -> str:
        return f"{self.value:.0%} ({self.low:.0%} to {self.high:.0%})"


def clopper_pearson(hits: ArrayLike, tries: ArrayLike) -> Estimate:
    """Holds the truth at least 95% of the time, whatever the proportion."""
    return _beta_interval(np.asarray(hits), np.asarray(tries), 0)


def stratified(hits: np.ndarray, tries: np.ndarray, weights: np.ndarray) -> Estimate:
    """A proportion over strata, which lie along the first axis and whose `weights` sum to 1.

    Each stratum has its own interval, and their distances from the estimates add up as variances do (Zou and
    Donner's MOVER). Unlike a normal approximation this still holds with no hits at all, as in a rare class.
    """
    # A third of the way from Clopper-Pearson's prior to the opposite one is close to the mid-p interval.
    parts = _beta_interval(hits, tries, 1 / 3)
    rates = np.nan_to_num(parts.value, nan=0.5)
    value = (weights * rates).sum(0)
    below, above = (np.linalg.norm(weights * (end - rates), axis=0) for end in (parts.low, parts.high))
    return Estimate(value, value - below, value + above)


def _beta_interval(hits: np.ndarray, tries: np.ndarray, inward: float) -> Estimate:
    misses = tries - hits
    low = np.where(hits > 0, betaincinv(hits + inward, misses + 1 - inward, _TAIL), 0.0)
    high = np.where(misses > 0, betaincinv(hits + 1 - inward, misses + inward, 1 - _TAIL), 1.0)
    return Estimate(ratio(hits, tries), low, high)
