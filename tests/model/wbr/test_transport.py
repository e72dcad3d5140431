import numpy as np
import ot
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from wtc_core.model.wbr.transport import barycenters, cosine_cost, sinkhorn, transport_loss

GAMMA = 10.0


def problem(seed, pairs=3, size=6):
    random = torch.Generator().manual_seed(seed)
    z, mu, rows = (torch.randn(*shape, generator=random).double() for shape in [(pairs, size)] * 2 + [(size, 4)])
    return z, mu, rows, torch.rand(pairs, generator=random).double()


def objective_by_pot(z, mu, rows, weights):
    cost, total = cosine_cost(rows).numpy(), 0.0
    for a, b, weight in zip(z.softmax(1).numpy(), mu.softmax(1).numpy(), weights.numpy(), strict=True):
        plan = ot.sinkhorn(a, b, cost, 1 / GAMMA, numItermax=50_000, stopThr=1e-13)
        total += weight * (plan * (cost + np.log(plan) / GAMMA)).sum()
    return total


@given(st.integers(0, 1000))
def test_plans_have_the_right_marginals(seed):
    z, mu, rows, _ = problem(seed)
    kernel = torch.exp(-2 * cosine_cost(rows))
    u, v = sinkhorn(z.softmax(1), mu.softmax(1), kernel, 200)
    plans = u[:, :, None] * kernel * v[:, None]
    assert torch.allclose(plans.sum(2), z.softmax(1), atol=1e-6)
    assert torch.allclose(plans.sum(1), mu.softmax(1), atol=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_the_distance_is_pots_and_symmetric(seed):
    z, mu, rows, weights = problem(seed)
    for a, b in ((z, mu), (mu, z)):
        loss = transport_loss(a.softmax(1), b.softmax(1), weights, cosine_cost(rows), GAMMA, 5000)
        assert loss.item() == pytest.approx(objective_by_pot(z, mu, rows, weights), abs=1e-6)


@pytest.mark.parametrize("which", range(3), ids=["features", "barycenters", "cost"])
def test_gradients_match_finite_differences_of_the_converged_objective(which):
    *values, weights = problem(0)
    z, mu, rows = tracked = [value.clone().requires_grad_() for value in values]
    transport_loss(z.softmax(1), mu.softmax(1), weights, cosine_cost(rows), GAMMA, 5000).backward()
    for seed in range(3):
        step = 1e-5 * torch.randn(values[which].shape, generator=torch.Generator().manual_seed(seed)).double()
        up, down = ([v + sign * step if i == which else v for i, v in enumerate(values)] for sign in (1, -1))
        change = (objective_by_pot(*up, weights) - objective_by_pot(*down, weights)) / 2
        assert (tracked[which].grad * step).sum().item() == pytest.approx(change, rel=1e-3)


def test_barycenters_are_pots():
    z, _, rows, _ = problem(1, pairs=8)
    members, cost = z.softmax(1).view(2, 4, -1), cosine_cost(rows)
    found = barycenters(members, torch.exp(-GAMMA * cost), tolerance=1e-12, most_iterations=20_000)
    for centre, group in zip(found, members, strict=True):
        expected = ot.bregman.barycenter(group.numpy().T, cost.numpy(), 1 / GAMMA, stopThr=1e-12, numItermax=50_000)
        assert np.allclose(centre, expected, atol=1e-5)
