"""Made-up labels for a small survey, with a difference between its sites and no model."""

import numpy as np
import pandas as pd

from wtc_core import LabelClass
from wtc_core.labels.predictions import Predictions
from wtc_core.labels.sentiment import Sentiment
from wtc_core.stats.analysis import Analysis, AnalysisChoices
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.tables import Table

CLASSES = [
    LabelClass("Food", ("soup",), "What is served", "Stay"),
    LabelClass("Bed", ("pillow",), "", "Stay"),
    LabelClass("Staff", ("nurse",)),
]
_SAID = ["the soup was cold when it came", "my pillow was far too thin to sleep on", "the nurse was kind to all of us"]


def survey(by=("site",), classes=CLASSES, signature="", sites=("North", "South"), **choices):
    """Of 100 at each site, 60 and 10 complain of Food, 20 and 20 of Bed, and all praise Staff. North weighs 2."""
    place, is_north = np.arange(200) % 100, np.arange(200) < 100
    chosen = np.column_stack([place < np.where(is_north, 60, 10), place >= 80, place >= 0])
    tones = np.tile(np.int8([Sentiment.NEGATIVE, Sentiment.NEGATIVE, Sentiment.POSITIVE]), (200, 1))
    predictions = Predictions(
        [each.name for each in classes], 0.1 + 0.8 * chosen, chosen, np.ones(200), sentiment=tones
    )
    columns = {
        "text": [". ".join([*np.compress(row, _SAID), signature]) for row in chosen],
        "site": np.where(is_north, *sites),
        "weight": np.where(is_north, 2, 1),
        "who": [f"{signature} {row}" if row < 9 else "nobody" for row in range(200)],
        "signed": signature,
        "day": pd.date_range("2026-01-01", periods=200).strftime("%Y-%m-%d"),
        "rating": 5 - 3 * chosen[:, 0] - place % 2,
    }
    table = Table(pd.DataFrame(columns))
    return Analysis(FinalLabels.of(predictions), classes, table, AnalysisChoices(by, **choices))
