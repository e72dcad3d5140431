"""The simple methods that ours is set beside, and how tidy a set of features is."""

import numpy as np

from benchmarks.suite import DataSet
from wtc_core.corpus.vectors import unit
from wtc_core.encoders.embed import embed
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.torch_encoder import TorchEncoder


class Float32Encoder(TorchEncoder):
    """In batches, which is quicker than the CPU's usual one text at a time."""

    def __init__(self, spec: EncoderSpec, device: str) -> None:
        super().__init__(spec, device)
        self.texts_per_call, self._one_by_one = 1_024, False


def nearest_by_cosine(data_set: DataSet, spec: EncoderSpec, device: str) -> np.ndarray:
    """Each text gets the class whose words' mean vector is nearest."""
    corpus = data_set.corpus
    words = [embed(each.words, spec, device, corpus.cache).mean(0, dtype=np.float32) for each in data_set.classes]
    texts = corpus.per_row(corpus.vectors([spec], device)[0])
    return _names(data_set)[(texts @ unit(np.array(words)).T).argmax(1)]


def by_keywords(data_set: DataSet) -> np.ndarray:
    """Each text gets the class with most matches, and no class if there is none."""
    counts = data_set.corpus.words.class_counts(data_set.classes).toarray()
    return np.where(counts.any(1), _names(data_set)[counts.argmax(1)], "")


def separation(features: np.ndarray, labels: np.ndarray) -> float:
    """The share of the features' variance that lies between the true classes."""
    features = features.astype(np.float32)
    within = sum(features[labels == name].var(0).sum() * np.mean(labels == name) for name in np.unique(labels))
    return float(1 - within / features.var(0).sum())


def _names(data_set: DataSet) -> np.ndarray:
    return np.array([each.name for each in data_set.classes], object)
