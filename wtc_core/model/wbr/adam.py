"""torch's fused Adam step without its `Optimizer` class, which imports the compiler: a second more per `wtc label`."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adam import adam


class Adam:
    def __init__(self, parameters: Iterable[Tensor]) -> None:
        # Per parameter: the two moments, and the number of steps taken.
        self._state = {
            each: (torch.zeros_like(each), torch.zeros_like(each), each.new_zeros(())) for each in parameters
        }

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        """Moves the parameters that have a gradient, and clears it."""
        gradients = {each: each.grad for each in self._state if each.grad is not None}
        if not gradients:
            return
        means, squares, steps = map(list, zip(*(self._state[each] for each in gradients), strict=True))
        adam(
            list(gradients), list(gradients.values()), means, squares, [], steps, fused=True,
            lr=learning_rate, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0, amsgrad=False, maximize=False,
        )  # fmt: skip
        for each in gradients:
            each.grad = None
