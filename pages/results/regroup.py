"""Merging, ordering and leaving out a column's values, and banding its numbers."""

import re

import pandas as pd
import streamlit as st

from pages.components.upload import column_titles
from pages.components.widgets import hint, notice
from wtc_core.project.analysis import analysis_table, change_choices, saved_choices
from wtc_core.project.question import Question
from wtc_core.stats.columns import Column, read_column
from wtc_core.stats.groups import MOST_GROUPS, Regrouping, band_starts

_MOST_VALUES = 300


def save_regrouping(question: Question, column: str, regrouping: Regrouping) -> None:
    change_choices(question, regroupings={**saved_choices(question).regroupings, column: regrouping})


@st.dialog("Edit the groups", width="medium")
def edit_groups(question: Question) -> None:
    choices, table = saved_choices(question), analysis_table(question.rows())
    name = st.selectbox("Column", choices.by, format_func=column_titles(table).__getitem__)
    column, regrouping = read_column(table, name), choices.regroupings.get(name, Regrouping())
    with st.form(f"regroup {name}", border=False):
        edited = _bands(column, regrouping) if column.is_banded else _values(column, regrouping)
        with st.container(horizontal=True):
            is_saved, is_reset = st.form_submit_button("Save", type="primary"), st.form_submit_button("As in the file")
    if is_reset or (is_saved and edited):
        save_regrouping(question, name, Regrouping() if is_reset or not edited else edited)
        st.rerun()
    if is_saved:
        notice(f"Type up to {MOST_GROUPS - 1} numbers with spaces between them, such as 25 45 65.", "error")


def _values(column: Column, regrouping: Regrouping) -> Regrouping:
    hint(
        "Give values the same group to merge them. Empty a group to leave its value out. Change the numbers to reorder."
    )
    sizes = {column.values[k]: int(column.sizes[k]) for k in column.order[:_MOST_VALUES]}
    values = [value for value in dict.fromkeys([*regrouping.groups, *sizes]) if value in sizes]
    lines = [(value, sizes[value], regrouping.groups.get(value, value), float(n)) for n, value in enumerate(values, 1)]
    edited = st.data_editor(
        pd.DataFrame(lines, columns=["Value", "Rows", "Group", "Order"]),
        hide_index=True,
        disabled=["Value", "Rows"],
        column_config={"Order": st.column_config.NumberColumn(format="%g", width="small")},
        key=f"values of {column.name} {hash(tuple(regrouping.groups.items()))}",
    ).sort_values("Order", kind="stable")
    return Regrouping(dict(zip(edited["Value"], edited["Group"].fillna("").str.strip(), strict=True)))


def _bands(column: Column, regrouping: Regrouping) -> Regrouping | None:
    """Nothing if what was typed is not numbers."""
    starts = " ".join(f"{start:.12g}" for start in regrouping.starts or band_starts(column))
    typed = st.text_input("A new band starts at each of", starts, key=f"bands of {column.name} {starts}")
    hint("25 45 65 gives: under 25, 25 to 44, 45 to 64, and 65 or more.")
    parts = re.split(r"[,;]?\s+|;", typed.strip(" ,;"))
    if len(parts) >= MOST_GROUPS or not all(re.fullmatch(r"-?\d{1,15}(?:\.\d+)?", part) for part in parts):
        return None
    return Regrouping(regrouping.groups, tuple(sorted(set(map(float, parts)))))
