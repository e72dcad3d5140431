"""The texts to train on, with all that the classes' words do not change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor

from wtc_core.corpus.corpus import Corpus
from wtc_core.corpus.graph import nearest
from wtc_core.corpus.lexicon import Lexicon
from wtc_core.corpus.splitter import Splitter
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.errors import WTCError
from wtc_core.model.featurizer import Featurizer
from wtc_core.model.settings import Settings
from wtc_core.progress import OnProgress, Progress, ignore_progress

# Neighbours are sought among this many texts at most, so that the graph's cost is never quadratic.
_MOST_CANDIDATES = 10_000


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """Tensors are on the device and have a row per entry of `places`."""

    encoders: tuple[EncoderSpec, ...]
    lexicon: Lexicon
    featurizer: Featurizer
    places: np.ndarray  # among the corpus's distinct texts
    views: list[Tensor]  # each encoder's vectors
    lexical: Tensor
    pooled: Splitter | None  # see `Corpus.vectors`
    base: "TrainingSet | None" = None  # the set that this one extends

    @classmethod
    def build(cls, corpus: Corpus, encoders: tuple[EncoderSpec, ...], settings: Settings, device: str) -> "TrainingSet":
        read = np.flatnonzero(corpus.reasons(encoders) == 0)
        places = np.random.default_rng(0).permutation(read)[: settings.most_texts]
        # A lexicon of no texts has no terms: the paper uses the encoder alone.
        lexicon = Lexicon.fit(corpus.words, corpus.first_rows[places if settings.start_from_meaning else []])
        pooled = corpus.pooling(settings)
        views, lexical = read_inputs(corpus, places, encoders, lexicon, device, pooled)
        featurizer = Featurizer.fit(views, lexical, compress=settings.start_from_meaning)
        built = cls(encoders, lexicon, featurizer, places, views, lexical, pooled)
        if settings.start_from_meaning and not settings.multi_label:
            _ = built.neighbours, built.features
        return built

    def including(self, wanted: np.ndarray, corpus: Corpus, device: str) -> "TrainingSet":
        """Adds those of the `wanted` texts that the sample of a large corpus left out."""
        extra = np.setdiff1d(wanted, self.places)
        if not len(extra):
            return self
        views, lexical = read_inputs(corpus, extra, self.encoders, self.lexicon, device, self.pooled)
        return replace(
            self,
            places=np.concatenate([self.places, extra]),
            views=[torch.cat(pair) for pair in zip(self.views, views, strict=True)],
            lexical=torch.cat([self.lexical, lexical]),
            base=self,
        )

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def features(self) -> Tensor:
        return self.featurizer(self.views, self.lexical)

    @cached_property
    def embeddings(self) -> Tensor:
        return self.featurizer.embeddings(self.views)

    @cached_property
    def neighbours(self) -> np.ndarray:
        if self.base is None:
            return nearest(self.embeddings, min(len(self), _MOST_CANDIDATES))
        added = nearest(self.embeddings, min(len(self.base), _MOST_CANDIDATES), first=len(self.base))
        return np.concatenate([self.base.neighbours, added])


# Each corpus's latest, with what it was built for, is kept for as long as the corpus is.
_latest: WeakKeyDictionary[Corpus, tuple[object, TrainingSet]] = WeakKeyDictionary()


def training_set_of(
    corpus: Corpus, settings: Settings, device: str, on_progress: OnProgress = ignore_progress
) -> TrainingSet:
    """Embeds the texts and picks, compresses and links those to train on. A second call costs nothing."""
    specs = tuple(spec.pinned() for spec in corpus.encoders(settings))
    key = specs, device, settings.start_from_meaning, settings.most_texts, settings.pools_passages
    if corpus not in _latest or _latest[corpus][0] != key:
        if np.count_nonzero(corpus.reasons(specs) == 0) < 2:
            raise WTCError(
                "There must be at least two different texts to learn from, besides non-answers, bare numbers "
                "and boilerplate. Check the text column."
            )
        corpus.vectors(specs, device, on_progress, corpus.pooling(settings))
        on_progress(Progress("Finding similar texts", 0, 0))
        _latest[corpus] = key, TrainingSet.build(corpus, specs, settings, device)
    return _latest[corpus][1]


def read_inputs(
    corpus: Corpus,
    places: np.ndarray,
    encoders: Sequence[EncoderSpec],
    lexicon: Lexicon,
    device: str,
    pooled: Splitter | None,
) -> tuple[list[Tensor], Tensor]:
    """The encoders' and the lexicon's vectors of some distinct texts."""
    views = [torch.from_numpy(view[places]).to(device) for view in corpus.vectors(encoders, device, pooled=pooled)]
    return views, torch.from_numpy(lexicon.transform(corpus.words, corpus.first_rows[places])).to(device)
