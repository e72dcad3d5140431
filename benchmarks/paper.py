"""Redoes the paper's Table 2 and Figures 2 to 4 with bert-base-uncased. Stop it at any time: it resumes."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.baselines import by_keywords, nearest_by_cosine
from benchmarks.suite import DataSet, data_parser, load_set, print_table
from wtc_core import WTCClassifier
from wtc_core.encoders.device import choose_device
from wtc_core.insights.clouds import WORDS_PER_CLOUD, draw_cloud
from wtc_core.insights.colours import class_colours
from wtc_core.insights.figures import sweep_figure
from wtc_core.insights.map_figure import ByClass, map_figure
from wtc_core.insights.sampling import rows_by_class
from wtc_core.insights.telling import Contrast
from wtc_core.insights.tsne import layout, map_sample
from wtc_core.model.settings import settings_for
from wtc_core.tables import atomic_path


@dataclass(frozen=True)
class Protocol:
    texts: int  # in the paper's training set
    eta: float
    static_epochs: int
    tuned_tokens: int
    small: tuple[int, int]  # training and test texts on a laptop


PROTOCOLS = {
    "ag_news": Protocol(120_000, 1, 20, 200, (10_000, 2_000)),
    "imdb": Protocol(25_000, 100, 130, 512, (2_000, 1_000)),
    "dbpedia": Protocol(560_000, 1, 20, 200, (10_000, 2_000)),
}
STATIC_RATES = (5e-5, 2e-4, 1e-3)
ENCODER_RATES = (2e-6, 2e-5)
ETAS = (1e-3, 1e-2, 1e-1, 1, 10, 100, 1000)
SMALL_TUNED_TEXTS = 2_000
CHOOSING_TEXTS = 500


class Experiment:
    def __init__(self, name: str, arguments) -> None:
        self.name, self.protocol, self.arguments = name, PROTOCOLS[name], arguments
        train_rows, test_rows = arguments.rows or ((None, None) if arguments.full else self.protocol.small)
        self.train = load_set(arguments.data, name, "train", train_rows)
        self.test = load_set(arguments.data, name, "test", test_rows)
        # Learning rates are chosen on training texts, which are never scored.
        self.choosing = self.train.part(slice(CHOOSING_TEXTS))
        sizes = f"{len(self.train.labels)}-{len(self.test.labels)}-{arguments.share_of_steps}"
        self.folder = arguments.output / f"{name}-{sizes}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def kept(self, key: str, compute: Callable[[], object]):
        path = self.folder / f"{key}.json"
        if not path.exists():
            with atomic_path(path) as temporary:
                temporary.write_text(json.dumps(compute()))
        return json.loads(path.read_text())

    def static(self, **changes) -> WTCClassifier:
        """A subset keeps the number of steps that the paper's whole set takes."""
        steps = math.ceil(self.arguments.share_of_steps * self.protocol.texts / 256)
        # The paper pre-trains on the few texts that match a word, so those epochs are shorter.
        covered = self.train.corpus.words.class_counts(self.train.classes).sum(1).astype(bool).mean()
        schedule = {"steps_per_epoch": steps, "pretrain_epochs": math.ceil(5 * covered)}
        model = WTCClassifier(
            self.train.classes, "paper-static", epochs=self.protocol.static_epochs, **schedule, **changes
        )
        return model.fit(self.train.corpus)

    def tuned(self, **changes) -> WTCClassifier:
        train = self.train if self.arguments.full else self.train.part(slice(SMALL_TUNED_TEXTS))
        shorter = {} if self.arguments.full else {"epochs": 2}
        model = WTCClassifier(
            train.classes, "paper-finetuned", max_tokens=self.protocol.tuned_tokens, **shorter, **changes
        )
        return model.fit(train.corpus)

    def accuracies(self, train: Callable[..., WTCClassifier], **changes) -> list[float]:
        """On the texts for choosing, and on the test texts."""

        def compute() -> list[float]:
            model = train(**changes)
            return [_accuracy(model.predict(each.corpus), each) for each in (self.choosing, self.test)]

        return self.kept("-".join([train.__name__, *(f"{k}={v:g}" for k, v in sorted(changes.items()))]), compute)

    def best_rate(self, train: Callable[..., WTCClassifier], setting: str, rates: tuple, eta: float) -> dict:
        options = ({setting: rate, "eta": eta, "seed": 0} for rate in rates)
        return max(options, key=lambda changes: self.accuracies(train, **changes)[0])

    def table_rows(self):
        bert, device, test = settings_for("paper-static").encoders[0], choose_device(), self.test

        def supervised() -> np.ndarray:
            train, unseen = (each.corpus.per_row(each.corpus.vectors([bert], device)[0]) for each in (self.train, test))
            return LogisticRegression(max_iter=300).fit(train, self.train.labels).predict(unseen)

        baselines = {
            "keyword matching": lambda: by_keywords(test),
            "dataless": lambda: nearest_by_cosine(test, bert, device),
            "supervised": supervised,
            "our default": lambda: WTCClassifier(test.classes).fit(self.train.corpus).predict(test.corpus),
        }
        for method, predict in baselines.items():
            yield method, self.kept(method, lambda predict=predict: _accuracy(predict(), test)), ""
        for method, eta in (("WTC-ST", 0), ("WTC-WBR", self.protocol.eta)):
            best = self.best_rate(self.static, "learning_rate", STATIC_RATES, eta)
            scores = [self.accuracies(self.static, **best | {"seed": seed})[1] for seed in range(5)]
            yield f"{method}, static", np.mean(scores), np.std(scores, ddof=1)
            if not self.arguments.static_only and (self.arguments.full or self.name == "ag_news"):
                rates = ENCODER_RATES if self.arguments.full else ENCODER_RATES[-1:]
                best = self.best_rate(self.tuned, "encoder_learning_rate", rates, eta)
                yield f"{method}, fine-tuned", self.accuracies(self.tuned, **best)[1], ""

    def draw_figures(self) -> list[float]:
        """Returns Figure 3's accuracies."""
        best = self.best_rate(self.static, "learning_rate", STATIC_RATES, self.protocol.eta)
        sweep = [self.accuracies(self.static, **best | {"eta": eta})[1] for eta in ETAS]
        figure = sweep_figure(ETAS, {"Accuracy": np.array(sweep) / 100})
        figure.write_html(self.folder / "figure-3.html", include_plotlyjs="directory")

        corpus, model = self.test.corpus, self.static(**best)
        twin = self.static(**self.best_rate(self.static, "learning_rate", STATIC_RATES, 0))
        colours, rows = class_colours(len(model.classes_)), map_sample(corpus.distinct_of_row >= 0)
        truth = ByClass(model.classes_, colours, self.test.labels[rows, None] == np.array(model.classes_))
        views = corpus.meaning(model.encoders_, model.device), twin.transform(corpus), model.transform(corpus)
        for name, features in zip(("original", "wtc-st", "wtc-wbr"), views, strict=True):
            figure = map_figure(layout(features[rows].astype(np.float32), 0), rows, truth)
            figure.write_html(self.folder / f"figure-2-{name}.html", include_plotlyjs="directory")

        contrast = Contrast(corpus.words, rows_by_class(model.label(corpus).chosen))
        for k, colour in enumerate(colours):
            if cloud := draw_cloud(contrast.telling_words(k, corpus.texts, WORDS_PER_CLOUD), colour).png:
                (self.folder / f"figure-4-class-{k + 1}.png").write_bytes(cloud)
        return sweep


def _accuracy(predicted: np.ndarray, data_set: DataSet) -> float:
    return float(100 * np.mean(predicted == data_set.labels))


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("output", type=Path, help="a folder for results and figures")
    parser.add_argument("--full", action="store_true", help="all texts and all fine-tuned runs: for a GPU")
    parser.add_argument("--sets", nargs="+", choices=PROTOCOLS, default=list(PROTOCOLS))
    parser.add_argument("--rows", nargs=2, type=int, metavar=("TRAIN", "TEST"))
    parser.add_argument("--share-of-steps", type=float, default=1.0, help="of the paper's steps, for static runs")
    parser.add_argument("--static-only", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.sets:
        experiment = Experiment(name, arguments)
        print_table([experiment.folder.name, "accuracy", "standard deviation"], experiment.table_rows())
        print_table(
            ["eta", *(f"{eta:g}" for eta in ETAS)], [["accuracy", *experiment.kept("figures", experiment.draw_figures)]]
        )
