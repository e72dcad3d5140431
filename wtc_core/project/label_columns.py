"""The columns that labelling adds to a table, in the app and on the command line alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from wtc_core.labels.themes import theme_columns
from wtc_core.model.evidence import Quoter
from wtc_core.project.coded_columns import SOURCES, coded_columns
from wtc_core.stats.final_labels import FinalLabels

UNSURE = "unsure"


@dataclass(frozen=True)
class ExportOptions:
    probabilities: bool = False
    indicators: bool = False  # a 0/1 column per class
    evidence: bool = False  # the passage behind each label
    coded: bool = False  # numbers with labels in place of words

    def for_file(self, name: str) -> "ExportOptions":
        """By its name, or only its suffix."""
        return replace(self, coded=name.lower().endswith(".sav"))


def label_columns(
    labels: FinalLabels, options: ExportOptions, texts: Sequence[str], quoter: Quoter, several: bool = True
) -> dict[str, Any]:
    """An unsure text has no class, so its 0/1 cells are empty. Themes are the parents of the quoter's classes.

    Unless a text can have `several` labels, a coded label is one number.
    """
    final, is_corrected, is_unsure = labels.final, labels.is_corrected, labels.is_unsure
    unsure = UNSURE
    while unsure.casefold() in map(str.casefold, [*final.classes, *(each.parent for each in quoter.classes)]):
        unsure = f"({unsure})"
    plain = final.columns(options.probabilities)
    reasons = plain.pop("no_label_reason")
    columns = {
        "predicted_label": np.where(is_unsure, unsure, plain.pop("predicted_label")),
        "confidence": np.select([is_corrected, labels.is_assisted], [1.0, np.nan], plain.pop("confidence")),
        "label_source": np.select([is_corrected, labels.is_assisted, labels.is_labelled], SOURCES, ""),
    } | plain
    if options.indicators:
        is_blank = is_unsure | ~(labels.is_labelled | is_corrected)
        for name, chosen in zip(final.classes, final.chosen.T, strict=True):
            columns[f"is_{name}"] = pd.arrays.IntegerArray(chosen.astype(np.int8), is_blank)
    # These come late, so that no earlier column moves.
    columns["no_label_reason"] = np.where(is_unsure, "", reasons)
    for name, themes in theme_columns(final, quoter.classes).items():
        columns[name] = np.where(is_unsure, unsure, themes)
    if options.evidence:
        columns["evidence"] = quoter.column(final, texts)
    return coded_columns(columns, labels, quoter, unsure, several) if options.coded else columns


def for_question(columns: dict[str, Any], text_column: str) -> dict[str, Any]:
    """Named to stand beside another question's: `Q3_label`, `Q3_confidence`."""
    return {f"{text_column}_{name.removeprefix('predicted_')}": cells for name, cells in columns.items()}
