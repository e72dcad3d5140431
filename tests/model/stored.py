"""Small saved models of each format, with what they said, which every later version must repeat.

Run `python -m tests.model.stored` once, whenever the format version goes up.
"""

import json
import os
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.tiny import CLASSES, tiny_texts
from wtc_core import WTCClassifier
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.model.files import FORMAT_VERSION

FOLDER = Path(__file__).with_name("formats")
# Relative to the repository, where the tests open these models.
ENCODER = "tests/project/formats/encoder"
THREE = {name: words for name, words in CLASSES.items() if name != "Food"}
KINDS = {
    "one-label": (CLASSES, {}),  # in format 1 it has both “top up” and “top_up” instead of Food
    "several-labels": (THREE, {"multi_label": True, "other": "Other"}),
    "fits-none": (THREE, {"other": "Other"}),
}
_UNSEEN = tiny_texts((8, 8, 8, 8), seed=1)[0]
TEXTS = [*_UNSEEN, *map(" ".join, zip(_UNSEEN[:12], _UNSEEN[12:], strict=False)), "n/a", "-", "42", "GOAL", ""]


def store(kind, folder):
    classes, changes = KINDS[kind]
    encoders = (EncoderSpec(ENCODER, 64), EncoderSpec(ENCODER, 8))
    model = WTCClassifier(classes, encoders=encoders, multilingual_encoders=encoders, **changes)
    predictions = model.fit(tiny_texts((14, 10, 8, 8))[0]).label(TEXTS)
    relative = tuple(replace(spec, name=ENCODER) for spec in model.encoders_)
    model._labeller.trained = replace(model._labeller.trained, encoders=relative)
    model.save(folder)
    return {
        "labels": predictions.labels.tolist(),
        "probabilities": predictions.probabilities.astype(float).round(4).tolist(),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["WTC_HOME"] = home
        folder = FOLDER / str(FORMAT_VERSION)
        folder.mkdir()
        outputs = {kind: store(kind, folder / kind) for kind in KINDS}
        (folder / "said.json").write_text(json.dumps({"texts": TEXTS, "models": outputs}))
