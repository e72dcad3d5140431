"""The added columns as SPSS wants them: numbers with labels. A class's code is its place in the codebook, from 1."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from wtc_core.labels.reasons import Reason
from wtc_core.labels.sentiment import Sentiment
from wtc_core.labels.themes import chosen_themes
from wtc_core.model.evidence import Quoter
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.tables.table import Coded
from wtc_core.words.classes import NO_CLASS

_MENTIONED = {0: "Not mentioned", 1: "Mentioned"}
_SENTIMENTS = {int(each): each.label for each in Sentiment}
SOURCES = ("correction", "assistant", "model")
_REASONS = (NO_CLASS, *(each.label for each in Reason if each != Reason.UNSURE))


def coded_columns(
    columns: Mapping[str, Any], labels: FinalLabels, quoter: Quoter, unsure: str, several: bool
) -> dict[str, Any]:
    """From the columns in words. Several labels have no one code, so those stay text beside their 0/1 variables."""
    final, is_blank = labels.final, labels.is_unsure | ~(labels.is_labelled | labels.is_corrected)
    themes, has_theme = chosen_themes(final, quoter.classes)
    coded = dict(columns)

    def recode(name: str, words: Sequence[str], wording: str, zero: str | None = None) -> None:
        if name in coded:
            meanings = ({0: zero} if zero else {}) | dict(enumerate(words, 1))
            codes = pd.Series(coded[name]).map({word: code for code, word in meanings.items()})
            coded[name] = Coded(pd.array(codes, "Int16"), meanings, wording)

    recode("label_source", SOURCES, "Who gave the label")
    recode("no_label_reason", _REASONS, "Why there is no label")
    if not several:
        recode("predicted_label", final.classes, "Label", unsure)
        recode("predicted_theme", themes, "Theme", unsure)
        recode("sentiment", list(_SENTIMENTS.values()), "Sentiment")
    for prefix, names, chosen in (("is", final.classes, final.chosen), ("theme", themes, has_theme)):
        for name, has in zip(names, chosen.T, strict=True):
            coded[f"{prefix}_{name}"] = Coded(pd.arrays.IntegerArray(has.astype(np.int8), is_blank), _MENTIONED, name)
    for k, name in enumerate(final.classes if several and final.has_sentiment else ()):
        codes = pd.arrays.IntegerArray(final.sentiment[:, k].copy(), ~final.chosen[:, k] | (final.sentiment[:, k] == 0))
        coded[f"sentiment_{name}"] = Coded(codes, _SENTIMENTS, f"Sentiment: {name}")
    return coded
