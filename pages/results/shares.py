"""The Results page's class shares."""

from functools import lru_cache

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.components.classes import colours_of
from pages.components.widgets import chart, hint, notice
from wtc_core.figures.share_figures import breakdown_figure, shares_figure
from wtc_core.project.files import Rows
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope, pooled_sample
from wtc_core.stats import breakdown
from wtc_core.stats.check import Sample
from wtc_core.stats.shares import FEWEST_ANSWERS, Shares, shares_notes, shares_table
from wtc_core.tables import AmbiguousDatesError, Table, column_dates, column_texts, table_bytes

_BY_FILE = -1
_CLASSES_AT_FIRST = 5
_DOTS_AT_FIRST = 50  # lines over time stay readable with more
_PERIODS_AT_FIRST = 15


def shares(project: Question, labels: Labels, scope: Scope) -> None:
    rows, members, sample = project.rows(), scope.inside, pooled_sample(project, labels)
    overall = labels.shares(members, sample)
    columns = {k: name for k, name in enumerate(rows.table.columns) if name != rows.column}
    if len(rows.files) > 1:
        columns = {_BY_FILE: "The file that a text came in"} | columns
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        by = st.selectbox(
            "Break down by",
            columns,
            None,
            columns.__getitem__,
            placeholder="Nothing",
            disabled=not columns,
            width=260,
        )
    for note in shares_notes(overall):
        hint(note)
    if by is None or not overall.texts:
        _basis(overall, labels)
        chart(shares_figure(labels.names, colours_of(project, labels), overall), "shares")
        table = shares_table(labels.names, overall)
    else:
        with controls:
            groups = _groups(rows, None if by == _BY_FILE else columns[by])
        table = _breakdown(labels, colours_of(project, labels), overall, groups, members, sample, controls)
    with controls:
        st.space("stretch")
        st.download_button(
            "Download as Excel",
            lambda: table_bytes(Table(table), ".xlsx"),
            "shares.xlsx",
            icon=":material/download:",
            on_click="ignore",
        )


def _basis(overall: Shares, labels: Labels) -> None:
    if overall.checked:
        notice(f"Corrected by {overall.answers:,} blind answers, with 95% intervals.", "success")
    else:
        notice(
            "Unchecked: these are the counts of the export, with the model's mistakes in them. "
            f"An accuracy check of these texts, with {FEWEST_ANSWERS} answers or more, corrects them.",
            "warning",
        )
    if labels.several:
        hint("A text can have several classes, so the shares can add up to more than 100%.")


def _groups(rows: Rows, column: str | None) -> breakdown.Groups:
    if column is None:
        return breakdown.Groups([f"{b.number}. {b.name}" for b in rows.files], rows.file_of_row, over_time=True)
    try:
        dates = _dates(rows, column, None)
    except AmbiguousDatesError as error:
        day_first = st.selectbox(
            f"{error.example} has",
            [True, False],
            None,
            lambda first: "The day first" if first else "The month first",
            help="For the dates that the rest of the column leaves in doubt.",
            width=180,
        )
        if day_first is None:
            notice(str(error))
            st.stop()
        dates = _dates(rows, column, day_first)
    if dates is None:
        return _by_value(rows, column)
    periods, usual = breakdown.periods_for(dates), breakdown.periods_for(dates, _PERIODS_AT_FIRST)[0]
    return breakdown.group_by_period(dates, st.selectbox("Per", periods, periods.index(usual), width=130))


@lru_cache(maxsize=4)
def _dates(rows: Rows, column: str, day_first: bool | None) -> pd.Series | None:
    return column_dates(rows.table, column, day_first)


@lru_cache(maxsize=4)
def _by_value(rows: Rows, column: str) -> breakdown.Groups:
    return breakdown.group_by_value(pd.Series(column_texts(rows.table, column)))


def _breakdown(
    labels: Labels,
    colours: list[str],
    overall: Shares,
    groups: breakdown.Groups,
    members: np.ndarray,
    sample: Sample | None,
    controls: DeltaGenerator,
) -> pd.DataFrame:
    by_group = breakdown.shares_by(groups, labels, members, sample)
    room = _CLASSES_AT_FIRST if groups.over_time else max(_DOTS_AT_FIRST // max(len(by_group), 1), 1)
    largest = np.argsort(-overall.counts[:-1], kind="stable")[: min(room, _CLASSES_AT_FIRST)].tolist()
    chosen = controls.multiselect(
        "Classes",
        range(len(labels.names)),
        format_func=labels.names.__getitem__,
        placeholder="The largest",
        width=380,
    )
    unchecked = sum(group.checked is None for group in by_group.values())
    # A line from a corrected share to an unchecked one would show the correction as a trend.
    is_mixed = 0 < unchecked < len(by_group)
    is_trend = groups.over_time and not is_mixed
    if is_mixed:
        notice("Only some groups are checked. Do not compare a filled dot with a hollow one.", "warning")
    chart(breakdown_figure(labels.names, colours, by_group, chosen or largest, is_trend), "breakdown")
    if unchecked:
        hint(
            f"Hollow dots are the model's unchecked counts: {unchecked} of the {len(by_group)} groups "
            f"had fewer than {FEWEST_ANSWERS} answers in the accuracy check."
        )
    if unchecked < len(by_group):
        hint("Filled dots are corrected by the group's own answers, with 95% intervals.")
    return breakdown.breakdown_table(labels.names, by_group)
