"""The options for reading and writing that the commands share."""

import sys
from argparse import Namespace

from wtc_core.cli.console import tell
from wtc_core.errors import WTCError
from wtc_core.model.evidence import Quoter
from wtc_core.project.label_columns import ExportOptions, label_columns
from wtc_core.project.matching import same_column
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.tables import (
    ReadOptions,
    Table,
    doubt_about_text_column,
    find_column,
    guess_text_column,
    read_table,
)


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(arguments.sheet, arguments.header_row, arguments.separator, arguments.encoding)


def read_texts(arguments: Namespace) -> tuple[Table, str]:
    """The table, and the name of the column that holds its texts."""
    table = read_table(arguments.texts, read_options(arguments))
    tell(*table.notes)
    return table, text_column(table, arguments)


def text_column(table: Table, arguments: Namespace, trained_on: str | None = None) -> str:
    named = arguments.text_column
    if named is not None:
        column = find_column(table, named)
    else:
        column = guess_text_column(table) if trained_on is None else _trained_column(table, trained_on)
    if not arguments.yes and (question := doubt_about_text_column(table, column)):
        if not (sys.stdin and sys.stdin.isatty()):
            raise WTCError(f"{question} Name the column with --text-column, or add --yes to use this one.")
        tell(question)
        if input("Use it all the same? [y/N] ").strip().lower() not in ("y", "yes"):
            raise WTCError("Name the column with --text-column.")
    if named is None and len(table.columns) > 1:
        tell(f"Reading the texts in the column “{column}”. To change that, use --text-column.")
    return column


def _trained_column(table: Table, name: str) -> str:
    if (column := same_column(table, [name])) is None:
        listed = ", ".join(f"“{each[:60]}”" for each in table.columns[:150])
        raise WTCError(
            f"The model was trained on the column “{name}”, and there is none here. "
            f"Name the one that holds the texts with --text-column: {listed}."
        )
    return column


def export_options(arguments: Namespace) -> ExportOptions:
    if not 0 <= arguments.cut_off <= 1:
        raise WTCError("--cut-off is a confidence between 0 and 1.")
    return ExportOptions(arguments.probabilities, arguments.indicators, arguments.evidence)


def labelled(
    table: Table,
    labels: FinalLabels,
    options: ExportOptions,
    texts: list[str],
    quoter: Quoter,
    several: bool,
    has_source: bool = False,
) -> Table:
    columns = label_columns(labels, options, texts, quoter, several)
    if not has_source:
        del columns["label_source"]
    return table.with_columns(columns)
