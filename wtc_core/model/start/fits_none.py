"""Which texts lie far from every class's words. A trained model's own confidence cannot tell."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from wtc_core.corpus.vectors import unit
from wtc_core.model.featurizer import centred
from wtc_core.model.start.clues import Clues
from wtc_core.model.start.scores import chances

_WORDS_AS_TEXTS = 3
_BEST_TEXTS = 30
_SHARPNESS = 3.0
_REACH = 0.85
_USUAL_STEPS = 2.15
_STRICTNESS_STEPS = 4.0


def lead_of_none(vectors: Sequence[Tensor], scores: np.ndarray, clues: Clues, strictness: float) -> np.ndarray:
    """For each text: positive if it and the texts around it fit their classes poorly, for this corpus."""
    own = (_class_fit(vectors, clues) * chances(_SHARPNESS * scores)).sum(1)
    fit = clues.graph.smooth(own, _REACH, steps=8)
    typical, good, excellent = np.quantile(fit, [0.5, 0.75, 0.99])
    step = np.clip(excellent - good, 1e-3, 0.5)
    # Well-fitting texts show how far down a class's own texts usually reach. That fails when few texts fit
    # at all, which shows in a typical fit near zero.
    least = max(good - _USUAL_STEPS * step, min(0.35, 0.45 - 3.5 * typical))
    return np.clip((least - fit) / step + _STRICTNESS_STEPS * (strictness - 0.5), -3, 3).astype(np.float32)


def with_fits_none(scores: np.ndarray, lead: np.ndarray) -> np.ndarray:
    """Adds a column that is ahead of the best class by `lead`."""
    return np.column_stack([scores, scores.max(1) + lead])


def _class_fit(vectors: Sequence[Tensor], clues: Clues) -> np.ndarray:
    """Texts x classes: how near a text is to a class, 1 being as near as its best texts."""
    with torch.no_grad():
        directions = centred([rows[:-1] for rows in vectors], [rows[-1] for rows in vectors]).cpu().numpy()
    # The more texts a person has put in a class, the less its words matter.
    directions = unit(_WORDS_AS_TEXTS * directions + clues.answers.T.astype(np.float32) @ clues.embeddings)
    cosines = clues.embeddings @ directions.T
    count = int(np.clip(len(cosines) // len(directions) // 2, 1, _BEST_TEXTS))
    best = np.partition(cosines, -count, axis=0)[-count:].mean(0)
    # A class that no text is near must not call its least distant texts a good fit.
    return cosines / np.maximum(best, max(best.max() / 4, 1e-6))
