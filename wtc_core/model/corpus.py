"""Texts, and all about them that does not depend on the classes. Each part is computed once."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from wtc_core.encoders.embed import embed
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.errors import WTCError
from wtc_core.progress import OnProgress, Progress, ignore_progress
from wtc_core.words.index import WordIndex
from wtc_core.words.language import detect_language


class Corpus:
    """Keep one and pass it to `fit` again, and a change of words costs only the training.

    `texts` has an entry per row. The model sees each non-empty text once: those are `distinct`, and
    `distinct_of_row` gives each row's place among them, or -1 for an empty row.
    """

    def __init__(
        self,
        texts: Iterable[str | None],
        cache: Path | None = None,
        *,
        language: str | None = None,
        words: WordIndex | None = None,
    ) -> None:
        if isinstance(texts, str | bytes | pd.DataFrame):
            raise WTCError("Give the texts as a list or as one column, such as `[text]` or `table['text']`.")
        self.texts = [text if isinstance(text, str) else "" if pd.isna(text) else str(text) for text in texts]
        self.cache = cache
        self._language = words.language if words is not None else language
        self._words = words
        places: dict[str, int] = {}
        stripped = map(str.strip, self.texts)
        self.distinct_of_row = np.array([places.setdefault(t, len(places)) if t else -1 for t in stripped], int)
        self.distinct = list(places)
        values, first_rows = np.unique(self.distinct_of_row, return_index=True)
        self.first_rows = first_rows[values >= 0]
        self._vectors: dict[tuple[EncoderSpec, str], np.ndarray] = {}

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def language(self) -> str:
        return self._language or detect_language(self.distinct)

    @cached_property
    def words(self) -> WordIndex:
        return self._words if self._words is not None else WordIndex.build(self.texts, self.language)

    def vectors(
        self, specs: Sequence[EncoderSpec], device: str, on_progress: OnProgress = ignore_progress
    ) -> list[np.ndarray]:
        """For each encoder, the vectors of the distinct texts."""
        keys = [(spec.pinned(), device) for spec in specs]
        for number, key in enumerate(keys):

            def report(step: Progress, number: int = number) -> None:
                on_progress(Progress(step.stage, (number * step.total + step.done) // len(keys), step.total))

            if key not in self._vectors:
                self._vectors[key] = embed(self.distinct, *key, self.cache, report)
        return [self._vectors[key] for key in keys]

    def meaning(
        self, specs: Sequence[EncoderSpec], device: str, on_progress: OnProgress = ignore_progress
    ) -> np.ndarray:
        """A float16 unit vector per row, untouched by training: for maps, themes and similar texts."""
        from wtc_core.model.features import centred

        views = self.vectors(specs, device, on_progress)
        means = [view.mean(0, dtype=np.float32) for view in views]
        blocks = (
            centred([view[start : start + 8192] for view in views], means).astype(np.float16)
            for start in range(0, len(self.distinct), 8192)
        )
        return self.per_row(np.concatenate(list(blocks)))

    def per_row(self, per_distinct: np.ndarray) -> np.ndarray:
        """Spreads values of the distinct texts over the rows. Empty rows get zeros."""
        spread = np.zeros((len(self), *per_distinct.shape[1:]), per_distinct.dtype)
        filled = self.distinct_of_row >= 0
        spread[filled] = per_distinct[self.distinct_of_row[filled]]
        return spread
