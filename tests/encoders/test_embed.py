import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer

from tests.tiny import tiny_texts, write_tiny_encoder
from wtc_core import WTCError
from wtc_core.corpus.vectors import unit
from wtc_core.encoders import embed as embedding
from wtc_core.encoders.embed import embed, open_cache
from wtc_core.encoders.onnx_copy import OnnxCopy
from wtc_core.encoders.onnx_encoder import OnnxEncoder
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.torch_encoder import TorchEncoder

TEXTS = tiny_texts()[0]


@pytest.fixture
def spec(tiny_encoder):
    return EncoderSpec(tiny_encoder).pinned()


@pytest.fixture
def encoded(monkeypatch):
    """Every text that reaches the encoder."""
    seen, encode = [], OnnxEncoder.encode
    monkeypatch.setattr(OnnxEncoder, "encode", lambda self, texts: seen.extend(texts) or encode(self, texts))
    return seen


def test_the_int8_copy_agrees_with_torch(spec):
    assert isinstance(embedding.open_encoder(spec, "cpu"), OnnxEncoder)
    fast, exact = embed(TEXTS, spec, "cpu", None).astype(float), TorchEncoder(spec, "cpu").encode(TEXTS)
    assert (unit(fast) * unit(exact)).sum(1).min() > 0.999


def test_a_tokenizer_that_comes_padding_changes_nothing(spec, tmp_path):
    folder = shutil.copytree(spec.folder, tmp_path / "padding")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_padding(length=128)
    tokenizer.save(str(folder / "tokenizer.json"))
    padding = EncoderSpec(str(folder))
    assert TorchEncoder(padding, "cpu").model.tokenizer.padding is None
    assert np.array_equal(embed(TEXTS, padding, "cpu", None), embed(TEXTS, spec, "cpu", None))


def test_a_vector_does_not_depend_on_the_other_texts(spec):
    assert np.array_equal(embed(TEXTS, spec, "cpu", None)[7], embed(TEXTS[7:8], spec, "cpu", None)[0])


def test_padding_is_left_out(spec):
    encoder = TorchEncoder(spec, "cpu")
    ids = encoder.tokenize(["goal", "the bank price of bread was new"])
    assert torch.allclose(encoder.forward(ids)[0], encoder.forward(ids[:1])[0], atol=1e-5)


def test_a_long_text_keeps_its_start_and_end(tiny_encoder):
    encoder = TorchEncoder(EncoderSpec(tiny_encoder, max_tokens=12), "cpu")
    (ids,) = encoder.tokenize(["goal " + "the " * 5000 + "moon"])
    assert encoder.model.tokenizer.decode(ids).split() == ["goal", *["the"] * 8, "moon"]


def test_texts_are_embedded_once_per_setting(spec, tmp_path, encoded):
    first = embed(TEXTS[:50], spec, "cpu", tmp_path)
    assert np.array_equal(embed(TEXTS[:60], spec, "cpu", tmp_path)[:50], first)
    assert encoded == TEXTS[:60]
    embed(TEXTS[:5], EncoderSpec(spec.name, max_tokens=8), "cpu", tmp_path)
    assert len(encoded) == 65


def test_cancelled_embedding_resumes(spec, tmp_path, encoded):
    def cancel(progress):
        if progress.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        embed(TEXTS, spec, "cpu", tmp_path, cancel)
    embed(TEXTS, spec, "cpu", tmp_path)
    assert encoded == TEXTS


@pytest.mark.parametrize("place", [0, 0.1, 0.5, 0.9])
def test_a_damaged_cache_is_rebuilt(spec, tmp_path, place):
    whole = embed(TEXTS, spec, "cpu", tmp_path)
    (path,) = tmp_path.iterdir()
    with path.open("rb+") as file:
        file.seek(int(place * path.stat().st_size))
        file.write(b"\xff" * 5000)
    for _ in range(2):
        assert np.array_equal(embed(TEXTS, spec, "cpu", tmp_path), whole)


def test_other_weights_are_another_revision(spec, tmp_path):
    other = write_tiny_encoder(tmp_path / "other", seed=1)
    assert EncoderSpec(str(shutil.copytree(spec.name, tmp_path / "copy"))).pinned().revision == spec.revision
    with pytest.raises(WTCError, match="not the one"):
        EncoderSpec(str(other), revision=spec.revision).pinned()


def test_back_ends_and_editions_share_no_vectors(spec, tmp_path, monkeypatch):
    for device in ("cpu", "cuda:0", "cuda:1", "mps:0"):
        open_cache(tmp_path, spec, device).write([device], np.ones((1, 2), np.float16))
    assert [place for place, _ in open_cache(tmp_path, spec, "cuda:0").read(["cpu", "mps:0", "cuda:1"])] == [2]
    assert list(open_cache(tmp_path, spec, "cpu").read(["cpu"]))
    for precision in ("float32", "int8"):
        monkeypatch.setattr(OnnxCopy, "precision", precision)
        assert bool(list(open_cache(tmp_path, spec, "cpu").read(["cpu"]))) == (precision == "int8")
    monkeypatch.setattr("wtc_core.encoders.onnx_encoder.EDITION", 99)
    assert not list(open_cache(tmp_path, spec, "cpu").read(["cpu"]))


def test_another_tokenizer_or_pooling_shares_no_vectors(spec, tmp_path):
    moved, changed = (shutil.copytree(spec.folder, tmp_path / name) for name in ("moved", "changed"))
    tokenizer = changed / "tokenizer.json"
    tokenizer.write_text(tokenizer.read_text().replace('"goal"', '"gaol"'))
    assert EncoderSpec(str(moved)).key == spec.key
    assert len({spec.key, EncoderSpec(str(changed)).key, replace(spec, pooling="cls").key}) == 3


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e6])
def test_a_vector_that_is_not_finite_is_refused_and_not_cached(spec, tmp_path, monkeypatch, value):
    with monkeypatch.context() as patch:
        patch.setattr(OnnxEncoder, "encode", lambda _, texts: np.full((len(texts), 48), value, np.float32))
        with pytest.raises(WTCError, match="tiny” gave vectors that are not numbers"):
            embed(TEXTS[:5], spec, "cpu", tmp_path)
    assert np.array_equal(embed(TEXTS[:5], spec, "cpu", tmp_path), embed(TEXTS[:5], spec, "cpu", None))


@pytest.mark.parametrize(
    "error", [torch.OutOfMemoryError(), RuntimeError("MPS backend out of memory (MPS allocated: 9.01 GB)")]
)
def test_batches_shrink_when_memory_runs_out(spec, monkeypatch, error):
    encoder = TorchEncoder(spec, "cpu")
    expected, forward = encoder.encode(TEXTS), encoder.forward

    def cramped(ids):
        if len(ids) > room:
            raise error
        return forward(ids)

    monkeypatch.setattr(encoder, "forward", cramped)
    monkeypatch.setattr(encoder, "_one_by_one", False)
    room = 10
    assert np.allclose(encoder.encode(TEXTS), expected, atol=1e-5)
    room = 0
    with pytest.raises(WTCError, match="ran out of memory"):
        encoder.encode(TEXTS)
