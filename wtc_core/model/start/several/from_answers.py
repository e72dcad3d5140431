"""Moves a passage scorer towards a person's answers. A class that an answer leaves out counts as a no."""

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor
from torch.func import functional_call
from torch.nn.functional import binary_cross_entropy_with_logits

from wtc_core.model.start.several.reading import Reading
from wtc_core.model.start.several.scorer import PassageScorer, Weights

# How far each part may be expected to move: the standard deviations of a prior around the words' scorer.
_LEEWAY = {
    "weights": torch.tensor(
        Weights(
            word=0.7,
            example=0.7,
            context=0.7,
            size=0.2,
            coverage=0.5,
            presence=0.3,
            rivalry=0.1,
            match=0.5,
            length=0.1,
            base=0.5,
        )
    ),
    "for_passage": torch.tensor(2.0),
    "for_context": torch.tensor(1.5),
    "for_class": torch.tensor([[0.4], [0.5], [0.4]]),
}
_STEPS = 30


def learn_answers(scorer: PassageScorer, reading: Reading, answers: Tensor, importance: Tensor) -> None:
    """`answers` is the reading's texts x classes, and `importance` how much each text counts."""
    cues, before = scorer.cues(reading), {name: scorer.get_buffer(name) for name in _LEEWAY}
    sizes = [tensor.numel() for tensor in before.values()]

    def moved(steps: Tensor) -> dict[str, Tensor]:
        parts = zip(before.items(), steps.split(sizes), strict=True)
        return {name: tensor + _LEEWAY[name] * part.view(tensor.shape) for (name, tensor), part in parts}

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        steps = torch.from_numpy(flat).float().requires_grad_()
        logits = reading.best(functional_call(scorer, moved(steps), (reading, cues)))
        loss = binary_cross_entropy_with_logits(logits, answers, importance[:, None], reduction="sum")
        loss = loss + steps.square().sum() / 2
        return loss.item(), torch.autograd.grad(loss, steps)[0].numpy()

    options = {"maxiter": _STEPS, "maxcor": 5}
    fitted = minimize(loss_and_gradient, np.zeros(sum(sizes)), jac=True, method="L-BFGS-B", options=options)
    scorer.load_state_dict(moved(torch.from_numpy(fitted.x).float()), strict=False)
