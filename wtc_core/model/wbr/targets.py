"""What the network is trained towards: the starting labels at first, and more and more its own predictions."""

import math

import torch
from torch import Tensor

from wtc_core.model.constants import constants_for
from wtc_core.model.settings import Settings

_TINY = 1e-12


def rho_at(epoch: int, settings: Settings) -> float:
    """How much the predictions count at this epoch, counted from 0."""
    ramp = 1 - math.exp(-5 * epoch / settings.epochs)
    return settings.rho_start + (settings.rho_end - settings.rho_start) * ramp


def sharpen(predictions: Tensor, sizes: Tensor | float) -> Tensor:
    """q ∝ p² / sizes, over the last axis. A prediction in proportion to `sizes` stays as it is."""
    squares = predictions.square() / sizes
    return squares / squares.sum(-1, keepdim=True).clamp_min(_TINY)


def mix_targets(start: Tensor, predictions: Tensor, rho: float, settings: Settings) -> Tensor:
    """t = (1 - rho) y + rho q. A text with no starting label keeps a total of rho, and so weighs less."""
    sizes: Tensor | float = 1.0
    if settings.multi_label:
        # Away from the cut and not from a half, or every doubtful label would be trained away.
        cut = constants_for(settings).several_labels_cut
        sizes = torch.tensor([cut, 1 - cut]).to(predictions.device)
    elif settings.even_classes:
        sizes = predictions.sum(0).clamp_min(_TINY)
    return (1 - rho) * start + rho * sharpen(predictions, sizes)


def divergence(targets: Tensor, log_predictions: Tensor) -> Tensor:
    """KL(t ‖ p) per text, for (texts, choices, options). A target's total is its weight."""
    normalised = targets / targets.sum(-1, keepdim=True).clamp_min(_TINY)
    return (targets.xlogy(normalised) - targets * log_predictions).sum((1, 2))
