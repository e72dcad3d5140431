"""Which texts are most worth a person's answer."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from wtc_core.corpus.claims import claim_key
from wtc_core.labels.predictions import Predictions
from wtc_core.labels.reasons import Reason

_POOL = 2_000
_COMMON_SHARE = 0.01
_COMMON_ROWS = 5


def common_non_answers(
    predictions: Predictions, texts: Sequence[str], answered: np.ndarray, barred: np.ndarray
) -> list[int]:
    """A row for each non-answer that many gave, commonest first, until one of its rows is answered.

    "Nothing" is praise under "What could we improve?", and one answer settles all of its rows.
    """
    rows_of, key_of = defaultdict(list), cache(claim_key)
    for row in np.flatnonzero(predictions.reasons == Reason.NO_ANSWER).tolist():
        rows_of[key_of(texts[row])].append(row)
    least = max(_COMMON_ROWS, _COMMON_SHARE * len(texts))
    common = sorted((rows for rows in rows_of.values() if len(rows) >= least), key=len, reverse=True)
    # Always the same row, so that skipping it skips them all.
    return [rows[0] for rows in common if rows[0] not in barred and not np.isin(rows, answered).any()]


def review_queue(
    predictions: Predictions,
    meaning: np.ndarray,
    answered: np.ndarray,
    barred: np.ndarray,
    size: int = 50,
    several: bool = False,
) -> np.ndarray:
    """Rows, best first. `answered` rows have a correction; `barred` ones may not be offered.

    Each pick is the text that most resembles the doubtful texts that no answer or earlier pick resembles
    yet, so that one answer settles many. With one label, every class counts the same, however small it is.
    """
    labelled = np.flatnonzero(predictions.is_labelled[: len(meaning)])
    random = np.random.default_rng(0)
    pool = random.permutation(np.setdiff1d(labelled, np.union1d(answered, barred)))[:_POOL]
    known = random.permutation(answered[answered < len(meaning)])[:_POOL]
    if several:
        doubt = (predictions.probabilities[pool] * (1.001 - predictions.probabilities[pool])).sum(1)
    else:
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
