import errno
import json
import threading
from pathlib import Path

import huggingface_hub
import pytest
from huggingface_hub import constants

from tests.encoders.fake_hub import COMMIT, NAME, FakeHub
from wtc_core import WTCError
from wtc_core.encoders import spec as specs
from wtc_core.encoders.known import KNOWN, Known
from wtc_core.encoders.spec import EncoderSpec

POOLING = "1_Pooling/config.json"
MODULES = [{"type": "Transformer", "path": ""}, {"type": "Pooling", "path": "1_Pooling"}]


@pytest.fixture
def hub(tiny_encoder, tmp_path, monkeypatch):
    files = {path.name: path.read_bytes() for path in Path(tiny_encoder).iterdir()}
    files |= {POOLING: b'{"pooling_mode_cls_token": true}', "modules.json": json.dumps(MODULES).encode()}
    with FakeHub(files | {"onnx/model.onnx": b"not needed"}) as server:
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        template = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(huggingface_hub.hf_api.api, "endpoint", server.address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
    new_process()


def new_process():
    specs._on_hub.cache_clear()
    specs._instructions.cache_clear()


def pinned(name=NAME):
    new_process()
    return EncoderSpec(name).pinned()


def download_as_transformers_does(hub):
    for name in hub.files:
        if "/" not in name and name != "modules.json":
            huggingface_hub.hf_hub_download(NAME, name)
    hub.requests.clear()


@pytest.mark.parametrize("is_plain", [False, True])
def test_one_download_serves_without_the_hub(hub, is_plain):
    if is_plain:
        del hub.files[POOLING], hub.files["modules.json"]
    first = pinned()
    assert (first.revision, first.pooling) == (COMMIT, "mean" if is_plain else "cls")
    assert sorted(hub.downloaded()) == sorted(set(hub.files) - {"onnx/model.onnx"})
    assert not [agent for *_, agent in hub.requests if "torch/" in agent or "agent/" in agent]
    hub.requests.clear()
    assert pinned() == first
    assert hub.requests == []


def test_the_pooling_is_fetched_for_what_another_program_downloaded(hub):
    download_as_transformers_does(hub)
    assert pinned().pooling == "cls"
    assert sorted(hub.downloaded()) == [POOLING, "modules.json"]


def test_without_the_hub_such_a_download_is_refused_unless_the_pooling_is_known(hub, monkeypatch):
    download_as_transformers_does(hub)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(WTCError, match=f"{NAME}.*HF_HUB_OFFLINE"):
        pinned()
    assert EncoderSpec(NAME, revision=COMMIT, prefix="", pooling="mean").pinned().pooling == "mean"
    monkeypatch.setitem(KNOWN, NAME, Known(COMMIT, pooling="cls"))
    assert pinned().pooling == "cls"


def test_a_pinned_encoder_asks_for_its_commit_alone(hub, monkeypatch):
    monkeypatch.setitem(KNOWN, NAME, Known(COMMIT))
    pinned()
    assert hub.requests and all(COMMIT in path for _, path, _ in hub.requests)


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json", "config.json", POOLING])
@pytest.mark.parametrize("harm", ["cut", "lost"])
def test_a_cut_off_download_is_fetched_again(hub, name, harm, is_listed):
    if is_listed:
        folder = pinned().folder
    else:  # file by file, which leaves the client no list of what there should be
        (*_, config) = (huggingface_hub.hf_hub_download(NAME, each) for each in [*hub.files, "config.json"])
        folder = Path(config).parent
    path = folder / name
    if harm == "cut":
        path.write_bytes(hub.files[name][:-9])
    else:
        path.resolve().unlink()
    hub.requests.clear()
    assert pinned().pooling == "cls"
    assert hub.downloaded() == [name]
    assert path.read_bytes() == hub.files[name]


def test_a_failed_download_names_its_cause(hub, monkeypatch):
    def refused(cause, name=NAME):
        with pytest.raises(WTCError, match=cause):
            pinned(name)

    refused("Check the spelling", "someone/misspelt")
    refused("There is no folder", "/no/such/folder")
    hub.refusal = "GatedRepo"
    refused("accept terms")
    hub.refusal = None
    for error, cause in [
        (OSError(errno.ENOSPC, "No space left on device"), "cache is full"),
        (PermissionError(errno.EACCES, "Permission denied", "/hub"), "/hub may not be written"),
        (OSError("[SSL: CERTIFICATE_VERIFY_FAILED] self-signed certificate"), "certificate is not trusted"),
    ]:

        def fail(*_, error=error, **__):
            raise error

        with monkeypatch.context() as patch:
            patch.setattr("huggingface_hub.file_download.http_get", fail)
            refused(cause)


def test_a_model_in_another_format_is_refused(hub):
    del hub.files["model.safetensors"]
    with pytest.raises(WTCError, match="no PyTorch weights"):
        pinned()


def test_a_hub_that_cannot_be_reached_is_named(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(WTCError, match=f"connection to {hub.address} failed .*refused"):
        pinned()
