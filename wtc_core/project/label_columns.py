"""The columns that labelling adds to a table, in the app and on the command line alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wtc_core.labels.predictions import Predictions
from wtc_core.labels.themes import theme_columns
from wtc_core.model.evidence import Quoter

UNSURE = "unsure"


@dataclass(frozen=True)
class ExportOptions:
    probabilities: bool = False
    indicators: bool = False  # a 0/1 column per class
    cut_off: float = 0.0
    evidence: bool = False  # the passage behind each label


def unsure_rows(predictions: Predictions, cut_off: float) -> np.ndarray:
    """Never a corrected row, whose confidence is 1."""
    return predictions.is_labelled & (predictions.confidence < cut_off)


def label_columns(
    predictions: Predictions,
    options: ExportOptions,
    texts: Sequence[str],
    quoter: Quoter,
    is_corrected: np.ndarray | None = None,
) -> dict[str, Any]:
    """The columns that are added to a table. An unsure text has no class, so its 0/1 cells are empty."""
    is_labelled = predictions.is_labelled
    is_corrected = np.zeros_like(is_labelled) if is_corrected is None else is_corrected
    is_unsure = unsure_rows(predictions, options.cut_off)
    unsure = UNSURE
    while unsure.casefold() in map(str.casefold, predictions.classes):
        unsure = f"({unsure})"
    said = predictions.columns(options.probabilities)
    columns = {
        "predicted_label": np.where(is_unsure, unsure, said.pop("predicted_label")),
        "confidence": np.where(is_corrected, 1.0, said.pop("confidence")),
        "label_source": np.select([is_corrected, is_labelled], ["correction", "model"], ""),
    } | said
    if options.indicators:
        is_blank = is_unsure | ~(is_labelled | is_corrected)
        for name, chosen in zip(predictions.classes, predictions.chosen.T, strict=True):
            columns[f"is_{name}"] = pd.arrays.IntegerArray(chosen.astype(np.int8), is_blank)
    columns["no_label_reason"] = columns.pop("no_label_reason")  # late, so that no earlier column moves
    for name, themes in theme_columns(predictions, quoter.classes).items():
        columns[name] = np.where(is_unsure, unsure, themes)
    if options.evidence:
        columns["evidence"] = np.where(is_unsure, "", quoter.column(predictions, texts))
    return columns
