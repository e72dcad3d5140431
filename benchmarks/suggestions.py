"""Measures what the top five suggested words per class gain."""

from dataclasses import replace

import numpy as np

from benchmarks.suite import DataSet, data_parser, load_suite, macro_f1, print_table
from wtc_core import LabelClass, WTCClassifier
from wtc_core.discover.suggestions import suggest_words
from wtc_core.labels.predictions import Predictions


def trained(data: DataSet, classes: list[LabelClass], seed: int) -> Predictions:
    return WTCClassifier(classes, seed=seed).fit(data.corpus).label(data.corpus)


def accept_suggestions(data: DataSet, predictions: Predictions | None) -> list[LabelClass]:
    suggested = suggest_words(data.corpus.words, data.corpus.texts, data.classes, predictions)
    return [
        replace(each, words=(*each.words, *(found.word for found in suggestions)))
        for each, suggestions in zip(data.classes, suggested, strict=True)
    ]


def measure(data: DataSet, seed: int) -> list[float]:
    first = trained(data, data.classes, seed)
    figures = [macro_f1(data.labels, first.labels)]
    for predictions in (None, first):
        classes = accept_suggestions(data, predictions)
        added = sum(len(new.words) - len(old.words) for new, old in zip(classes, data.classes, strict=True))
        figures += [macro_f1(data.labels, trained(data, classes, seed).labels), added / len(classes)]
    return figures


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    print_table(
        [
            "set",
            "macro-F1",
            "with suggestions from before training",
            "words per class",
            "from after training",
            "words per class",
        ],
        (
            [data.name, *np.mean([measure(data, seed) for seed in range(options.seeds)], axis=0)]
            for data in load_suite(options.data)
        ),
        mean=True,
    )


if __name__ == "__main__":
    main()
