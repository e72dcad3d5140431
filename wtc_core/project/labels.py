"""A run's predictions as the user sees them today: under today's classes, with corrections and the cut-off."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from wtc_core.labels.column import ColumnLabels
from wtc_core.labels.predictions import Predictions, label_names
from wtc_core.labels.sentiment import Sentiments, sentiment_matrix
from wtc_core.model.evidence import Quoter
from wtc_core.project.answers import Answer
from wtc_core.project.codebook import OTHER, Codebook
from wtc_core.project.following import departures, follow, with_deleted
from wtc_core.project.runs import Run
from wtc_core.stats.final_labels import FinalLabels, known_scores
from wtc_core.stats.scores import Scores
from wtc_core.words.classes import LabelClass


@dataclass(frozen=True, eq=False)
class Labels(FinalLabels):
    """Columns are the classes of `book`, and last that for texts that fit none, if it has one."""

    run: Run
    book: Codebook
    corrections: dict[int, Answer]
    notes: list[str]  # where these depart from what the run gave, or from today's classes

    @property
    def class_ids(self) -> list[int]:
        return list(self.book.label_names)

    @property
    def several(self) -> bool:
        """Whether the model's labels can be several to a text."""
        return self.book.several and self.run.codebook.several

    @property
    def trained_classes(self) -> list[LabelClass]:
        """Under today's names and themes, each with the words and rules that the run had for it."""
        classes = []
        for class_id, today in self.book.by_id.items():
            then = [old for old_id, old in self.run.codebook.by_id.items() if self.book.resolve(old_id) == class_id]
            had = LabelClass(
                today.name,
                tuple(word for old in then for word in old.words),
                " ".join(old.description for old in then).strip(),
                today.parent,
                unless=then[0].unless if len(then) == 1 else (),
                words_only=bool(then) and all(old.words_only for old in then),
                forms=tuple(form for old in then for form in self.run.forms.get(old.name, ())),
            )
            classes.append(had)
        return classes

    @property
    def quoter(self) -> Quoter:
        return Quoter(self.trained_classes, self.run.language)

    def names_of(self, rows: np.ndarray) -> np.ndarray:
        """The exported classes of each of these rows."""
        return label_names(self.final.chosen[rows], self.names)

    def matrix(self, answers: Mapping[int, Answer]) -> np.ndarray:
        return _matrix(answers, self.book)

    def scores(self, known: ColumnLabels) -> Scores | None:
        is_taught = np.zeros_like(self.is_labelled)
        is_taught[list(self.run.recipe.corrections)] = True
        return known_scores(self.raw, known.matrix(self.class_ids), known.is_given, is_taught, self.several)


def lay_over(
    run: Run,
    predictions: Predictions,
    book: Codebook,
    corrections: Mapping[int, Answer],
    cut_off: float,
    sentiments: Mapping[int, Sentiments] | None = None,
    unasked: Mapping[int, Answer] | None = None,
) -> Labels:
    """The one way from a run's predictions to what is shown, counted and exported.

    `unasked` has, by row, the classes that came after its correction. On those the model has the word.
    """
    notes = departures(run, book)
    if not any(book.resolve(class_id) in book.by_id for class_id in run.codebook.by_id):
        book = with_deleted(book, run.codebook)
    raw = follow(predictions, run.codebook, book)
    in_force = corrections_in_force(corrections, {*book.ids, OTHER})
    completed = _with_later_classes(in_force, unasked or {}, raw, book)
    in_force = {row: in_force[row] for row in completed}
    rows = np.array(list(completed), int)
    given, is_corrected = np.zeros_like(raw.chosen), np.zeros(len(raw.chosen), bool)
    given[rows], is_corrected[rows] = _matrix(completed, book), True
    if not book.several and len(crowded := rows[given[rows].sum(1) > 1]):
        likeliest = np.where(given[crowded], raw.probabilities[crowded], -1).argmax(1)
        given[crowded] = np.eye(len(raw.classes), dtype=bool)[likeliest]
        notes.append(
            f"Corrections with several labels ({len(crowded):,}) give only their likeliest, "
            "until you allow several labels to a text again."
        )
    sentiment = sentiment_matrix(sentiments, len(given), list(book.label_names)) if sentiments else None
    return Labels(raw, given, is_corrected, cut_off, run, book, in_force, notes, given_sentiment=sentiment)


def with_assistant(labels: Labels, answers: Mapping[int, Answer]) -> Labels:
    in_force, book = corrections_in_force(answers, {*labels.book.ids, OTHER}), labels.book
    if not in_force:
        return labels
    return labels.with_assistant(np.array(list(in_force), int), labels.matrix(in_force), book.several, bool(book.other))


def corrections_in_force(corrections: Mapping[int, Answer], class_ids: set[int]) -> dict[int, Answer]:
    """Without the classes that are gone, and so without the rows that named only those."""
    kept = {ids: tuple(i for i in ids if i in class_ids) for ids in set(corrections.values())}
    return {row: kept[ids] for row, ids in corrections.items() if kept[ids]}


def _with_later_classes(
    corrections: Mapping[int, Answer], unasked: Mapping[int, Answer], raw: Predictions, book: Codebook
) -> dict[int, Answer]:
    """With one label, only "no class" gives way to a later class, and is then no longer in force."""
    column, completed = {class_id: place for place, class_id in enumerate(book.ids)}, {}
    for row, ids in corrections.items():
        later = tuple(i for i in unasked.get(row, ()) if raw.chosen[row, column[i]])
        if later and book.several:
            completed[row] = (*(i for i in ids if i != OTHER), *later)
        elif not later or ids != (OTHER,):
            completed[row] = ids
    return completed


def _matrix(answers: Mapping[int, Answer], book: Codebook) -> np.ndarray:
    """Answers x labels. An answer that names none of the classes fits none, or else is all false."""
    column = {class_id: place for place, class_id in enumerate(book.label_names)}
    places = [(n, column[i]) for n, ids in enumerate(answers.values()) for i in ids if i in column]
    matrix = np.zeros((len(answers), len(column)), bool)
    matrix[tuple(np.array(places, int).reshape(-1, 2).T)] = True
    if book.other:
        matrix[~matrix.any(1), -1] = True
    return matrix
