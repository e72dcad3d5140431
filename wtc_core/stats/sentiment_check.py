"""How often the model's sentiment is that of a person who could not see it."""

from dataclasses import dataclass

import numpy as np

from wtc_core.labels.predictions import Predictions
from wtc_core.labels.sentiment import Sentiment
from wtc_core.stats.check import Sample
from wtc_core.stats.intervals import Estimate, clustered


@dataclass(frozen=True)
class SentimentResult:
    """Of the labels that both gave: a wrong label has no right sentiment."""

    accuracy: Estimate
    counts: np.ndarray  # the person's sentiment down and the model's across, in `Sentiment`'s order


def check_sentiment(raw: Predictions, sample: Sample) -> SentimentResult | None:
    """Nothing until an answer gives a sentiment to a label that the model gave too."""
    if sample.sentiment is None or not raw.has_sentiment:
        return None
    ours, theirs = raw.sentiment[sample.rows] * raw.chosen[sample.rows], sample.sentiment
    is_scored = (ours > 0) & (theirs > 0)
    if not is_scored.any():
        return None
    counts = np.array([[np.sum((theirs == down) & (ours == across)) for across in Sentiment] for down in Sentiment])
    return SentimentResult(clustered((is_scored & (ours == theirs)).sum(1), is_scored.sum(1)), counts)
