"""A question's findings, under the choices that the user saved on the Results page."""

from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from wtc_core.project.files import Rows
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope, pooled_sample, scopes
from wtc_core.stats.analysis import Analysis, AnalysisChoices
from wtc_core.stats.columns import read_dates
from wtc_core.tables import AmbiguousDatesError, Table

_WITH_FILES: WeakKeyDictionary[Table, Table] = WeakKeyDictionary()


def analysis_table(rows: Rows) -> Table:
    """With several files, it ends with a column for the file that each row came in."""
    if len(rows.files) < 2:
        return rows.table
    if rows.table not in _WITH_FILES:
        names = np.array([f"{file.number}. {file.name}" for file in rows.files], object)
        _WITH_FILES[rows.table] = rows.table.with_columns({"File": names.repeat([file.size for file in rows.files])})
    return _WITH_FILES[rows.table]


def saved_choices(question: Question) -> AnalysisChoices:
    """A project's questions share them, as they share their respondents. Columns that have gone are left out."""
    choices, columns = AnalysisChoices.from_json(question.results_choices()), analysis_table(question.rows()).columns
    gone: dict[str, Any] = {name: "" for name in ("weight", "date", "number") if getattr(choices, name) not in columns}
    return replace(choices, by=tuple(name for name in choices.by if name in columns), **gone)


def change_choices(question: Question, **changes: Any) -> None:
    """By the names of the fields of `AnalysisChoices`."""
    if "date" in changes:  # what was said of one column's dates does not hold for another's
        changes = {"day_first": None, "period": ""} | changes
    changed = AnalysisChoices(**changes).to_json()
    question.change_results_choices({name: changed[name] for name in changes})


def saved_scope(question: Question) -> Scope:
    """The files that the results are for: all of them, unless the user chose some that are still there."""
    every, wanted = scopes(question), tuple(question.results_choices().get("files", ()))
    return next((scope for scope in every if scope.file_ids == wanted), every[0])


def choose_scope(question: Question, scope: Scope) -> None:
    # "All" is not saved as today's files, so that it takes in the next one too.
    question.change_results_choices({"files": () if scope.file_ids == scope.files.ids else scope.file_ids})


def analysis_of(question: Question, labels: Labels, scope: Scope | None = None) -> Analysis:
    """Of the saved files, unless `scope` names others. Dates wait until the user has said which way round they are."""
    choices, table = saved_choices(question), analysis_table(question.rows())
    try:
        if choices.date and read_dates(table, choices.date, choices.day_first) is None:
            choices = replace(choices, date="")
    except AmbiguousDatesError:
        choices = replace(choices, date="")
    members, classes = (scope or saved_scope(question)).inside, list(labels.book.by_id.values())
    return Analysis(labels, classes, table, choices, members, pooled_sample(question, labels))
