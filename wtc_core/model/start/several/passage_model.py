"""What a model of several labels knows before its network speaks: each class's best passage, and its score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from wtc_core.corpus.corpus import Corpus
from wtc_core.corpus.splitter import Splitter
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.model.constants import CONSTANTS, Constants
from wtc_core.model.start.several.from_answers import learn_answers
from wtc_core.model.start.several.from_words import class_directions, scorer_from_words
from wtc_core.model.start.several.reading import Reading
from wtc_core.model.start.several.scorer import PassageScorer
from wtc_core.words.classes import LabelClass

_PASSAGES_PER_BLOCK = 10_000
_MOST_PASSAGES_TO_LEARN = 40_000
_MOST_REPEATS = 5


class Source:
    """A corpus's passages, with their vectors and their matches of some classes' words."""

    def __init__(
        self,
        corpus: Corpus,
        splitter: Splitter,
        classes: Sequence[LabelClass],
        encoders: Sequence[EncoderSpec],
        device: str,
    ) -> None:
        self.passages = corpus.passages(splitter)
        self._views = corpus.passage_vectors(encoders, device, splitter)
        typed, found = (
            (self.passages.words.class_counts(each) > 0).astype(int)
            for each in ([replace(one, forms=()) for one in classes], classes)
        )
        self._matches = (typed + found) / 2

    def mean(self, texts: np.ndarray) -> Tensor:
        places = self.passages.places[self.passages.of_texts(texts)]
        return torch.from_numpy(np.concatenate([view[places].mean(0, dtype=np.float32) for view in self._views]))

    def read(self, texts: np.ndarray, mean: Tensor, constants: Constants = CONSTANTS) -> Reading:
        return Reading.of(self.passages, texts, self._views, self._matches, mean, constants)

    def few_enough(self, texts: np.ndarray) -> np.ndarray:
        """The first of these texts, which bounds the time that long ones take to learn from."""
        return self.passages.blocks(texts, _MOST_PASSAGES_TO_LEARN)[0]


@dataclass(frozen=True, eq=False)
class PassageModel:
    splitter: Splitter
    scorer: PassageScorer

    @classmethod
    def fit(
        cls,
        corpus: Corpus,
        texts: np.ndarray,
        classes: Sequence[LabelClass],
        answers: Mapping[int, Sequence[int]],
        encoders: Sequence[EncoderSpec],
        device: str,
        assisted: Mapping[int, Sequence[int]] | None = None,
        unasked: Mapping[int, Sequence[int]] | None = None,
    ) -> "PassageModel":
        """`texts` are a random sample, and like the keys of `answers` are places among the distinct texts.

        `assisted` holds an assistant's answers, for other texts than those. An answer is silent on `unasked` classes.
        """
        source = Source(corpus, corpus.splitter, classes, encoders, device)
        texts = source.few_enough(texts)
        mean = source.mean(texts)
        directions = class_directions(classes, encoders, device, corpus.cache)
        scorer = scorer_from_words(source.read(texts, mean), mean, *directions)
        if every := {**(assisted or {}), **answers}:
            shuffled = (np.random.default_rng(0).permutation(sorted(each)) for each in (answers, assisted) if each)
            answered = source.few_enough(np.concatenate(list(shuffled)))
            given = torch.tensor([[k in every[place] for k in range(len(classes))] for place in answered.tolist()])
            # An answer to a text that many people gave settles many rows.
            repeats = np.bincount(corpus.distinct_of_row + 1)[answered + 1].clip(max=_MOST_REPEATS)
            importance = np.repeat(repeats[:, None], len(classes), 1).astype(np.float32)
            for row, place in enumerate(answered.tolist()):
                importance[row, list((unasked or {}).get(place, ()))] = 0
            is_assisted = torch.from_numpy(~np.isin(answered, list(answers)))
            reading = source.read(answered, mean)
            learn_answers(scorer, reading, given.float(), torch.from_numpy(importance), is_assisted)
        return cls(corpus.splitter, scorer)

    @torch.no_grad()
    def judge(self, source: Source, texts: np.ndarray, constants: Constants) -> tuple[Tensor, np.ndarray]:
        """For these texts and each class: the log-odds, and where in the text the best passage starts and ends."""
        logits, spans = [], []
        for block in source.passages.blocks(texts, _PASSAGES_PER_BLOCK):
            reading = source.read(block, self.scorer.mean, constants)
            scores = self.scorer(reading)
            logits.append(reading.best(scores))
            spans.append(source.passages.spans[source.passages.of_texts(block)][reading.best_passages(scores)])
        return torch.cat(logits), np.concatenate(spans)
