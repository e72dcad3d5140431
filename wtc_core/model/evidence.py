"""The passage behind each label."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wtc_core.corpus.boilerplate import Span
from wtc_core.corpus.corpus import Corpus
from wtc_core.corpus.passages import Passages
from wtc_core.corpus.splitter import Splitter
from wtc_core.labels.predictions import Predictions
from wtc_core.words.classes import LABEL_SEPARATOR, LabelClass


def in_given_texts(predictions: Predictions, corpus: Corpus) -> np.ndarray:
    """The evidence of these rows, moved from the cleaned texts to the texts as they were given."""
    evidence = predictions.evidence
    for row in np.flatnonzero(evidence.any((1, 2))).tolist():
        text, cleaned = corpus.texts[row], corpus.distinct[corpus.distinct_of_row[row]]
        if len(text) != len(cleaned) and not text.startswith(cleaned):
            for k in np.flatnonzero(evidence[row, :, 1]):
                pieces = corpus.cleaning.original_spans(text, *evidence[row, k])
                evidence[row, k] = max(pieces, key=lambda piece: piece[1] - piece[0])
    return evidence


@dataclass(frozen=True)
class Quoter:
    """Finds the passage of each label but "fits none", which follows `classes` and has none.

    A label that came from the whole text, or from a person, has the passage with most of its class's words, or
    else the whole text.
    """

    classes: Sequence[LabelClass]
    language: str

    def spans(self, predictions: Predictions, texts: Sequence[str]) -> list[dict[int, Span]]:
        """For each text, by the number of each of its classes, where the passage starts and ends."""
        found: list[dict[int, Span]] = [{} for _ in texts]
        lacking = []
        for row, k in np.argwhere(predictions.chosen[:, : len(self.classes)]).tolist():
            start, end = (
                predictions.evidence[row, k].tolist()
                if predictions.evidence.size and not self.classes[k].words_only
                else (0, 0)
            )
            found[row][k] = start, end or len(texts[row])
            if not end:
                lacking.append((row, k))
        if lacking:
            passages = Passages.of([texts[row] for row, _ in lacking], Splitter.of(self.language), self.language)
            wanted = np.repeat([k for _, k in lacking], passages.counts)
            matches = passages.words.class_counts(self.classes)[passages.places, wanted]
            for (row, k), (first, last) in zip(lacking, pairwise(passages.offsets), strict=True):
                if matches[first:last].any():
                    found[row][k] = tuple(passages.spans[first + matches[first:last].argmax()].tolist())
        return found

    def passages(self, predictions: Predictions, texts: Sequence[str]) -> list[dict[str, str]]:
        """For each text, by the name of each of its classes."""
        return [
            {predictions.classes[k]: text[start:end] for k, (start, end) in spans.items()}
            for text, spans in zip(texts, self.spans(predictions, texts), strict=True)
        ]

    def column(self, predictions: Predictions, texts: Sequence[str]) -> np.ndarray:
        """A string per text: its labels' passages, joined as the labels are."""
        cells = (
            LABEL_SEPARATOR.join(" ".join(each.replace(LABEL_SEPARATOR, " ").split()) for each in by_class.values())
            for by_class in self.passages(predictions, texts)
        )
        return np.fromiter(cells, object, len(texts))
