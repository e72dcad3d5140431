"""A saved project. It holds no state of its own: every call reads or writes the project's folder."""

import shutil
from pathlib import Path
from typing import Any

from wtc_core.errors import WTCError
from wtc_core.project.answers import Answers
from wtc_core.project.batches import Batch, Batches
from wtc_core.project.checks import Checks
from wtc_core.project.choices import Choices
from wtc_core.project.classes import Classes, tidy
from wtc_core.project.codebook import OTHER
from wtc_core.project.database import Database, check_format
from wtc_core.project.derived import Derived
from wtc_core.project.jobs import Jobs
from wtc_core.project.known import KnownLabels
from wtc_core.project.labels import Labels, corrections_in_force, lay_over
from wtc_core.project.new_file import NewFile
from wtc_core.project.recipe import Recipe
from wtc_core.project.runs import Run, Runs
from wtc_core.project.work import Work
from wtc_core.tables import Table
from wtc_core.words.classes import LabelClass, as_classes, check_names_differ, class_names

DATABASE = "project.sqlite"


class Project:
    def __init__(self, folder: Path) -> None:
        self.id = folder.name
        self.folder = folder
        self.database = database = Database(folder / DATABASE)
        check_format(database.fact("format"))
        self.batches = Batches(folder, database)
        self.choices = Choices(database)
        self.classes = Classes(database, self.choices)
        self.corrections = Answers(database, self.classes, "correction")
        self.checks = Checks(database, self.batches, Answers(database, self.classes, "check"))
        self.known = KnownLabels(database, self.batches, self.classes, self.choices)
        self.runs = Runs(folder, database, self.batches, self._after_deleting_a_run)
        self.derived = Derived(folder / "cache", self.batches.all, self.choices.kept_boilerplate)
        self.jobs = Jobs(self.derived.folder)
        self.work = Work(self)
        self._labels: dict[object, Labels] = {}

    def name(self) -> str:
        return self.database.fact("name")

    def rename(self, name: str) -> None:
        if not name.strip():
            raise WTCError("A project needs a name.")
        self.database.set_fact("name", " ".join(name.split())[:120])

    def cut_off(self) -> float:
        """Texts with a lower confidence export as unsure."""
        return self.database.fact("cut-off", 0.0)

    def set_cut_off(self, confidence: float) -> None:
        self.database.set_fact("cut-off", float(confidence))

    def report_has_texts(self) -> bool:
        return self.database.fact("report has texts", True)

    def set_report_has_texts(self, has_texts: bool) -> None:
        self.database.set_fact("report has texts", has_texts)

    def labels(self, run: Run | None = None) -> Labels | None:
        """Of the run in use, unless another is named. None before the first run."""
        run = run or self.runs.in_use()
        if run is None:
            return None
        book, other = self.classes.read(), self.choices.settings().other
        key = (
            run,
            book.version,
            other,
            self.corrections.serial(),
            self.batches.all(),
            self.runs.unlabelled(run),
        )
        labels = self._labels.get(key)
        if labels is None:
            labels = lay_over(run, self.runs.predictions(run), book, other, self.corrections.read())
            self._labels = dict([*list(self._labels.items())[-2:], (key, labels)])
        return labels

    def recipe(self) -> Recipe:
        """What Train would use now."""
        with self.database.transaction(writes=False):
            book, settings = self.classes.read(), self.choices.settings()
            class_ids = {*book.ids, OTHER} if settings.other or settings.multi_label else set(book.ids)
            corrections = corrections_in_force(self.corrections.read(), class_ids)
            for row in self.checks.rows():
                corrections.pop(row, None)
            return Recipe(book, settings, corrections, len(self.batches.all()), self.choices.kept_boilerplate())

    def set_fits_none(self, name: str | None, seen: dict[str, Any] | None = None) -> None:
        """Names the class for texts that fit none of the others, or with None switches it off."""
        with self.database.transaction():
            if name is not None:
                name = tidy(LabelClass(name)).name
                classes = self.classes.read().classes
                as_classes([*classes, LabelClass(name)])
                check_names_differ(class_names(classes, name), tolerated=class_names(classes, None))
            self.choices.change(seen, other=name)

    def add_batch(self, table: Table, name: str, text_column: str) -> Batch:
        """The run in use labels it, so that a trend reflects the data and not a change of model."""
        batch = self.batches.add(table, name, text_column)
        self.work.prepare()
        return batch

    def import_corrections(self, column: str) -> list[int]:
        """Labels in a column become corrections, but never replace one. Returns their rows."""
        answers = self.known.of_column(column).answers()
        with self.database.transaction():
            for row in corrections_in_force(self.corrections.read(), {*self.classes.read().ids, OTHER}):
                answers.pop(row, None)
            self.corrections.save(answers)
            if self.known.column() == column:  # a model cannot be scored on what it was taught
                self.known.choose(None)
        return list(answers)

    def clear_deleted_runs(self) -> None:
        """Removes their files. The worker does so after each job too, for what a kill or the job left behind."""
        deleted = self.runs.deleted()
        for run_id in deleted:
            shutil.rmtree(self.runs.folder_of(run_id), ignore_errors=True)
        self.derived.remove_of_runs(deleted)
        NewFile.remove_of_runs(self.derived.folder, deleted)

    def _after_deleting_a_run(self) -> None:
        self.work.cancel_for_deleted_runs()
        self.clear_deleted_runs()
