"""A trained model: all that is needed to label a text, and nothing of the corpus but its commonest words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse

from wtc_core.corpus.claims import Taught
from wtc_core.corpus.cleaning import Cleaning
from wtc_core.corpus.corpus import Corpus
from wtc_core.corpus.lexicon import Lexicon
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.torch_encoder import TorchEncoder
from wtc_core.labels.reasons import Reason
from wtc_core.labels.sentiment import Sentiment
from wtc_core.model.constants import Constants
from wtc_core.model.featurizer import TEXTS_PER_BLOCK
from wtc_core.model.input_layer import InputLayer
from wtc_core.model.sentiment.sentiment_model import SentimentModel
from wtc_core.model.start.several.passage_model import PassageModel, Source
from wtc_core.model.training_set import read_inputs
from wtc_core.model.wbr.network import Network
from wtc_core.progress import OnProgress, Progress
from wtc_core.words.classes import LabelClass


class Outputs(NamedTuple):
    """Each has a row per distinct text."""

    features: np.ndarray
    probabilities: np.ndarray
    evidence: np.ndarray  # this and the next as in `Predictions`
    sentiment: np.ndarray


def match_shares(counts: sparse.csr_array) -> np.ndarray:
    """The paper's pseudo-label: each class's share of a text's matched words, or zeros."""
    dense = counts.toarray()
    return dense / np.maximum(dense.sum(1, keepdims=True), 1)


@dataclass(frozen=True, eq=False)
class Trained:
    classes: Sequence[LabelClass]
    cleaning: Cleaning
    claims: Taught  # the corrections of texts that would get no label
    encoders: tuple[EncoderSpec, ...]
    lexicon: Lexicon
    input_layer: InputLayer
    network: Network
    tuned: TorchEncoder | None  # stands in for the first encoder
    text_column: str | None
    passages: PassageModel | None  # with several labels, it gives the prior in place of the input layer
    sentiment: SentimentModel | None = None

    @property
    def language(self) -> str:
        return self.cleaning.language

    @property
    def constants(self) -> Constants:
        return self.input_layer.featurizer.constants

    def outputs(self, corpus: Corpus, on_progress: OnProgress) -> Outputs:
        """For a corpus with this model's cleaning."""
        device = str(self.network.E.device)
        frozen = self.encoders[1:] if self.tuned else self.encoders
        pooled = self.passages.splitter if self.passages and not self.tuned else None
        corpus.vectors(frozen, device, on_progress, pooled)
        counts = corpus.words.class_counts(self.classes)
        step = self.tuned.texts_per_call if self.tuned else TEXTS_PER_BLOCK
        texts, classes = len(corpus.distinct), len(self.network.W)
        found = Outputs(
            np.empty((texts, len(self.network.E)), np.float16),
            np.empty((texts, classes), np.float32),
            np.empty((texts, classes if self.passages else 0, 2), np.int32),
            self.sentiments(corpus, device, on_progress),
        )
        source = self.passages and Source(corpus, self.passages.splitter, self.classes, self.encoders, device)
        for start in range(0, texts, step):
            places = np.arange(start, min(start + step, texts))
            views, lexical = read_inputs(corpus, places, frozen, self.lexicon, device, pooled)
            if self.tuned:
                views.insert(0, torch.from_numpy(self.tuned.encode(corpus.distinct[start : start + step])).to(device))
            matches = torch.from_numpy(match_shares(counts[corpus.first_rows[places]])).to(device)
            with torch.no_grad():
                features, prior = self.input_layer(views, lexical, matches)
                if self.passages and source:
                    logits, found.evidence[places] = self.passages.judge(source, places, self.constants)
                    prior = logits.to(device)
                z, log_predictions = self.network(features, prior)
            found.features[places] = z.cpu().numpy()
            found.probabilities[places] = self.network.as_shares(log_predictions.exp()).cpu().numpy()
            on_progress(Progress("Labelling", int(places[-1]) + 1, texts))
        return found

    def sentiments(self, corpus: Corpus, device: str, on_progress: OnProgress) -> np.ndarray:
        """Of the distinct texts. One that the encoder cannot read is neutral."""
        if not self.sentiment:
            return np.zeros((len(corpus.distinct), 0), np.int8)
        splitter, reasons = self.sentiment.passages.splitter, corpus.reasons(self.encoders)
        found = np.full((len(reasons), len(self.sentiment.scorer.for_class)), Sentiment.NEUTRAL, np.int8)
        if len(legible := np.flatnonzero(reasons != Reason.OTHER_LANGUAGE)):
            corpus.passage_vectors(self.encoders, device, splitter, on_progress)
            source = Source(corpus, splitter, self.classes, self.encoders, device)
            found[legible] = self.sentiment.judge(source, legible, reasons == 0, self.constants)
        return found
