import shutil

import numpy as np
import pytest
import torch
from transformers import ModernBertConfig, ModernBertModel

from tests.tiny import tiny_texts
from wtc_core.corpus.vectors import unit
from wtc_core.encoders import onnx_export
from wtc_core.encoders.embed import back_end, embed, open_encoder, speed_cautions
from wtc_core.encoders.onnx_encoder import copy_of
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.torch_encoder import TorchEncoder

TEXTS = tiny_texts()[0]


@pytest.fixture
def spec(tiny_encoder, tmp_path, monkeypatch):
    """With no copy yet."""
    monkeypatch.setenv("WTC_HOME", str(tmp_path))
    open_encoder.cache_clear()
    yield EncoderSpec(tiny_encoder).pinned()
    open_encoder.cache_clear()


def agreement(spec, texts):
    fast, exact = embed(texts, spec, "cpu", None).astype(float), TorchEncoder(spec, "cpu").encode(texts)
    return (unit(fast) * unit(exact)).sum(1).min()


def test_a_sliding_window_is_kept_at_every_length(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "modern")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2}
    tokens = {f"{name}_token_id": 0 for name in ("pad", "bos", "eos", "cls", "sep")}
    model = ModernBertModel(ModernBertConfig(vocab_size=140, local_attention=128, **sizes, **tokens))
    with torch.no_grad():
        model.layers[1].attn.Wo.weight *= 1_000  # the layer with the window
    model.save_pretrained(folder)
    spec = EncoderSpec(str(folder), pooling="cls")
    assert agreement(spec, ["goal " * 60 + "moon " * length for length in (0, 10, 190)] + ["goal"]) > 0.995
    assert speed_cautions([spec], "cpu") == []


def test_a_copy_that_int8_distorts_runs_in_float32_and_says_so(spec, monkeypatch):
    monkeypatch.setitem(onnx_export._LEAST_COSINE, "int8", 2)
    assert agreement(spec, TEXTS[:9]) > 0.99999
    assert "tiny” runs in float32" in speed_cautions([spec], "cpu")[0]


def test_an_encoder_that_cannot_be_copied_runs_in_torch_and_says_so(spec, monkeypatch):
    attempts = []
    monkeypatch.setattr(torch.onnx, "export", lambda *_, **__: attempts.append(1) / 0)
    assert agreement(spec, TEXTS[:9]) > 0.99999
    assert "tiny” runs in torch" in speed_cautions([spec], "cpu")[0]
    assert attempts == [1]


def test_a_damaged_copy_is_made_again(spec):
    copy = copy_of(spec)
    copy.graph("int8").write_bytes(copy.graph("int8").read_bytes()[:999])
    assert np.isfinite(embed(TEXTS[:2], spec, "cpu", None)).all()
    assert back_end(spec, "cpu").startswith("int8") and copy.graph("int8").stat().st_size > 999
