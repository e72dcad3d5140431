"""Entropic optimal transport between distributions over the H features, for many pairs at once."""

import torch
from torch import Tensor

_TINY = 1e-30


def cosine_cost(rows: Tensor) -> Tensor:
    """M[i, j] = 1 - cos(rows[i], rows[j]). (H, F) -> (H, H)."""
    # The gradients of the two factors mirror each other, so one product serves for both.
    half = rows @ rows.detach().T
    products = half + half.T - half.detach()
    scales = products.diagonal().clamp_min(1e-12).rsqrt()
    return 1 - products * scales.outer(scales)


@torch.no_grad()
def sinkhorn(sources: Tensor, targets: Tensor, kernel: Tensor, iterations: int) -> tuple[Tensor, Tensor]:
    """Scalings u, v (P, H) such that diag(u[p]) kernel diag(v[p]) carries sources[p] to targets[p].

    All P pairs share the kernel, so an iteration is two matrix products and no plan is ever formed.
    """
    v = torch.ones_like(targets)
    for _ in range(iterations):
        u = sources / (v @ kernel.T).clamp_min_(_TINY)
        v = targets / (u @ kernel).clamp_min_(_TINY)
    return u, v


def transport_loss(
    sources: Tensor, targets: Tensor, weights: Tensor, cost: Tensor, gamma: float, iterations: int
) -> Tensor:
    """sum_p weights[p] * min_T (<T, cost> - entropy(T) / gamma), T carrying sources[p] to targets[p].

    sources, targets: (P, H) on the simplex. weights: (P,). cost: (H, H).
    At the optimum the gradient is the plan for the cost, and log u / gamma and log v / gamma for the two
    distributions, so nothing is back-propagated through the iterations.
    """
    kernel = torch.exp(-gamma * cost.detach())
    u, v = sinkhorn(sources, targets, kernel, iterations)
    potentials = u.clamp_min(_TINY).log() * sources + v.clamp_min(_TINY).log() * targets
    summed_plans = ((weights[:, None] * u).T @ v) * kernel
    # The potentials alone add up to the value; the second term adds only the cost's gradient.
    return weights @ potentials.sum(1) / gamma + (summed_plans * (cost - cost.detach())).sum()


@torch.no_grad()
def barycenters(members: Tensor, kernel: Tensor, tolerance: float = 1e-3, most_iterations: int = 500) -> Tensor:
    """The entropic barycenter of each of K groups, by iterative Bregman projections. (K, S, H) -> (K, H).

    It has converged when an iteration moves less than `tolerance` of any barycenter's mass.
    """
    v = torch.ones_like(members)
    centres = torch.zeros_like(members[:, :1])
    for _ in range(most_iterations):
        arriving = ((members / (v @ kernel.T).clamp_min_(_TINY)) @ kernel).clamp_min_(_TINY)
        previous, centres = centres, arriving.log().mean(1, keepdim=True).exp()
        v = centres / arriving
        if (centres - previous).abs().sum(2).max() < tolerance:
            break
    return (centres / centres.sum(2, keepdim=True))[:, 0]
