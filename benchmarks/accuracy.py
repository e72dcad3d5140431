"""Measures the default's accuracy. Prints every table, or those named after --only."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict

from benchmarks.baselines import Float32Encoder, nearest_by_cosine, separation
from benchmarks.praise import praise_sets
from benchmarks.suite import DataSet, data_parser, load_set, load_suite, macro_f1, print_table
from wtc_core import Corpus, LabelClass, WTCClassifier
from wtc_core.discover.queue import review_queue
from wtc_core.home import cache_folder
from wtc_core.model.featurizer import row_embeddings

REMOVALS = 20
NONE = "(fits none)"
TRAIN_ROWS = {"ag_news": 10_000, "imdb": 2_500, "dbpedia": 10_000}
TEST_ROWS = {"ag_news": None, "imdb": 5_000, "dbpedia": None}


def fit(data_set: DataSet, corrections: dict[int, str] | None = None, **changes: Any) -> WTCClassifier:
    classes = changes.pop("classes", data_set.classes)
    return WTCClassifier(classes, **changes).fit(data_set.corpus, corrections)


def f1_of(model: WTCClassifier, data_set: DataSet, rows: slice = slice(None)) -> float:
    return macro_f1(data_set.labels[rows], model.predict(data_set.corpus)[rows])


def cosine_f1(model: WTCClassifier, data_set: DataSet) -> float:
    return macro_f1(data_set.labels, nearest_by_cosine(data_set, model.encoders_[0], model.device_))


def calibration_error(confidence: np.ndarray, is_right: np.ndarray) -> float:
    bins = np.minimum((10 * confidence).astype(int), 9)
    return float(np.abs(np.bincount(bins, confidence - is_right)).sum() / len(bins))


def suite(data: Path) -> None:
    def row(data_set: DataSet) -> list:
        model = fit(data_set)
        said = model.label(data_set.corpus)
        is_right = said.labels == data_set.labels
        embeddings = row_embeddings(data_set.corpus, model.encoders_, model.device_).astype(np.float32)
        supervised = cross_val_predict(LogisticRegression(C=10), embeddings, data_set.labels, cv=KFold(5))
        return [
            data_set.name,
            cosine_f1(model, data_set),
            f1_of(model, data_set),
            macro_f1(data_set.labels, supervised),
            100 * is_right.mean(),
            100 * roc_auc_score(is_right, said.confidence),
            100 * calibration_error(said.confidence, is_right),
        ]

    header = ["set", "cosine", "ours", "supervised", "our accuracy", "AUROC", "ECE"]
    print_table(header, map(row, load_suite(data)), mean=True)


def steadiness(data: Path) -> None:
    """How far macro-F1 moves when 1% of the rows are left out of training. Both models are scored on the rest."""

    def moves(data_set: DataSet) -> list[float]:
        whole, found = fit(data_set).predict(data_set.corpus), []
        for draw in range(REMOVALS):
            kept = np.sort(np.random.default_rng(draw).permutation(len(whole))[len(whole) // 100 :])
            part = data_set.part(kept)
            found.append(abs(f1_of(fit(part), part) - macro_f1(part.labels, whole[kept])))
        return [float(np.mean(found)), max(found)]

    def row(data_set: DataSet) -> list:
        return [data_set.name, *moves(data_set.part(slice(400))), *moves(data_set.part(slice(3_000)))]

    header = [f"{texts} texts: {what}" for texts in ("400", "3,000") for what in ("mean", "largest")]
    print_table(["set", *header], map(row, load_suite(data)), mean=True)


def praise(data: Path) -> None:
    def row(data_set: DataSet) -> list:
        names, said = [each.name for each in data_set.classes], fit(data_set).predict(data_set.corpus)
        sides = names[::2], names[1::2]
        leaks = (np.isin(said[np.isin(data_set.labels, own)], other).mean() for own, other in (sides, sides[::-1]))
        return [data_set.name, macro_f1(data_set.labels, said), *(100 * leak for leak in leaks)]

    header = ["set", "macro-F1", "% of praise called a complaint", "% of complaints called praise"]
    print_table(header, map(row, praise_sets(data)))


def small_and_unseen(data: Path) -> None:
    def row(data_set: DataSet) -> list:
        small = data_set.part(slice(300))
        model = fit(small)
        # Each half is labelled by a model of its own and by the other's, so both scores are of the same texts.
        halves = data_set.part(slice(0, None, 2)), data_set.part(slice(1, None, 2))
        truth, own = np.concatenate([half.labels for half in halves]), [fit(half) for half in halves]
        labels = ([m.predict(h.corpus) for m, h in zip(order, halves, strict=True)] for order in (own, own[::-1]))
        pair = [macro_f1(truth, np.concatenate(each)) for each in labels]
        return [data_set.name, cosine_f1(model, small), f1_of(model, small), *pair]

    header = ["set", "300 texts: cosine", "300 texts: ours", "half: trained on", "half: not trained on"]
    print_table(header, map(row, load_suite(data)), mean=True)


def regulariser(data: Path) -> None:
    def row(data_set: DataSet) -> list:
        rarest = min(np.unique(data_set.labels), key=lambda name: np.sum(data_set.labels == name))
        results = [
            (
                f1_of(model, data_set),
                100 * f1_score(data_set.labels == rarest, model.predict(data_set.corpus) == rarest),
                100 * separation(model.transform(data_set.corpus), data_set.labels),
            )
            for model in (fit(data_set, eta=0), fit(data_set))
        ]
        return [data_set.name, *np.ravel(results, "F")]

    header = [f"{what}: {how}" for what in ("macro-F1", "rarest class", "separation") for how in ("off", "on")]
    print_table(["set", *header], map(row, load_suite(data)), mean=True)


def corrections(data: Path) -> None:
    def row(data_set: DataSet) -> list:
        rows = np.arange(len(data_set.labels))
        second_half, model = slice(len(rows) // 2, None), fit(data_set)
        embeddings = row_embeddings(data_set.corpus, model.encoders_, model.device_)
        asked = review_queue(model.label(data_set.corpus), embeddings, rows[:0], rows[second_half], 100)
        taught = fit(data_set, {row: data_set.labels[row] for row in asked})
        drawn = np.random.default_rng(0).permutation(second_half.start)[:800]
        at_random = fit(data_set, {row: data_set.labels[row] for row in drawn})
        rival = LogisticRegression(C=10, class_weight="balanced").fit(embeddings[drawn], data_set.labels[drawn])
        theirs = macro_f1(data_set.labels[second_half], rival.predict(embeddings[second_half]))
        return [data_set.name, *(f1_of(each, data_set, second_half) for each in (model, taught, at_random)), theirs]

    header = ["set", "no answers", "100 answers from the queue", "800 at random", "logistic regression on those 800"]
    print_table(header, map(row, load_suite(data)), mean=True)


def fits_none(data: Path) -> None:
    def taken(data_set: DataSet, classes: list[LabelClass]) -> np.ndarray:
        return fit(data_set, classes=classes, other=NONE).predict(data_set.corpus) == NONE

    def row(name: str) -> list:
        data_set, scores = load_set(data, name), []
        for first in (3, 0):
            kept = [each for number, each in enumerate(data_set.classes) if number % 4 != first]
            is_withheld = ~np.isin(data_set.labels, [each.name for each in kept])
            scores.append(100 * f1_score(is_withheld, taken(data_set, kept)))
        return [name, *scores, 100 * np.mean(taken(data_set, data_set.classes))]

    header = ["set", "F1, classes 4, 8, … withheld", "F1, classes 1, 5, … withheld", "% taken, none withheld"]
    print_table(header, map(row, ("ag_news", "dbpedia", "20news", "banking77")), mean=True)


def train_and_test(data: Path) -> None:
    def row(name: str) -> list:
        train, test = load_set(data, name, "train", TRAIN_ROWS[name]), load_set(data, name, "test", TEST_ROWS[name])
        accuracy = np.mean(fit(train).predict(test.corpus) == test.labels)
        return [name, len(train.labels), len(test.labels), 100 * accuracy]

    print_table(["set", "train texts", "test texts", "accuracy"], map(row, TRAIN_ROWS))


def precision(data: Path) -> None:
    """What the CPU's int8 costs, on the sets that are quickest to embed again."""

    def row(name: str) -> list:
        data_set = load_set(data, name)
        exact = replace(data_set, corpus=Corpus(data_set.corpus.texts, cache_folder("float32-vectors")))
        int8 = fit(data_set, device="cpu")
        with patch("wtc_core.encoders.embed.open_encoder", cache(Float32Encoder)):
            float32 = fit(exact, device="cpu")
        same = (100 * np.mean(int8.predict(data_set.corpus) == each.predict(exact.corpus)) for each in (int8, float32))
        return [name, f1_of(float32, exact), f1_of(int8, data_set), *same]

    names = "ag_news", "banking77", "airline_reasons", "nhs_survey", "tweet_emotion"
    header = ["set", "float32", "int8", "% unchanged: same model", "% unchanged: trained again"]
    print_table(header, map(row, names), mean=True)


def special_cases(data: Path) -> None:
    def measure() -> Iterator[tuple[str, float]]:
        for name in ("gnad_de", "clinc150"):
            data_set = load_set(data, name)
            yield f"{name}: accuracy", np.mean(fit(data_set).predict(data_set.corpus) == data_set.labels)
        news = load_set(data, "ag_news")
        model = fit(news, classes=[*news.classes, LabelClass("Cooking", ("cooking",))])
        yield "ag_news with a class for cooking: % of texts in it", np.mean(model.predict(news.corpus) == "Cooking")
        is_sport = news.labels == "Sports"
        rare = news.part(~is_sport | (is_sport.cumsum() <= (~is_sport).sum() // 99))
        found = fit(rare).predict(rare.corpus) == "Sports"
        yield "ag_news with Sports cut to 1%: F1 of Sports", f1_score(rare.labels == "Sports", found)
        twenty = news.part(slice(20))
        yield "ag_news, 20 texts: accuracy", np.mean(fit(twenty).predict(twenty.corpus) == twenty.labels)

    print_table(["case", "result"], ([case, 100 * share] for case, share in measure()))


if __name__ == "__main__":
    parts = (
        suite,
        steadiness,
        praise,
        small_and_unseen,
        regulariser,
        corrections,
        fits_none,
        train_and_test,
        precision,
        special_cases,
    )
    tables = {part.__name__: part for part in parts}
    parser = data_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=tables, default=list(tables))
    arguments = parser.parse_args()
    for name in arguments.only:
        tables[name](arguments.data)
