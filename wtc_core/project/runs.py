"""Training runs. A run never changes; a later batch only adds its own labels, and perhaps a warning."""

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
from wtc_core.model.files import saved_cleaning
from wtc_core.model.settings import Settings
from wtc_core.project.arrays import is_whole, load_array, load_predictions, save_array, save_predictions
from wtc_core.project.batches import Batch, Batches
from wtc_core.project.codebook import Codebook
from wtc_core.project.database import Database
from wtc_core.project.recipe import Recipe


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


class Runs:
    def __init__(self, folder: Path, database: Database, batches: Batches, after_delete: Callable[[], None]) -> None:
        self._folder = folder / "runs"
        self._database = database
        self._batches = batches
        self._after_delete = after_delete

    def ids(self) -> list[int]:
        return [run_id for (run_id,) in self._database.read("SELECT id FROM runs ORDER BY id")]

    def all(self) -> list[Run]:
        """Oldest first."""
        with self._database.transaction(writes=False):
            return [self.get(run_id) for run_id in self.ids()]

    def get(self, run_id: int) -> Run:
        with self._database.transaction(writes=False):
            if not self._database.read("SELECT 1 FROM runs WHERE id = ?", run_id):
                raise WTCError(f"Run {run_id} was deleted. Choose another.")
            run = _run(self._database, self.folder_of(run_id), run_id)
            return replace(run, warnings=[*run.warnings, *self._batch_warnings(run_id).values()])

    def warn(self, run: Run, batch: Batch, warning: str) -> None:
        """About a batch that was added after the run. It joins `Run.warnings`."""
        with self._database.transaction():
            warnings = self._batch_warnings(run.id) | {str(batch.id): f"“{batch.name}”: {warning}"}
            self._database.set_fact(f"warnings of run {run.id}", warnings)

    def latest(self) -> Run | None:
        with self._database.transaction(writes=False):
            ids = self.ids()
            return self.get(ids[-1]) if ids else None

    def pinned(self) -> int | None:
        return self._database.fact("pinned run")

    def pin(self, run_id: int | None) -> None:
        with self._database.transaction():
            if run_id and self.get(run_id).is_sample:
                raise WTCError("This run labels only a sample of the texts. Pin one that labels them all.")
            self._database.set_fact("pinned run", run_id)

    def in_use(self) -> Run | None:
        """The run behind every page, the export and new batches: the pinned one, or else the latest."""
        with self._database.transaction(writes=False):
            pinned = self.pinned()
            return self.get(pinned) if pinned else self.latest()

    def predictions(self, run: Run) -> Predictions:
        """For every row, under the run's own class names. A row that it has not labelled is all zeros."""
        return _predictions(run, self._batches.all(), self.unlabelled(run))

    def features(self, run: Run) -> np.ndarray | None:
        """What the run learnt, in float16, for every row. None while a batch waits for its labels."""
        parts = [load_array(_features_path(run.folder, batch)) for batch in self._batches.all()]
        whole = [part for part in parts if part is not None]
        if len(whole) < len(parts):
            return None
        return whole[0] if len(whole) == 1 else np.concatenate(whole)

    def unlabelled(self, run: Run) -> tuple[Batch, ...]:
        """Batches that the run has yet to label: those added since, and those whose labels were damaged."""
        return tuple(batch for batch in self._batches.all() if not is_whole(_labels_path(run.folder, batch)))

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
            self._database.write("INSERT INTO runs VALUES (?, ?)", run_id, saved)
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
            return set(self._database.fact("deleted runs", [])) - set(self.ids())

    def _strike_off(self, run_id: int) -> None:
        self._database.write("DELETE FROM runs WHERE id = ?", run_id)
        self._database.write("DELETE FROM facts WHERE name = ?", f"warnings of run {run_id}")
        self._database.set_fact("deleted runs", sorted({run_id, *self.deleted()}))
        if self.pinned() == run_id:
            self.pin(None)

    def _batch_warnings(self, run_id: int) -> dict[str, str]:
        return self._database.fact(f"warnings of run {run_id}", {})


def save_outputs(folder: Path, batch: Batch, predictions: Predictions, features: np.ndarray) -> None:
    """Stores one batch's share of arrays that cover all rows. The labels go last: they mark it as done."""
    rows = slice(batch.start, batch.rows.stop)
    save_array(_features_path(folder, batch), features[rows].astype(np.float16))
    save_predictions(_labels_path(folder, batch), predictions.take(rows))


def _labels_path(folder: Path, batch: Batch) -> Path:
    return folder / f"labels-{batch.id:d}.safetensors"


def _features_path(folder: Path, batch: Batch) -> Path:
    return folder / f"features-{batch.id:d}.npy"


@lru_cache(maxsize=512)
def _run(database: Database, folder: Path, run_id: int) -> Run:
    record = json.loads(database.read("SELECT record FROM runs WHERE id = ?", run_id)[0][0])
    return Run(run_id, folder, **record | {"recipe": Recipe.from_json(record["recipe"])})


@lru_cache(maxsize=16)
def _language(run: Run) -> str:
    return saved_cleaning(run.model_folder).language


@lru_cache(maxsize=4)
def _predictions(run: Run, batches: tuple[Batch, ...], unlabelled: tuple[Batch, ...]) -> Predictions:
    names = run.recipe.class_names
    shape = batches[-1].rows.stop, len(names)
    whole = Predictions(names, np.zeros(shape, np.float32), np.zeros(shape, bool), np.zeros(shape[0]))
    for batch in batches:
        if batch in unlabelled:
            continue
        part = load_predictions(_labels_path(run.folder, batch), names)
        if part is None:
            raise WTCError(f"The labels of run {run.id} are damaged. Train again, or use another run.")
        if part.evidence.size and not whole.evidence.size:
            whole = replace(whole, evidence=np.zeros((*shape, 2), np.int32))
        rows = slice(batch.start, batch.rows.stop)
        for name, array in whole.arrays.items():
            array[rows] = part.arrays[name]
    return whole
