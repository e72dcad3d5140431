import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from wtc_core.model.settings import settings_for
from wtc_core.model.wbr.adam import Adam
from wtc_core.model.wbr.targets import divergence, mix_targets, rho_at, sharpen

PAPER = settings_for("paper-static")


def test_rho_climbs_from_its_start_to_nearly_its_end():
    values = [rho_at(epoch, PAPER) for epoch in range(PAPER.epochs)]
    assert values == sorted(values)
    assert (values[0], values[-1]) == (0.05, pytest.approx(0.99, abs=0.01))


@given(st.integers(0, 1000), st.floats(0, 1))
def test_targets_are_distributions_and_uncovered_texts_weigh_rho(seed, rho):
    predictions = torch.randn(5, 1, 3, generator=torch.Generator().manual_seed(seed)).softmax(2)
    start = torch.zeros(5, 1, 3)
    start[0, 0, 1] = 1
    targets = mix_targets(start, predictions, rho, PAPER)
    assert targets.sum(2).ravel().tolist() == pytest.approx([1, rho, rho, rho, rho], abs=1e-5)
    assert (divergence(targets, predictions.log()) > -1e-5).all()
    assert (sharpen(predictions, 1.0).amax(2) >= predictions.amax(2) - 1e-6).all()


def test_only_the_papers_sharpening_evens_out_classes():
    predictions = torch.tensor([[0.9, 0.1]] * 9 + [[0.6, 0.4]])[:, None]
    assert sharpen(predictions, predictions.sum(0))[-1].argmax() == 1
    assert sharpen(predictions, 1.0)[-1].argmax() == 0


def test_adam_is_torchs_also_for_a_parameter_that_joins_late():
    ours, theirs = ([torch.linspace(-1, 2, 5).requires_grad_() for _ in range(2)] for _ in range(2))
    adam, reference = Adam(ours), torch.optim.Adam(theirs, lr=0.1)
    for used in (1, 1, 2, 2, 2):
        reference.zero_grad()
        for parameters in (ours, theirs):
            torch.cat(parameters[:used]).sin().sum().backward()
        adam.step(0.1)
        reference.step()
    assert torch.allclose(torch.cat(ours), torch.cat(theirs), atol=1e-6)
    assert not torch.allclose(*ours)
