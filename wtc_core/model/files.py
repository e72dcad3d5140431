"""The files of a saved model, for code that must not wait for torch."""

import json
from pathlib import Path

from wtc_core.encoders.spec import EncoderSpec

INDEX, WEIGHTS, ENCODER = MODEL_FILES = "model.json", "weights.safetensors", "encoder.safetensors"


def saved_encoders(folder: Path) -> tuple[EncoderSpec, ...]:
    """Those that the model was trained with, each with its revision."""
    return tuple(EncoderSpec(**spec) for spec in json.loads((folder / INDEX).read_bytes())["encoders"])
