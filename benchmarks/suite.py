"""The benchmark data: a folder per set with train.csv.gz, often test.csv.gz (text, label), and classes.csv."""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from wtc_core import read_classes, read_table
from wtc_core.corpus.corpus import Corpus
from wtc_core.home import cache_folder
from wtc_core.words.classes import LabelClass

SUITE = {
    "ag_news": "test",
    "imdb": "test",
    "dbpedia": "test",
    "20news": "train",
    "banking77": "train",
    "airline_reasons": "train",
    "r8": "train",
    "medical_abstracts": "train",
    "nhs_survey": "train",
    "tweet_emotion": "train",
}
SUITE_ROWS = 5_000


@dataclass(frozen=True)
class DataSet:
    name: str
    corpus: Corpus
    labels: np.ndarray  # for scoring only
    classes: list[LabelClass]

    def part(self, rows: slice | np.ndarray) -> "DataSet":
        texts = np.array(self.corpus.texts, object)[rows]
        return DataSet(self.name, Corpus(texts, self.corpus.cache), self.labels[rows], self.classes)


def load_set(
    data: Path, name: str, split: str | None = None, rows: int | None = SUITE_ROWS, keep_unlisted: bool = False
) -> DataSet:
    """The first `rows` rows, less those whose label is not in classes.csv."""
    classes = read_classes(data / name / "classes.csv")
    frame = read_table(data / name / f"{split or SUITE.get(name, 'train')}.csv.gz").frame[:rows]
    if not keep_unlisted:
        frame = frame[frame["label"].isin([label_class.name for label_class in classes])]
    return DataSet(name, Corpus(frame["text"], cache_folder("vectors")), frame["label"].to_numpy(object), classes)


def load_suite(data: Path) -> Iterable[DataSet]:
    return (load_set(data, name) for name in SUITE)


def macro_f1(labels: np.ndarray, predicted: np.ndarray) -> float:
    """In points, over the classes that occur in either. A text with no label is a miss, and not a class."""
    classes = sorted({*labels, *predicted} - {""})
    return 100 * f1_score(labels, predicted, labels=classes, average="macro", zero_division=0)


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder; see docs/benchmarks.md")
    return parser


def print_table(header: Sequence[str], rows: Iterable[Sequence], mean: bool = False, digits: int = 1) -> None:
    """Prints a Markdown table a row at a time, as the rows are worked out."""

    def show(cells: Sequence) -> None:
        texts = (f"{cell:.{digits}f}" if isinstance(cell, float | np.floating) else str(cell) for cell in cells)
        print("|", " | ".join(texts), "|", flush=True)

    print()
    show(header)
    show(["---"] * len(header))
    shown = []
    for row in rows:
        show(row)
        shown.append(row[1:])
    if mean:
        show(["mean", *np.mean(shown, axis=0)])
