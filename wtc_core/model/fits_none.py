"""Which texts lie far from every class's words. A trained model's own confidence cannot tell."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from wtc_core.model.features import unit
from wtc_core.model.inputs import centred
from wtc_core.model.self_labelling import Evidence

_BEST_TEXTS = 30
_USUAL_GAP = 3.0
_GAIN = 1.0


def class_fit(vectors: Sequence[Tensor], evidence: Evidence) -> np.ndarray:
    """Texts x classes: how near a text's neighbourhood is to a class, 1 being as near as its best texts."""
    with torch.no_grad():
        directions = centred([rows[:-1] for rows in vectors], [rows[-1] for rows in vectors]).cpu().numpy()
    cosines = unit(evidence.graph.smooth(evidence.meaning, 0.85, steps=8)) @ directions.T
    count = int(np.clip(len(cosines) // len(directions) // 2, 1, _BEST_TEXTS))
    best = np.partition(cosines, -count, axis=0)[-count:].mean(0)
    # A class that no text is near must not call its least distant texts a good fit.
    return cosines / np.maximum(best, max(best.max() / 4, 1e-6))


def with_fits_none(scores: np.ndarray, fit: np.ndarray, strictness: float) -> np.ndarray:
    """Adds a column that leads wherever a text falls further below the well-fitting texts than is usual."""
    best_fit = fit.max(1)
    good, excellent = np.quantile(best_fit, [0.75, 0.99])
    gap = (good - best_fit) / max(excellent - good, 1e-3)
    allowed = _USUAL_GAP * 4 ** (1 - 2 * strictness)
    return np.column_stack([scores, scores.max(1) + _GAIN * np.clip(gap - allowed, -3, 3)]).astype(np.float32)
