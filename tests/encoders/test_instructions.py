"""An encoder is run as its own files say, or refused by name."""

import json
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

from wtc_core import WTCError
from wtc_core.encoders.embed import embed
from wtc_core.encoders.known import KNOWN
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.torch_encoder import PooledModel
from wtc_core.model.settings import PRESETS

POOLING = "1_Pooling/config.json"


def modules(*kinds):
    paths = ["", *(f"{number}_{kind}" for number, kind in enumerate(kinds[1:], 1))]
    return [{"type": f"sentence_transformers.models.{k}", "path": path} for k, path in zip(kinds, paths, strict=True)]


@pytest.fixture
def folder(tiny_encoder, tmp_path):
    return shutil.copytree(tiny_encoder, tmp_path / "mine")


def with_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return EncoderSpec(str(folder))


@pytest.mark.parametrize(
    ("config", "first_token"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, True),
        ({"pooling_mode_cls_token": False, "pooling_mode_mean_tokens": True}, False),
        ({"pooling_mode": "cls"}, True),
        ({"pooling_mode": ["cls"]}, True),
        ({"pooling_mode": "mean"}, False),
    ],
    ids=str,
)
def test_both_spellings_of_the_pooling_are_obeyed(folder, config, first_token):
    spec = with_files(folder, {POOLING: config, "modules.json": modules("Transformer", "Pooling", "Normalize")})
    model = PooledModel(spec)
    ids = torch.tensor([model.tokenizer.encode("the bank price of bread").ids])
    with torch.no_grad():
        tokens = model.model(ids).last_hidden_state[0]
        expected = tokens[0] if first_token else tokens.mean(0)
        assert torch.allclose(model(ids)[0], expected)
    assert np.allclose(embed(["the bank price of bread"], spec, "cpu", None)[0], expected, atol=0.02)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({POOLING: {"pooling_mode_lasttoken": True}}, "“lasttoken” pooling"),
        ({POOLING: {"pooling_mode": "lasttoken"}}, "“lasttoken” pooling"),
        ({POOLING: {"pooling_mode_cls_token": True, "pooling_mode_max_tokens": True}}, "“cls and max_tokens”"),
        ({POOLING: {}, "modules.json": modules("Transformer", "Pooling", "Dense")}, "Dense layer"),
        ({POOLING: {}, "2_Dense/config.json": {}}, "Dense layer"),
        ({"modules.json": modules("Transformer", "Pooling")}, "how its tokens are pooled"),
        ({POOLING: '{"pooling_mode_cls'}, "cut off or damaged"),
        ({POOLING: {"include_prompt": False}, "README.md": "base_model: intfloat/e5-base"}, "prompt left out"),
        ({"sentence_bert_config.json": {"do_lower_case": True}, "tokenizer_config.json": {}}, "lower case"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_be_run_wrongly_is_refused(folder, files, cause):
    with pytest.raises(WTCError, match=f"mine.*{cause}"):
        with_files(folder, files).pinned()


@pytest.mark.parametrize(
    ("file", "cause"), [("tokenizer.json", "tokenizer"), ("model.safetensors", "weights"), ("config.json", "config")]
)
def test_a_folder_with_a_file_missing_or_cut_off_is_refused(folder, file, cause):
    (folder / "vocab.txt").unlink(missing_ok=True)
    (folder / file).write_bytes((folder / file).read_bytes()[:-20])
    with pytest.raises(WTCError, match=f"{file} is cut off"):
        EncoderSpec(str(folder)).pinned()
    (folder / file).unlink()
    with pytest.raises(WTCError, match=f"mine holds no encoder: it has no {cause}"):
        EncoderSpec(str(folder)).pinned()


def test_a_vocabulary_that_was_cut_off_is_refused(folder):
    (folder / "tokenizer.json").unlink()
    with pytest.raises(WTCError, match="mine” lacks most of its words"):
        embed(["goal"], with_files(folder, {"vocab.txt": "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\nfoot"}), "cpu", None)


def test_weights_that_leave_a_layer_random_are_refused(folder):
    weights = {name: value.clone() for name, value in load_file(folder / "model.safetensors").items()}
    save_file({name: value for name, value in weights.items() if "query" not in name}, folder / "model.safetensors")
    with pytest.raises(WTCError, match=r"mine” do not fit its config: .*query"):
        embed(["goal"], EncoderSpec(str(folder)), "cpu", None)


@pytest.mark.parametrize(
    ("name", "files", "prefix"),
    [
        ("plain", {"README.md": "Better than e5-small."}, ""),
        ("multilingual-e5-base", {}, "query: "),
        ("e5-large-instruct", {}, ""),
        ("renamed", {"README.md": "---\nmodel-index:\n- name: e5-base-v2\n---"}, "query: "),
        ("own", {"config_sentence_transformers.json": {"prompts": {"a": "t: "}, "default_prompt_name": "a"}}, "t: "),
        ("optional", {"config_sentence_transformers.json": {"prompts": {"a": "t: "}, "default_prompt_name": None}}, ""),
    ],
)
def test_the_prefix(folder, name, files, prefix):
    assert with_files(folder.rename(folder.with_name(name)), files).pinned().prefix == prefix


def test_the_real_e5_keeps_its_prefix_under_any_name_and_can_stand_in_for_its_download(tmp_path):
    downloaded = PRESETS["default"].encoders[0].pinned()
    copy = str(shutil.copytree(downloaded.folder, tmp_path / "encoder", ignore=shutil.ignore_patterns("README.md")))
    assert EncoderSpec(copy).pinned().prefix == "query: "
    assert EncoderSpec(copy, revision=downloaded.revision).pinned().prefix == "query: "


def test_every_presets_encoder_is_pinned():
    assert {spec.name for each in PRESETS.values() for spec in each.encoders + each.multilingual_encoders} == set(KNOWN)
    assert all(spec.pinned().revision == KNOWN[spec.name].commit for spec in PRESETS["default"].encoders)
