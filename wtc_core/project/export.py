"""The user's table with every question's labels, and the sheets that go with it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from wtc_core.errors import WTCError
from wtc_core.project.analysis import analysis_of
from wtc_core.project.files import File
from wtc_core.project.label_columns import ExportOptions, for_question, label_columns
from wtc_core.project.labels import Labels
from wtc_core.project.project import Project
from wtc_core.project.question import Question
from wtc_core.project.samples import pooled_sample, scopes
from wtc_core.project.workbook import extra_sheets
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.shares import shares_table
from wtc_core.tables import Table, table_bytes


class Export:
    """Of each question that has a run, with all that is saved by now. Of one `file`, or of all."""

    def __init__(self, project: Project, file: File | None = None, run_ids: Mapping[int, int] | None = None) -> None:
        """`run_ids` has, by the id of a question, the run to take in place of the one in use."""
        self._tables = project.files.tables()
        self._file = next((each for each in self._tables.files if file and each.id == file.id), None)
        if file and not self._file:
            raise WTCError(f"“{file.name}” is not in the project any more.")
        questions = project.questions()
        self._has_several_questions = len(questions) > 1
        self.labels: dict[Question, Labels] = {}
        for question in questions:
            run_id = (run_ids or {}).get(question.id)
            if labels := question.labels(question.runs.get(run_id) if run_id else None):
                self.labels[question] = labels
        if not self.labels:
            raise WTCError("There are no labels yet. Train first.")

    @property
    def original(self) -> Table:
        return self._tables.of(self._file) if self._file else self._tables.whole

    def added_columns(self, options: ExportOptions, most: int | None = None) -> dict[str, Any]:
        start = self._file.start if self._file else 0
        part = slice(start, start + len(range(len(self.original))[:most]))
        columns: dict[str, Any] = {}
        for question, labels in self.labels.items():
            own = label_columns(
                labels.take(part), options, question.rows().texts[part], labels.quoter, labels.book.several
            )
            columns |= for_question(own, question.column) if self._has_several_questions else own
        files = self._tables.files
        if self._file is None and len(files) > 1:
            names = np.repeat(np.array([each.name for each in files], object), [each.size for each in files])
            columns["source_file"] = names[part]
        return columns

    def table(self, options: ExportOptions, most: int | None = None) -> Table:
        """`most` cuts it short, for a preview."""
        table = self.original if most is None else self.original.take(range(min(most, len(self.original))))
        return table.with_columns(self.added_columns(options, most))

    def shares_sheet(self) -> pd.DataFrame:
        """For each question, of all rows and, if there are several files, of each."""
        parts = []
        for question, labels in self.labels.items():
            wanted = [scope for scope in scopes(question) if not self._file or scope.file_ids == (self._file.id,)]
            sample = pooled_sample(question, labels)
            for scope in wanted:
                parts.append(shares_table(labels.names, labels.shares(scope.inside, sample)))
                if not self._file and len(self._tables.files) > 1:
                    parts[-1].insert(0, "rows", scope.name)
                if self._has_several_questions:
                    parts[-1].insert(0, "question", question.column)
        return pd.concat(parts, ignore_index=True)

    def analyses(self) -> dict[str, Analysis]:
        """By text column: of the exported rows, with the groups, weights and base that the Results page has."""
        found = {}
        for question, labels in self.labels.items():
            scope = next(each for each in scopes(question) if not self._file or each.file_ids == (self._file.id,))
            found[question.column] = replace(analysis_of(question, labels, scope), classes=labels.trained_classes)
        return found

    def to_bytes(self, suffix: str, options: ExportOptions, exact: bool = False) -> bytes:
        sheets = extra_sheets(self.shares_sheet(), self.analyses()) if suffix == ".xlsx" else None
        return table_bytes(self.table(options.for_file(suffix)), suffix, exact=exact, extra_sheets=sheets)
