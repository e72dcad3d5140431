"""Which texts lie far from every class's words. A trained model's own confidence cannot tell."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from wtc_core.corpus.vectors import unit
from wtc_core.model.featurizer import centred
from wtc_core.model.start.self_labelling import Evidence

_WORDS_AS_TEXTS = 3
_BEST_TEXTS = 30
_USUAL_STEPS = 2.65
_STRICTNESS_STEPS = 4.0
_GAIN = 1.0


def class_fit(vectors: Sequence[Tensor], evidence: Evidence) -> np.ndarray:
    """Texts x classes: how near a text's neighbourhood is to a class, 1 being as near as its best texts."""
    with torch.no_grad():
        directions = centred([rows[:-1] for rows in vectors], [rows[-1] for rows in vectors]).cpu().numpy()
    # The more texts a person has put in a class, the less its words matter.
    directions = unit(_WORDS_AS_TEXTS * directions + evidence.answers.T.astype(np.float32) @ evidence.meaning)
    cosines = unit(evidence.graph.smooth(evidence.meaning, 0.85, steps=8)) @ directions.T
    count = int(np.clip(len(cosines) // len(directions) // 2, 1, _BEST_TEXTS))
    best = np.partition(cosines, -count, axis=0)[-count:].mean(0)
    # A class that no text is near must not call its least distant texts a good fit.
    return cosines / np.maximum(best, max(best.max() / 4, 1e-6))


def with_fits_none(scores: np.ndarray, fit: np.ndarray, strictness: float) -> np.ndarray:
    """Adds a column that leads wherever a text's best fit is poor for this corpus."""
    best_fit = fit.max(1)
    typical, good, excellent = np.quantile(best_fit, [0.5, 0.75, 0.99])
    step = np.clip(excellent - good, 1e-3, 0.5)
    # Well-fitting texts show how far down a class's own texts usually reach. That fails when few texts fit
    # at all, which shows in a typical fit near zero.
    least = max(good - _USUAL_STEPS * step, min(0.5, 0.6 - 3.5 * typical))
    lead = (least - best_fit) / step + _STRICTNESS_STEPS * (strictness - 0.5)
    return np.column_stack([scores, scores.max(1) + _GAIN * np.clip(lead, -3, 3)]).astype(np.float32)
