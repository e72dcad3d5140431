"""A run seen beside its variants: what colours each map, and what the sweep over eta shows."""

from typing import Literal

import numpy as np

from wtc_core.discover.geometry import tightness
from wtc_core.labels.predictions import Predictions
from wtc_core.model.evidence import Quoter
from wtc_core.project.codebook import OTHER
from wtc_core.project.derived import SWEEP_ETAS, Variant, View
from wtc_core.project.labels import Labels, lay_over
from wtc_core.project.project import Project
from wtc_core.words.classes import LabelClass
from wtc_core.words.index import WordIndex

Colouring = Literal["Label", "Confidence", "Word match", "Known label"]


def map_classes(
    project: Project, labels: Labels, index: WordIndex, view: View, rows: np.ndarray, colouring: Colouring
) -> tuple[np.ndarray, str]:
    """`rows` x the classes of `labels`, and a name for the rows that have none."""
    if colouring == "Word match":
        matched = index.class_counts(trained_classes(project, labels))[rows].toarray() > 0
        return np.pad(matched, ((0, 0), (0, len(labels.names) - matched.shape[1]))), "No word matches"
    if colouring == "Known label" and (known := project.known.read()):
        return known.matrix(labels.class_ids)[rows], "Not known"
    return predictions_in(project, labels, view).chosen[rows], "No label"


def trained_classes(project: Project, labels: Labels) -> list[LabelClass]:
    """The classes of `labels` under today's names, each with the words that the run had for it."""
    book, classes = project.classes.read(), []
    for class_id, name in zip(labels.class_ids, labels.names, strict=True):
        if class_id != OTHER:
            then = [old for old_id, old in labels.run.codebook.by_id.items() if book.resolve(old_id) == class_id]
            words = tuple(word for old in then for word in old.words)
            classes.append(LabelClass(name, words, " ".join(old.description for old in then).strip()))
    return classes


def quoter(project: Project, labels: Labels) -> Quoter:
    return Quoter(trained_classes(project, labels), labels.run.language)


def predictions_in(project: Project, labels: Labels, view: View) -> Predictions:
    """The twin's map shows the twin's own labels."""
    twin = project.derived.variant(labels.run, 0) if view == "twin" else None
    return (labels if twin is None else _as_labels(project, labels, twin)).final


def sweep_measures(project: Project, labels: Labels) -> dict[str, list[float]]:
    """A value for each of `SWEEP_ETAS`, by what is measured. Empty until the sweep has been run."""
    if not all(project.derived.variant_paths(labels.run, eta)[0].exists() for eta in SWEEP_ETAS):
        return {}
    known, rows = project.known.read(), np.flatnonzero(labels.is_labelled)
    measures: dict[str, list[float]] = {}
    for eta in SWEEP_ETAS:
        variant = project.derived.variant(labels.run, eta)
        if variant is None:
            return {}
        varied = _as_labels(project, labels, variant)
        chosen = varied.raw.chosen
        found = {
            "Same label as this run": float((chosen == labels.raw.chosen).all(1)[rows].mean()),
            "Tightness of the classes": tightness(variant.features, chosen, rows),
        }
        if known and (scores := known.scores(varied)):
            found |= {"Accuracy": scores.accuracy, "Macro-F1": scores.macro_f1}
        for name, value in found.items():
            measures.setdefault(name, []).append(value)
    return measures


def _as_labels(project: Project, labels: Labels, variant: Variant) -> Labels:
    other = project.choices.settings().other
    return lay_over(labels.run, variant.predictions, project.classes.read(), other, labels.corrections)
