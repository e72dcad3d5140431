"""Texts, and all about them that does not depend on the classes. Each part is computed once."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wtc_core.encoders.embed import embed
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.model.given import as_texts
from wtc_core.model.settings import Settings
from wtc_core.progress import OnProgress, Progress, ignore_progress
from wtc_core.words.index import WordIndex
from wtc_core.words.language import detect_language

if TYPE_CHECKING:
    from wtc_core.model.training_set import TrainingSet

_SHORT_BYTES = 180  # some 30 words, in most scripts


class Corpus:
    """Keep one and pass it to `fit` again, and a change of words costs only the training.

    `texts` has an entry per row. The model sees each non-empty text once: those are `distinct`, and
    `distinct_of_row` gives each row's place among them, or -1 for an empty row.

    Args:
        texts: A list or a column. None and NaN are empty texts.
        cache: A folder in which vectors are kept, or None to keep them only in memory.
        language: The code of the language by whose rules words are matched. It is detected if left out.
        words: The index of these texts' words, if there is one already.
        column: The name of the texts' column, which a saved model records. A pandas column brings its own.
    """

    def __init__(
        self,
        texts: Iterable[str | None],
        cache: str | Path | None = None,
        *,
        language: str | None = None,
        words: WordIndex | None = None,
        column: str | None = None,
    ) -> None:
        self.texts = as_texts(texts)
        name = getattr(texts, "name", None)
        self.column = column or (name if isinstance(name, str) else None)
        self.cache = Path(cache) if cache else None
        self._language = words.language if words is not None else language
        self._words = words
        places: dict[str, int] = {}
        stripped = map(str.strip, self.texts)
        self.distinct_of_row = np.array([places.setdefault(t, len(places)) if t else -1 for t in stripped], int)
        self.distinct = list(places)
        values, first_rows = np.unique(self.distinct_of_row, return_index=True)
        self.first_rows = first_rows[values >= 0]
        self._vectors: dict[tuple[EncoderSpec, str], np.ndarray] = {}
        self._prepared: tuple[object, TrainingSet] | None = None

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def language(self) -> str:
        """The language by whose rules words are matched."""
        return self._language or self.detected_language

    @cached_property
    def detected_language(self) -> str:
        return detect_language(self.distinct)

    @cached_property
    def words(self) -> WordIndex:
        return self._words if self._words is not None else WordIndex.build(self.texts, self.language)

    @cached_property
    def has_short_texts(self) -> bool:
        sample = self.distinct[:: len(self.distinct) // 1_000 + 1]
        return 2 * sum(len(text.encode(errors="replace")) < _SHORT_BYTES for text in sample) >= len(sample)

    def encoders(self, settings: Settings) -> tuple[EncoderSpec, ...]:
        """Those for this language. A second one pays on short texts, and on longer ones only costs time."""
        encoders = settings.encoders if self.language == "en" else settings.multilingual_encoders
        return encoders if self.has_short_texts else encoders[:1]

    def part(self, rows: Iterable[int]) -> "Corpus":
        """Some rows, which are read by the same encoders as the whole."""
        part = Corpus([self.texts[row] for row in rows], self.cache, language=self.language, column=self.column)
        part.has_short_texts = self.has_short_texts
        return part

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
        from wtc_core.model.featurizer import meaning_of

        return self.per_row(meaning_of(self.vectors(specs, device, on_progress)))

    def prepare(self, settings: Settings, device: str, on_progress: OnProgress = ignore_progress) -> "TrainingSet":
        """Embeds the texts and picks, compresses and links those to train on. `fit` calls this."""
        from wtc_core.model.training_set import TrainingSet

        specs = tuple(spec.pinned() for spec in self.encoders(settings))
        key = specs, device, settings.start_from_meaning, settings.most_texts
        if self._prepared is None or self._prepared[0] != key:
            self.vectors(specs, device, on_progress)
            on_progress(Progress("Finding similar texts", 0, 0))
            self._prepared = key, TrainingSet.build(self, specs, settings, device)
        return self._prepared[1]

    def per_row(self, per_distinct: np.ndarray) -> np.ndarray:
        """Spreads values of the distinct texts over the rows. Empty rows get zeros."""
        spread = np.zeros((len(self), *per_distinct.shape[1:]), per_distinct.dtype)
        filled = self.distinct_of_row >= 0
        spread[filled] = per_distinct[self.distinct_of_row[filled]]
        return spread
