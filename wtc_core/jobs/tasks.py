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
from wtc_core.jobs.embedding import Embedding
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.queue import Job, Jobs
from wtc_core.labels.predictions import Predictions
from wtc_core.model.files import saved_cleaning
from wtc_core.model.settings import Settings
from wtc_core.progress import OnProgress, Progress, ignore_progress
from wtc_core.project.arrays import load_array, save_array, save_arrays, save_predictions
from wtc_core.project.derived import View
from wtc_core.project.drafts import DraftRequest
from wtc_core.project.files import FileList
from wtc_core.project.new_file import NewFile
from wtc_core.project.question import Question
from wtc_core.project.recipe import Recipe
from wtc_core.project.runs import Run, save_outputs

if TYPE_CHECKING:
    from wtc_core.model.classifier import WTCClassifier

_CORRECTIONS_IN_SAMPLE = 500
_LOADING = "Loading the language model (downloaded only once)"


class Tasks:
    def __init__(self, question: Question) -> None:
        self.question = question
        self._jobs = Jobs(question.folder)
        self._corpus = Corpus([])
        self._files = FileList()
        self._kept_boilerplate: tuple[str, ...] = ()
        self._embedders: dict[object, Embedding] = {}
        self._report: OnProgress = ignore_progress

    def run(self, job: Job, on_progress: OnProgress) -> None:
        self._job, self._report = job, on_progress
        self._load_corpus(self.question.choices.kept_boilerplate())
        try:
            getattr(self, job.kind.value.task)(**self._jobs.arguments(job))
        finally:
            self.question.clear_deleted()

    def index(self) -> None:
        self._derived.save_index(self._corpus)

    def embed(self, settings: dict[str, Any]) -> None:
        self._embed(Settings.from_json(settings))

    def train(self, recipe: dict[str, Any]) -> None:
        self._train(recipe, may_sample=True)

    def draft_classes(self, request: dict[str, Any]) -> None:
        from wtc_core.discover.drafts.frame import draft

        asked = DraftRequest.from_json(request)
        self._report(Progress(_LOADING, 0, 0))
        drafted = draft(self._corpus, asked.known, asked.split, asked.most, asked.settings, self._device, self._report)
        asked.save_result(self._derived, drafted)

    def finish_first_labels(self) -> None:
        latest = self.question.runs.latest()
        if latest and latest.is_sample:
            self._train(latest.recipe.to_json(), may_sample=False)

    def label_added_files(self, run_id: int) -> None:
        run = self.question.runs.get(run_id)
        waiting = {file.id for file in self.question.runs.unlabelled(run)}
        for file in (each for each in self._files if each.id in waiting):
            model, rows = self._load(run), np.arange(file.start, file.rows.stop)
            corpus = Corpus(self._corpus.texts[file.rows], self._corpus.cache)
            if caution := model.language_caution(corpus):
                self.question.runs.warn(run, file, caution)
            save_outputs(run.folder, file, *self._outputs(model, corpus, rows))

    def label_new_file(self, run_id: int) -> None:
        model, file = self._load(self.question.runs.get(run_id)), NewFile(self._derived.folder, self._job.key)
        corpus = Corpus(file.texts(), self._corpus.cache)
        file.save_result(model.label(corpus, self._report), model.language_caution(corpus))

    def train_variants(self, run_id: int, etas: list[float]) -> None:
        run = self.question.runs.get(run_id)
        if run.is_sample:
            raise WTCError("These are first labels from a sample. Try again when all texts are labelled.")
        if not set(run.recipe.file_ids) <= set(self._files.ids):
            raise WTCError(f"Run {run.id} was trained on a file that is gone. Train again first.")
        recipe, was_trained_on = (
            Recipe.from_json(run.recipe.to_json(), self._files),
            self._files.mask(run.recipe.file_ids),
        )
        rows = None if was_trained_on.all() else np.flatnonzero(was_trained_on)
        corpus = self._part(rows).read_as(saved_cleaning(run.model_folder))
        for eta in etas:
            if self._derived.variant(run, eta) is None:
                model = self._fit(replace(recipe, settings=replace(run.settings, eta=eta)), corpus, rows)
                predictions, features = self._outputs(model, self._corpus)
                labels_path, features_path = self._derived.variant_paths(run, eta)
                save_array(features_path, features.astype(np.float16))
                save_predictions(labels_path, predictions)

    def draw_map(self, run_id: int, view: View) -> None:
        from wtc_core.figures import tsne

        runs, run = self.question.runs, self.question.runs.get(run_id)
        if self._derived.map(run, view) is not None:
            return
        self.label_added_files(run_id)
        if view == "original":
            vectors = self._derived.embeddings(run.settings) if run.is_sample else None
            vectors = self._store_embeddings(run.settings) if vectors is None else vectors
        elif view == "plain":
            self.train_variants(run_id, [0.0])
            vectors = load_array(self._derived.variant_paths(run, 0.0)[1])
        else:
            vectors = runs.features(run)
        is_labelled = np.asarray(runs.predictions(run).is_labelled)
        if self.question.files.all() != self._files:  # nobody waits for this map any more
            return
        if vectors is None:
            raise WTCError(f"The features of run {run.id} are damaged. Train again to get its map.")
        rows = tsne.map_sample(is_labelled)
        points = tsne.layout(vectors[rows].astype(np.float32), 0, self._report)
        save_arrays(self._derived.map_path(run, view), rows=rows, points=points)

    def _load_corpus(self, kept: tuple[str, ...]) -> None:
        rows, derived = self.question.rows(), self.question.derived
        self._derived = derived.as_of(rows.files.ids, kept)
        if (rows.files, kept) != (self._files, self._kept_boilerplate):
            words, cache = self._derived.word_index(), derived.folder / "vectors"
            self._corpus = Corpus(rows.texts, cache, words=words, keep_boilerplate=kept, column=rows.column)
            self._files, self._kept_boilerplate = rows.files, kept
            self._embedders.clear()
            derived.remove_outdated()

    @property
    def _device(self) -> str:
        return choose_device(self.question.choices.device())

    def _embedding(self, settings: Settings) -> Embedding:
        pools = settings.pools_passages
        key = self._corpus.encoders(settings), self._device, not pools, pools or settings.sentiment
        if key not in self._embedders:
            self._report(Progress(_LOADING, 0, 0))
            self._embedders[key] = Embedding(self._corpus, [spec.pinned() for spec in key[0]], *key[1:])
        return self._embedders[key]

    def _embed(self, settings: Settings) -> None:
        from wtc_core.model.training_set import training_set_of

        self._store_embeddings(settings)
        training_set_of(self._corpus, settings, self._device, self._report)

    def _store_embeddings(self, settings: Settings) -> np.ndarray:
        path = self._derived.embeddings_path(settings)
        embeddings = load_array(path)
        if embeddings is None:
            self._embedding(settings).finish(self._report)
            embeddings = self._row_embeddings(self._corpus, settings)
            save_array(path, embeddings)
        return embeddings

    def _row_embeddings(self, corpus: Corpus, settings: Settings) -> np.ndarray:
        from wtc_core.model.featurizer import row_embeddings

        return row_embeddings(corpus, corpus.encoders(settings), self._device, self._report, corpus.pooling(settings))

    def _train(self, saved: dict[str, Any], may_sample: bool) -> None:
        """On all the files that there are by now."""
        started = time.time()
        self._load_corpus(tuple(saved["kept_boilerplate"] or ()))
        recipe = Recipe.from_json(saved, self._files)
        recipe = replace(recipe, file_ids=self._files.ids, kept_boilerplate=self._kept_boilerplate)
        settings, rows = recipe.settings, None
        if may_sample and not (settings.fine_tune or self._derived.is_embedded(settings)):
            rows = self._embedding(settings).sample_rows(self._job.asked, self._report)
        if rows is None:
            self._store_embeddings(settings)
        else:
            rows = np.union1d(rows, np.array(list(recipe.corrections)[:_CORRECTIONS_IN_SAMPLE], int))
        corpus = self._part(rows)
        model = self._fit(recipe, corpus, rows)
        predictions, features = self._outputs(model, corpus, rows)
        if rows is not None:
            embeddings = self._spread(self._row_embeddings(corpus, settings), rows)
            self._derived.save_sample_embeddings(settings, embeddings)
        with tempfile.TemporaryDirectory(".draft", dir=self._derived.folder) as scratch:
            draft = Path(scratch, "run")
            draft.mkdir(mode=0o700)
            model.save(draft / "model")
            for file in self._files:
                save_outputs(draft, file, predictions, features)
            self._report(Progress("Saving", 0, 0))
            self.question.runs.commit(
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
            self._jobs.add(Kind.FINISH, recipe.digest, self._job.worker, {})

    def _fit(self, recipe: Recipe, corpus: Corpus, rows: np.ndarray | None) -> "WTCClassifier":
        """`corpus` holds these `rows` of the project, or all of them."""
        from wtc_core.model.classifier import WTCClassifier

        places = range(len(corpus)) if rows is None else {row: n for n, row in enumerate(rows.tolist())}
        names = dict(zip(recipe.class_ids, recipe.class_names, strict=True))
        # Without a class for texts that fit none, that answer is an empty list.
        corrections, assisted, unasked = (
            {places[row]: [names[i] for i in ids if i in names] for row, ids in answers.items() if row in places}
            for answers in (recipe.corrections, recipe.assisted, recipe.unasked)
        )
        sentiments = {
            places[row]: {names[i]: sentiment for i, sentiment in own.items()}
            for row, own in recipe.sentiments.items()
            if row in places
        }
        model = WTCClassifier(recipe.codebook.classes, recipe.settings, device=self._device)
        return model.fit(
            corpus,
            corrections=corrections,
            sentiments=sentiments or None,
            assistant_answers=assisted,
            unasked=unasked,
            on_progress=self._report,
        )

    def _outputs(
        self, model: "WTCClassifier", corpus: Corpus, rows: np.ndarray | None = None
    ) -> tuple[Predictions, np.ndarray]:
        """Predictions and features for all the project's rows: zeros outside `rows`."""
        predictions = model.label(corpus, self._report).rearranged(lambda array: self._spread(array, rows))
        return predictions, self._spread(model.transform(corpus), rows)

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
