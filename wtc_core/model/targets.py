"""What the network is trained towards: the starting labels at first, and more and more its own predictions."""

import math

from torch import Tensor

from wtc_core.model.settings import Settings

_TINY = 1e-12


def rho_at(epoch: int, settings: Settings) -> float:
    """How much the predictions count at this epoch, counted from 0."""
    ramp = 1 - math.exp(-5 * epoch / settings.epochs)
    return settings.rho_start + (settings.rho_end - settings.rho_start) * ramp


def sharpen(predictions: Tensor, even_classes: bool) -> Tensor:
    """q ∝ p², over the last axis. `even_classes` divides by the classes' sizes, which pushes them to one size."""
    squares = predictions.square()
    if even_classes:
        squares = squares / predictions.sum(0).clamp_min(_TINY)
    return squares / squares.sum(-1, keepdim=True).clamp_min(_TINY)


def mix_targets(start: Tensor, predictions: Tensor, rho: float, settings: Settings) -> Tensor:
    """t = (1 - rho) y + rho q. A text with no starting label keeps a total of rho, and so weighs less."""
    # "Yes" and "no" for one class are never near even, whatever the classes are.
    even_classes = settings.even_classes and not settings.multi_label
    return (1 - rho) * start + rho * sharpen(predictions, even_classes)


def divergence(targets: Tensor, log_predictions: Tensor) -> Tensor:
    """KL(t ‖ p) per text, for (texts, choices, options). A target's total is its weight."""
    normalised = targets / targets.sum(-1, keepdim=True).clamp_min(_TINY)
    return (targets.xlogy(normalised) - targets * log_predictions).sum((1, 2))
