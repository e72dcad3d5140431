"""The six code frames: sets with many classes, and several or none to a text."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from benchmarks.suite import load_set
from wtc_core.corpus.corpus import Corpus
from wtc_core.words.classes import LABEL_SEPARATOR, LabelClass

FRAMES = {
    "nhs_codes": 3_000,
    "anes_problems": 3_000,
    "fabsa": 1_500,
    "hotel_reviews": 400,
    "restaurant_aspects": 3_000,
    "app_concerns": 345,
}


@dataclass(frozen=True)
class Frame:
    name: str
    corpus: Corpus
    classes: list[LabelClass]
    truth: np.ndarray  # rows x classes, for scoring and simulated answers only

    @property
    def half(self) -> int:
        """Answers come from the rows before this one, and are scored on the rest."""
        return len(self.truth) // 2

    def answers(self, rows: list[int]) -> dict[int, list[str]]:
        return {row: [self.classes[k].name for k in np.flatnonzero(self.truth[row])] for row in rows}


def load_frame(data: Path, name: str, rows: int | None = None) -> Frame:
    found = load_set(data, name, "train", rows or FRAMES[name], keep_unlisted=True)
    given = [set(label.split(LABEL_SEPARATOR)) if isinstance(label, str) else set() for label in found.labels]
    truth = np.array([[each.name in names for each in found.classes] for names in given])
    return Frame(name, found.corpus, found.classes, truth)


def f1_scores(truth: np.ndarray, chosen: np.ndarray) -> tuple[float, float]:
    """Micro and macro, in points, over the classes that occur in either."""
    by_class = [f1_score(*pair) for pair in zip(truth.T, chosen.T, strict=True) if np.any(pair)]
    return 100 * f1_score(truth.ravel(), chosen.ravel()), 100 * np.mean(by_class)


def share_error(truth: np.ndarray, chosen: np.ndarray) -> float:
    return 100 * np.abs(chosen.sum(0) - truth.sum(0)).sum() / truth.sum()
