"""The one training loop: weak self-training with Wasserstein barycenter regularisation."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Protocol

import torch
from torch import Tensor

from wtc_core.encoders.device import send
from wtc_core.errors import WTCError
from wtc_core.model.settings import Settings
from wtc_core.model.start.outcome import Start
from wtc_core.model.wbr.adam import Adam
from wtc_core.model.wbr.network import HIDDEN, Network
from wtc_core.model.wbr.targets import divergence, mix_targets, rho_at
from wtc_core.model.wbr.transport import barycenters, cosine_cost, transport_loss
from wtc_core.progress import OnProgress, Progress

TRAINING = "Training"
_SINKHORN_ITERATIONS = 5
_BARYCENTER_MEMBERS = 1_024
_RIDGE = 0.01


class Inputs(Protocol):
    """The network's inputs for some training texts: looked up, or made by an encoder that is being tuned."""

    def __call__(self, rows: Tensor) -> tuple[Tensor, Tensor]: ...

    def parameters(self) -> list[Tensor]: ...


class Trainer:
    def __init__(self, inputs: Inputs, start: Start, settings: Settings, on_progress: OnProgress) -> None:
        self._inputs, self._start, self._settings, self._on_progress = inputs, start, settings, on_progress
        self._device = start.labels.device
        self._random = torch.Generator().manual_seed(settings.seed)
        self._batch_size = settings.fine_tune_batch_size if settings.fine_tune else settings.batch_size
        self._all = torch.arange(len(start.labels))  # row numbers stay on the host, for the tokenised texts
        self._covered = self._all[start.labels.any(1).cpu()] if start.logits is None else self._all
        self.network = self._new_network()
        self._labels = torch.zeros_like(self.network.as_choices(start.labels))
        self._labels[self._covered] = self.network.as_choices(start.labels[self._covered])
        self._network_adam, self._encoder_adam = Adam(self.network.parameters()), Adam(inputs.parameters())
        self._done = 0
        self._total = settings.pretrain_epochs * self._steps(self._covered)
        self._total += settings.epochs * self._steps(self._all)
        self.history: list[dict[str, float]] = []

    def train(self) -> Network:
        settings = self._settings
        for _ in range(settings.pretrain_epochs):
            self._epoch(self._covered, self._labels, eta=0)
        if settings.eta:
            self._start_barycenters()
        for epoch in range(settings.epochs):
            predictions = torch.cat([self._predict(rows)[1].exp() for rows in self._all.split(8_192)])
            targets = mix_targets(self._labels, predictions, rho_at(epoch, settings), settings)
            targets = torch.where(self._start.is_answer[:, None, None], self._labels, targets)
            self._epoch(self._all, targets, settings.eta)
        return self.network

    def _epoch(self, rows: Tensor, targets: Tensor, eta: float) -> None:
        shares = self.network.as_shares(targets)
        # The paper's lambda gives each class the same pull. Per text, rare classes are not pulled apart.
        pulls = shares / shares.mean(0).clamp_min(1e-6) if self._settings.pull_per_class else shares
        sums = torch.zeros(2, device=self._device)
        steps = self._steps(rows)
        for batch in islice(self._batches(rows), steps):
            on_device = send(batch, self._device)
            sums += self.backward(batch, targets[on_device], pulls[on_device], eta)
            warmth = 1 - self._done / self._total if self._settings.cool_down else 1
            self._network_adam.step(warmth * self._settings.learning_rate)
            self._encoder_adam.step(self._settings.encoder_learning_rate)
            self._done += 1
            self._on_progress(Progress(TRAINING, self._done, self._total))
        # Read back once an epoch: each reading makes a GPU wait.
        losses = dict(zip(("self_training", "barycenter"), (sums / steps).tolist(), strict=True))
        if not all(map(math.isfinite, losses.values())):
            raise WTCError("Training broke down. Lower the learning rate, eta or gamma, and train again.")
        self.history.append(losses if eta else {"self_training": losses["self_training"]})
        self._on_progress(Progress(TRAINING, self._done, self._total, self.history[-1]))

    def backward(self, batch: Tensor, targets: Tensor, pulls: Tensor, eta: float) -> Tensor:
        """Leaves a batch's gradients on the parameters. Returns the two losses."""
        z, log_predictions = self.network(*self._inputs(batch))
        fit = divergence(targets, log_predictions).mean()
        distance = self._distance(z, pulls) if eta else torch.zeros_like(fit)
        (fit + eta * distance).backward()
        return torch.stack([fit, distance]).detach()

    def _distance(self, z: Tensor, pulls: Tensor) -> Tensor:
        """The batch's estimate of sum_k sum_d lambda[d, k] Wass(softmax(z_d), softmax(mu_k))."""
        # A fixed number of the heaviest pairs keeps the cost flat as classes are added.
        weights, pairs = pulls.flatten().topk(min(pulls.numel(), self._settings.pairs_per_text * len(z)))
        texts, classes = pairs // pulls.shape[1], pairs % pulls.shape[1]
        return transport_loss(
            _take(z.softmax(1), texts),
            _take(self.network.mu.softmax(1), classes),
            weights / len(z),
            cosine_cost(self.network.E),
            self._settings.gamma,
            _SINKHORN_ITERATIONS,
        )

    @torch.no_grad()
    def _start_barycenters(self) -> None:
        """Each class's barycenter of a weighted sample of its texts, or of all texts if it has none."""
        labels = self._start.labels.T.cpu()
        labels = labels + ~labels.any(1, keepdim=True)
        size = max(4, _BARYCENTER_MEMBERS // len(labels))
        members = torch.multinomial(labels, size, replacement=True, generator=self._random)
        z = self._predict(members.flatten())[0].view(len(labels), size, HIDDEN)
        kernel = torch.exp(-self._settings.gamma * cosine_cost(self.network.E))
        self.network.mu.copy_(barycenters(z.softmax(2), kernel).clamp_min(1e-30).log())

    @torch.no_grad()
    def _predict(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        return self.network(*self._inputs(rows))

    @torch.no_grad()
    def _new_network(self) -> Network:
        features, prior = self._inputs(self._all if self._start.logits is not None else self._all[:1])
        network = Network(features.shape[1], prior.shape[1], self._settings.multi_label)
        for weights in (network.E, network.W):
            weights.uniform_(-1, 1, generator=self._random).div_(math.sqrt(weights.shape[1]))
        network.to(self._device)
        if self._start.logits is not None:
            rest = self._start.logits - prior
            # With several labels the prior is the whole start, and the features must still show the classes.
            _imitate(network, features, self._start.labels if self._settings.multi_label else rest, rest)
        return network

    def _steps(self, rows: Tensor) -> int:
        return self._settings.steps_per_epoch or math.ceil(len(rows) / self._batch_size)

    def _batches(self, rows: Tensor) -> Iterator[Tensor]:
        while True:
            order = torch.randperm(len(rows), generator=self._random)
            yield from rows[order].split(self._batch_size)


def _take(table: Tensor, rows: Tensor) -> Tensor:
    """`table[rows]` as a product, whose gradient adds up in the same order every time."""
    return (rows[:, None] == torch.arange(len(table), device=rows.device)).to(table.dtype) @ table


def _imitate(network: Network, features: Tensor, shown: Tensor, logits: Tensor) -> None:
    """Sets the weights by least squares, which saves the thousands of steps that rare classes would need.

    The first hidden features follow the columns of `shown`, and the outputs follow `logits`.
    """
    directions = _ridge(features, shown)[:-1].T[:HIDDEN]
    directions = directions / (features @ directions.T).square().mean(0).sqrt().clamp_min(1e-6)[:, None]
    # Features have unit length, so this scale keeps tanh nearly linear but far from idle.
    network.E.mul_(3)
    network.E[: len(directions)] = 0.3 * directions
    fitted = _ridge(torch.tanh(features @ network.E.T), logits)
    network.W.copy_(fitted[:-1].T)
    network.c.copy_(fitted[-1])


def _ridge(inputs: Tensor, outputs: Tensor) -> Tensor:
    """Weights, with the intercepts in the last row."""
    inputs = torch.cat([inputs, torch.ones_like(inputs[:, :1])], 1)
    gram = (inputs.T @ inputs).cpu().double()
    gram += _RIDGE * gram.diagonal()[:-1].mean().clamp_min(1e-3) * torch.eye(len(gram))
    return torch.linalg.solve(gram, (inputs.T @ outputs).cpu().double()).float().to(inputs.device)
