"""Training runs. A run never changes; a later file only adds its own labels, and perhaps a warning."""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from wtc_core.errors import WTCError
from wtc_core.labels.predictions import Predictions
from wtc_core.model.files import saved_classes, saved_cleaning
from wtc_core.model.settings import Settings
from wtc_core.project.arrays import is_whole, load_array, load_predictions, save_array, save_predictions
from wtc_core.project.codebook import Codebook
from wtc_core.project.files import File, FileList, Files
from wtc_core.project.recipe import Recipe
from wtc_core.project.store import Store


@dataclass(frozen=True)
class Run:
    """Equal, and hashed, by folder and time alone, so it makes a cheap cache key."""

    id: int
    folder: Path
    created: float
    recipe: Recipe = field(compare=False, repr=False)
    device: str = field(compare=False)  # in words
    seconds: float = field(compare=False)
    losses: list[dict[str, float]] = field(compare=False, repr=False)
    warnings: list[str] = field(compare=False)
    sample_size: int | None = field(compare=False)  # rows labelled, if these are first labels from a sample

    @property
    def codebook(self) -> Codebook:
        return self.recipe.codebook

    @property
    def settings(self) -> Settings:
        return self.recipe.settings

    @property
    def is_sample(self) -> bool:
        return self.sample_size is not None

    @property
    def model_folder(self) -> Path:
        return self.folder / "model"

    @property
    def language(self) -> str:
        return _language(self)

    @property
    def forms(self) -> dict[str, tuple[str, ...]]:
        """By each class's name at the time, the other forms of its words that training found."""
        return _forms(self)


class Runs:
    def __init__(self, folder: Path, store: Store, files: Files, after_delete: Callable[[], None]) -> None:
        self._folder = folder / "runs"
        self._store, self._database, self._files = store, store.database, files
        self._after_delete = after_delete

    def ids(self) -> list[int]:
        query = "SELECT id FROM runs WHERE question = ? ORDER BY id"
        return [run_id for (run_id,) in self._database.read(query, self._store.question)]

    def all(self) -> list[Run]:
        """Oldest first."""
        with self._database.transaction(writes=False):
            return [self.get(run_id) for run_id in self.ids()]

    def get(self, run_id: int) -> Run:
        with self._database.transaction(writes=False):
            if run_id not in self.ids():
                raise WTCError(f"Run {run_id} was deleted. Choose another.")
            files, later = self._files.all(), self._file_warnings(run_id)
            run = _run(self._store, self.folder_of(run_id), run_id, files)
            return replace(run, warnings=[*run.warnings, *(later[str(i)] for i in files.ids if str(i) in later)])

    def warn(self, run: Run, file: File, warning: str) -> None:
        """About a file that was added after the run. It joins `Run.warnings`."""
        with self._database.transaction():
            warnings = self._file_warnings(run.id) | {str(file.id): f"“{file.name}”: {warning}"}
            self._store.set_fact(f"warnings of run {run.id}", warnings)

    def latest(self) -> Run | None:
        with self._database.transaction(writes=False):
            ids = self.ids()
            return self.get(ids[-1]) if ids else None

    def pinned(self) -> int | None:
        return self._store.fact("pinned run")

    def pin(self, run_id: int | None) -> None:
        with self._database.transaction():
            if run_id and self.get(run_id).is_sample:
                raise WTCError("This run labels only a sample of the texts. Pin one that labels them all.")
            self._store.set_fact("pinned run", run_id)

    def in_use(self) -> Run | None:
        """The run behind every page, the export and new files: the pinned one, or else the latest."""
        with self._database.transaction(writes=False):
            pinned = self.pinned()
            return self.get(pinned) if pinned else self.latest()

    def predictions(self, run: Run) -> Predictions:
        """For every row, under the run's own class names. A row that it has not labelled is all zeros."""
        return _predictions(run, self._files.all(), self.unlabelled(run))

    def features(self, run: Run) -> np.ndarray | None:
        """What the run learnt, in float16, for every row. None while a file waits for its labels."""
        parts = [load_array(_features_path(run.folder, file)) for file in self._files.all()]
        whole = [part for part in parts if part is not None]
        if len(whole) < len(parts):
            return None
        return whole[0] if len(whole) == 1 else np.concatenate(whole)

    def unlabelled(self, run: Run) -> tuple[File, ...]:
        """Files that the run has yet to label: those added since, and those whose labels were damaged."""
        return tuple(file for file in self._files.all() if not is_whole(_labels_path(run.folder, file)))

    def folder_of(self, run_id: int) -> Path:
        return self._folder / f"{run_id:d}"

    def commit(self, draft: Path, recipe: Recipe, **record: Any) -> Run:
        """Makes a run of a finished folder. `record` holds the other fields of `Run`."""
        with self._database.transaction():
            run_id = max([0, *self.ids(), *self.deleted()]) + 1
            shutil.rmtree(self.folder_of(run_id), ignore_errors=True)  # left by a kill just before the commit
            self._folder.mkdir(mode=0o700, exist_ok=True)
            draft.rename(self.folder_of(run_id))
            saved = json.dumps({"recipe": recipe.to_json(), **record})
            self._database.write("INSERT INTO runs VALUES (?, ?, ?)", self._store.question, run_id, saved)
        return self.get(run_id)

    def delete(self, run_id: int) -> None:
        """With its model, maps and variants. Answers and checks stay, and its number is never given again.

        The first labels that led to it go too: left as the latest run, they would be finished into it again.
        """
        with self._database.transaction():
            runs = {run.id: run for run in self.all()}
            if run_id not in runs:  # a double click, or another tab
                return
            before = runs.get(run_id - 1)
            if before and before.is_sample and before.recipe.digest == runs[run_id].recipe.digest:
                self._strike_off(before.id)
            self._strike_off(run_id)
        self._after_delete()

    def deleted(self) -> set[int]:
        with self._database.transaction(writes=False):
            return set(self._store.fact("deleted runs", [])) - set(self.ids())

    def _strike_off(self, run_id: int) -> None:
        self._database.write("DELETE FROM runs WHERE question = ? AND id = ?", self._store.question, run_id)
        self._store.set_fact(f"warnings of run {run_id}", {})
        self._store.set_fact("deleted runs", sorted({run_id, *self.deleted()}))
        if self.pinned() == run_id:
            self.pin(None)

    def _file_warnings(self, run_id: int) -> dict[str, str]:
        return self._store.fact(f"warnings of run {run_id}", {})


def save_outputs(folder: Path, file: File, predictions: Predictions, features: np.ndarray) -> None:
    """Stores one file's share of arrays that cover all rows. The labels go last: they mark it as done."""
    save_array(_features_path(folder, file), features[file.rows].astype(np.float16))
    save_predictions(_labels_path(folder, file), predictions.take(file.rows))


def _labels_path(folder: Path, file: File) -> Path:
    return folder / f"labels-{file.id:d}.safetensors"


def _features_path(folder: Path, file: File) -> Path:
    return folder / f"features-{file.id:d}.npy"


@lru_cache(maxsize=512)
def _run(store: Store, folder: Path, run_id: int, files: FileList) -> Run:
    ((saved,),) = store.database.read("SELECT record FROM runs WHERE question = ? AND id = ?", store.question, run_id)
    record = json.loads(saved)
    return Run(run_id, folder, **record | {"recipe": Recipe.from_json(record["recipe"], files)})


@lru_cache(maxsize=16)
def _language(run: Run) -> str:
    return saved_cleaning(run.model_folder).language


@lru_cache(maxsize=16)
def _forms(run: Run) -> dict[str, tuple[str, ...]]:
    return {each.name: each.forms for each in saved_classes(run.model_folder)}


@lru_cache(maxsize=4)
def _predictions(run: Run, files: FileList, unlabelled: tuple[File, ...]) -> Predictions:
    names = run.recipe.class_names
    shape = files.row_count, len(names)
    whole = Predictions(names, np.zeros(shape, np.float32), np.zeros(shape, bool), np.zeros(shape[0]))
    if run.settings.sentiment:
        whole = replace(whole, sentiment=np.zeros(shape, np.int8))
    for file in files:
        if file in unlabelled:
            continue
        part = load_predictions(_labels_path(run.folder, file), names)
        if part is None:
            raise WTCError(f"The labels of run {run.id} are damaged. Train again, or use another run.")
        if part.evidence.size and not whole.evidence.size:
            whole = replace(whole, evidence=np.zeros((*shape, 2), np.int32))
        for name, array in whole.arrays.items():
            array[file.rows] = part.arrays[name]
    return whole
