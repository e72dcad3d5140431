"""The part of a trained model that gives sentiments."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from wtc_core.model.constants import Constants
from wtc_core.model.sentiment.scorer import SentimentScorer
from wtc_core.model.start.several.passage_model import PassageModel, Source
from wtc_core.model.start.several.reading import Reading

_PASSAGES_PER_BLOCK = 10_000


@dataclass(frozen=True, eq=False)
class SentimentModel:
    passages: PassageModel  # tells which passages speak of a class, with one label to a text too
    scorer: SentimentScorer

    @torch.no_grad()
    def judge(self, source: Source, texts: np.ndarray, is_answer: np.ndarray, constants: Constants) -> np.ndarray:
        """A `Sentiment` for these texts and each class. `is_answer` covers all the distinct texts."""
        blocks = source.passages.blocks(texts, _PASSAGES_PER_BLOCK)
        best = [self.scorer(*self.read(source, block, is_answer, constants)).argmax(2) for block in blocks]
        return (torch.cat(best) + 1).numpy().astype(np.int8)

    @torch.no_grad()
    def read(
        self, source: Source, texts: np.ndarray, is_answer: np.ndarray, constants: Constants
    ) -> tuple[Reading, Tensor, Tensor]:
        """The scorer's arguments. The class for texts that fit none has no passages, and goes by the whole text."""
        scores = self.passages.scorer(source.read(texts, self.passages.scorer.mean, constants))
        # A passage that is more about another class counts for less.
        relevance = pad(scores + scores.log_softmax(1), (0, len(self.scorer.for_class) - scores.shape[1]))
        return source.read(texts, self.scorer.mean, constants), relevance, torch.from_numpy(is_answer[texts])
