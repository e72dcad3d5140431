"""Asking the worker for things. Every call returns at once, and asking twice starts one job."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from wtc_core.corpus.corpus import Corpus
from wtc_core.errors import WTCError
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.queue import Job, Jobs
from wtc_core.jobs.worker_link import WORKER
from wtc_core.labels.predictions import Predictions
from wtc_core.model.settings import Settings
from wtc_core.project import library
from wtc_core.project.derived import View
from wtc_core.project.drafts import DraftRequest
from wtc_core.project.new_file import NewFile
from wtc_core.project.question import Question
from wtc_core.project.runs import Run
from wtc_core.tables import Table, column_texts

_SMALL_CORPUS = 1_000_000  # characters
_PATIENCE = 5.0  # seconds that a job gets to stop by itself


class Work:
    def __init__(self, question: Question) -> None:
        self._question = question
        self.jobs = Jobs(question.folder)
        self._tried: set[tuple[Kind, str]] = set()

    def prepare(self, retry: bool = False) -> None:
        """Asks for whatever is missing: the word index, the vectors, labels for an added file.

        Cheap enough for every page. What failed since the app started waits for `retry`, lest it fail in a loop.
        """
        if retry:
            self._tried.clear()
        self._index_if_small()
        self._cancel_unwanted_embedding()
        self._cancel_for_deleted_runs()
        for kind, key, arguments in self._due():
            last = self.jobs.latest(kind, key)
            if last is None or last.state == "done" or not (last.is_active or (kind, key) in self._tried):
                self._ask(kind, key, **arguments)
            self._tried.add((kind, key))

    def warm_up(self) -> None:
        """Has a new worker load this project while the user types, so that the first Train is quick too."""
        question, settings = self._question, self._question.choices.settings()
        if question.derived.is_embedded(settings):
            key = f"{WORKER.start()} {question.derived.embeddings_path(settings).name}"
            if self.jobs.latest(Kind.WARM_UP, key) is None:
                self._ask(Kind.WARM_UP, key, settings=settings.to_json())

    def is_due(self, job: Job) -> bool:
        """Whether `prepare` still needs what this job was to make."""
        return any((kind, key) == (job.kind, job.key) for kind, key, _ in self._due())

    def train(self) -> Job | None:
        """None if the latest run was made from just these words, settings and corrections."""
        recipe, latest = self._question.recipe(), self._question.runs.latest()
        if not recipe.can_train:
            raise WTCError(recipe.obstacle)
        if latest and latest.recipe.digest == recipe.digest:
            return None
        for job in self.jobs.active():
            if job.kind == Kind.FINISH or (job.kind == Kind.TRAIN and job.key != recipe.digest):
                self._withdraw(job)
        return self._ask(Kind.TRAIN, recipe.digest, recipe=recipe.to_json())

    def draft(self, request: DraftRequest) -> Job:
        """For `request.result`. A draft that was asked for before is no longer wanted."""
        key = request.path(self._question.derived).name
        for job in self.jobs.active():
            if job.kind == Kind.DRAFT and job.key != key:
                self.cancel(job)
        return self._ask(Kind.DRAFT, key, request=request.to_json())

    def draft_job(self, request: DraftRequest) -> Job | None:
        return self.jobs.latest(Kind.DRAFT, request.path(self._question.derived).name)

    def label_added_files(self, run: Run) -> Job:
        """Has an older run label the files that were added after it."""
        return self._ask(Kind.LABEL_ADDED_FILES, self._key(run), run_id=run.id)

    def label_added_files_job(self, run: Run) -> Job | None:
        return self.jobs.latest(Kind.LABEL_ADDED_FILES, self._key(run))

    def map(self, run: Run, view: View) -> Job:
        """For `derived.map`. The plain view trains its variant first."""
        return self._ask(Kind.MAP, self._key(run, view), run_id=run.id, view=view)

    def map_job(self, run: Run, view: View) -> Job | None:
        return self.jobs.latest(Kind.MAP, self._key(run, view))

    def variants(self, run: Run, etas: Sequence[float]) -> Job:
        """For `derived.variant`: `[0]` is plain training, and `SWEEP_ETAS` the sweep."""
        return self._ask(Kind.VARIANTS, self._key(run, *etas), run_id=run.id, etas=list(etas))

    def variants_job(self, run: Run, etas: Sequence[float]) -> Job | None:
        return self.jobs.latest(Kind.VARIANTS, self._key(run, *etas))

    def label_file(self, run: Run, table: Table, text_column: str) -> Job:
        """Labels a table without adding it to the project. The last such file is kept until the next."""
        file = NewFile.store(self._question.derived.folder, run, column_texts(table, text_column))
        for job in self.jobs.active():
            if job.kind == Kind.LABEL_NEW_FILE and job.key != file.key:
                self.cancel(job)
        return self._ask(Kind.LABEL_NEW_FILE, file.key, run_id=run.id)

    def file_predictions(self, job: Job, run: Run) -> Predictions | None:
        return NewFile(self._question.derived.folder, job.key).predictions(run)

    def file_warning(self, job: Job) -> str | None:
        """What to show beside `file_predictions`."""
        return NewFile(self._question.derived.folder, job.key).warning()

    def cancel(self, job: Job) -> None:
        jobs = self.jobs
        if not jobs.move(job, "queued", "cancelled") and jobs.move(job, "running", "cancelling"):
            timer = threading.Timer(_PATIENCE, self._insist, [job])
            timer.daemon = True
            timer.start()
        WORKER.wake(self._question.folder)

    def _cancel_for_deleted_runs(self) -> None:
        jobs, deleted, latest = self.jobs, self._question.runs.deleted(), self._question.runs.latest()
        unfinished = latest.recipe.digest if latest and latest.is_sample else None
        for job in jobs.active():
            if jobs.arguments(job).get("run_id") in deleted or (job.kind == Kind.FINISH and job.key != unfinished):
                self._withdraw(job)

    def cancel_all(self) -> None:
        for job in self.jobs.active():
            self._withdraw(job)
            self.wait(job, 10)

    def wait(self, job: Job, seconds: float = 600) -> Job:
        """The job's state when it has ended, or after so many seconds."""
        deadline = time.monotonic() + seconds
        while (job := self.jobs.get(job.id) or job).is_active and time.monotonic() < deadline:
            time.sleep(0.02)
        return job

    def _insist(self, job: Job) -> None:
        """A download or a library's inner loop does not notice that it was cancelled."""
        if (now := self.jobs.get(job.id)) and now.state == "cancelling":
            WORKER.restart(job.worker)

    def _key(self, run: Run, *details: object) -> str:
        return " ".join(map(str, (run.id, self._question.derived.files_key(), *details)))

    def _index_if_small(self) -> None:
        """Quicker than waiting for a worker that is still starting."""
        derived, rows = self._question.derived, self._question.rows()
        if not derived.is_indexed() and sum(map(len, rows.texts)) < _SMALL_CORPUS:
            kept = self._question.choices.kept_boilerplate()
            derived.as_of(rows.files.ids, kept).save_index(Corpus(rows.texts, keep_boilerplate=kept))

    def _wanted_settings(self) -> list[Settings]:
        """Those of the next run, and of the run in use."""
        run = self._question.runs.in_use()
        return [self._question.choices.settings(), *([run.settings] if run else [])]

    def _cancel_unwanted_embedding(self) -> None:
        """Trying out another method must not leave hours of work running for it."""
        wanted = [self._question.derived.embeddings_path(each).name for each in self._wanted_settings()]
        for job in self.jobs.active():
            if job.kind == Kind.EMBED and job.key not in wanted and job.state != "cancelling":
                self._withdraw(job)

    def _withdraw(self, job: Job) -> None:
        """Unlike a job that the user cancelled, it starts by itself if it is needed again."""
        self.cancel(job)
        self._tried.discard((job.kind, job.key))

    def _due(self) -> Iterator[tuple[Kind, str, dict[str, Any]]]:
        question = self._question
        run, latest = question.runs.in_use(), question.runs.latest()
        if not question.derived.is_indexed():
            yield Kind.INDEX, question.derived.word_index_path().name, {}
        for each in self._wanted_settings():
            if not question.derived.is_embedded(each):
                yield Kind.EMBED, question.derived.embeddings_path(each).name, {"settings": each.to_json()}
        if latest and latest.is_sample and not any(job.kind == Kind.TRAIN for job in self.jobs.active()):
            yield Kind.FINISH, latest.recipe.digest, {}
        if run and not run.is_sample and question.runs.unlabelled(run):
            yield Kind.LABEL_ADDED_FILES, self._key(run), {"run_id": run.id}

    def _ask(self, kind: Kind, key: str, **arguments: Any) -> Job:
        job = self.jobs.add(kind, key, WORKER.start(), arguments)
        WORKER.wake(self._question.folder)
        return job


@lru_cache(maxsize=32)
def work(question: Question) -> Work:
    """The same one each time, since it remembers what has been tried."""
    return Work(question)


def delete_project(project_id: str) -> None:
    """Stops its jobs first."""
    questions = []
    with suppress(WTCError):  # a damaged project can be deleted too
        questions = library.open_project(project_id).questions(with_removed=True)
        for question in questions:
            work(question).cancel_all()
    library.delete_project(project_id)
    work.cache_clear()
    for question in questions:
        WORKER.wake(question.folder)  # so that it drops the texts from its memory
