"""A saved model is a folder of JSON and safetensors, so opening one runs no code. docs/api.md lists the files."""

import json
import tempfile
from dataclasses import asdict, replace
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, load_model, save_file, save_model

from wtc_core.encoders.torch_encoder import TorchEncoder
from wtc_core.errors import WTCError
from wtc_core.model.featurizer import Featurizer
from wtc_core.model.files import ENCODER, INDEX, MODEL_FILES, WEIGHTS, saved_encoders
from wtc_core.model.lexicon import Lexicon
from wtc_core.model.network import Network
from wtc_core.model.settings import Settings
from wtc_core.model.trained import Reader, Trained
from wtc_core.model.word_scores import WordScorer
from wtc_core.tables.atomic import write_error
from wtc_core.words.classes import LabelClass, as_classes

FORMAT_VERSION = 1


def check_model_path(folder: Path) -> None:
    """Raises now what saving would raise after training. Only an earlier model is ever replaced."""
    try:
        if folder.exists() and (not folder.is_dir() or any(path.name not in MODEL_FILES for path in folder.iterdir())):
            raise WTCError(f"“{folder}” exists and is not a saved model. Choose another name.")
        tempfile.TemporaryDirectory(dir=folder.resolve().parent).cleanup()
    except OSError as error:
        raise write_error(folder, error) from error


def save_trained(model: Trained, settings: Settings, folder: Path) -> None:
    check_model_path(folder)
    index = {
        "format_version": FORMAT_VERSION,
        "classes": list(map(asdict, model.classes)),
        "settings": settings.to_json(),
        "language": model.language,
        "encoders": list(map(asdict, model.encoders)),
        "terms": model.lexicon.terms,
    }
    tensors = {"idf": torch.tensor(model.lexicon.idf), "components": torch.tensor(model.lexicon.components)}
    tensors |= model.reader.state_dict() | model.network.state_dict(prefix="network.")
    target = folder.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            new.mkdir(mode=0o700)
            (new / INDEX).write_text(json.dumps(index), encoding="utf-8")
            save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, new / WEIGHTS)
            if model.tuned:
                save_model(model.tuned.model, str(new / ENCODER))
            if target.exists():
                target.rename(old)
            try:
                new.rename(target)
            finally:
                if old.exists() and not target.exists():
                    old.rename(target)
    except OSError as error:
        raise write_error(folder, error) from error
    except SafetensorError as error:
        raise WTCError(f"Cannot write “{folder.name}” ({error}). Free some disk space and try again.") from error


def load_trained(folder: Path, device: str, encoder: str | None) -> tuple[Trained, Settings]:
    if not (folder / INDEX).is_file():
        raise WTCError(f"“{folder}” is not a saved model. Give the folder that `wtc label --save` wrote.")
    try:
        return _load(folder, device, encoder)
    except WTCError:
        raise
    except (
        OSError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RuntimeError,
        SafetensorError,
    ) as error:
        raise WTCError(f"The model in “{folder}” is damaged ({error}). Copy it again, or train again.") from error


def _load(folder: Path, device: str, encoder: str | None) -> tuple[Trained, Settings]:
    index = json.loads((folder / INDEX).read_bytes())
    if index["format_version"] > FORMAT_VERSION:
        raise WTCError(f"The model in “{folder}” was saved by a newer WTC Labeler. Upgrade to open it.")
    settings = Settings.from_json(index["settings"])
    classes = as_classes([LabelClass(c["name"], tuple(c["words"]), c["description"]) for c in index["classes"]])
    encoders = saved_encoders(folder)
    if encoder:
        encoders = (replace(encoders[0], name=encoder), *encoders[1:])
    tensors = load_file(folder / WEIGHTS)

    def part(prefix: str) -> dict[str, torch.Tensor]:
        return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}

    network = Network(tensors["network.E"].shape[1], len(tensors["network.W"]), settings.multi_label)
    network.load_state_dict(part("network."))
    scorer = WordScorer(**part("scorer.")) if settings.start_from_meaning else None
    reader = Reader(Featurizer(**part("featurizer.")), scorer, len(network.W))
    lexicon = Lexicon(index["terms"], tensors["idf"].numpy(), tensors["components"].numpy())
    tuned = TorchEncoder(encoders[0], device) if settings.fine_tune else None
    if tuned:
        load_model(tuned.model, folder / ENCODER)
    return Trained(
        classes, index["language"], encoders, lexicon, reader.to(device), network.to(device), tuned
    ), settings
