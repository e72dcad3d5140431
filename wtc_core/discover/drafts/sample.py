"""The passages that a draft is made from, and the one encoder that reads them and their words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import brentq

from wtc_core.corpus.corpus import Corpus
from wtc_core.corpus.passages import Passages
from wtc_core.corpus.vectors import unit
from wtc_core.encoders.embed import embed
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.progress import OnProgress, ignore_progress
from wtc_core.words.index import WordIndex

Embed = Callable[[Sequence[str]], np.ndarray]
_MOST_PASSAGES = 8_000
_PASSAGES_PER_TEXT = 12


@dataclass(frozen=True)
class Embedder:
    spec: EncoderSpec
    device: str
    cache: Path | None

    def __call__(self, texts: Sequence[str], on_progress: OnProgress = ignore_progress) -> np.ndarray:
        places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        vectors = embed(list(places), self.spec, self.device, self.cache, on_progress).astype(np.float32)
        return vectors[[places[text] for text in texts]]


@dataclass(frozen=True, eq=False)
class Sample:
    """Distinct passages from a random choice of texts, and where each was said."""

    passages: list[str]
    index: WordIndex
    vectors: np.ndarray  # centred, of unit length
    origin: np.ndarray  # on which they are centred
    shared: np.ndarray  # what was then taken out of them as well, if these are only some passages
    said: np.ndarray  # occurrences x 2: a passage, and the text that holds it
    rows_per_text: np.ndarray  # how many of the corpus's rows each text stands for
    repeats: np.ndarray  # how many rows have each text

    @classmethod
    def of(cls, corpus: Corpus, embedder: Embedder, on_progress: OnProgress = ignore_progress) -> "Sample":
        """Non-answers, boilerplate and texts that the encoder cannot read are left out."""
        readable = np.flatnonzero(corpus.reasons([embedder.spec]) == 0)
        rows = np.bincount(corpus.distinct_of_row + 1, minlength=len(corpus.distinct) + 1)[1:]
        # By row, so that an answer which thousands gave is not missed. It then stands for itself alone.
        order = readable[np.argsort(np.random.default_rng(0).exponential(size=len(readable)) / rows[readable])]
        drawn = order[:_MOST_PASSAGES]
        # A few long texts must not fill the sample.
        each = max(_PASSAGES_PER_TEXT, _MOST_PASSAGES // len(drawn))
        starts = [corpus.distinct[place][: (each + 1) * corpus.splitter.most_bytes] for place in drawn]
        found = Passages.of(starts, corpus.splitter, corpus.language)
        texts = np.repeat(np.arange(len(drawn)), found.counts)
        is_early = np.arange(len(texts)) - found.offsets[texts] < each
        said = np.column_stack([found.places, texts])[is_early][:_MOST_PASSAGES]
        places, said[:, 0] = np.unique(said[:, 0], return_inverse=True)
        passages = [found.distinct[place] for place in places]
        repeats = rows[drawn[: said[:, 1].max(initial=-1) + 1]]
        vectors, origin = centred(embedder(passages, on_progress))
        index = WordIndex.build(passages, corpus.language)
        return cls(passages, index, vectors, origin, 0 * origin, said, _stood_for(repeats, rows[readable]), repeats)

    def only(self, is_kept: np.ndarray) -> "Sample":
        """Some passages. They are centred afresh, so that what they all share no longer makes them alike."""
        passages = [self.passages[place] for place in np.flatnonzero(is_kept)]
        said = self.said[is_kept[self.said[:, 0]]]
        said[:, 0] = np.cumsum(is_kept)[said[:, 0]] - 1
        index = WordIndex.build(passages, self.index.language)
        vectors, shared = centred(self.vectors[is_kept])
        return replace(self, passages=passages, index=index, vectors=vectors, shared=shared, said=said)

    @property
    def weights(self) -> np.ndarray:
        """How often each passage was said."""
        return np.bincount(self.said[:, 0], self.repeats[self.said[:, 1]], len(self.passages))

    def rows_with(self, is_counted: np.ndarray) -> int:
        """About how many of the corpus's rows hold one of these passages."""
        return round(self.rows_per_text[np.unique(self.said[is_counted[self.said[:, 0]], 1])].sum())


def centred(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Unit vectors as seen from their middle, and that middle."""
    origin = vectors.sum(0) / (len(vectors) + 1)  # the 1 leaves a lone vector its direction
    return unit(vectors - origin), origin


def _stood_for(drawn: np.ndarray, every: np.ndarray) -> np.ndarray:
    """From the rows of each drawn text and of every text: a text's rows over its chance of being drawn."""
    if len(drawn) == len(every):
        return drawn.astype(float)
    rate = brentq(lambda rate: -np.expm1(-rate * every).sum() - len(drawn), 0, 50)
    return drawn / -np.expm1(-rate * drawn)
