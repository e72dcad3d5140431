"""Which texts are most worth a person's answer."""

import numpy as np

from wtc_core.model.predictions import Predictions


def review_queue(
    predictions: Predictions, meaning: np.ndarray, answered: np.ndarray, barred: np.ndarray, size: int = 50
) -> np.ndarray:
    """Rows, best first. `answered` rows have a correction; `barred` ones may not be offered."""
    open_rows = np.setdiff1d(np.flatnonzero(predictions.probabilities.any(1)), np.union1d(answered, barred))
    return open_rows[np.argsort(predictions.confidence[open_rows])[:size]]
