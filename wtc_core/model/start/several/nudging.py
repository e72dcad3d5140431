"""Fitting a scorer to a few answers without forgetting what it knew."""

from collections.abc import Callable, Mapping

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor

_STEPS = 30


def nudge(scorer: torch.nn.Module, leeway: Mapping[str, Tensor], loss: Callable[[dict[str, Tensor]], Tensor]) -> None:
    """Moves the buffers named in `leeway`, which gives the standard deviations of a prior around their values.

    `loss` takes new values for them, and returns the answers' negative log-likelihood.
    """
    before = {name: scorer.get_buffer(name) for name in leeway}
    sizes = [tensor.numel() for tensor in before.values()]

    def moved(steps: Tensor) -> dict[str, Tensor]:
        parts = zip(before.items(), steps.split(sizes), strict=True)
        return {name: tensor + leeway[name] * part.view(tensor.shape) for (name, tensor), part in parts}

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        steps = torch.from_numpy(flat).float().requires_grad_()
        total = loss(moved(steps)) + steps.square().sum() / 2
        return total.item(), torch.autograd.grad(total, steps)[0].numpy()

    options = {"maxiter": _STEPS, "maxcor": 5}
    fitted = minimize(loss_and_gradient, np.zeros(sum(sizes)), jac=True, method="L-BFGS-B", options=options)
    scorer.load_state_dict(moved(torch.from_numpy(fitted.x).float()), strict=False)
