"""Embedding a corpus in random order, so that at any moment the part that is done is a fair sample."""

import time
from collections.abc import Sequence

import numpy as np

from wtc_core.corpus.corpus import Corpus
from wtc_core.corpus.passages import Passages
from wtc_core.encoders.embed import EMBEDDING, embed
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.progress import OnProgress, Progress

# First labels are due within 45 s. Wait for all texts only if they will be ready by WAIT_FOR_ALL.
WAIT_FOR_ALL = 35.0
WAIT_FOR_SAMPLE = 20.0
GOOD_SAMPLE = 2_000
LEAST_SAMPLE = 250


class Embedding:
    """Fills the corpus's cache. It can be interrupted and taken up again."""

    def __init__(self, corpus: Corpus, specs: Sequence[EncoderSpec], device: str, whole: bool, passages: bool) -> None:
        """The last two say what is embedded: texts, their passages or both."""
        self._corpus, self._specs, self._device = corpus, specs, device
        self._whole, self._splitter = whole, corpus.splitter if passages else None
        self._order = np.random.default_rng(0).permutation(len(corpus.distinct))
        self._done = 0
        self._paces = [0.0]  # seconds per text, of each step

    def finish(self, on_progress: OnProgress) -> None:
        while self._done < len(self._order):
            self._step(on_progress)

    def sample_rows(self, asked: float, on_progress: OnProgress) -> np.ndarray | None:
        """Embeds while someone who asked at that time can be expected to wait. None if that was all rows."""
        while self._done < len(self._order):
            waited = time.time() - asked
            # The faster of two steps, since one may have loaded the encoder.
            is_slow = waited + min(self._paces[-2:]) * (len(self._order) - self._done) > WAIT_FOR_ALL
            enough = LEAST_SAMPLE if waited > WAIT_FOR_SAMPLE else GOOD_SAMPLE
            if is_slow and enough <= self._done < len(self._order) - LEAST_SAMPLE:
                return np.flatnonzero(np.isin(self._corpus.distinct_of_row, self._order[: self._done]))
            self._step(on_progress)
        return None

    def _step(self, on_progress: OnProgress) -> None:
        places = self._order[self._done : self._done + (128 if self._device == "cpu" else 4096)]
        texts = [self._corpus.distinct[place] for place in places]
        passages = Passages.of(texts, self._splitter, self._corpus.language).distinct if self._splitter else []
        read = list(dict.fromkeys([*texts, *passages])) if self._whole else passages
        started = time.monotonic()
        for spec in self._specs:
            embed(read, spec, self._device, self._corpus.cache)
        self._paces.append((time.monotonic() - started) / len(texts))
        self._done += len(texts)
        on_progress(Progress(EMBEDDING, self._done, len(self._order)))
