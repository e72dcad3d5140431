"""Sentiment on the three sets that have it. Each is scored with weights chosen on the other two."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from sklearn.metrics import f1_score

from benchmarks.frames import FRAMES, Frame, load_frame
from benchmarks.suite import data_parser, print_table
from wtc_core import WTCClassifier, read_table
from wtc_core.labels.sentiment import Sentiment, together
from wtc_core.model.fitting import with_sentiment
from wtc_core.model.sentiment import learning
from wtc_core.model.sentiment.learning import Weights
from wtc_core.progress import ignore_progress
from wtc_core.words.classes import LABEL_SEPARATOR

SETS = ("fabsa", "hotel_reviews", "nhs_codes")
CANDIDATES = [Weights(*each) for each in product((0.7, 0.8), (0.0, 1.0), (0.0, 0.2, 0.4), (-0.5, 0.0))]
QUESTIONS = {"What was good?": "praise", "What could we do better?": "complaints"}
SIDES = (Sentiment.POSITIVE, Sentiment.NEGATIVE)


@dataclass(frozen=True)
class Coded:
    frame: Frame
    truth: np.ndarray  # rows x classes, and 0 where the coders gave no label
    tones: np.ndarray | None  # of the whole answers, if that is all that the coders gave
    questions: np.ndarray | None

    @classmethod
    def load(cls, data: Path, name: str, times: int = 1) -> "Coded":
        frame = load_frame(data, name, times * FRAMES[name])
        table = read_table(data / name / "train.csv.gz").frame[: len(frame.truth)]
        if "tone" in table:
            tones = np.array([Sentiment.named(tone) if tone else 0 for tone in table["tone"].fillna("")])
            return cls(frame, frame.truth * tones[:, None], tones, table["question"].to_numpy(object))
        truth, names = np.zeros(frame.truth.shape, int), [each.name for each in frame.classes]
        for row, cells in enumerate(zip(table["label"], table["sentiment"], strict=True)):
            for label, value in zip(*(cell.split(LABEL_SEPARATOR) for cell in cells), strict=True):
                truth[row, names.index(label)] = Sentiment.named(value)
        return cls(frame, truth, None, None)

    @cached_property
    def model(self) -> WTCClassifier:
        return WTCClassifier(self.frame.classes, multi_label=True, sentiment=True).fit(self.frame.corpus)

    @cached_property
    def chosen(self) -> np.ndarray:
        return self.model.label(self.frame.corpus).chosen

    def sentiment(self, answered: Iterable[int] = (), **changes: Any) -> np.ndarray:
        """Only this part of the model is trained again, so the same labels are scored each time."""
        corpus, settings = self.frame.corpus, replace(self.model.settings, **changes)
        given = {row: {k: Sentiment(each) for k, each in enumerate(self.truth[row]) if each} for row in answered}
        by_place = {int(corpus.distinct_of_row[row]): own for row, own in given.items() if own}
        trained = with_sentiment(self.model._fitted.trained, corpus, {}, by_place, settings, "cpu", ignore_progress)
        return corpus.per_row(trained.sentiments(corpus, "cpu", ignore_progress))

    def scores(self, chosen: np.ndarray, sentiment: np.ndarray, rows: np.ndarray | bool = True) -> list[float]:
        """Macro-F1 of positive against negative, the same in texts that hold both, and over all three values."""
        if self.tones is None:
            truth, ours = self.truth, sentiment
            is_scored = chosen & (truth > 0) & np.reshape(rows, (-1, 1))
            has_both = np.all([(truth == side).any(1, keepdims=True) for side in SIDES], axis=0)
        else:
            truth, ours, has_both = self.tones, together(sentiment * chosen), np.False_
            is_scored = (ours > 0) & (truth > 0) & rows
        takes_side = is_scored & (truth != Sentiment.NEUTRAL)
        parts = ((takes_side, SIDES), (takes_side & has_both, SIDES), (is_scored, tuple(Sentiment)))
        return [macro_f1(truth[part], ours[part], values) if part.any() else np.nan for part, values in parts]


def macro_f1(truth: np.ndarray, ours: np.ndarray, values: Sequence[Sentiment]) -> float:
    return 100 * f1_score(truth, ours, labels=list(map(int, values)), average="macro")


def worth_of_candidates(coded: Coded) -> Iterator[float]:
    """For each, the mean of the scores over two values, or that over three where the coders judged whole answers."""
    for weights in CANDIDATES:
        with patch.object(learning, "WEIGHTS", weights):
            two, both, three = coded.scores(coded.chosen, coded.sentiment())
        yield (two + both) / 2 if coded.tones is None else three


def best_weights(worth: Mapping[str, Sequence[float]], without: str | None = None) -> Weights:
    return CANDIDATES[np.sum([own for name, own in worth.items() if name != without], axis=0).argmax()]


def without_answers(coded: Coded) -> list[float]:
    corpus = coded.frame.corpus
    one = WTCClassifier(coded.frame.classes, sentiment=True).fit(corpus).label(corpus)
    return [*coded.scores(coded.chosen, coded.sentiment()), *coded.scores(one.chosen, one.sentiment)[::2]]


def as_shipped(sets: Mapping[str, Coded]) -> Iterator[list[Any]]:
    return ([name, *coded.scores(coded.chosen, coded.sentiment())] for name, coded in sets.items())


def with_twice_the_rows(data: Path, name: str) -> list[float]:
    coded = Coded.load(data, name, times=2)
    return coded.scores(coded.chosen, coded.sentiment())


def with_answers(coded: Coded) -> Iterator[str]:
    """Over two and three values, on the second half. A person who browses answers only the mistakes."""
    half = coded.frame.half
    mistakes = np.flatnonzero((coded.chosen & (coded.truth > 0) & (coded.truth != coded.sentiment()))[:half].any(1))
    for answered in ((), mistakes[:15], range(100), range(half)):
        two, _, three = coded.scores(coded.chosen, coded.sentiment(answered), np.arange(len(coded.truth)) >= half)
        yield f"{two:.1f} / {three:.1f}"


def with_the_question_told(coded: Coded) -> Iterator[list[Any]]:
    for question, asks_for in QUESTIONS.items():
        rows = (coded.questions == question) & coded.chosen.any(1)
        tones = (together(coded.sentiment(asks_for=told) * coded.chosen) for told in (None, asks_for))
        yield [question, asks_for, *(100 * (ours == coded.tones)[rows].mean() for ours in tones)]


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    sets = {name: Coded.load(data, name) for name in SETS}
    worth = {name: list(worth_of_candidates(coded)) for name, coded in sets.items()}
    for name in (None, *SETS):
        print(f"Without {name}:" if name else "On all three:", best_weights(worth, name), flush=True)
    scores = "two values, texts with both, three values"
    tables: dict[str, Callable[[str], Iterable]] = {
        f"{scores}, one label: two values, three values": lambda name: without_answers(sets[name]),
        f"twice the rows: {scores}": lambda name: with_twice_the_rows(data, name),
        "no answers, 15 mistakes, 100 texts, the first half": lambda name: with_answers(sets[name]),
    }
    print_table(["with the shipped weights", *scores.split(", ")], as_shipped(sets))
    for header, measure in tables.items():
        rows = []
        for name in SETS:
            with patch.object(learning, "WEIGHTS", best_weights(worth, without=name)):
                rows.append([name, *measure(name)])
        print_table(["set", *header.split(", ")], rows)
    with patch.object(learning, "WEIGHTS", best_weights(worth, without="nhs_codes")):
        print_table(["question", "asks for", "right, %", "when told"], with_the_question_told(sets["nhs_codes"]))


if __name__ == "__main__":
    main()
