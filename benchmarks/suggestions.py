"""Measures what the top five suggested words per class gain, and whether a missing class is found."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.suite import DataSet, data_parser, load_set, load_suite, macro_f1, print_table
from wtc_core import LabelClass, WTCClassifier
from wtc_core.discover.suggestions import suggest_words
from wtc_core.discover.themes import find_themes
from wtc_core.labels.predictions import Predictions
from wtc_core.model.featurizer import row_embeddings

WITHHELD = "Sports"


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


def print_themes(folder: Path) -> None:
    data = load_set(folder, "ag_news")
    model = WTCClassifier([each for each in data.classes if each.name != WITHHELD], other="Other")
    fits_none = np.flatnonzero(model.fit(data.corpus).label(data.corpus).chosen[:, -1])
    embeddings = row_embeddings(data.corpus, model.encoders_, model.device_)
    themes = find_themes(data.corpus.words, data.corpus.texts, embeddings, fits_none)
    print_table(
        [
            f"theme among the texts that fit none, with {WITHHELD} withheld from ag_news",
            "texts",
            f"{WITHHELD}, %",
        ],
        ([", ".join(t.words), t.texts, 100 * np.mean(data.labels[t.rows] == WITHHELD)] for t in themes),
    )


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
    print_themes(options.data)


if __name__ == "__main__":
    main()
