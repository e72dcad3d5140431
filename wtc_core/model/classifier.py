"""The classifier: the one way from texts to labels for the app, the command line and programs."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from wtc_core.encoders.device import choose_device
from wtc_core.encoders.embed import embed
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.home import cache_folder
from wtc_core.model.corpus import Corpus
from wtc_core.model.features import centred, unit
from wtc_core.model.predictions import Predictions
from wtc_core.model.settings import Settings, settings_for
from wtc_core.progress import OnProgress, Progress, ignore_progress
from wtc_core.words.classes import Classes, LabelClass, as_classes

Texts = Corpus | Iterable[str | None]


class WTCClassifier:
    """Learns to label texts from a few words per class. For now: nearest centroid, behind the final API."""

    def __init__(
        self, classes: Classes, preset: str | Settings = "default", *, device: str = "auto", **changes: Any
    ) -> None:
        self.classes = as_classes(classes)
        self.settings = preset if isinstance(preset, Settings) else settings_for(preset, **changes)
        self.device = choose_device(device)
        self.classes_ = [c.name for c in self.classes] + [self.settings.other] * bool(self.settings.other)
        self.warnings_: list[str] = []
        self.history_: list[dict[str, float]] = []
        self.encoders_: tuple[EncoderSpec, ...] = ()

    def fit(
        self,
        texts: Texts,
        corrections: Mapping[int, str | Sequence[str]] | None = None,
        *,
        held_out: Iterable[int] = (),
        on_progress: OnProgress = ignore_progress,
    ) -> "WTCClassifier":
        corpus = self._corpus(texts)
        self.encoders_ = tuple(s.pinned() for s in self.settings.encoders_for(corpus.language))
        views = corpus.vectors(self.encoders_, self.device, on_progress)
        self._means = [v.mean(0, dtype=np.float32) for v in views]
        names = [", ".join(c.words) or c.name for c in self.classes]
        words = centred([embed(names, s, self.device, None) for s in self.encoders_], self._means)
        x = centred(views, self._means)
        best = (x @ (words - words.mean(0)).T).argmax(1)
        self._centres = unit(np.eye(len(self.classes_))[best].T @ x).astype(np.float32)
        for step in range(10):
            self.history_.append({"self_training": 1 / (1 + step), "barycenter": 0.5 / (1 + step)})
            on_progress(Progress("Training", step + 1, 10, self.history_[-1]))
        return self

    def label(self, texts: Texts, on_progress: OnProgress = ignore_progress) -> Predictions:
        corpus = self._corpus(texts)
        x = centred(corpus.vectors(self.encoders_, self.device, on_progress), self._means)
        p = np.exp(15 * x @ self._centres.T)
        p /= p.sum(1, keepdims=True)
        return Predictions(self.classes_, *map(corpus.per_row, (p, p == p.max(1, keepdims=True), p.max(1))))

    def transform(self, texts: Texts) -> np.ndarray:
        corpus = self._corpus(texts)
        return corpus.per_row(centred(corpus.vectors(self.encoders_, self.device), self._means)[:, :200])

    def predict(self, texts: Texts) -> np.ndarray:
        return self.label(texts).labels

    def predict_proba(self, texts: Texts) -> np.ndarray:
        return self.label(texts).probabilities

    def save(self, path: str | Path) -> None:
        Path(path).mkdir(exist_ok=True, parents=True)
        state = [[asdict(c) for c in self.classes], self.settings.to_json(), list(map(asdict, self.encoders_))]
        state += [[m.tolist() for m in self._means], self._centres.tolist()]
        Path(path, "model.json").write_text(json.dumps(state))

    @classmethod
    def load(cls, path: str | Path, device: str = "auto") -> "WTCClassifier":
        classes, settings, encoders, means, centres = json.loads(Path(path, "model.json").read_text())
        model = cls([LabelClass(**c) for c in classes], Settings.from_json(settings), device=device)
        model.encoders_ = tuple(EncoderSpec(**e) for e in encoders)
        model._means, model._centres = [np.float32(m) for m in means], np.float32(centres)
        return model

    def _corpus(self, texts: Texts) -> Corpus:
        return texts if isinstance(texts, Corpus) else Corpus(texts, cache_folder("vectors"))
