"""Carries what the answers show to be wrong over to the texts that resemble them."""

import numpy as np

from wtc_core.model.start.clues import Clues
from wtc_core.model.start.scores import chances

_MOST_LANDMARKS = 300
_UNRELATED_COSINE = 0.12
_NOISE = 0.35  # how far a lone answer is distrusted, where a text's likeness to itself is 1
_SHARPNESS = 1.3
_GAIN = 2.4
_GAIN_WITH_CLASSES = 0.4  # an exponent: among many classes, scores of unit spread lie further apart at the top


class Mistakes:
    """Kernel ridge regression on the errors at the answered texts.

    It is local, so one odd answer moves only the texts like it, and an answer that agrees moves nothing.
    """

    def __init__(self, clues: Clues) -> None:
        self._clues = clues
        # All answers are fitted, but by their likeness to a few hundred, so that the cost stays bounded.
        landmarks = clues.answered[:: len(clues.answered) // _MOST_LANDMARKS + 1]
        cosines = clues.embeddings @ clues.embeddings[landmarks].T
        self._likeness = np.square(np.maximum(cosines - _UNRELATED_COSINE, 0) / (1 - _UNRELATED_COSINE))
        known = self._likeness[clues.answered].astype(float)
        gram = known.T @ known + _NOISE * self._likeness[landmarks] + 0.01 * np.eye(len(landmarks))
        self._solver = np.linalg.solve(gram, known.T).astype(np.float32)

    def mended(self, scores: np.ndarray) -> np.ndarray:
        errors = self._clues.answer_shares - chances(_SHARPNESS * scores[self._clues.answered])
        gain = _GAIN * scores.shape[1] ** _GAIN_WITH_CLASSES
        return scores + self._likeness @ (gain * self._solver @ errors)
