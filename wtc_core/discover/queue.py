"""Which texts are most worth a person's answer."""

import numpy as np

from wtc_core.labels.predictions import Predictions

_POOL = 2_000


def review_queue(
    predictions: Predictions, meaning: np.ndarray, answered: np.ndarray, barred: np.ndarray, size: int = 50
) -> np.ndarray:
    """Rows, best first. `answered` rows have a correction; `barred` ones may not be offered.

    Each pick is the text that most resembles the doubtful texts that no answer or earlier pick resembles
    yet, so that one answer settles many. Every class counts the same, however small it is.
    """
    labelled = np.flatnonzero(predictions.is_labelled[: len(meaning)])
    random = np.random.default_rng(0)
    pool = random.permutation(np.setdiff1d(labelled, np.union1d(answered, barred)))[:_POOL]
    known = random.permutation(answered[answered < len(meaning)])[:_POOL]
    best = predictions.probabilities.argmax(1)
    sizes = np.bincount(best[labelled], minlength=len(predictions.classes))
    doubt = ((1.001 - predictions.confidence[pool]) / sizes[best[pool]]).astype(np.float32)
    vectors = meaning[pool].astype(np.float32)
    similarity = vectors @ vectors.T
    settled = (vectors @ meaning[known].astype(np.float32).T).max(1, initial=0)
    gains = np.maximum(similarity - settled, 0) @ doubt
    picks: list[int] = []
    while len(picks) < size:
        gains[settled > 0.995] = -np.inf  # repeats of a text that is answered or picked
        if not np.isfinite(gains).any():
            break
        pick = int(gains.argmax())
        picks.append(pick)
        nearer = np.flatnonzero(similarity[pick] > settled)
        before, after = settled[nearer, None], similarity[pick, nearer, None]
        gains -= doubt[nearer] @ (np.clip(similarity[nearer], before, after) - before)
        gains[pick], settled[nearer] = -np.inf, after[:, 0]
    return pool[picks]
