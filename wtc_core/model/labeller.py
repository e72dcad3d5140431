"""A trained model at work. `wtc predict` uses it directly, and so does not wait for scikit-learn."""

import tempfile
import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from wtc_core.corpus.corpus import Corpus
from wtc_core.encoders.device import choose_device
from wtc_core.labels.predictions import Predictions
from wtc_core.model.decision import decide
from wtc_core.model.evidence import in_given_texts
from wtc_core.model.rules import with_rules
from wtc_core.model.saving import load_trained, save_trained
from wtc_core.model.settings import Settings
from wtc_core.model.trained import Outputs, Trained
from wtc_core.model.unread import claims, without_unread
from wtc_core.progress import OnProgress, ignore_progress
from wtc_core.words.classes import class_names

_LEAST_TEXTS_TO_TELL = 10


class Labeller:
    def __init__(self, trained: Trained, settings: Settings) -> None:
        self.trained, self.settings = trained, settings
        self.names = class_names(trained.classes, settings.other)
        self._known: WeakKeyDictionary[Corpus, Outputs] = WeakKeyDictionary()

    @classmethod
    def load(cls, folder: Path, device: str, encoder: str | None = None) -> "Labeller":
        return cls(*load_trained(folder, choose_device(device), encoder))

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], device: str, encoder: str | None = None) -> "Labeller":
        with tempfile.TemporaryDirectory() as folder:
            for name, content in files.items():
                Path(folder, name).write_bytes(content)
            return cls.load(Path(folder), device, encoder)

    def save(self, folder: Path) -> None:
        save_trained(self.trained, self.settings, folder)

    def to_files(self) -> dict[str, bytes]:
        with tempfile.TemporaryDirectory() as scratch:
            self.save(Path(scratch, "model"))
            return {path.name: path.read_bytes() for path in Path(scratch, "model").iterdir()}

    def label(self, corpus: Corpus, on_progress: OnProgress = ignore_progress) -> Predictions:
        model, corpus = self.trained, corpus.read_as(self.trained.cleaning)
        if corpus not in self._known and (caution := self.language_caution(corpus)):
            warnings.warn(caution, stacklevel=3)
        outputs = self.outputs(corpus, on_progress)
        ruled = with_rules(outputs.probabilities, corpus, model.classes, self.settings.multi_label, model.constants)
        predictions = decide(self.names, ruled, outputs.evidence, self.settings, model.constants)
        claimed = claims(corpus, model.encoders, model.classes, model.claims)
        predictions = without_unread(predictions, corpus.reasons(model.encoders), claimed, self.settings.multi_label)
        predictions = replace(predictions, sentiment=outputs.sentiment)
        predictions = replace(predictions.rearranged(corpus.per_row), reasons=corpus.row_reasons(predictions.reasons))
        return replace(predictions, evidence=in_given_texts(predictions, corpus))

    def features(self, corpus: Corpus) -> np.ndarray:
        corpus = corpus.read_as(self.trained.cleaning)
        return corpus.per_row(self.outputs(corpus).features)

    def outputs(self, corpus: Corpus, on_progress: OnProgress = ignore_progress) -> Outputs:
        corpus = corpus.read_as(self.trained.cleaning)
        if corpus not in self._known:
            self._known[corpus] = self.trained.outputs(corpus, on_progress)
        return self._known[corpus]

    def language_caution(self, corpus: Corpus) -> str | None:
        """What to tell the user if these texts are not in a language that the encoder is known to read."""
        encoder, corpus = self.trained.encoders[0], corpus.read_as(self.trained.cleaning)
        if encoder.is_multilingual or len(corpus.distinct) < _LEAST_TEXTS_TO_TELL or corpus.detected_language == "en":
            return None
        outcome = "Those get no label" if corpus.cleaning.foreign else "Unless that is theirs, the labels are poor"
        return (
            f"Many of these texts are not in English, and the encoder “{encoder.name}” reads only one language. "
            f"{outcome}: train on these texts, with the encoder chosen for you."
        )
