"""What the start knows about the training texts besides their word scores."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wtc_core.corpus.graph import Graph


@dataclass(frozen=True)
class Clues:
    """Arrays have a row per training text; `matches` and `answers` have a column per class."""

    embeddings: np.ndarray
    features: np.ndarray
    graph: Graph
    matches: np.ndarray  # each class's share of the text's matched words
    answers: np.ndarray  # true where a person gave the text that class
    is_answer: np.ndarray  # also true where a person said that the text has no class

    @cached_property
    def answered(self) -> np.ndarray:
        """The rows that were given a class."""
        return np.flatnonzero(self.answers.any(1))

    @cached_property
    def answer_shares(self) -> np.ndarray:
        """For each of those, its classes in equal parts."""
        given = self.answers[self.answered]
        return given / given.sum(1, keepdims=True, dtype=np.float32)
