"""A text column with its own classes, settings, answers and runs. Every call reads or writes the project's folder."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wtc_core.labels.predictions import Predictions
from wtc_core.project.answers import Answers, move_answers
from wtc_core.project.assisted import Assisted
from wtc_core.project.checks import Checks
from wtc_core.project.choices import Choices
from wtc_core.project.classes import Classes
from wtc_core.project.codebook import OTHER
from wtc_core.project.derived import Derived
from wtc_core.project.files import File, Files, Rows
from wtc_core.project.following import with_deleted
from wtc_core.project.known import KnownLabels
from wtc_core.project.labels import Labels, corrections_in_force, lay_over, with_assistant
from wtc_core.project.matching import paired
from wtc_core.project.new_file import NewFile
from wtc_core.project.recipe import Recipe
from wtc_core.project.report_plan import ReportPlan
from wtc_core.project.runs import Run, Runs
from wtc_core.project.store import Store

_LABELS_KEPT = 3


class Question:
    def __init__(self, project_folder: Path, store: Store, files: Files, column: str) -> None:
        self.project_id, self.id, self.column = project_folder.name, store.question, column
        self.folder = question_folder(project_folder, self.id)
        self.files = files
        self.classes = Classes(store)
        self.choices = Choices(store, self.classes)
        self.corrections = Answers(store, files, self.classes)
        self.assisted = Assisted(store, files, self.classes)
        self.checks = Checks(store, files, self.classes, column)
        self.known = KnownLabels(store, files, column, self.classes, self.corrections)
        self.runs = Runs(self.folder, store, files, self.clear_deleted)
        self.derived = Derived(self.folder / "cache", lambda: files.all().ids, self.choices.kept_boilerplate)
        self.report = ReportPlan(store, files)
        self._store = store
        self._labels: dict[object, Labels] = {}

    def rows(self) -> Rows:
        return self.files.rows(self.column)

    def cut_off(self) -> float:
        """Texts with a lower confidence are unsure, in the export and in every count."""
        return self._store.fact("cut-off", 0.0)

    def set_cut_off(self, confidence: float) -> None:
        self._store.set_fact("cut-off", float(confidence))

    def results_choices(self) -> dict[str, Any]:
        """The whole project's, for `project.analysis`."""
        return Store(self._store.database).fact("results", {})

    def change_results_choices(self, changes: dict[str, Any]) -> None:
        with self._store.database.transaction():
            Store(self._store.database).set_fact("results", self.results_choices() | changes)

    def labels(self, run: Run | None = None, *, as_trained: bool = False) -> Labels | None:
        """Of the run in use, unless another is named. None before the first run.

        `as_trained` keeps the run's classes that were deleted since, for comparing runs.
        """
        with self._store.database.transaction(writes=False):
            run = run or self.runs.in_use()
            if run is None:
                return None
            book, cut_off, files = self.classes.read(), self.cut_off(), self.files.all()
            serials = self.corrections.serial(), self.assisted.serial()
            key = run, book.version, as_trained, cut_off, serials, files, self.runs.unlabelled(run)
            if labels := self._labels.get(key):
                return labels
            run, corrections, sentiments = self.runs.get(run.id), self.corrections.read(), self.corrections.sentiments()
            assisted, unasked = self.assisted.read(), self.corrections.unasked()
        book = with_deleted(book, run.codebook) if as_trained else book
        labels = with_assistant(
            lay_over(run, self.runs.predictions(run), book, corrections, cut_off, sentiments, unasked), assisted
        )
        self._labels = dict([*self._labels.items(), (key, labels)][-_LABELS_KEPT:])
        return labels

    def labels_of_new_file(self, run: Run, predictions: Predictions) -> Labels:
        """Under today's classes and cut-off, like the project's own."""
        return lay_over(run, predictions, self.classes.read(), {}, self.cut_off())

    def recipe(self) -> Recipe:
        """What Train would use now."""
        with self._store.database.transaction(writes=False):
            book, files = self.classes.read(), self.files.all()
            class_ids = {*book.ids, OTHER} if book.other or book.several else set(book.ids)
            corrections = corrections_in_force(self.corrections.read(), class_ids)
            assisted = corrections_in_force(self.assisted.read(), class_ids)
            for row in self.checks.rows():
                corrections.pop(row, None)
                assisted.pop(row, None)
            unasked = {row: ids for row, ids in self.corrections.unasked().items() if row in corrections}
            if not book.several:  # "none" may have meant just the class that has come since
                corrections = {row: ids for row, ids in corrections.items() if ids != (OTHER,) or row not in unasked}
                unasked = {}
            settings, kept = self.choices.settings(), self.choices.kept_boilerplate()
            given = self.corrections.sentiments() if settings.sentiment else {}
            living = {row: {i: own[i] for i in own.keys() & book.label_names} for row, own in given.items()}
            sentiments = {row: own for row, own in living.items() if own and row in corrections}
            return Recipe(book, settings, corrections, files.ids, files, kept, sentiments, assisted, unasked)

    def follow_removal(self, old: File) -> None:
        move_answers(self._store, old.id, None, {})

    def follow_replacement(self, old: File, old_texts: Sequence[str], new: File, new_texts: Sequence[str]) -> None:
        """An answer stays with its text."""
        places = paired(old_texts, new_texts)
        move_answers(self._store, old.id, new.id, places)
        for marked in (self.report.starred, self.report.struck):
            marked.move(old.id, new.id, places)
        if len(places) == old.size == new.size:
            self.checks.hand_over(old.id, new.id, places)

    def clear_deleted(self) -> None:
        """What deleted runs and removed files left on the disk. The worker does this after each job, for a kill."""
        deleted = self.runs.deleted()
        for run_id in deleted:
            shutil.rmtree(self.runs.folder_of(run_id), ignore_errors=True)
        self.derived.remove_of_runs(deleted)
        NewFile.remove_of_runs(self.derived.folder, deleted)
        self.files.clear_removed(self.folder.glob("runs/*/*-*"))


def question_folder(project_folder: Path, question_id: int) -> Path:
    return project_folder / "questions" / f"{question_id:d}"
