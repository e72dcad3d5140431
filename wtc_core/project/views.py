"""A run seen beside its variants: what colours each map, and what the sweep over eta shows."""

from typing import Literal

import numpy as np

from wtc_core.discover.geometry import tightness
from wtc_core.labels.predictions import Predictions
from wtc_core.project.derived import SWEEP_ETAS, Variant, View
from wtc_core.project.labels import Labels, lay_over
from wtc_core.project.question import Question
from wtc_core.words.classes import NO_CLASS
from wtc_core.words.index import WordIndex

Colouring = Literal["Label", "Confidence", "Word match", "Known label"]


def map_classes(
    question: Question, labels: Labels, index: WordIndex, view: View, rows: np.ndarray, colouring: Colouring
) -> tuple[np.ndarray, str]:
    """`rows` x the classes of `labels`, and a name for the rows that have none."""
    if colouring == "Word match":
        matched = index.class_counts(labels.trained_classes)[rows].toarray() > 0
        return np.pad(matched, ((0, 0), (0, len(labels.names) - matched.shape[1]))), "No word matches"
    if colouring == "Known label" and (known := question.known.read()):
        return known.matrix(labels.class_ids)[rows], "Not known"
    return predictions_in(question, labels, view).chosen[rows], NO_CLASS.capitalize() + ", or unsure" * bool(
        labels.is_unsure.any()
    )


def predictions_in(question: Question, labels: Labels, view: View) -> Predictions:
    """The map of plain training shows that model's own labels."""
    plain = question.derived.variant(labels.run, 0) if view == "plain" else None
    return (labels if plain is None else _as_labels(labels, plain)).final


def sweep_measures(question: Question, labels: Labels) -> dict[str, list[float]]:
    """A value for each of `SWEEP_ETAS`, by what is measured. Empty until the sweep has been run."""
    if not all(question.derived.variant_paths(labels.run, eta)[0].exists() for eta in SWEEP_ETAS):
        return {}
    known, rows = question.known.read(), np.flatnonzero(labels.is_labelled)
    measures: dict[str, list[float]] = {}
    for eta in SWEEP_ETAS:
        variant = question.derived.variant(labels.run, eta)
        if variant is None:
            return {}
        varied = _as_labels(labels, variant)
        chosen = varied.raw.chosen
        found = {
            "Same label as this run": float((chosen == labels.raw.chosen).all(1)[rows].mean()),
            "Tightness of the classes": tightness(variant.features, chosen, rows),
        }
        if known and (scores := varied.scores(known)):
            found |= {"Accuracy": scores.accuracy, "Macro-F1": scores.macro_f1}
        for name, value in found.items():
            measures.setdefault(name, []).append(value)
    return measures


def _as_labels(labels: Labels, variant: Variant) -> Labels:
    return lay_over(labels.run, variant.predictions, labels.book, labels.corrections, labels.cut_off)
