"""Which passages speak of which class, and which of them to show."""

from collections.abc import Sequence

import numpy as np

from wtc_core.corpus.vectors import unit
from wtc_core.discover.drafts.sample import Embedder, Sample
from wtc_core.words.classes import LabelClass

_WORDS_AS_PASSAGES = 2
_NEAR = 0.4
_EXAMPLES = 12
_TELLING_LENGTH = 8  # words
_LENGTH_BONUS = 0.35
_NOVELTY = 0.7
_SAME = 0.93


def claims(sample: Sample, classes: Sequence[LabelClass], embedder: Embedder) -> tuple[np.ndarray, np.ndarray]:
    """Passages x classes: the cosine with the class's centre, and whether the class claims the passage.

    It claims those that hold its words, and those that are near it and nearer to no other.
    """
    matches = sample.index.class_counts(classes).toarray() > 0
    typed = [[word.replace("*", "").lower() for word in (each.name, *each.words)] for each in classes]
    vectors = unit(embedder([word for words in typed for word in words]) - sample.origin)
    own = unit(np.add.reduceat(vectors, np.cumsum([0, *map(len, typed[:-1])])))
    cosines = sample.vectors @ unit(matches.T @ sample.vectors + _WORDS_AS_PASSAGES * own).T
    is_nearest = cosines == cosines.max(1, keepdims=True)
    by_meaning = is_nearest & (cosines > _NEAR) & ~np.array([each.words_only for each in classes])
    ruled_out = sample.index.ruled_out(classes).toarray()
    return cosines, (matches | by_meaning) & ~ruled_out


def varied_examples(sample: Sample, claimed: np.ndarray, cosines: np.ndarray, is_quotable: np.ndarray) -> list[str]:
    """Some of the `claimed` passages: the most typical, and then each as typical as it can be while new."""
    claimed = claimed[is_quotable[claimed]]
    vectors, lengths = sample.vectors[claimed], np.diff(sample.index.offsets)[claimed] - 1
    # A bare word is nearest the centre, and shows least.
    worth = cosines[claimed] + _LENGTH_BONUS * np.minimum(lengths, _TELLING_LENGTH) / _TELLING_LENGTH
    repeated = np.zeros(len(claimed))
    chosen: list[str] = []
    while len(chosen) < _EXAMPLES and (repeated < _SAME).any():
        best = np.where(repeated < _SAME, worth - _NOVELTY * repeated, -np.inf).argmax()
        chosen.append(sample.passages[claimed[best]])
        repeated = np.maximum(repeated, vectors @ vectors[best])
        repeated[best] = 1
    return chosen
