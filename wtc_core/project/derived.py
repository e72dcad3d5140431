"""What the worker computes for the pages and can always compute again. Each reader gives None until then."""

import hashlib
import json
import re
import shutil
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
from safetensors import SafetensorError

from wtc_core.corpus.corpus import Corpus
from wtc_core.corpus.ignored import Ignored
from wtc_core.labels.predictions import Predictions
from wtc_core.model.settings import Settings
from wtc_core.project.arrays import load_array, load_arrays, load_predictions, save_array
from wtc_core.project.runs import Run
from wtc_core.tables import atomic_path
from wtc_core.words.index import WordIndex

View = Literal["original", "plain", "learnt"]
"""A map's features: before training, after plain training (WTC-ST), or of the run itself (WTC-WBR)."""
SWEEP_ETAS = (0.0, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)
_OF_SOME_FILES = re.compile(r"f[0-9a-f]{12}-")
_OF_A_READING = re.compile(r"f\w+-(?:words|ignored|embeddings|sample|draft)[-.]")
_OF_A_RUN = re.compile(r"f\w+-(?:map-[a-z]+|eta)-(\d+)[-.]")


@dataclass(frozen=True)
class TextMap:
    rows: np.ndarray  # the same for every view of one run
    points: np.ndarray  # rows x 2


@dataclass(frozen=True)
class Variant:
    """A run trained again with another eta. Its columns are `run.recipe.class_ids`."""

    predictions: Predictions
    features: np.ndarray


class Derived:
    def __init__(self, folder: Path, file_ids: Callable[[], Sequence[int]], kept: Callable[[], Sequence[str]]) -> None:
        self.folder = folder
        self._file_ids, self._kept = file_ids, kept

    def as_of(self, file_ids: Sequence[int], kept_boilerplate: Sequence[str]) -> "Derived":
        """For a job, whose results must not pass for those of a file or a choice that comes meanwhile."""
        return Derived(self.folder, lambda: file_ids, lambda: kept_boilerplate)

    def files_key(self) -> str:
        """Stands for which files there are, and begins the name of all that is made from them."""
        return f"f{_digest(list(self._file_ids()))}"

    def remove_outdated(self) -> None:
        files, reading = self.files_key(), self._reading()
        _remove(path for path in self.folder.glob("*") if _OF_SOME_FILES.match(path.name) and files not in path.name)
        _remove(path for path in self.folder.glob("*") if _OF_A_READING.match(path.name) and reading not in path.name)
        for path in self.folder.glob("*.draft"):
            remove_if_abandoned(path)

    def remove_of_runs(self, run_ids: set[int]) -> None:
        paths = self.folder.glob("*")
        _remove(path for path in paths if (found := _OF_A_RUN.match(path.name)) and int(found[1]) in run_ids)

    def word_index(self) -> WordIndex | None:
        try:
            return _word_index(self.word_index_path())
        except (OSError, SafetensorError, KeyError, ValueError):
            return None

    def ignored(self) -> Ignored | None:
        try:
            return Ignored.from_json(json.loads(self._ignored_path().read_bytes()))
        except (OSError, KeyError, TypeError, ValueError):
            return None

    def is_indexed(self) -> bool:
        return self.word_index() is not None and self.ignored() is not None

    def save_index(self, corpus: Corpus) -> None:
        """Its words, and what is ignored in it."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        corpus.words.save(self.word_index_path())
        with atomic_path(self._ignored_path()) as temporary:
            temporary.write_text(json.dumps(corpus.ignored.to_json()), encoding="utf-8")

    def embeddings(self, settings: Settings) -> np.ndarray | None:
        """A vector for each row. While there are only first labels, rows outside their sample are zeros."""
        whole = load_array(self.embeddings_path(settings))
        if whole is None and (samples := self._sample_paths(settings)):
            return load_array(samples[-1])
        return whole

    def save_sample_embeddings(self, settings: Settings, embeddings: np.ndarray) -> None:
        """Under a new name each time, since Windows cannot replace a file that a page has mapped."""
        older = self._sample_paths(settings)
        save_array(self._path(f"sample-{self._vectors_key(settings)}-{time.time_ns()}.npy"), embeddings)
        _remove(older)

    def is_embedded(self, settings: Settings) -> bool:
        return load_array(self.embeddings_path(settings)) is not None

    def map(self, run: Run, view: View) -> TextMap | None:
        arrays = load_arrays(self.map_path(run, view))
        return None if arrays is None else TextMap(**arrays)

    def variant(self, run: Run, eta: float) -> Variant | None:
        """`eta=0` is plain training (WTC-ST), and `SWEEP_ETAS` make the sweep."""
        labels_path, features_path = self.variant_paths(run, eta)
        predictions, features = load_predictions(labels_path, run.recipe.class_names), load_array(features_path)
        return None if predictions is None or features is None else Variant(predictions, features)

    def word_index_path(self) -> Path:
        return self._path(f"words-{self._reading()}.safetensors")

    def embeddings_path(self, settings: Settings) -> Path:
        return self._path(f"embeddings-{self._vectors_key(settings)}.npy")

    def draft_path(self, asked: object) -> Path:
        return self._path(f"draft-{self._reading()}-{_digest(asked)}.json")

    def map_path(self, run: Run, view: View) -> Path:
        # Training leaves the original features alone, so runs on all rows share their map.
        shared = view == "original" and not run.is_sample
        return self._path(f"map-{view}-{self._vectors_key(run.settings) if shared else run.id}.safetensors")

    def variant_paths(self, run: Run, eta: float) -> tuple[Path, Path]:
        return self._path(f"eta-{run.id}-{eta:g}.safetensors"), self._path(f"eta-{run.id}-{eta:g}.npy")

    def _sample_paths(self, settings: Settings) -> list[Path]:
        return sorted(self.folder.glob(self._path(f"sample-{self._vectors_key(settings)}-*.npy").name))

    def _ignored_path(self) -> Path:
        return self._path(f"ignored-{self._reading()}.json")

    def _reading(self) -> str:
        """Stands for the boilerplate that the user wants read."""
        return f"r{_digest(list(self._kept()))}"

    def _vectors_key(self, settings: Settings) -> str:
        reading = settings.encoders, settings.multilingual_encoders, settings.pools_passages, settings.sentiment
        return f"{self._reading()}-{_digest(reading)}"

    def _path(self, name: str) -> Path:
        return self.folder / f"{self.files_key()}-{name}"


def remove_if_abandoned(draft: Path) -> None:
    """A folder that was being written when its process was killed."""
    with suppress(OSError):
        if time.time() - draft.stat().st_mtime > 3600:
            shutil.rmtree(draft)


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):  # on Windows, a page may still have it mapped
            path.unlink()


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


_word_index = lru_cache(maxsize=2)(WordIndex.load)
