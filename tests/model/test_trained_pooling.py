import json
import shutil

import numpy as np
import pytest

from tests.tiny import CLASSES, tiny_texts
from wtc_core import WTCClassifier
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.model.constants import CONSTANTS
from wtc_core.model.files import INDEX

TEXTS = tiny_texts((14, 10, 8, 8))[0]
OLDER, NEWER = {"pooling_mode_cls_token": True}, {"pooling_mode": "cls"}


@pytest.mark.parametrize(
    ("config", "trained_with"),
    [(OLDER, "cls"), (OLDER, "mean"), (NEWER, "mean"), ({"pooling_mode_lasttoken": True}, "mean")],
    ids=["rightly", "1_Pooling was missing", "newer config", "refused today"],
)
def test_a_format_1_model_is_pooled_as_it_was_trained(tiny_encoder, tmp_path, monkeypatch, config, trained_with):
    monkeypatch.setitem(vars(CONSTANTS), "typed_word_weight", 0)  # as in format 1
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text(json.dumps(config))
    specs = (EncoderSpec(tiny_encoder), EncoderSpec(str(folder), pooling=trained_with))
    model = WTCClassifier(CLASSES, encoders=specs, multilingual_encoders=specs).fit(TEXTS)
    model.save(tmp_path / "model")
    index = json.loads((tmp_path / "model" / INDEX).read_bytes())
    assert [spec.pop("pooling") for spec in index["encoders"]] == ["mean", trained_with]
    del index["checksum"]
    (tmp_path / "model" / INDEX).write_text(json.dumps(index | {"format_version": 1}))

    loaded = WTCClassifier.load(tmp_path / "model")
    assert loaded.encoders_ == model.encoders_
    assert np.array_equal(loaded.predict_proba(TEXTS), model.predict_proba(TEXTS))
