"""The paper's network: features z = tanh(E x + b), predictions softmax(W z + c), and a barycenter per class."""

import torch
from torch import Tensor
from torch.nn import Parameter

HIDDEN = 200


class Network(torch.nn.Module):
    def __init__(self, inputs: int, classes: int, multi_label: bool, hidden: int = HIDDEN) -> None:
        super().__init__()
        self.multi_label = multi_label
        self.E, self.b = Parameter(torch.zeros(hidden, inputs)), Parameter(torch.zeros(hidden))
        self.W, self.c = Parameter(torch.zeros(classes, hidden)), Parameter(torch.zeros(classes))
        self.mu = Parameter(torch.zeros(classes, hidden))

    def forward(self, features: Tensor, prior: Tensor) -> tuple[Tensor, Tensor]:
        """z (texts, H), and log-probabilities as choices. `prior` is what the words add to the logits."""
        z = torch.tanh(features @ self.E.T + self.b)
        logits = z @ self.W.T + self.c + prior
        choices = torch.stack([logits, torch.zeros_like(logits)], 2) if self.multi_label else logits[:, None]
        return z, choices.log_softmax(2)

    def as_choices(self, shares: Tensor) -> Tensor:
        """(texts, K) as distributions: one over the K classes, or with several labels a yes-or-no per class."""
        return torch.stack([shares, 1 - shares], 2) if self.multi_label else shares[:, None]

    def as_shares(self, choices: Tensor) -> Tensor:
        return choices[:, :, 0] if self.multi_label else choices[:, 0]
