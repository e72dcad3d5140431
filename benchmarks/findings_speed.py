"""Times the work behind each question of the Results page, at 100,000 texts and 60 classes. Needs no data."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.suite import print_table
from tests.synthetic import labels_of
from wtc_core.figures import finding_figures as figures
from wtc_core.stats.analysis import Analysis, AnalysisChoices
from wtc_core.stats.check import Sample
from wtc_core.stats.columns import column_kinds
from wtc_core.tables import Table
from wtc_core.words.classes import LabelClass

TEXTS, CLASSES, ANSWERS = 100_000, 60, 400
COLOURS = ["grey"] * 100
VIEWS: dict[str, Callable[[Analysis], object]] = {
    "What do people say?": lambda analysis: figures.overview_figure(analysis.overview, COLOURS),
    "Who says it?": lambda analysis: figures.groups_figure(analysis.cross_tab().banners[0], 0, "grey"),
    "Is it changing?": lambda analysis: figures.trend_figure(analysis.trend(), [0, 1, 2], COLOURS),
    "Does it matter?": lambda analysis: figures.means_figure(analysis.means()),
    "What stands out?": lambda analysis: analysis.findings,
}


def made_up_survey() -> Analysis:
    """With everything on: themes, sentiment, weights, a check, two columns of groups, dates with times, a rating."""
    random = np.random.default_rng(0)
    region, rating, second = (random.integers(most, size=TEXTS) for most in (12, 5, 365 * 86_400))
    lean = 1 + (region[:, None] == np.arange(CLASSES) % 12) + 0.2 * rating[:, None] + second[:, None] / second.max()
    chosen = random.random((TEXTS, CLASSES)) < lean * 0.2 / np.arange(1, CLASSES + 1)
    classes = [LabelClass(f"class {k}", ("word",), parent=f"theme {k % 10}") for k in range(CLASSES)]
    columns = {
        "region": [f"region {each}" for each in region],
        "age": random.integers(18, 90, TEXTS),
        "rating": rating + 1,
        "date": np.datetime64("2025-01-01T00:00:00") + second,
        "weight": random.lognormal(0, 0.5, TEXTS).round(4),
    }
    return Analysis(
        labels_of(chosen, sentiment=random.integers(1, 4, chosen.shape, np.int8)),
        classes,
        Table(pd.DataFrame(columns).astype("str")),
        AnalysisChoices(("region", "age"), weight="weight", date="date", number="rating"),
        sample=Sample(np.arange(ANSWERS), chosen[:ANSWERS]),
    )


def seconds(view: Callable[[Analysis], object], analysis: Analysis) -> float:
    started = time.process_time()
    column_kinds(analysis.table)
    view(replace(analysis))  # a copy has kept no answers
    return time.process_time() - started


def main() -> None:
    analysis = made_up_survey()
    for view in VIEWS.values():  # loads the libraries
        view(analysis)

    def rows():
        for name, view in VIEWS.items():
            unread = replace(analysis, table=replace(analysis.table))
            yield name, seconds(view, unread), min(seconds(view, unread) for _ in range(3))

    print_table(["processor time, s", "first, reading its columns", "after that"], rows(), digits=2)


if __name__ == "__main__":
    main()
