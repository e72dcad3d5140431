"""What each kind of job does, inside the worker. All that does not depend on the words stays in memory."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wtc_core.corpus.corpus import Corpus
from wtc_core.encoders.device import choose_device, describe_device
from wtc_core.errors import WTCError
from wtc_core.labels.predictions import Predictions
from wtc_core.model.files import saved_cleaning
from wtc_core.model.settings import Settings
from wtc_core.progress import OnProgress, Progress, ignore_progress
from wtc_core.project.arrays import load_array, save_array, save_arrays, save_predictions
from wtc_core.project.derived import View
from wtc_core.project.embedding import Embedding
from wtc_core.project.jobs import Job
from wtc_core.project.new_file import NewFile
from wtc_core.project.project import Project
from wtc_core.project.recipe import Recipe
from wtc_core.project.runs import Run, save_outputs

if TYPE_CHECKING:
    from wtc_core.model.classifier import WTCClassifier

_CORRECTIONS_IN_SAMPLE = 500


class Tasks:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._corpus = Corpus([])
        self._kept_boilerplate: tuple[str, ...] = ()
        self._embeddings: dict[object, Embedding] = {}
        self._report: OnProgress = ignore_progress

    def run(self, job: Job, on_progress: OnProgress) -> None:
        self._report = on_progress
        self._load_corpus(self.project.choices.kept_boilerplate())
        try:
            self._do(job, self.project.jobs.arguments(job))
        finally:
            self.project.clear_deleted_runs()

    def _do(self, job: Job, arguments: dict[str, Any]) -> None:
        if "run" in arguments:
            run = self.project.runs.get(arguments["run"])
        match job.kind:
            case "index":
                self._derived.save_index(self._corpus)
            case "embed" | "warm":
                self._embed(Settings.from_json(arguments["settings"]))
            case "train":
                self._train(job, Recipe.from_json(arguments["recipe"]))
            case "finish":
                latest = self.project.runs.latest()
                if latest and latest.is_sample:
                    self._train(job, latest.recipe)
            case "label batches":
                self._label_batches(run)
            case "label file":
                self._label_file(run, NewFile(self._derived.folder, job.key))
            case "map":
                self._map(run, arguments["view"])
            case "variants":
                self._variants(run, arguments["etas"])

    def _load_corpus(self, kept: tuple[str, ...]) -> None:
        rows, derived = self.project.batches.rows(), self.project.derived
        self._batches = rows.batches
        self._derived = derived.as_of(rows.batches, kept)
        if len(rows) != len(self._corpus) or kept != self._kept_boilerplate:
            column = rows.batches[0].text_column
            self._corpus = Corpus(
                rows.texts,
                derived.folder / "vectors",
                words=self._derived.word_index(),
                keep_boilerplate=kept,
                column=column,
            )
            self._kept_boilerplate = kept
            self._embeddings.clear()
            derived.remove_outdated()

    @property
    def _device(self) -> str:
        return choose_device(self.project.choices.device())

    def _embedding(self, settings: Settings) -> Embedding:
        key = self._corpus.encoders(settings), self._device, self._corpus.pooling(settings)
        if key not in self._embeddings:
            self._report(Progress("Loading the language model (downloaded only once)", 0, 0))
            self._embeddings[key] = Embedding(self._corpus, [spec.pinned() for spec in key[0]], *key[1:])
        return self._embeddings[key]

    def _embed(self, settings: Settings) -> None:
        self._store_meaning(settings)
        from wtc_core.model.training_set import training_set_of

        training_set_of(self._corpus, settings, self._device, self._report)

    def _store_meaning(self, settings: Settings) -> np.ndarray:
        path = self._derived.meaning_path(settings)
        meaning = load_array(path)
        if meaning is None:
            self._embedding(settings).finish(self._report)
            meaning = self._meaning(self._corpus, settings)
            save_array(path, meaning)
        return meaning

    def _meaning(self, corpus: Corpus, settings: Settings) -> np.ndarray:
        from wtc_core.model.featurizer import row_embeddings

        return row_embeddings(corpus, corpus.encoders(settings), self._device, self._report, corpus.pooling(settings))

    def _train(self, job: Job, recipe: Recipe) -> None:
        project, settings, started = self.project, recipe.settings, time.time()
        self._load_corpus(recipe.kept_boilerplate or ())
        recipe = replace(recipe, batches=len(self._batches), kept_boilerplate=self._kept_boilerplate)
        rows = None
        if job.kind == "train" and not (settings.fine_tune or self._derived.is_embedded(settings)):
            rows = self._embedding(settings).sample_rows(job.asked, self._report)
        if rows is None:
            self._store_meaning(settings)
        else:
            rows = np.union1d(rows, np.array(list(recipe.corrections)[:_CORRECTIONS_IN_SAMPLE], int))
        corpus = self._part(rows)
        model = self._fit(recipe, corpus, rows)
        predictions, features = self._outputs(model, corpus, rows)
        if rows is not None:
            meaning = self._spread(self._meaning(corpus, settings), rows)
            self._derived.save_sample_meaning(settings, meaning)
        with tempfile.TemporaryDirectory(".draft", dir=self._derived.folder) as scratch:
            draft = Path(scratch, "run")
            draft.mkdir(mode=0o700)
            model.save(draft / "model")
            for batch in self._batches:
                save_outputs(draft, batch, predictions, features)
            self._report(Progress("Saving", 0, 0))
            project.runs.commit(
                draft,
                recipe,
                created=time.time(),
                seconds=time.time() - started,
                device=describe_device(self._device),
                losses=model.history_,
                warnings=model.warnings_,
                sample_size=None if rows is None else len(rows),
            )
        if rows is not None:
            project.jobs.add("finish", recipe.digest, job.worker, {})

    def _fit(self, recipe: Recipe, corpus: Corpus, rows: np.ndarray | None) -> "WTCClassifier":
        """`corpus` holds these `rows` of the project, or all of them."""
        from wtc_core.model.classifier import WTCClassifier

        places = range(len(corpus)) if rows is None else {row: n for n, row in enumerate(rows.tolist())}
        names = dict(zip(recipe.class_ids, recipe.class_names, strict=True))
        # Without a class for texts that fit none, that answer is an empty list.
        corrections = {
            places[row]: [names[i] for i in ids if i in names]
            for row, ids in recipe.corrections.items()
            if row in places
        }
        model = WTCClassifier(recipe.codebook.classes, recipe.settings, device=self._device)
        return model.fit(corpus, corrections=corrections, on_progress=self._report)

    def _outputs(
        self, model: "WTCClassifier", corpus: Corpus, rows: np.ndarray | None = None
    ) -> tuple[Predictions, np.ndarray]:
        """Predictions and features for all the project's rows: zeros outside `rows`."""
        said = model.label(corpus, self._report).rearranged(lambda array: self._spread(array, rows))
        return said, self._spread(model.transform(corpus), rows)

    def _part(self, rows: np.ndarray | None) -> Corpus:
        return self._corpus if rows is None else self._corpus.part(rows)

    def _spread(self, values: np.ndarray, rows: np.ndarray | None) -> np.ndarray:
        if rows is None:
            return values
        spread = np.zeros((len(self._corpus), *values.shape[1:]), values.dtype)
        spread[rows] = values
        return spread

    def _load(self, run: Run) -> "WTCClassifier":
        from wtc_core.model.classifier import WTCClassifier

        return WTCClassifier.load(run.model_folder, self._device)

    def _label_batches(self, run: Run) -> None:
        for batch in set(self.project.runs.unlabelled(run)) & set(self._batches):
            model, rows = self._load(run), np.array(batch.rows)
            corpus = Corpus(self._corpus.texts[batch.start : batch.rows.stop], self._corpus.cache)
            if caution := model.language_caution(corpus):
                self.project.runs.warn(run, batch, caution)
            save_outputs(run.folder, batch, *self._outputs(model, corpus, rows))

    def _label_file(self, run: Run, file: NewFile) -> None:
        model = self._load(run)
        corpus = Corpus(file.texts(), self._corpus.cache)
        file.save_result(model.label(corpus, self._report), model.language_caution(corpus))

    def _variants(self, run: Run, etas: list[float]) -> None:
        if run.is_sample:
            raise WTCError("These are first labels from a sample. Try again when all texts are labelled.")
        trained_on = self._batches[run.recipe.batches - 1].rows.stop
        rows = None if trained_on == len(self._corpus) else np.arange(trained_on)
        corpus = self._part(rows).read_as(saved_cleaning(run.model_folder))
        for eta in etas:
            if self._derived.variant(run, eta) is None:
                model = self._fit(replace(run.recipe, settings=replace(run.settings, eta=eta)), corpus, rows)
                predictions, features = self._outputs(model, self._corpus)
                labels_path, features_path = self._derived.variant_paths(run, eta)
                save_array(features_path, features.astype(np.float16))
                save_predictions(labels_path, predictions)

    def _map(self, run: Run, view: View) -> None:
        from wtc_core.figures import tsne

        if self._derived.map(run, view) is not None:
            return
        self._label_batches(run)
        if view == "original":
            vectors = self._derived.meaning(run.settings) if run.is_sample else None
            vectors = self._store_meaning(run.settings) if vectors is None else vectors
        elif view == "twin":
            self._variants(run, [0.0])
            vectors = load_array(self._derived.variant_paths(run, 0.0)[1])
        else:
            vectors = self.project.runs.features(run)
        if vectors is None:
            raise WTCError(f"The features of run {run.id} are damaged. Train again to get its map.")
        rows = tsne.map_sample(np.asarray(self.project.runs.predictions(run).is_labelled))
        points = tsne.layout(vectors[rows].astype(np.float32), 0, self._report)
        save_arrays(self._derived.map_path(run, view), rows=rows, points=points)
