"""Asking the worker for things. Every call returns at once, and asking twice starts one job."""

import threading
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wtc_core.corpus.corpus import Corpus
from wtc_core.errors import WTCError
from wtc_core.labels.predictions import Predictions
from wtc_core.model.settings import Settings
from wtc_core.project.derived import View
from wtc_core.project.jobs import Job, Kind
from wtc_core.project.new_file import NewFile
from wtc_core.project.runs import Run
from wtc_core.project.worker_link import WORKER
from wtc_core.tables import Table, column_texts

if TYPE_CHECKING:
    from wtc_core.project.project import Project

_SMALL_CORPUS = 1_000_000  # characters
_PATIENCE = 5.0  # seconds that a job gets to stop by itself


class Work:
    def __init__(self, project: "Project") -> None:
        self._project = project
        self._tried: set[tuple[Kind, str]] = set()

    def prepare(self, retry: bool = False) -> None:
        """Asks for whatever is missing: the word index, the vectors, labels for a new batch.

        Cheap enough for every page. What failed in this sitting waits for `retry`, lest it fail in a loop.
        """
        if retry:
            self._tried.clear()
        self._index_if_small()
        self._cancel_unwanted_embedding()
        for kind, key, arguments in self._due():
            last = self._project.jobs.latest(kind, key)
            if last is None or last.state == "done" or not (last.is_active or (kind, key) in self._tried):
                self._ask(kind, key, **arguments)
            self._tried.add((kind, key))

    def warm_up(self) -> None:
        """Has a new worker load this project while the user types, so that the first Train is quick too."""
        project, settings = self._project, self._project.choices.settings()
        if project.derived.is_embedded(settings):
            key = f"{WORKER.start()} {project.derived.meaning_path(settings).name}"
            if project.jobs.latest("warm", key) is None:
                self._ask("warm", key, settings=settings.to_json())

    def is_due(self, job: Job) -> bool:
        """Whether `prepare` still needs what this job was to make."""
        return any((kind, key) == (job.kind, job.key) for kind, key, _ in self._due())

    def train(self) -> Job | None:
        """None if the latest run was made from just these words, settings and corrections."""
        recipe, latest = self._project.recipe(), self._project.runs.latest()
        if not recipe.can_train:
            raise WTCError(recipe.obstacle)
        if latest and latest.recipe.digest == recipe.digest:
            return None
        for job in self._project.jobs.active():
            if job.kind == "finish" or (job.kind == "train" and job.key != recipe.digest):
                self._withdraw(job)
        return self._ask("train", recipe.digest, recipe=recipe.to_json())

    def label_batches(self, run: Run) -> Job:
        """Has an older run label the batches that were added after it."""
        return self._ask("label batches", self._key(run), run=run.id)

    def label_batches_job(self, run: Run) -> Job | None:
        return self._project.jobs.latest("label batches", self._key(run))

    def map(self, run: Run, view: View) -> Job:
        """For `derived.map`. The twin's map trains the twin first."""
        return self._ask("map", self._key(run, view), run=run.id, view=view)

    def map_job(self, run: Run, view: View) -> Job | None:
        return self._project.jobs.latest("map", self._key(run, view))

    def variants(self, run: Run, etas: Sequence[float]) -> Job:
        """For `derived.variant`: `[0]` trains the twin, and `SWEEP_ETAS` the sweep."""
        return self._ask("variants", self._key(run, *etas), run=run.id, etas=list(etas))

    def variants_job(self, run: Run, etas: Sequence[float]) -> Job | None:
        return self._project.jobs.latest("variants", self._key(run, *etas))

    def label_file(self, run: Run, table: Table, text_column: str) -> Job:
        """Labels a table without adding it to the project. The last such file is kept until the next."""
        file = NewFile.store(self._project.derived.folder, run, column_texts(table, text_column))
        for job in self._project.jobs.active():
            if job.kind == "label file" and job.key != file.key:
                self.cancel(job)
        return self._ask("label file", file.key, run=run.id)

    def file_predictions(self, job: Job, run: Run) -> Predictions | None:
        return NewFile(self._project.derived.folder, job.key).predictions(run)

    def file_warning(self, job: Job) -> str | None:
        """What to show beside `file_predictions`."""
        return NewFile(self._project.derived.folder, job.key).warning()

    def cancel(self, job: Job) -> None:
        jobs = self._project.jobs
        if not jobs.move(job, "queued", "cancelled") and jobs.move(job, "running", "cancelling"):
            timer = threading.Timer(_PATIENCE, self._insist, [job])
            timer.daemon = True
            timer.start()
        WORKER.wake(self._project.folder)

    def cancel_for_deleted_runs(self) -> None:
        jobs, deleted, latest = self._project.jobs, self._project.runs.deleted(), self._project.runs.latest()
        unfinished = latest.recipe.digest if latest and latest.is_sample else None
        for job in jobs.active():
            if jobs.arguments(job).get("run") in deleted or (job.kind == "finish" and job.key != unfinished):
                self._withdraw(job)

    def wait(self, job: Job, seconds: float = 600) -> Job:
        """The job's state when it has ended, or after so many seconds."""
        deadline = time.monotonic() + seconds
        while (job := self._project.jobs.get(job.id) or job).is_active and time.monotonic() < deadline:
            time.sleep(0.02)
        return job

    def _insist(self, job: Job) -> None:
        """A download or a library's inner loop does not notice that it was cancelled."""
        if (now := self._project.jobs.get(job.id)) and now.state == "cancelling":
            WORKER.restart(job.worker)

    def _key(self, run: Run, *details: object) -> str:
        return " ".join(map(str, (run.id, len(self._project.batches.all()), *details)))

    def _index_if_small(self) -> None:
        """Quicker than waiting for a worker that is still starting."""
        derived, rows = self._project.derived, self._project.batches.rows()
        if not derived.is_indexed() and sum(map(len, rows.texts)) < _SMALL_CORPUS:
            kept = self._project.choices.kept_boilerplate()
            derived.as_of(rows.batches, kept).save_index(Corpus(rows.texts, keep_boilerplate=kept))

    def _wanted_settings(self) -> list[Settings]:
        """Those of the next run, and of the run in use."""
        run = self._project.runs.in_use()
        return [self._project.choices.settings(), *([run.settings] if run else [])]

    def _cancel_unwanted_embedding(self) -> None:
        """Trying out another method must not leave hours of work running for it."""
        wanted = [self._project.derived.meaning_path(each).name for each in self._wanted_settings()]
        for job in self._project.jobs.active():
            if job.kind == "embed" and job.key not in wanted and job.state != "cancelling":
                self._withdraw(job)

    def _withdraw(self, job: Job) -> None:
        """Unlike a job that the user cancelled, it starts by itself if it is needed again."""
        self.cancel(job)
        self._tried.discard((job.kind, job.key))

    def _due(self) -> Iterator[tuple[Kind, str, dict[str, Any]]]:
        project = self._project
        run, latest = project.runs.in_use(), project.runs.latest()
        if not project.derived.is_indexed():
            yield "index", project.derived.word_index_path().name, {}
        for each in self._wanted_settings():
            if not project.derived.is_embedded(each):
                yield "embed", project.derived.meaning_path(each).name, {"settings": each.to_json()}
        if latest and latest.is_sample and not any(job.kind == "train" for job in project.jobs.active()):
            yield "finish", latest.recipe.digest, {}
        if run and not run.is_sample and project.runs.unlabelled(run):
            yield "label batches", self._key(run), {"run": run.id}

    def _ask(self, kind: Kind, key: str, **arguments: Any) -> Job:
        job = self._project.jobs.add(kind, key, WORKER.start(), arguments)
        WORKER.wake(self._project.folder)
        return job
