"""Counts, bases and shares of every topic in some groups, and tests between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wtc_core.stats.intervals import Estimate, clopper_pearson, effective_base, widened
from wtc_core.stats.mentions import Mentions
from wtc_core.stats.scores import ratio
from wtc_core.stats.significance import SMALL_BASE, Tests, share_gap_p

SAMPLING_ERROR = "95% intervals cover sampling error only: they take the labels as right."
BOTH_ERRORS = "95% intervals cover both sampling error and the model's error, as the blind check measured it."


@dataclass(frozen=True, eq=False)
class Tally:
    """Counts are topics x groups, and bases have an entry per group."""

    counts: np.ndarray
    bases: np.ndarray
    weighted_counts: np.ndarray
    weighted_bases: np.ndarray
    squared_counts: np.ndarray  # sums of squared weights
    squared_bases: np.ndarray

    @property
    def shares(self) -> np.ndarray:
        """Weighted column percentages, from 0 to 1. NaN in a group with nobody."""
        return np.clip(ratio(self.weighted_counts, self.weighted_bases), 0, 1)

    @property
    def effective_bases(self) -> np.ndarray:
        return effective_base(self.weighted_bases, self.squared_bases)

    @property
    def is_small(self) -> np.ndarray:
        return self.effective_bases < SMALL_BASE - 1e-6

    @cached_property
    def sampling(self) -> Estimate:
        """The shares with intervals for sampling error."""
        bases = self.effective_bases / self.unevenness
        return clopper_pearson(np.nan_to_num(self.shares) * bases, bases)

    @property
    def unevenness(self) -> np.ndarray:
        """What to divide the effective base by, where those who mention a topic carry more than their part of it."""
        shares = np.nan_to_num(self.shares)
        spread = self.squared_counts * (1 - 2 * shares) + self.squared_bases * shares**2
        return np.fmax(ratio(spread, self.squared_bases * shares * (1 - shares)), 1)

    def mixed(self, parts: np.ndarray) -> "Tally":
        """New groups, each the sum of some of these: `parts` is old groups x new groups."""
        return Tally(*(array @ parts.astype(array.dtype) for array in self._arrays))

    def pick(self, groups: np.ndarray | list[int]) -> "Tally":
        return Tally(*(array[..., groups] for array in self._arrays))

    def against(self, other: "Tally", is_tested: np.ndarray) -> Tests:
        """Each group against the same group of `other`, which has none of its rows."""
        both = Tally(*(mine + theirs for mine, theirs in zip(self._arrays, other._arrays, strict=True)))
        bases, other_bases = (side.effective_bases / both.unevenness for side in (self, other))
        p = share_gap_p(self.shares, bases, other.shares, other_bases)
        p[~is_tested] = p[:, self.is_small | other.is_small] = np.nan
        return Tests.of_topics(p, np.nan_to_num(both.shares))

    @property
    def _arrays(self) -> tuple[np.ndarray, ...]:
        weighted = self.weighted_counts, self.weighted_bases, self.squared_counts, self.squared_bases
        return self.counts, self.bases, *weighted


def tally(mentions: Mentions, of_row: np.ndarray | None = None, groups: int = 1) -> Tally:
    """By default the whole base is one group."""
    of_row = np.zeros(len(mentions.weights), int) if of_row is None else of_row
    plain = mentions.sums(mentions.in_base, of_row, groups)
    weighted, squared = (
        mentions.sums(mentions.weights**power, of_row, groups) if mentions.is_weighted else plain for power in (1, 2)
    )
    return Tally(plain[0].astype(int), plain[1].astype(int), *weighted, *squared)


def checked_shares(mentions: Mentions, of_row: np.ndarray, counted: Tally) -> Estimate | None:
    """Topics x groups: the shares as the blind check corrects them, with intervals for both errors.

    Each group is corrected by its own answers alone, since a model can err differently in each. With too few, NaN.
    """
    if mentions.sample is None:
        return None
    ends = np.full((3, *counted.counts.shape), np.nan)
    for group, base in enumerate(counted.effective_bases):
        if base and (checked := mentions.checked(of_row == group)):
            ends[:, :, group] = widened(checked, base / counted.unevenness[:, group]).ends
    return Estimate(*ends) if np.isfinite(ends).any() else None
