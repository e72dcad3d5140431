"""What the analyst typed, laid over what the network thinks."""

from collections.abc import Sequence

import numpy as np

from wtc_core.corpus.corpus import Corpus
from wtc_core.model.constants import Constants
from wtc_core.words.classes import LabelClass

RULED_OUT = 1e-9
"""The probability of a class that a rule forbids. Not zero, since a text with only zeros is one that was not read."""


def with_rules(
    probabilities: np.ndarray, corpus: Corpus, classes: Sequence[LabelClass], several: bool, constants: Constants
) -> np.ndarray:
    """`probabilities` has a row per distinct text, and after `classes` may have a column for "fits none"."""
    index, rows, worded = corpus.words, corpus.first_rows, slice(len(classes))
    is_matched = index.class_counts(classes)[rows].toarray() > 0
    words_only = np.array([each.words_only for each in classes])
    is_barred = index.ruled_out(classes)[rows].toarray() | (words_only & ~is_matched)
    is_forced = words_only & is_matched
    ruled = probabilities.copy()
    if several:
        ruled[is_forced], ruled[is_barred] = 1, RULED_OUT
        return ruled
    if not (constants.typed_word_weight or is_barred.any() or is_forced.any()):
        return probabilities
    # In a short text, a word that only one class lists is most of what it says.
    is_sole = is_matched & (is_matched.sum(1, keepdims=True) == 1)
    shortness = np.minimum(1, constants.short_text_words / np.diff(index.offsets)[rows, None])
    ruled[:, worded] *= np.exp(constants.typed_word_weight * shortness * is_sole)
    is_allowed = np.ones(ruled.shape, bool)
    is_allowed[:, worded] = ~is_barred
    has_forced = is_forced.any(1)
    is_allowed[has_forced] = False
    is_allowed[:, worded] |= is_forced
    ruled = np.maximum(ruled, RULED_OUT) * is_allowed
    ruled /= np.maximum(ruled.sum(1, keepdims=True), RULED_OUT)
    return np.where(is_allowed, ruled, RULED_OUT)
