"""Choosing the columns whose groups a table, a report or an export compares."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from pages.components.actions import bound
from pages.components.upload import column_titles
from wtc_core.project.analysis import analysis_table
from wtc_core.project.library import open_project
from wtc_core.project.question import Question
from wtc_core.stats.columns import column_kinds


def offered_columns(question: Question, kind: str) -> list[str]:
    """`kind` is a field of `ColumnKinds`."""
    texts = {each.column for each in open_project(question.project_id).questions()}
    return [name for name in getattr(column_kinds(analysis_table(question.rows())), kind) if name not in texts]


def pick_breakdowns(
    question: Question, label: str, saved: Sequence[str], save: Callable[[list[str]], object], **options: Any
) -> None:
    """`options` are those of `st.multiselect`."""
    widget = bound(f"{label} {question.project_id} {question.id}", list(saved), save)
    st.multiselect(
        label,
        dict.fromkeys([*offered_columns(question, "groups"), *saved]),
        widget.pop("value"),
        column_titles(analysis_table(question.rows())).__getitem__,
        placeholder="Columns, such as a region or a rating",
        select_all=False,
        **widget | options,
    )
