"""Accuracy with several labels, on the six code frames. Each is scored with weights fitted to the other five."""

from collections.abc import Iterator, Sequence
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.frame_weights import left_out_weights
from benchmarks.frames import FRAMES, Frame, f1_scores, load_frame, share_error
from benchmarks.suite import data_parser, print_table
from wtc_core import LabelClass, WTCClassifier
from wtc_core.discover.queue import common_non_answers, review_queue
from wtc_core.labels.predictions import Predictions
from wtc_core.model.featurizer import row_embeddings
from wtc_core.model.settings import Settings
from wtc_core.model.start.several import from_words
from wtc_core.model.training_set import training_set_of

ABSENT = LabelClass("Childcare", ("creche", "nursery", "childcare"))
ANSWERS_PER_ROUND = 50
PART_DRAWS = 5


def label(frame: Frame, answered: Sequence[int] = (), classes: Sequence[LabelClass] = ()) -> Predictions:
    model = WTCClassifier(classes or frame.classes, multi_label=True)
    return model.fit(frame.corpus, corrections=frame.answers(list(answered))).label(frame.corpus)


def word_matches(frame: Frame) -> np.ndarray:
    return frame.corpus.words.class_counts(frame.classes).toarray() > 0


def calibration_error(truth: np.ndarray, said: Predictions) -> float:
    """Over the labels given, in ten bins of equal width."""
    chances, is_right = said.probabilities[said.chosen], truth[said.chosen]
    return np.abs(np.bincount(np.minimum(chances * 10, 9).astype(int), chances - is_right)).sum() / len(chances)


def without_answers(frame: Frame) -> list[float]:
    said, truth = label(frame), frame.truth
    absent = label(frame, classes=[*frame.classes, ABSENT]).chosen[:, -1].mean()
    return [
        *f1_scores(truth, word_matches(frame)),
        *f1_scores(truth, said.chosen),
        said.chosen.sum() / truth.sum(),
        share_error(truth, said.chosen),
        calibration_error(truth, said),
        100 * absent,
    ]


def with_answers(frame: Frame) -> Iterator[float]:
    """Micro-F1 on the second half: with no answers, 100 and 300 from the queue, all, and plain supervision."""
    corpus, settings, scored = frame.corpus, Settings(multi_label=True), slice(frame.half, None)
    vectors = row_embeddings(corpus, corpus.encoders(settings), "cpu", pooled=corpus.pooling(settings))
    barred, answered = np.arange(frame.half, len(corpus)), np.empty(0, int)
    for wanted in range(0, 301, ANSWERS_PER_ROUND):
        said = label(frame, answered)
        if wanted in (0, 100, 300):
            yield f1_scores(frame.truth[scored], said.chosen[scored])[0]
        common = common_non_answers(said, corpus.texts, answered, barred)
        queued = review_queue(said, vectors, answered, barred, ANSWERS_PER_ROUND, several=True)
        answered = np.array([*answered, *[*common, *queued][:ANSWERS_PER_ROUND]], int)
    yield f1_scores(frame.truth[scored], label(frame, range(frame.half)).chosen[scored])[0]
    yield f1_scores(frame.truth[scored], supervised(frame))[0]


def supervised(frame: Frame) -> np.ndarray:
    """A logistic regression per class on the network's own features, fitted to all of the first half."""
    corpus = frame.corpus
    texts = training_set_of(corpus, Settings(multi_label=True), "cpu").including(
        np.arange(len(corpus.distinct)), corpus, "cpu"
    )
    features = corpus.per_row(texts.features.numpy()[np.argsort(texts.places)])
    taught, unseen = features[: frame.half], features[frame.half :]
    columns = (
        LogisticRegression(C=10, class_weight="balanced").fit(taught, truth).predict(unseen)
        if 0 < truth.sum() < len(truth)
        else np.full(len(unseen), truth[0])
        for truth in frame.truth[: frame.half].T
    )
    return np.column_stack(list(columns))


def part_of_a_frame(frame: Frame) -> Iterator[float]:
    """With one class, three, and half of them: the words' micro-F1, ours, and labels given over the coders'."""
    random, sizes = np.random.default_rng(1), frame.truth.sum(0)
    for count in (1, 3, len(sizes) // 2):
        draws = []
        for _ in range(PART_DRAWS):
            part = random.choice(len(sizes), count, replace=False, p=sizes / sizes.sum())
            truth, chosen = frame.truth[:, part], label(frame, classes=[frame.classes[k] for k in part]).chosen
            scores = (f1_scores(truth, each)[0] for each in (word_matches(frame)[:, part], chosen))
            draws.append([*scores, chosen.sum() / truth.sum()])
        yield from np.mean(draws, 0)


TABLES = {
    without_answers: "words micro, words macro, micro, macro, labels given, share error, calibration, absent class %",
    with_answers: "no answers, 100, 300, all of the first half, supervised",
    part_of_a_frame: "one: words, ours, labels, three: words, ours, labels, half: words, ours, labels",
}


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    frames = [load_frame(data, name) for name in FRAMES]
    weights = left_out_weights(frames)
    for measure, header in TABLES.items():
        rows = []
        for frame in frames:
            with patch.object(from_words, "WEIGHTS", weights[frame.name]):
                rows.append([frame.name, *measure(frame)])
        print_table(["set", *header.split(", ")], rows, mean=True, digits=2)


if __name__ == "__main__":
    main()
