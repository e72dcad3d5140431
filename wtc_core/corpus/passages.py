"""The passages of many texts. One that recurs, such as "Thank you.", is kept and read once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wtc_core.corpus.splitter import Splitter
from wtc_core.words.index import WordIndex


@dataclass(frozen=True, eq=False)
class Passages:
    """Text t has the passages from `offsets[t]` up to `offsets[t + 1]`."""

    offsets: np.ndarray
    spans: np.ndarray  # passages x 2: where each stands in its text
    places: np.ndarray  # each one's place in `distinct`
    distinct: list[str]
    language: str

    @classmethod
    def of(cls, texts: Sequence[str], splitter: Splitter, language: str) -> "Passages":
        by_text = list(map(splitter.spans, texts))
        distinct: dict[str, int] = {}
        places = [
            distinct.setdefault(text[start:end], len(distinct))
            for text, spans in zip(texts, by_text, strict=True)
            for start, end in spans
        ]
        spans = np.array([span for spans in by_text for span in spans], np.int32).reshape(-1, 2)
        return cls(np.cumsum([0, *map(len, by_text)]), spans, np.array(places, int), list(distinct), language)

    @cached_property
    def counts(self) -> np.ndarray:
        """How many each text has."""
        return np.diff(self.offsets)

    @cached_property
    def words(self) -> WordIndex:
        """Of the distinct passages."""
        return WordIndex.build(self.distinct, self.language)

    def of_texts(self, texts: np.ndarray) -> np.ndarray:
        """The numbers of these texts' passages, text by text."""
        counts = self.counts[texts]
        return np.arange(counts.sum()) + np.repeat(self.offsets[texts] - (np.cumsum(counts) - counts), counts)

    def blocks(self, texts: np.ndarray, size: int) -> list[np.ndarray]:
        """These texts in groups of about `size` passages."""
        block = np.cumsum(self.counts[texts]) // size
        return np.split(texts, np.flatnonzero(np.diff(block)) + 1) if len(texts) else []

    def means(self, vectors: np.ndarray) -> np.ndarray:
        """From a vector for each distinct passage, one for each text."""
        means = np.empty((len(self.counts), vectors.shape[1]), vectors.dtype)
        for texts in self.blocks(np.arange(len(means)), 20_000):
            counts, own = self.counts[texts], vectors[self.places[self.of_texts(texts)]]
            means[texts] = np.add.reduceat(own, np.cumsum(counts) - counts, dtype=np.float32) / counts[:, None]
        return means
