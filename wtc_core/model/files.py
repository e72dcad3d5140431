"""The files of a saved model and its index, for code that must not wait for torch."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from wtc_core.corpus.cleaning import Cleaning
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.errors import WTCError
from wtc_core.words.classes import LabelClass

FORMAT_VERSION = 2
INDEX, WEIGHTS, ENCODER = MODEL_FILES = "model.json", "weights.safetensors", "encoder.safetensors"

Index = dict[str, Any]


def write_index(folder: Path, index: Index) -> None:
    """Comes last, since it records the digests of the other files."""
    digests = {name: file_digest(folder / name) for name in (WEIGHTS, ENCODER) if (folder / name).exists()}
    index = index | {"format_version": FORMAT_VERSION, "digests": digests}
    (folder / INDEX).write_text(json.dumps(index | {"checksum": _checksum(index)}), encoding="utf-8")


def read_index(folder: Path) -> Index:
    """With the fields of today's format, whichever it was saved in."""
    if not (folder / INDEX).is_file():
        raise WTCError(f"“{folder}” is not a saved model. Give the folder that `wtc label --save` wrote.")
    with refusing_damage(folder):
        index = json.loads((folder / INDEX).read_bytes())
        if index["format_version"] > FORMAT_VERSION:
            raise WTCError(f"The model in “{folder}” was saved by a newer WTC Labeler. Upgrade to open it.")
        checksum = index.pop("checksum", None)
        if index["format_version"] == 1 and checksum is None:
            return _from_format_1(index)
        if checksum != _checksum(index):
            raise ValueError(f"{INDEX} has changed since it was saved")
        return index


def _from_format_1(index: Index) -> Index:
    """What 0.2.0 did without recording it. These values never follow a retuning."""
    return index | {
        "constants": {
            "prior_weight": 0.5,
            "second_encoder_weight": 0.6,
            "lexical_weight": 0.7,
            "several_labels_cut": 0.5,
            "context_passages": 0,
            "typed_word_weight": 0,
            "short_text_words": 0,
        },
        "classes": [each | {"parent": ""} for each in index["classes"]],
        "settings": index["settings"] | {"sentiment": False, "asks_for": None},
        "text_column": None,
        "cleaning": Cleaning(language=index["language"]).to_json(),
        "claims": {},
        "splitter": None,
        "digests": {},
    }


def saved_encoders(folder: Path) -> tuple[EncoderSpec, ...]:
    """Those that the model was trained with, each with its revision."""
    return tuple(EncoderSpec(**spec) for spec in read_index(folder)["encoders"])


def saved_classes(folder: Path) -> list[LabelClass]:
    saved = read_index(folder)["classes"]
    return list(map(LabelClass.from_json, saved))


def saved_text_column(folder: Path) -> str | None:
    """The name of the column that the model was trained on, if it is known."""
    return read_index(folder)["text_column"]


def saved_multi_label(folder: Path) -> bool:
    return read_index(folder)["settings"]["multi_label"]


def has_sentiment(folder: Path) -> bool:
    return read_index(folder)["settings"].get("sentiment", False)


def saved_cleaning(folder: Path) -> Cleaning:
    return Cleaning.from_json(read_index(folder)["cleaning"])


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def refusing_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except WTCError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RuntimeError, SafetensorError) as error:
        raise WTCError(f"The model in “{folder}” is damaged ({error}). Copy it again, or train again.") from error


def _checksum(index: Index) -> str:
    """Of the values and not of the bytes, so that a tool may change the file's layout or line ends."""
    return hashlib.sha256(json.dumps(index, sort_keys=True).encode()).hexdigest()
