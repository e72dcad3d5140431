"""Sentiment on the three sets that have it. Each is scored with weights chosen on the other two."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from sklearn.metrics import f1_score

from benchmarks.frames import FRAMES, Frame, load_frame
from benchmarks.suite import data_parser, print_table
from wtc_core import WTCClassifier, read_table
from wtc_core.labels.predictions import Predictions
from wtc_core.labels.sentiment import Sentiment, together
from wtc_core.model.sentiment import learning
from wtc_core.model.sentiment.learning import Weights, fit_sentiment
from wtc_core.model.start.several.passage_model import PassageModel, Source
from wtc_core.model.training_set import training_set_of
from wtc_core.words.classes import LABEL_SEPARATOR

SETS = ("fabsa", "hotel_reviews", "nhs_codes")
CANDIDATES = [Weights(*each) for each in product((0.7, 0.8), (0.0, 0.5, 1.0, 1.5), (0.0, 0.2, 0.4), (-0.5, 0.0))]
QUESTIONS = {"What was good?": "praise", "What could we do better?": "complaints"}
SIDES = (Sentiment.POSITIVE, Sentiment.NEGATIVE)


@dataclass(frozen=True)
class Coded:
    frame: Frame
    truth: np.ndarray  # rows x classes, and 0 where the coders gave no label
    tones: np.ndarray | None  # of the whole answers, if that is all that the coders gave
    questions: np.ndarray | None

    @classmethod
    def load(cls, data: Path, name: str, times: int) -> "Coded":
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

    def label(self, answered: Sequence[int] = (), with_sentiments: bool = True, **settings: Any) -> Predictions:
        model = WTCClassifier(self.frame.classes, **{"multi_label": True, "sentiment": True} | settings)
        answers = self.frame.answers(list(answered))
        given = {row: [Sentiment(k) for k in self.truth[row] if k] for row in answers} if with_sentiments else None
        return model.fit(self.frame.corpus, corrections=answers, sentiments=given).label(self.frame.corpus)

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
    """For each, the score over two values, or over three where the coders judged whole answers."""
    corpus, classes = coded.frame.corpus, coded.frame.classes
    settings, chosen = WTCClassifier(classes, multi_label=True, sentiment=True).settings, coded.label().chosen
    texts = training_set_of(corpus, settings, "cpu")
    passages = PassageModel.fit(corpus, texts.places, classes, {}, texts.encoders, "cpu")
    source, is_answer = Source(corpus, passages.splitter, classes, texts.encoders, "cpu"), corpus.reasons() == 0
    for weights in CANDIDATES:
        with patch.object(learning, "WEIGHTS", weights):
            model = fit_sentiment(corpus, texts.places, classes, passages, {}, settings, "cpu")
        sentiment = model.judge(source, np.arange(len(is_answer)), is_answer, learning.CONSTANTS)
        yield coded.scores(chosen, corpus.per_row(sentiment))[0 if coded.tones is None else 2]


def best_weights(worth: Mapping[str, Sequence[float]], without: str | None = None) -> Weights:
    return CANDIDATES[np.sum([own for name, own in worth.items() if name != without], axis=0).argmax()]


def without_answers(coded: Coded) -> list[float]:
    several, one = coded.label(), coded.label(multi_label=False)
    return [*coded.scores(several.chosen, several.sentiment), *coded.scores(one.chosen, one.sentiment)[::2]]


def with_answers(coded: Coded) -> Iterator[float]:
    """Over three values, on the second half. The same labels are scored, so only the sentiments differ."""
    frame = coded.frame
    is_scored, chosen = np.arange(len(frame.truth)) >= frame.half, coded.label().chosen
    for count in (0, 30, 100, frame.half):
        yield from coded.scores(chosen, coded.label(range(count)).sentiment, is_scored)[::2]


def with_the_question_told(coded: Coded) -> Iterator[list[Any]]:
    plain = coded.label()
    for question, asks_for in QUESTIONS.items():
        rows = coded.questions == question
        shares = []
        for labels in (plain, coded.label(asks_for=asks_for)):
            ours = together(labels.sentiment * labels.chosen)
            shares.append(100 * (ours == coded.tones)[rows & (ours > 0)].mean())
        yield [question, asks_for, *shares]


TABLES = {
    without_answers: "two values, texts with both, three values, one label: two values, three values",
    with_answers: "no answers: two values, three, 30: two, three, 100: two, three, first half: two, three",
}


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--times", type=int, default=1, help="take this many times the usual rows")
    arguments = parser.parse_args()
    sets = {name: Coded.load(arguments.data, name, arguments.times) for name in SETS}
    worth = {name: list(worth_of_candidates(coded)) for name, coded in sets.items()}
    print("On all three:", best_weights(worth))
    for measure, header in TABLES.items():
        rows = []
        for name, coded in sets.items():
            with patch.object(learning, "WEIGHTS", best_weights(worth, without=name)):
                rows.append([name, *measure(coded)])
        print_table(["set", *header.split(", ")], rows)
    with patch.object(learning, "WEIGHTS", best_weights(worth, without="nhs_codes")):
        print_table(["question", "asks for", "right, %", "when told"], with_the_question_told(sets["nhs_codes"]))


if __name__ == "__main__":
    main()
