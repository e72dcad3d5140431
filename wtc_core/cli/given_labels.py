"""Labels that a column of the table already holds: known ones to score with, and corrections."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wtc_core.cli.console import tell
from wtc_core.errors import WTCError
from wtc_core.labels.column import LabelCells, class_named
from wtc_core.labels.given import paired_sentiments
from wtc_core.labels.sentiment import Sentiment, Sentiments
from wtc_core.tables import Table, column_texts, find_column
from wtc_core.words.classes import NO_CLASS, NO_CLASS_ID, name_key


@dataclass(frozen=True)
class GivenLabels:
    chosen: np.ndarray  # rows x classes
    is_given: np.ndarray  # also true where the answer is "no class"


def known_labels(
    table: Table, column: str | None, classes: Sequence[str], other: str | None = None
) -> GivenLabels | None:
    if column is None:
        return None
    known, unknown = _read(table, column, classes, other)
    if not known.chosen.any():
        raise WTCError(f"No label in the column “{column}” is the name of a class.")
    if unknown:
        tell(f"These known labels name no class, and are not scored: {unknown}.")
    return known


def corrections(table: Table, column: str | None, classes: Sequence[str], other: str | None) -> GivenLabels:
    if column is None:
        return GivenLabels(np.zeros((len(table), len(classes)), bool), np.zeros(len(table), bool))
    given, unknown = _read(table, column, classes, other)
    if unknown:
        raise WTCError(
            f"The column “{column}” has labels that name no class: {unknown}. Add them to the classes file, "
            f"name one with --other, write “{NO_CLASS}” alone for a text that has none, or empty those cells."
        )
    return given


def corrected_sentiments(
    table: Table, column: str | None, labels_column: str | None, classes: Sequence[str]
) -> dict[int, Sentiments]:
    """By row and class number. A cell follows the order of that row's corrections."""
    if column is None:
        return {}
    if labels_column is None:
        raise WTCError("--sentiments-column holds the sentiments of corrected labels. Add --corrections-column.")
    numbers = {name_key(name): number for number, name in enumerate(classes)}
    cells, found = LabelCells.parse(column_texts(table, find_column(table, labels_column)), classes), {}
    for row, cell in enumerate(column_texts(table, find_column(table, column))):
        own = [numbers[key] for key in map(name_key, cells.labels[cells.cell_of_row[row]]) if key in numbers]
        if pairs := paired_sentiments(cell, own, f"Row {row + 1:,} of the column “{column}”"):
            found[row] = {number: Sentiment.named(value) for number, value in pairs}
    return found


def _read(table: Table, column: str, classes: Sequence[str], other: str | None) -> tuple[GivenLabels, str]:
    """Also lists the labels that name no class. "No class" is `other`, if there is one."""
    numbers = {name_key(name): number for number, name in enumerate(classes)}
    cells = LabelCells.parse(column_texts(table, find_column(table, column)), classes)
    labels = cells.read_as(column, lambda label: class_named(label, lambda name: numbers.get(name_key(name)), other))
    chosen = labels.matrix([NO_CLASS_ID if name == other else number for number, name in enumerate(classes)])
    doubtful = [*labels.unknown, *labels.contradictory][:10]
    return GivenLabels(chosen, labels.is_given), ", ".join(f"“{label[:60]}”" for label in doubtful)
