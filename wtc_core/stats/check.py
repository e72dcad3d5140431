"""The accuracy check: a person labels a random sample blind, and the model's labels are scored on it."""

from dataclasses import dataclass

import numpy as np

from wtc_core.stats.intervals import Estimate, clopper_pearson, clustered
from wtc_core.stats.scores import is_right

FEWEST_FOR_A_CLASS = 10


@dataclass(frozen=True)
class Sample:
    """The answers to a random sample of the texts."""

    rows: np.ndarray  # answered, so without those skipped
    truth: np.ndarray  # `rows` x classes; "none of these" is the "fits none" class, or else no class at all
    skipped: int = 0
    edges: tuple[int, ...] = ()  # rows at which the chance of being drawn changes, as files get checks
    sentiment: np.ndarray | None = None  # like `truth`, with 0 where the person gave none

    def within(self, members: np.ndarray) -> "Sample":
        """The answers among the rows for which `members` is true, which are a random sample of those rows."""
        inside = members[self.rows]
        sentiment = None if self.sentiment is None else self.sentiment[inside]
        return Sample(self.rows[inside], self.truth[inside], self.skipped, self.edges, sentiment)


@dataclass(frozen=True)
class CheckResult:
    answered: int
    skipped: int
    accuracy: Estimate
    precision: list[Estimate | None]  # per class; nothing where the sample has too few of its texts
    recall: list[Estimate | None]
    # Over all labels together. With several to a text these lead, since a whole set is seldom right among many classes.
    overall_precision: Estimate | None
    overall_recall: Estimate | None


def margin(size: int, accuracy: float = 0.8) -> float:
    """Half the width of the interval that `size` answers give, if the model is about this accurate."""
    interval = clopper_pearson(round(accuracy * size), size)
    return float(interval.high - interval.low) / 2


def check_accuracy(chosen: np.ndarray, sample: Sample, multi_label: bool = False) -> CheckResult | None:
    """Scores the model's own labels, rows x classes. Nothing until there is an answer."""
    if not len(sample.rows):
        return None
    given = chosen[sample.rows]
    hits = (given & sample.truth).sum(0)

    def per_class(totals: np.ndarray) -> list[Estimate | None]:
        estimates = clopper_pearson(hits, totals)
        return [estimates[k] if total >= FEWEST_FOR_A_CLASS else None for k, total in enumerate(totals)]

    accuracy = clopper_pearson(is_right(given, sample.truth, multi_label).sum(), len(given))
    right = (given & sample.truth).sum(1)
    overall = (clustered(right, labels.sum(1)) if labels.any() else None for labels in (given, sample.truth))
    return CheckResult(
        len(given), sample.skipped, accuracy, per_class(given.sum(0)), per_class(sample.truth.sum(0)), *overall
    )
