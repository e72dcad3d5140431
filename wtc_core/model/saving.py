"""A saved model is a folder of JSON and safetensors, so opening one runs no code. docs/api.md lists the files."""

import tempfile
from dataclasses import asdict, replace
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, load_model, save_file, save_model

from wtc_core.corpus.cleaning import Cleaning
from wtc_core.corpus.lexicon import Lexicon
from wtc_core.corpus.splitter import Splitter
from wtc_core.encoders.torch_encoder import TorchEncoder
from wtc_core.errors import WTCError
from wtc_core.model.constants import Constants
from wtc_core.model.damage import check_digests, check_plausible
from wtc_core.model.featurizer import Featurizer
from wtc_core.model.files import (
    ENCODER,
    MODEL_FILES,
    WEIGHTS,
    Index,
    read_index,
    refusing_damage,
    saved_classes,
    saved_encoders,
    write_index,
)
from wtc_core.model.input_layer import InputLayer
from wtc_core.model.sentiment.scorer import SentimentScorer
from wtc_core.model.sentiment.sentiment_model import SentimentModel
from wtc_core.model.settings import Settings
from wtc_core.model.start.several.passage_model import PassageModel
from wtc_core.model.start.several.scorer import PassageScorer
from wtc_core.model.start.word_scores import WordScorer
from wtc_core.model.trained import Trained
from wtc_core.model.trained_pooling import with_trained_pooling
from wtc_core.model.wbr.network import Network
from wtc_core.tables.atomic import write_error
from wtc_core.words.classes import check_classes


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
    passages = model.sentiment.passages if model.sentiment else model.passages
    index = {
        "classes": list(map(asdict, model.classes)),
        "settings": settings.to_json(),
        "language": model.language,
        "encoders": list(map(asdict, model.encoders)),
        "text_column": model.text_column,
        "cleaning": model.cleaning.to_json(),
        "claims": model.claims,
        "constants": asdict(model.constants),
        "splitter": passages and asdict(passages.splitter),
        "terms": model.lexicon.terms,
    }
    tensors = {"idf": torch.tensor(model.lexicon.idf), "components": torch.tensor(model.lexicon.components)}
    tensors |= model.input_layer.state_dict() | model.network.state_dict(prefix="network.")
    if passages:
        tensors |= passages.scorer.state_dict(prefix="passages.")
    if model.sentiment:
        tensors |= model.sentiment.scorer.state_dict(prefix="sentiment.")
    target = folder.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            new.mkdir(mode=0o700)
            save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, new / WEIGHTS)
            if model.tuned:
                save_model(model.tuned.model, str(new / ENCODER))
            write_index(new, index)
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
    index = read_index(folder)
    with refusing_damage(folder):
        check_digests(folder, index)
        return _load(folder, index, device, encoder)


def _load(folder: Path, index: Index, device: str, encoder: str | None) -> tuple[Trained, Settings]:
    settings, constants = Settings.from_json(index["settings"]), Constants(**index["constants"])
    classes = saved_classes(folder)
    check_classes(classes)
    encoders = saved_encoders(folder)
    if encoder:
        encoders = (replace(encoders[0], name=encoder), *encoders[1:])
    tensors = load((folder / WEIGHTS).read_bytes())  # not mapped: Windows cannot replace or delete a mapped file

    def part(prefix: str) -> dict[str, torch.Tensor]:
        return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}

    hidden, inputs = tensors["network.E"].shape
    outputs = len(classes) + bool(settings.other and not settings.multi_label)
    network = Network(inputs, outputs, settings.multi_label, hidden)
    network.load_state_dict(part("network."))
    passages = sentiment = None
    if saved := index["splitter"]:
        splitter = Splitter(tuple(saved["contrasts"]), saved["most_bytes"])
        reader = PassageModel(splitter, PassageScorer(**part("passages.")))
        passages = reader if settings.reads_passages else None
        sentiment = SentimentModel(reader, SentimentScorer(**part("sentiment."))) if settings.sentiment else None
    scorer = WordScorer(**part("scorer.")) if settings.start_from_meaning and not passages else None
    input_layer = InputLayer(Featurizer(**part("featurizer."), constants=constants), scorer, outputs)
    lexicon = Lexicon(index["terms"], tensors["idf"].numpy(), tensors["components"].numpy())
    if len(lexicon.terms) != len(lexicon.idf):
        raise ValueError("its words and their weights do not belong together")
    words = [*lexicon.terms, *(word for each in classes for word in (each.name, *each.words))]
    encoders = with_trained_pooling(encoders, tensors["featurizer.mean"].numpy(), words, device)
    tuned = TorchEncoder(encoders[0], device) if settings.fine_tune else None
    if tuned:
        load_model(tuned.model, folder / ENCODER)
    if not index["digests"]:
        check_plausible(tensors | (tuned.model.state_dict() if tuned else {}))
    input_layer, network = input_layer.to(device), network.to(device)
    cleaning, claims = Cleaning.from_json(index["cleaning"]), index["claims"]
    column = index["text_column"]
    return Trained(
        classes, cleaning, claims, encoders, lexicon, input_layer, network, tuned, column, passages, sentiment
    ), settings
