"""The options for reading and writing that the commands share."""

import sys
from argparse import Namespace
from collections.abc import Sequence

import numpy as np

from wtc_core.cli.console import tell
from wtc_core.errors import WTCError
from wtc_core.model.predictions import Predictions
from wtc_core.project.label_columns import ExportOptions, label_columns
from wtc_core.tables import (
    ReadOptions,
    Table,
    column_texts,
    doubt_about_text_column,
    find_column,
    guess_text_column,
    read_table,
)
from wtc_core.words.classes import LABEL_SEPARATOR, name_key


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(arguments.sheet, arguments.header_row, arguments.separator, arguments.encoding)


def read_texts(arguments: Namespace) -> tuple[Table, list[str]]:
    table = read_table(arguments.texts, read_options(arguments))
    tell(*table.notes)
    return table, column_texts(table, text_column(table, arguments))


def text_column(table: Table, arguments: Namespace) -> str:
    named = arguments.text_column
    column = guess_text_column(table) if named is None else find_column(table, named)
    if not arguments.yes and (question := doubt_about_text_column(table, column)):
        if not (sys.stdin and sys.stdin.isatty()):
            raise WTCError(f"{question} Name the column with --text-column, or add --yes to use this one.")
        tell(question)
        if input("Use it all the same? [y/N] ").strip().lower() not in ("y", "yes"):
            raise WTCError("Name the column with --text-column.")
    if named is None and len(table.columns) > 1:
        tell(f"Reading the texts in the column “{column}”. To change that, use --text-column.")
    return column


def column_labels(table: Table, column: str, classes: Sequence[str]) -> tuple[np.ndarray, list[str]]:
    """Rows x classes, true at the labels in a column; and the labels there that name no class."""
    numbers = {name_key(name): number for number, name in enumerate(classes)}
    matrix, unknown = np.zeros((len(table), len(classes)), bool), {}
    for row, cell in enumerate(column_texts(table, find_column(table, column))):
        for label in [cell] if name_key(cell) in numbers else cell.split(LABEL_SEPARATOR):
            if name_key(label) in numbers:
                matrix[row, numbers[name_key(label)]] = True
            elif label.strip():
                unknown[f"“{label.strip()[:60]}”"] = True
    return matrix, list(unknown)


def known_labels(table: Table, arguments: Namespace, classes: Sequence[str]) -> np.ndarray | None:
    if arguments.known_column is None:
        return None
    known, unknown = column_labels(table, arguments.known_column, classes)
    if not known.any():
        raise WTCError(f"No label in the column “{arguments.known_column}” is the name of a class.")
    if unknown:
        tell(f"These known labels name no class, and are not scored: {', '.join(unknown[:10])}.")
    return known


def export_options(arguments: Namespace) -> ExportOptions:
    if not 0 <= arguments.cut_off <= 1:
        raise WTCError("--cut-off is a confidence between 0 and 1.")
    return ExportOptions(arguments.probabilities, arguments.indicators, arguments.cut_off)


def labelled(
    table: Table, predictions: Predictions, options: ExportOptions, is_corrected: np.ndarray | None = None
) -> Table:
    columns = label_columns(predictions, options, is_corrected)
    if is_corrected is None:
        del columns["label_source"]
    return table.with_columns(columns)
