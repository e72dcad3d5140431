"""Fits the weights of the passage scorer to the code frames."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.func import functional_call
from torch.nn.functional import binary_cross_entropy_with_logits

from benchmarks.frames import FRAMES, Frame, load_frame
from benchmarks.suite import data_parser
from wtc_core.model.settings import Settings
from wtc_core.model.start.several.from_words import WEIGHTS
from wtc_core.model.start.several.passage_model import PassageModel, Source
from wtc_core.model.start.several.reading import Reading
from wtc_core.model.start.several.scorer import Cues, PassageScorer, Weights
from wtc_core.model.training_set import training_set_of
from wtc_core.words.spelling import with_forms

# Many analysts want only a few subjects, so parts of each frame count too: how many draws, by number of classes.
PARTS = {1: 4, 3: 2}
PARTS_WORTH = 0.06


@dataclass(frozen=True)
class Lesson:
    scorer: PassageScorer
    reading: Reading
    cues: Cues
    truth: Tensor  # texts x classes: the share of a text's rows that have the class
    worth: Tensor  # of each text

    @classmethod
    def of(cls, frame: Frame, columns: Sequence[int], worth: float) -> "Lesson":
        corpus, classes = frame.corpus, with_forms([frame.classes[k] for k in columns], frame.corpus.words)
        texts = training_set_of(corpus, Settings(multi_label=True), "cpu")
        model = PassageModel.fit(corpus, texts.places, classes, {}, texts.encoders, "cpu")
        reading = Source(corpus, model.splitter, classes, texts.encoders, "cpu").read(texts.places, model.scorer.mean)
        rows = corpus.distinct_of_row == texts.places[:, None]
        truth = torch.from_numpy(rows.astype(np.float32) @ frame.truth[:, columns] / rows.sum(1, keepdims=True)).float()
        repeats = torch.from_numpy(np.sqrt(rows.sum(1, keepdims=True))).float()
        return cls(model.scorer, reading, model.scorer.cues(reading), truth, worth * repeats / (repeats * truth).sum())

    def logits(self, weights: Tensor) -> Tensor:
        return self.reading.best(functional_call(self.scorer, {"weights": weights}, (self.reading, self.cues)))

    def loss(self, weights: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(self.logits(weights), self.truth, self.worth, reduction="sum")


def lessons(frame: Frame) -> list[Lesson]:
    random, sizes = np.random.default_rng(0), frame.truth.sum(0)
    parts = [
        random.choice(len(sizes), size, replace=False, p=sizes / sizes.sum())
        for size, draws in PARTS.items()
        for _ in range(draws)
    ]
    return [Lesson.of(frame, range(len(sizes)), 1), *(Lesson.of(frame, p, PARTS_WORTH / len(parts)) for p in parts)]


def fit_weights(learnt: Sequence[Lesson]) -> Weights:
    weights = torch.tensor(WEIGHTS, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=40, tolerance_change=1e-5, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = sum((lesson.loss(weights) for lesson in learnt), torch.zeros(()))
        total.backward()
        return total

    optimiser.step(loss)
    return Weights(*(round(value, 2) for value in weights.tolist()))


def left_out_weights(frames: Sequence[Frame]) -> dict[str, Weights]:
    """For each frame, those that were fitted to the others."""
    by_name = {frame.name: lessons(frame) for frame in frames}
    return {
        name: fit_weights([lesson for other, own in by_name.items() if other != name for lesson in own])
        for name in by_name
    }


if __name__ == "__main__":
    data = data_parser(__doc__).parse_args().data
    print(fit_weights([lesson for name in FRAMES for lesson in lessons(load_frame(data, name))]))
