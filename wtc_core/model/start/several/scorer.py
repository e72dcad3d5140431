"""How surely each passage speaks of each class. docs/method.md has the formula."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import softplus

from wtc_core.model.start.several.reading import Reading, largest_by_group


class Weights(NamedTuple):
    """What each cue is worth, in log-odds. They are shared by all classes."""

    word: float  # the cosine with the class's nearest word
    example: float  # the cosine with its nearest group of passages that hold its words
    context: float  # the cosine of the passage's surroundings with the class's centre
    size: float  # the log of the share of texts that seem to be about the class
    coverage: float  # the log of how fully the classes cover the corpus: few classes leave most passages to none
    presence: float  # how readily a passage counts as being about some class
    rivalry: float  # how far the classes compete for a passage
    match: float  # it holds one of the class's words
    length: float  # the log of its number of words
    base: float


@dataclass(frozen=True)
class Cues:
    """Passages x classes."""

    word: Tensor
    example: Tensor
    context: Tensor


class PassageScorer(torch.nn.Module):
    """Its buffers are all that it knows, and are saved with a model."""

    mean: Tensor  # of the training passages' vectors
    words: Tensor  # a unit vector for each word, name and description
    word_classes: Tensor
    examples: Tensor
    example_classes: Tensor
    centres: Tensor  # classes x dimensions
    sizes: Tensor
    coverage: Tensor
    weights: Tensor  # as `Weights`
    # What answers added, with a column per class.
    for_passage: Tensor
    for_context: Tensor
    for_class: Tensor  # an offset, and the worth of a match and of the text's length

    def __init__(self, **tensors: Tensor) -> None:
        super().__init__()
        for name in PassageScorer.__annotations__:
            self.register_buffer(name, tensors[name])

    def forward(self, reading: Reading, cues: Cues | None = None) -> Tensor:
        """Passages x classes, in log-odds."""
        cues, worth = cues or self.cues(reading), Weights(*self.weights)
        offset, match, text_length = self.for_class
        fit = worth.word * cues.word + worth.example * cues.example + worth.context * cues.context
        fit = fit + worth.size * self.sizes.log() + worth.coverage * self.coverage.log() + worth.presence
        passages = torch.from_numpy(reading.counts)[reading.owners, None]
        return (
            fit
            - worth.rivalry * softplus(fit.logsumexp(1, keepdim=True))
            + (worth.match + match) * reading.matches
            + worth.length * reading.lengths.log()[:, None]
            + worth.base
            + reading.vectors @ self.for_passage
            + reading.contexts @ self.for_context
            + text_length * (passages / 2).log()
            + offset
        )

    def cues(self, reading: Reading) -> Cues:
        def nearest(directions: Tensor, classes: Tensor) -> Tensor:
            return largest_by_group(directions @ reading.vectors.T, classes, len(self.centres)).T

        return Cues(
            nearest(self.words, self.word_classes),
            nearest(self.examples, self.example_classes),
            reading.contexts @ self.centres.T,
        )
