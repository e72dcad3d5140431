"""95% intervals for proportions. docs/statistics.md gives the reasoning."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv

from wtc_core.stats.scores import ratio

_TAIL = 0.025


@dataclass(frozen=True)
class Estimate:
    """Figures with their 95% intervals. The arrays have one shape, which may be that of a number."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def __getitem__(self, place: Any) -> "Estimate":
        return Estimate(self.value[place], self.low[place], self.high[place])

    @property
    def ends(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.value, self.low, self.high

    def blank(self) -> "Estimate":
        return Estimate(*(np.full_like(end, np.nan) for end in self.ends))

    def __str__(self) -> str:
        return f"{self.value:.0%} ({self.low:.0%} to {self.high:.0%})"


def clopper_pearson(hits: ArrayLike, tries: ArrayLike) -> Estimate:
    """Holds the truth at least 95% of the time, whatever the proportion."""
    return _beta_interval(np.asarray(hits), np.asarray(tries), 0)


def clustered(hits: np.ndarray, tries: np.ndarray) -> Estimate:
    """A proportion of labels, given per text. One text's labels tend to be right together, and then count for less."""
    total, share = tries.sum(), hits.sum() / tries.sum()
    spread = ((hits - share * tries) ** 2).sum()
    base = min(total, share * (1 - share) * total**2 / spread) if spread else np.count_nonzero(tries)
    return clopper_pearson(share * base, base)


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


def effective_base(weights: np.ndarray, squared_weights: np.ndarray) -> np.ndarray:
    """Kish's, from the sum of each: the size of an unweighted sample that would be as precise."""
    return np.nan_to_num(ratio(np.square(weights), squared_weights))


def widened(share: Estimate, base: np.ndarray) -> Estimate:
    """With the sampling error of a share of this base added to the error that its interval already covers."""
    value = np.clip(share.value, 0, 1)
    sampling = clopper_pearson(value * base, base)
    below, above = (
        np.hypot(own - value, new - value) for own, new in zip(share.ends[1:], sampling.ends[1:], strict=True)
    )
    return Estimate(value, np.maximum(value - below, 0), np.minimum(value + above, 1))


def difference(first: Estimate, second: Estimate) -> Estimate:
    """Of two independent estimates, by the same MOVER."""
    gap = first.value - second.value
    below = np.hypot(first.value - first.low, second.high - second.value)
    return Estimate(gap, gap - below, gap + np.hypot(first.high - first.value, second.value - second.low))


def _beta_interval(hits: np.ndarray, tries: np.ndarray, inward: float) -> Estimate:
    misses = tries - hits
    low = np.where(hits > 0, betaincinv(hits + inward, misses + 1 - inward, _TAIL), 0.0)
    high = np.where(misses > 0, betaincinv(hits + 1 - inward, misses + inward, 1 - _TAIL), 1.0)
    return Estimate(ratio(hits, tries), low, high)
