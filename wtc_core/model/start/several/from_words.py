"""A passage scorer from the classes' words and the corpus alone."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize, one_hot, pad

from wtc_core.encoders.spec import EncoderSpec
from wtc_core.model.featurizer import centred
from wtc_core.model.start.several.reading import Reading
from wtc_core.model.start.several.scorer import PassageScorer, Weights
from wtc_core.model.start.word_scores import class_vectors, term_vectors
from wtc_core.words.classes import LabelClass

# Printed by `python -m benchmarks.frame_weights`.
WEIGHTS = Weights(
    word=4.24,
    example=4.63,
    context=4.43,
    size=1.59,
    coverage=2.64,
    presence=0.4,
    rivalry=0.65,
    match=0.27,
    length=0.29,
    base=-0.37,
)

_NEUTRAL_AS_CLASSES = 2
_WORDS_AS_PASSAGES = 2
_PASSAGES_PER_EXAMPLE = 3
_MOST_EXAMPLES = 24
_MOST_GROUPED = 500
_GROUPING_ROUNDS = 4
_SIZE_SHARPNESS = 10
_SIZE_MATCH = 0.1
_UNRELATED_COSINE = 0.25
_LEAST_SIZE = 0.006
_FULL_COVERAGE = 0.5  # of the passages: the rest are asides, whatever the classes


def class_directions(
    classes: Sequence[LabelClass], encoders: Sequence[EncoderSpec], device: str, cache: Path | None
) -> tuple[Tensor, Tensor, Tensor]:
    """A unit vector for each class, one for each of their terms, and each term's class."""
    whole = [rows.cpu() for rows in class_vectors(classes, encoders, device, cache)]
    terms, owners = term_vectors(classes, encoders, device, cache)
    # What all classes share says nothing of any. Words of no meaning stand in for it when the classes are few.
    shared = [
        (rows[:-1].sum(0) + _NEUTRAL_AS_CLASSES * rows[-1]) / (len(classes) + _NEUTRAL_AS_CLASSES) for rows in whole
    ]
    return centred([rows[:-1] for rows in whole], shared), centred(terms, shared), owners


def scorer_from_words(reading: Reading, mean: Tensor, classes: Tensor, words: Tensor, owners: Tensor) -> PassageScorer:
    """The last three are `class_directions`."""
    shares = reading.matches / reading.matches.sum(1, keepdim=True).clamp_min(1)
    centres = normalize(classes + normalize(shares.T @ reading.vectors + _WORDS_AS_PASSAGES * classes))
    examples = [
        _examples(reading.vectors[matched == 1], direction, centre)
        for matched, direction, centre in zip(reading.matches.T, classes, centres, strict=True)
    ]
    rough = _rough_shares(reading, centres)
    return PassageScorer(
        mean=mean,
        words=words,
        word_classes=owners,
        examples=torch.cat(examples),
        example_classes=torch.from_numpy(np.repeat(np.arange(len(classes)), list(map(len, examples)))),
        centres=centres,
        sizes=reading.best(rough).mean(0) + _LEAST_SIZE,
        coverage=(rough.sum(1).mean() / _FULL_COVERAGE).clamp(max=1),
        weights=torch.tensor(WEIGHTS),
        for_passage=torch.zeros(classes.T.shape),
        for_context=torch.zeros(classes.T.shape),
        for_class=torch.zeros(3, len(classes)),
    )


def _examples(matched: Tensor, direction: Tensor, centre: Tensor) -> Tensor:
    """The ways in which this corpus speaks of a class: centres of groups of the passages that hold its words."""
    matched = matched[:_MOST_GROUPED]
    count = min(_MOST_EXAMPLES, len(matched) // _PASSAGES_PER_EXAMPLE)
    if not count:
        return centre[None]
    examples = matched[:: len(matched) // count][:count]
    # K-means, in which the class's words pull at every group: a stray use of a word then leads no group astray.
    for _ in range(_GROUPING_ROUNDS):
        members = one_hot((matched @ examples.T).argmax(1), count).float()
        examples = normalize(members.T @ matched + _WORDS_AS_PASSAGES * direction)
    return examples


def _rough_shares(reading: Reading, centres: Tensor) -> Tensor:
    """Passages x classes. By meaning: counting words would starve a large class whose words are rare."""
    cosines = pad(reading.vectors @ centres.T + _SIZE_MATCH * reading.matches, (0, 1), value=_UNRELATED_COSINE)
    return (_SIZE_SHARPNESS * cosines).softmax(1)[:, :-1]
