"""Tests of differences, and the correction for making many. SciPy's statistics load only when one is made."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

LEVEL = 0.05
SMALL_BASE = 30  # an effective base under this is flagged, and never tested
_LEAST_VARIANCE = 0.04  # so that a rare topic can still show a striking difference


@dataclass(frozen=True)
class Tests:
    """The arrays have one shape."""

    p: np.ndarray  # NaN where nothing was tested
    stake: np.ndarray  # each test's claim on the 5% that a table may risk

    @staticmethod
    def of_topics(p: np.ndarray, shares: np.ndarray) -> "Tests":
        """A gap of so many points is hardest to see where the share is near a half, so large topics get more.

        The shares are those of all groups together, which say nothing of a difference between them.
        """
        return Tests(p, np.broadcast_to(np.maximum(shares * (1 - shares), _LEAST_VARIANCE) ** 3, p.shape))


def surviving(family: Sequence[Tests]) -> list[np.ndarray]:
    """Which of the tests pass Benjamini and Hochberg's correction, weighted by the stakes, taken all together."""
    from scipy.stats import false_discovery_control

    if not family:
        return []
    p, stake = (np.concatenate([getattr(tests, name).ravel() for tests in family]) for name in ("p", "stake"))
    is_made, is_real = np.isfinite(p), np.zeros(len(p), bool)
    if is_made.any():
        weighted = p[is_made] * stake[is_made].mean() / stake[is_made]
        is_real[is_made] = false_discovery_control(np.minimum(weighted, 1)) <= LEVEL
    parts = np.split(is_real, np.cumsum([tests.p.size for tests in family])[:-1])
    return [part.reshape(tests.p.shape) for part, tests in zip(parts, family, strict=True)]


def share_gap_p(share: np.ndarray, base: np.ndarray, other_share: np.ndarray, other_base: np.ndarray) -> np.ndarray:
    """Two-sided, from effective bases.

    With a rare topic Pearson's test is too bold about an excess and the G-test about a lack, so both must agree.
    """
    from scipy.stats import power_divergence

    share, base, other_share, other_base = np.broadcast_arrays(share, base, other_share, other_base)
    with np.errstate(invalid="ignore", divide="ignore"):
        pooled = (share * base + other_share * other_base) / (base + other_base)
    can_test, p = (pooled > 1e-12) & (pooled < 1 - 1e-12), np.full(share.shape, np.nan)

    def cells(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        four = [first * base, (1 - first) * base, second * other_base, (1 - second) * other_base]
        return np.maximum(four, 0)[:, can_test]

    if can_test.any():
        seen, expected = cells(share, other_share), cells(pooled, pooled)
        both = [power_divergence(seen, expected, ddof=2, lambda_=kind).pvalue for kind in ("pearson", "log-likelihood")]
        p[can_test] = np.nan_to_num(np.maximum(*both), nan=1)
    return p


def mean_gap_p(
    gap: np.ndarray, variance: np.ndarray, base: np.ndarray, other_variance: np.ndarray, other_base: np.ndarray
) -> np.ndarray:
    """Two-sided, from effective bases.

    On a lopsided rating Welch's test is too bold about one direction and Student's about the other, so both must agree.
    """
    from scipy.stats import ttest_ind_from_stats

    sides = gap, np.sqrt(variance), base, 0, np.sqrt(other_variance), other_base
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.maximum(*(ttest_ind_from_stats(*sides, equal_var=pooled).pvalue for pooled in (True, False)))
