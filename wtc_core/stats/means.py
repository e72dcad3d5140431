"""Does it matter? The mean of a numeric column among those who mention each topic, against the rest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import stdtrit

from wtc_core.stats.intervals import Estimate, effective_base
from wtc_core.stats.mentions import Mentions, Topic
from wtc_core.stats.scores import ratio
from wtc_core.stats.significance import SMALL_BASE, Tests, mean_gap_p, surviving

_BORROWED_ROWS = 5  # from everybody's variance, or ten people who all gave top marks would have no error at all


@dataclass(frozen=True, eq=False)
class Means:
    """Arrays have an entry per topic. Intervals cover sampling error."""

    mentions: Mentions
    numbers: np.ndarray  # per row
    overall: float
    base: int  # rows with a number
    counts: np.ndarray  # of those, the rows with the topic
    is_small: np.ndarray
    mean: Estimate
    others: np.ndarray  # the mean of the rest
    gap: Estimate  # `mean` less `others`
    tests: Tests
    marks: np.ndarray  # 1 for really higher than the rest, -1 for lower, or else 0
    column: str = ""
    wording: str = ""
    key: str = ""  # how a scale in words was scored

    @property
    def topics(self) -> list[Topic]:
        return self.mentions.topics

    @cached_property
    def decimals(self) -> int:
        spread = np.nanstd(self.numbers) if self.base else 0
        return int(np.clip(2 - np.floor(np.log10(2 * spread or 1)), 0, 6))

    def rows(self, topic: int) -> np.ndarray:
        rows = self.mentions.rows(topic)
        return rows[np.isfinite(self.numbers[rows])]


def means(mentions: Mentions, numbers: np.ndarray) -> Means:
    """`numbers` has one per row, or NaN."""
    numbers = np.where(mentions.in_base, numbers, np.nan)
    has_number = np.isfinite(numbers)
    weights = mentions.weights * has_number
    overall = float(np.nansum(weights * numbers) / weights.sum()) if has_number.any() else np.nan
    centred = np.where(has_number, numbers - overall, 0)
    terms = np.array([has_number, weights, weights**2, weights * centred, weights * centred**2])
    inside, everybody = terms @ mentions.has, terms.sum(1, keepdims=True)
    (mean, variance, base), (others, other_variance, other_base) = (
        _moments(sums[1], sums[2], sums[3], sums[4], prior=ratio(everybody[4], everybody[1]))
        for sums in (inside, everybody - inside)
    )
    is_small = np.minimum(base, other_base) < SMALL_BASE - 1e-6
    p = np.where(
        mentions.is_tested & ~is_small, mean_gap_p(mean - others, variance, base, other_variance, other_base), np.nan
    )
    tests = Tests.of_topics(p, np.nan_to_num(ratio(inside[1], everybody[1])))
    error, other_error = ratio(variance, base), ratio(other_variance, other_base)
    within = _interval(mean + overall, error, base)
    limits = (np.nanmin(numbers), np.nanmax(numbers)) if has_number.any() else (np.nan, np.nan)
    return Means(
        mentions,
        numbers,
        overall,
        base=int(has_number.sum()),
        counts=inside[0].astype(int),
        is_small=is_small,
        mean=Estimate(*np.clip(within.ends, *limits)),
        others=others + overall,
        gap=_interval(mean - others, error + other_error, np.minimum(base, other_base)),
        tests=tests,
        marks=np.where(surviving([tests])[0], np.where(mean > others, 1, -1), 0),
    )


def _moments(
    weight: np.ndarray, squared: np.ndarray, first: np.ndarray, second: np.ndarray, prior: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    weight = np.where(weight > 1e-9 * weight.max(initial=0), weight, 0)
    mean, base = ratio(first, weight), effective_base(weight, squared)
    own = np.maximum(ratio(second, weight) - mean**2, 0)
    return mean, (base * own + _BORROWED_ROWS * prior) / (base - 1 + _BORROWED_ROWS), base


def _interval(value: np.ndarray, squared_error: np.ndarray, base: np.ndarray) -> Estimate:
    reach = stdtrit(base - 1 + _BORROWED_ROWS, 0.975) * np.sqrt(squared_error)
    return Estimate(value, value - reach, value + reach)
