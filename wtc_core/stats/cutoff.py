"""What is kept, and how accurate it is, when texts below some confidence are set aside as unsure."""

from dataclasses import dataclass

import numpy as np

from wtc_core.labels.predictions import Predictions
from wtc_core.stats.check import FEWEST_FOR_A_CLASS, Sample
from wtc_core.stats.intervals import Estimate, clopper_pearson
from wtc_core.stats.scores import is_right


@dataclass(frozen=True)
class Kept:
    cutoff: float
    texts: int
    share: float
    expected: float  # their mean confidence: the model's own, unchecked guess at their accuracy
    answers: int
    accuracy: Estimate | None  # nothing while too few answers are among them


def kept_at(
    cutoffs: np.ndarray,
    predictions: Predictions,
    members: np.ndarray,
    sample: Sample | None = None,
    multi_label: bool = False,
) -> list[Kept]:
    """For each cut-off, among the rows for which `members` is true. A text at the cut-off stays."""
    confidence = predictions.confidence[members]
    answered, right = np.empty(0), np.empty(0, bool)
    if sample is not None:
        sample = sample.within(members)
        answered = predictions.confidence[sample.rows]
        right = is_right(predictions.chosen[sample.rows], sample.truth, multi_label)
    found = []
    for cutoff in cutoffs.tolist():
        staying, scored = confidence[confidence >= cutoff], right[answered >= cutoff]
        accuracy = clopper_pearson(scored.sum(), len(scored)) if len(scored) >= FEWEST_FOR_A_CLASS else None
        expected = float(staying.mean()) if len(staying) else np.nan
        share = len(staying) / max(len(confidence), 1)
        found.append(Kept(cutoff, len(staying), share, expected, len(scored), accuracy))
    return found
