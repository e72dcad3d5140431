"""Simulates accuracy checks on the suite, and counts how often the 95% intervals hold the truth."""

from typing import Any

import numpy as np

from benchmarks.suite import data_parser, load_suite, print_table
from wtc_core import WTCClassifier
from wtc_core.stats.check import Sample, check_accuracy
from wtc_core.stats.intervals import Estimate, clopper_pearson
from wtc_core.stats.scores import is_right
from wtc_core.stats.shares import corrected_shares

ANSWERS = (100, 200)
RARE = 0.05
HEADER = [
    "set",
    "answers",
    "accuracy held, %",
    "shares held, %",
    "shares under 5% held, %",
    "worst class held, %",
    "width, points",
    "Clopper-Pearson width, points",
]


def holds(interval: Estimate, truth: Any) -> np.ndarray:
    return (interval.low <= truth + 1e-12) & (truth - 1e-12 <= interval.high)


def simulate(chosen: np.ndarray, truth: np.ndarray, answers: int, draws: int) -> list[Any]:
    """The true labels stand in for a person's answers. Both arrays are rows x classes."""
    random, everyone = np.random.default_rng(0), np.ones(len(truth), bool)
    true_accuracy, true_shares = is_right(chosen, truth).mean(), truth.mean(0)
    accuracy_held, shares_held, widths, plain_widths = [], [], [], []
    for _ in range(draws):
        rows = random.choice(len(truth), answers, replace=False)
        sample = Sample(rows, truth[rows])
        accuracy_held.append(holds(check_accuracy(chosen, sample).accuracy, true_accuracy))
        shares = corrected_shares(chosen, chosen, everyone, everyone, sample)
        shares_held.append(holds(shares, np.append(true_shares, 0))[:-1])
        widths.append((shares.high - shares.low)[:-1])
        plain = clopper_pearson(sample.truth.sum(0), answers)
        plain_widths.append(plain.high - plain.low)
    by_class, is_rare = 100 * np.mean(shares_held, 0), true_shares < RARE
    return [
        100 * np.mean(accuracy_held),
        by_class.mean(),
        by_class[is_rare].mean() if is_rare.any() else "",
        by_class.min(),
        100 * np.mean(widths),
        100 * np.mean(plain_widths),
    ]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--draws", type=int, default=2000)
    options = parser.parse_args()

    def rows():
        for data in load_suite(options.data):
            predictions = WTCClassifier(data.classes).fit(data.corpus).label(data.corpus)
            filled = predictions.probabilities.any(1)
            truth = data.labels[filled, None] == np.array(predictions.classes, object)
            for answers in ANSWERS:
                yield [
                    data.name,
                    answers,
                    *simulate(predictions.chosen[filled], truth, answers, options.draws),
                ]

    print_table(HEADER, rows())


if __name__ == "__main__":
    main()
