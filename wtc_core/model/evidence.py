"""The passage behind each label."""

from collections.abc import Sequence

import numpy as np

from wtc_core.corpus.boilerplate import Span
from wtc_core.corpus.passages import Passages
from wtc_core.corpus.splitter import Splitter
from wtc_core.model.corpus import Corpus
from wtc_core.model.predictions import Predictions
from wtc_core.words.classes import LABEL_SEPARATOR, LabelClass


def in_given_texts(said: Predictions, corpus: Corpus) -> np.ndarray:
    """The evidence of these rows, moved from the cleaned texts to the texts as they were given."""
    evidence = said.evidence
    for row in np.flatnonzero(evidence.any((1, 2))).tolist():
        text = corpus.texts[row]
        if len(text) != len(corpus.distinct[corpus.distinct_of_row[row]]):
            for k in np.flatnonzero(evidence[row, :, 1]):
                pieces = corpus.cleaning.original_spans(text, *evidence[row, k])
                evidence[row, k] = max(pieces, key=lambda piece: piece[1] - piece[0])
    return evidence


def evidence_spans(
    said: Predictions, texts: Sequence[str], classes: Sequence[LabelClass], language: str
) -> list[dict[int, Span]]:
    """For each text, by the number of each class that it has, where its passage stands.

    A label that came from the whole text, or from a person, has the passage with most of the class's words, or
    else the whole text. "Fits none", which follows `classes`, has none.
    """
    chosen = said.chosen[:, : len(classes)]
    found: list[dict[int, Span]] = [{} for _ in texts]
    lacking = []
    for row, k in np.argwhere(chosen).tolist():
        start, end = said.evidence[row, k].tolist() if said.evidence.size else (0, 0)
        found[row][k] = (start, end) if end else (0, len(texts[row]))
        if not end:
            lacking.append((row, k))
    passages = Passages.of([texts[row] for row, _ in lacking], Splitter.of(language), language)
    counts = passages.words.class_counts(classes)
    wanted = np.repeat(np.array([k for _, k in lacking], int), passages.counts)
    matches = counts[passages.places, wanted] if lacking else np.empty(0)
    for (row, k), first, count in zip(lacking, passages.offsets, passages.counts, strict=False):
        own = matches[first : first + count]
        if own.any():
            found[row][k] = tuple(passages.spans[first + own.argmax()].tolist())
    return found


def evidence_column(
    said: Predictions, texts: Sequence[str], classes: Sequence[LabelClass], language: str
) -> np.ndarray:
    """A string per text: its labels' passages, joined as the labels are."""
    cells = [
        LABEL_SEPARATOR.join(" ".join(text[slice(*span)].replace(LABEL_SEPARATOR, " ").split()) for span in spans.values())
        for text, spans in zip(texts, evidence_spans(said, texts, classes, language), strict=True)
    ]
    return np.array(cells, object)
