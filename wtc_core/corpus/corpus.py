"""Texts, and all about them that does not depend on the classes. Each part is computed once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import Protocol

import numpy as np

from wtc_core.corpus.cleaning import Cleaning
from wtc_core.corpus.find_boilerplate import Block, boilerplate_of, find_boilerplate
from wtc_core.corpus.ignored import Ignored
from wtc_core.corpus.passages import Passages
from wtc_core.corpus.splitter import Splitter
from wtc_core.encoders.embed import embed
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.labels.given import as_texts
from wtc_core.labels.reasons import Reason
from wtc_core.progress import OnProgress, Progress, ignore_progress
from wtc_core.words.index import WordIndex
from wtc_core.words.language import detect_language
from wtc_core.words.sample import steady_sample

_SHORT_BYTES = 180  # some 30 words, in most scripts


class EncodingSettings(Protocol):
    """Those of a model's settings that decide the texts' vectors."""

    @property
    def encoders(self) -> tuple[EncoderSpec, ...]: ...

    @property
    def multilingual_encoders(self) -> tuple[EncoderSpec, ...]: ...

    @property
    def pools_passages(self) -> bool: ...

    @property
    def sentiment(self) -> bool: ...


class Corpus:
    """Keep one and pass it to `fit` again, and a change of words costs only the training.

    `texts` has an entry per row, as it was given. The model sees each text once, cleaned of boilerplate: those are
    `distinct`, and `distinct_of_row` gives each row's place among them, or -1 where nothing is left.

    Args:
        texts: A list or a column. None and NaN are empty texts.
        cache: A folder in which vectors are kept, or None to keep them only in memory.
        language: The code of the language by whose rules words are matched. It is detected if left out.
        words: The index of these texts' words, if there is one already.
        column: The name of the texts' column, which a saved model records. A pandas column brings its own.
        keep_boilerplate: True to read all boilerplate as part of the texts, or some words of each piece to read.
        cleaning: How a trained model reads texts, in place of working that out from these.
    """

    def __init__(
        self,
        texts: Iterable[str | None],
        cache: str | Path | None = None,
        *,
        language: str | None = None,
        words: WordIndex | None = None,
        column: str | None = None,
        keep_boilerplate: bool | str | Iterable[str] = False,
        cleaning: Cleaning | None = None,
    ) -> None:
        self.texts = as_texts(texts)
        name = getattr(texts, "name", None)
        self.column = column or (name if isinstance(name, str) else None)
        self.cache = Path(cache) if cache else None
        self._language = words.language if words is not None else language
        self._words, self._cleaning = words, cleaning
        phrases = [keep_boilerplate] if isinstance(keep_boilerplate, str) else keep_boilerplate or []
        self._keep = True if phrases is True else list(phrases)
        self._vectors: dict[tuple[EncoderSpec, str, Splitter | None], np.ndarray] = {}
        self._passages: dict[Splitter, Passages] = {}
        self._pooled: dict[object, list[np.ndarray]] = {}
        self._cleaned_otherwise: Corpus | None = None

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def cleaning(self) -> Cleaning:
        if self._cleaning is None:
            ignored = (block for block in self._blocks if not self._is_kept(block))
            self._cleaning = Cleaning.of(self._rows_of_text(), boilerplate_of(ignored), self._language)
        return self._cleaning

    def read_as(self, cleaning: Cleaning) -> "Corpus":
        """The same rows as a model with this cleaning reads them."""
        if self._cleaning == cleaning:
            return self
        if self._cleaned_otherwise is None or self._cleaned_otherwise.cleaning != cleaning:
            self._cleaned_otherwise = Corpus(self.texts, self.cache, column=self.column, cleaning=cleaning)
        return self._cleaned_otherwise

    @property
    def distinct(self) -> list[str]:
        return self._cleaned[0]

    @property
    def distinct_of_row(self) -> np.ndarray:
        return self._cleaned[1]

    @cached_property
    def first_rows(self) -> np.ndarray:
        values, first_rows = np.unique(self.distinct_of_row, return_index=True)
        return first_rows[values >= 0]

    @property
    def language(self) -> str:
        """The language by whose rules words are matched."""
        return self.cleaning.language

    @cached_property
    def detected_language(self) -> str:
        return detect_language(compress(self.distinct, ~self._is_non_answer))

    @cached_property
    def words(self) -> WordIndex:
        whole_negations = self.cleaning.whole_negations
        if self._words is not None and self._words.whole_negations == whole_negations:
            return self._words
        cleaned = [*self.distinct, ""]
        texts = [cleaned[place] for place in self.distinct_of_row.tolist()]
        return WordIndex.build(texts, self.language, whole_negations)

    @cached_property
    def has_short_texts(self) -> bool:
        sample = steady_sample(compress(self.distinct, ~self._is_non_answer), 1_000)
        return 2 * sum(len(text.encode(errors="replace")) < _SHORT_BYTES for text in sample) >= len(sample)

    def reasons(self, specs: Sequence[EncoderSpec] = ()) -> np.ndarray:
        """For each distinct text, the `Reason` why these encoders, or else English ones, do not read it, or 0."""
        reasons = self._is_non_answer * np.uint8(Reason.NO_ANSWER)
        if self.cleaning.foreign and not (specs and specs[0].is_multilingual):
            reasons[self._is_foreign & ~self._is_non_answer] = Reason.OTHER_LANGUAGE
        return reasons

    def row_reasons(self, reasons: np.ndarray) -> np.ndarray:
        """Spreads those of the distinct texts over the rows, and adds the rows that are all boilerplate."""
        spread = self.per_row(reasons)
        emptied = [row for row in np.flatnonzero(self.distinct_of_row < 0) if self.texts[row].strip()]
        spread[emptied] = Reason.BOILERPLATE
        return spread

    @cached_property
    def ignored(self) -> Ignored:
        """The boilerplate that is left out, and the texts that get no label unless a class claims them."""
        return Ignored.of(
            [block for block in self._blocks if not self._is_kept(block)],
            [block for block in self._blocks if self._is_kept(block)],
            self.texts,
            self.row_reasons(self.reasons()),
        )

    def encoders(self, settings: EncodingSettings) -> tuple[EncoderSpec, ...]:
        """Those for this language. A second one pays on short texts, and on longer ones only costs time."""
        encoders = settings.encoders if self.language == "en" else settings.multilingual_encoders
        # The first multilingual one alone hardly tells praise from complaint.
        needs_all = self.has_short_texts or (settings.sentiment and self.language != "en")
        return encoders if needs_all else encoders[:1]

    def part(self, rows: Iterable[int]) -> "Corpus":
        """Some rows, which are read by the same encoders as the whole."""
        part = Corpus([self.texts[row] for row in rows], self.cache, column=self.column, cleaning=self.cleaning)
        part.has_short_texts = self.has_short_texts
        return part

    @property
    def splitter(self) -> Splitter:
        return Splitter.of(self.language)

    def pooling(self, settings: EncodingSettings) -> Splitter | None:
        """What to pass as `pooled`, for the vectors that these settings train on."""
        return self.splitter if settings.pools_passages else None

    def passages(self, splitter: Splitter) -> Passages:
        """Of the distinct texts."""
        if splitter not in self._passages:
            self._passages[splitter] = Passages.of(self.distinct, splitter, self.language)
        return self._passages[splitter]

    def passage_vectors(
        self, specs: Sequence[EncoderSpec], device: str, splitter: Splitter, on_progress: OnProgress = ignore_progress
    ) -> list[np.ndarray]:
        """For each encoder, the vectors of the distinct passages."""
        return self._embedded(specs, device, splitter, on_progress)

    def vectors(
        self,
        specs: Sequence[EncoderSpec],
        device: str,
        on_progress: OnProgress = ignore_progress,
        pooled: Splitter | None = None,
    ) -> list[np.ndarray]:
        """For each encoder, the vectors of the distinct texts: read whole, or `pooled` from their passages."""
        views = self._embedded(specs, device, pooled, on_progress)
        if pooled is None:
            return views
        key = tuple(spec.pinned() for spec in specs), device, pooled
        if key not in self._pooled:
            self._pooled[key] = list(map(self.passages(pooled).means, views))
        return self._pooled[key]

    def per_row(self, per_distinct: np.ndarray) -> np.ndarray:
        """Spreads values of the distinct texts over the rows. Empty rows get zeros."""
        spread = np.zeros((len(self), *per_distinct.shape[1:]), per_distinct.dtype)
        filled = self.distinct_of_row >= 0
        spread[filled] = per_distinct[self.distinct_of_row[filled]]
        return spread

    def _embedded(
        self, specs: Sequence[EncoderSpec], device: str, splitter: Splitter | None, on_progress: OnProgress
    ) -> list[np.ndarray]:
        texts = self.passages(splitter).distinct if splitter else self.distinct
        keys = [(spec.pinned(), device, splitter) for spec in specs]
        for number, key in enumerate(keys):

            def report(step: Progress, number: int = number) -> None:
                share = (number * step.total + step.done) / max(len(keys) * step.total, 1)
                on_progress(Progress(step.stage, round(share * len(self.distinct)), len(self.distinct)))

            if key not in self._vectors:
                self._vectors[key] = embed(texts, key[0], device, self.cache, report)
        return [self._vectors[key] for key in keys]

    def _rows_of_text(self) -> Counter[str]:
        return Counter(filter(None, map(str.strip, self.texts)))

    @cached_property
    def _blocks(self) -> list[Block]:
        return find_boilerplate(self._rows_of_text())

    def _is_kept(self, block: Block) -> bool:
        return self._keep is True or any(map(block.is_named_by, self._keep or []))

    @cached_property
    def _cleaned(self) -> tuple[list[str], np.ndarray]:
        places: dict[str, int] = {}
        place_of = dict.fromkeys(self.texts, -1)
        for text, own in zip(list(place_of), map(self.cleaning.clean, place_of), strict=True):
            if own:
                place_of[text] = places.setdefault(own, len(places))
        return list(places), np.fromiter(map(place_of.__getitem__, self.texts), int, len(self))

    @cached_property
    def _is_non_answer(self) -> np.ndarray:
        non_answers = self.cleaning.non_answers or ()
        return np.array([text in non_answers for text in self.distinct], bool)

    @cached_property
    def _is_foreign(self) -> np.ndarray:
        test = self.cleaning.foreign
        return np.array([bool(test and test.language_of(text)) for text in self.distinct], bool)
