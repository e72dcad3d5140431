from contextlib import nullcontext
from itertools import pairwise

import numpy as np
import pytest
import torch

from tests.model.fake_gpu import DEVICE, FakeGpu, OnDevice
from tests.tiny import CLASSES, tiny_texts
from wtc_core import Corpus, WTCClassifier, WTCError
from wtc_core.encoders.device import choose_device, describe_device
from wtc_core.encoders.embed import speed_cautions
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.torch_encoder import TorchEncoder
from wtc_core.model.wbr.training import TRAINING, Trainer

TEXTS, LABELS = tiny_texts()
BRIEF = {"epochs": 1, "steps_per_epoch": 3}


@pytest.fixture
def gpu(monkeypatch):
    monkeypatch.setattr("wtc_core.model.classifier.choose_device", str)
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())
    return FakeGpu()


def test_the_fake_gpu_is_strict(gpu):
    with gpu:
        there = torch.ones(2).to(DEVICE)
        assert (there + there).sum().item() == 4
        assert gpu.waits == 1
        with pytest.raises(AssertionError, match="mixes devices"):
            there + torch.ones(2)
        with pytest.raises(AssertionError, match="float64"):
            there.double()
        with pytest.raises(AssertionError, match="garbage"):
            torch.ones(2).to(DEVICE, non_blocking=True)
        with pytest.raises((RuntimeError, TypeError)):
            there.numpy()


@pytest.mark.parametrize(
    "changes",
    [
        {"other": "Other", "most_texts": 100},
        {"multi_label": True},
        {"preset": "paper-static"},
        {"fine_tune": True},
    ],
    ids=str,
)
def test_training_on_a_gpu_gives_the_cpus_labels_and_no_step_waits(gpu, tiny_encoder, changes):
    waits = []

    def note(progress):
        if progress.stage == TRAINING:
            waits.append((gpu.waits, progress.losses))

    def labels(device, **options):
        model, corpus = WTCClassifier(CLASSES, device=device, encoder=tiny_encoder, **BRIEF, **changes), Corpus(TEXTS)
        return model.fit(corpus, {0: LABELS[0]}, **options).predict(corpus)

    with gpu:
        there = labels(str(DEVICE), on_progress=note)
    assert np.mean(there == labels("cpu")) >= 0.97
    within_epochs = [after - before for (before, a), (after, b) in pairwise(waits) if not (a or b)]
    assert set(within_epochs) == {0}


def test_embedding_waits_for_the_gpu_once(gpu, tiny_encoder):
    with gpu:
        encoder = TorchEncoder(EncoderSpec(tiny_encoder), str(DEVICE))
        assert all(isinstance(each, OnDevice) for each in encoder.model.parameters())
        encoder._tokens_per_batch, before = 500, gpu.waits
        encoder.encode([text[: 10 + number % 40] for number, text in enumerate(TEXTS)])
    assert gpu.waits - before == 1


@pytest.fixture
def cards(monkeypatch):
    """Sets what using each device raises, or None for one that works."""
    faults, ones = {}, torch.ones

    def use(*size, device="cpu"):
        if faults.get(device):
            raise faults[device]
        return ones(*size)

    monkeypatch.setattr(torch, "ones", use)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: sum("cuda" in name for name in faults))
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: "mps:0" in faults)
    monkeypatch.setattr("wtc_core.encoders.device._passed_over", {})
    choose_device.cache_clear()
    yield faults
    choose_device.cache_clear()


def test_a_card_that_cannot_be_used_gives_way_to_the_cpu_and_the_user_is_told(cards):
    cards["cuda:0"] = RuntimeError("The NVIDIA driver on your system is too old (found version 11040). Please update")
    assert choose_device() == "cpu"
    (caution,) = speed_cautions([], "cpu")
    assert "The CPU was used" in caution and "too old (found version 11040)" in caution
    with pytest.raises(WTCError, match="too old"):
        choose_device("cuda")
    with pytest.raises(WTCError, match="Choose from: auto, cuda:0, cpu"):
        choose_device("cuda:99")


def test_a_second_card_is_taken_if_the_first_is_of_no_use(cards):
    cards |= {"cuda:0": RuntimeError("CUDA error: no kernel image is available"), "cuda:1": None}
    assert choose_device() == "cuda:1"
    assert speed_cautions([], "cuda:1") == []


def test_apples_gpu_has_the_one_name_that_its_tensors_give_it(cards):
    """Under two names, the texts would be embedded twice and the encoder loaded twice."""
    cards["mps:0"] = None
    assert {choose_device(name) for name in ("auto", "mps", "mps:0")} == {str(torch.device("mps", 0))}
    assert describe_device("mps:0") == "Apple GPU"


def test_fine_tuning_takes_smaller_batches_when_mps_runs_out_of_memory(tiny_encoder, monkeypatch):
    sizes, backward = [], Trainer.backward

    def cramped(self, batch, *rest):
        sizes.append(len(batch))
        if len(batch) > 8:
            raise RuntimeError("MPS backend out of memory (MPS allocated: 9.01 GB)")
        return backward(self, batch, *rest)

    monkeypatch.setattr(Trainer, "backward", cramped)
    WTCClassifier(CLASSES, encoder=tiny_encoder, fine_tune=True, **BRIEF).fit(TEXTS)
    assert sizes[:4] == [32, 16, 8, 8]


def test_an_encoder_that_overflows_half_precision_runs_in_full(tiny_encoder, monkeypatch):
    encoder = TorchEncoder(EncoderSpec(tiny_encoder), "cpu")
    with torch.no_grad():
        encoder.model.model.encoder.layer[0].intermediate.dense.bias.fill_(1e5)
    expected = encoder.encode(TEXTS[:3])
    monkeypatch.setattr(encoder, "_mixed_precision", True)
    monkeypatch.setattr(encoder, "_half_type", lambda: torch.float16)
    assert not encoder.forward(encoder.tokenize(TEXTS[:1])).isfinite().all()
    assert np.array_equal(encoder.encode(TEXTS[:3]), expected)
