"""Arithmetic on scores, which have a row per text and a column per class."""

import numpy as np

# Smaller numbers change nothing, and a processor is many times slower on those that float32 barely holds.
_LEAST_EXPONENT = -30


def standardised(scores: np.ndarray) -> np.ndarray:
    """Centred within each text, and with unit spread overall, so that the weights of any two compare directly."""
    centred = scores - scores.mean(1, keepdims=True)
    return (centred / max(centred.std(), 1e-6)).astype(np.float32)


def chances(logits: np.ndarray, axis: int = 1) -> np.ndarray:
    """A softmax that is never zero."""
    powers = np.exp(np.maximum(logits - logits.max(axis, keepdims=True), _LEAST_EXPONENT))
    return powers / powers.sum(axis, keepdims=True)
