"""Choosing the columns whose groups a report or an export compares."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages.components.actions import bound
from wtc_core.project.analysis import analysis_table
from wtc_core.project.library import open_project
from wtc_core.project.question import Question
from wtc_core.stats.columns import column_kinds, wording_of


def pick_breakdowns(question: Question, label: str, saved: Sequence[str], save: Callable[[list[str]], object]) -> None:
    table = analysis_table(question.rows())
    texts = {each.column for each in open_project(question.project_id).questions()}
    offered = dict.fromkeys([*(name for name in column_kinds(table).groups if name not in texts), *saved])
    widget = bound(f"{label} {question.project_id} {question.id}", list(saved), save)
    st.multiselect(
        label,
        offered,
        widget.pop("value"),
        lambda name: wording_of(table, name),
        placeholder="Columns, such as a region or a rating",
        **widget,
    )
