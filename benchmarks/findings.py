"""Simulates surveys from the code frames' labels: false findings, true gaps found, and how often intervals hold."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.frames import FRAMES, load_frame
from benchmarks.intervals import holds
from benchmarks.suite import data_parser, print_table
from wtc_core import LabelClass, WTCClassifier
from wtc_core.labels.predictions import Predictions
from wtc_core.stats.check import Sample, check_accuracy
from wtc_core.stats.crosstab import cross_tab
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.stats.findings import findings
from wtc_core.stats.groups import Groups
from wtc_core.stats.means import means
from wtc_core.stats.mentions import Mentions, mentions_of
from wtc_core.stats.overview import overview
from wtc_core.stats.trend import trend

GROUP_SIZE, GAP, LOWER_SHARES = 500, 0.1, (0.05, 0.15, 0.3, 0.45)
ANSWERS, RESPONDENTS = 100, 1000
RATINGS = (0.65, 0.18, 0.06, 0.05, 0.06)  # lopsided, as real ones are


@dataclass(frozen=True)
class Survey:
    name: str
    classes: list[LabelClass]
    predictions: Predictions  # of the texts that the model reads
    truth: np.ndarray

    def mentions(self, **options: Any) -> Mentions:
        return mentions_of(FinalLabels.of(self.predictions), self.classes, **options)

    def take(self, rows: np.ndarray) -> "Survey":
        return replace(self, predictions=self.predictions.rearranged(lambda array: array[rows]), truth=self.truth[rows])

    def weights(self, random: np.random.Generator) -> np.ndarray:
        """Uneven, and doubled for those who mention one class, as when an under-sampled group has its own worry."""
        favoured = self.truth[:, random.integers(self.truth.shape[1])]
        return random.lognormal(0, 0.6, len(self.truth)) * (1 + favoured)


def load_survey(data: Any, name: str) -> Survey:
    frame = load_frame(data, name)
    predictions = WTCClassifier(frame.classes, multi_label=True).fit(frame.corpus).label(frame.corpus)
    return Survey(name, frame.classes, predictions, frame.truth).take(np.flatnonzero(predictions.is_labelled))


def groups_of(of_row: np.ndarray) -> Groups:
    return Groups("group", "group", [str(k) for k in range(of_row.max() + 1)], of_row)


def false_findings(survey: Survey, is_weighted: bool, draws: int) -> list[float]:
    """The share of tables with any mark, when groups, dates and ratings have nothing to do with the texts."""
    random, size, claims = np.random.default_rng(0), len(survey.truth), []
    for _ in range(draws):
        mentions = survey.mentions(weights=survey.weights(random) if is_weighted else None)
        sizes = random.dirichlet(np.full(random.integers(2, 9), 2))
        (banner,) = cross_tab(mentions, [groups_of(random.choice(len(sizes), size, p=sizes))]).banners
        over_time = trend(mentions, pd.Series(np.datetime64("2025-01-01") + random.integers(365, size=size)))
        rated = means(mentions, random.choice(5, size, p=RATINGS) + 1.0)
        has_changed = any(change.marks.any() for change in (over_time.latest, over_time.drift) if change)
        claims.append(
            [banner.marks.any(), has_changed, rated.marks.any(), bool(findings([banner], [over_time], [rated]))]
        )
    return list(100 * np.mean(claims, 0))


def gaps_found(survey: Survey, lower_share: float | None, draws: int) -> float:
    """One class, in a table of all the frame's classes and themes, is made more common in one of two groups.

    In the other group it has `lower_share`, or else its own share.
    """
    random, of_row, found = np.random.default_rng(0), np.repeat([0, 1], GROUP_SIZE), []
    for _ in range(draws):
        drawn = survey.take(random.integers(len(survey.truth), size=len(of_row)))
        k = random.integers(len(survey.classes))
        lower = survey.predictions.chosen[:, k].mean() if lower_share is None else lower_share
        drawn.predictions.chosen[:, k] = random.random(len(of_row)) < min(lower, 1 - GAP) + GAP * of_row
        table = cross_tab(drawn.mentions(), [groups_of(of_row)])
        place = next(n for n, topic in enumerate(table.topics) if topic.kind == "class" and topic.classes == (k,))
        found.append(table.banners[0].marks[place, 1] == 1)
    return 100 * np.mean(found)


def intervals_held(survey: Survey, is_weighted: bool, draws: int) -> list[float]:
    """Respondents are drawn from the frame, and the coders' labels of some of them stand for a blind check."""
    random, held = np.random.default_rng(0), []
    chosen, truth = survey.predictions.chosen, survey.truth
    precision, recall = ((chosen & truth).sum() / labels.sum() for labels in (chosen, truth))
    for _ in range(draws):
        weights = survey.weights(random) if is_weighted else np.ones(len(truth))
        ratings = random.choice(5, len(truth), p=RATINGS) + 1.0
        rows = random.integers(len(truth), size=RESPONDENTS)
        drawn = survey.take(rows)
        sample = Sample(np.arange(ANSWERS), drawn.truth[:ANSWERS])
        mentions = drawn.mentions(weights=weights[rows] if is_weighted else None, sample=sample)
        found, is_topic = overview(mentions), mentions.is_tested
        by_model, by_coders = mentions.by_topic(chosen), mentions.by_topic(truth)
        models, coders = (weights @ has / weights.sum() for has in (by_model, by_coders))
        these_coders = weights[rows] @ by_coders[rows] / weights[rows].sum()
        rated, check = means(mentions, ratings[rows]), check_accuracy(drawn.predictions.chosen, sample, True)
        true_means = (weights * ratings) @ by_model / np.maximum(weights @ by_model, 1e-9)
        held.append(
            [
                holds(found.checked, coders)[is_topic].mean(),
                holds(mentions.checked(mentions.in_base), these_coders)[is_topic].mean(),
                holds(found.shares, models)[is_topic].mean(),
                holds(found.shares, coders)[is_topic].mean(),
                holds(rated.mean, true_means)[is_topic & ~rated.is_small].mean(),
                holds(check.overall_precision, precision),
                holds(check.overall_recall, recall),
            ]
        )
    return list(100 * np.mean(held, 0))


def both_ways(measure: Any, surveys: list[Survey], draws: int) -> Iterator[list[Any]]:
    for is_weighted in (False, True):
        rows = [[each.name, *measure(each, is_weighted, draws)] for each in surveys]
        rows.append(["mean", *np.mean([row[1:] for row in rows], 0)])
        yield from ([name + ", weighted" * is_weighted, *figures] for name, *figures in rows)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--draws", type=int, default=500)
    parser.add_argument("--only", nargs="+", choices=(parts := ["false", "gaps", "intervals"]), default=parts)
    options = parser.parse_args()
    surveys = [load_survey(options.data, name) for name in FRAMES]
    if "gaps" in options.only:
        header = ["gap found, %", "from the class's own share", *(f"from {share:.0%}" for share in LOWER_SHARES)]
        rows = (
            [each.name, *(gaps_found(each, low, options.draws) for low in (None, *LOWER_SHARES))] for each in surveys
        )
        print_table(header, rows, mean=True)
    if "false" in options.only:
        header = ["tables with a false claim, %", "groups", "dates", "rating", "what stands out"]
        print_table(header, both_ways(false_findings, surveys, options.draws))
    if "intervals" in options.only:
        header = ["held, %", "both errors: the coders' share", "the model's error: the coders' share of those drawn"]
        header += [
            "sampling error: the model's share",
            "sampling error: the coders' share",
            "means",
            "precision",
            "recall",
        ]
        print_table(header, both_ways(intervals_held, surveys, options.draws))


if __name__ == "__main__":
    main()
