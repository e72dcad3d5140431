"""Is it changing?"""

import numpy as np
import streamlit as st

from pages.components.chart import chart
from pages.components.classes import colours_of
from pages.components.widgets import hint, notice
from pages.results.choosing import ask_for, choose_base, choose_date, choose_sentiment, controls, saved
from pages.results.frame import counted_analysis, ranked
from pages.results.grid import Block, grid
from pages.results.reading import read_texts, topic_title
from wtc_core.figures.finding_figures import topic_colours, trend_figure
from wtc_core.project.analysis import saved_choices
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope
from wtc_core.stats.crosstab import HIGHER, LOWER, SMALL
from wtc_core.stats.findings import VERBS
from wtc_core.stats.significance import SMALL_BASE
from wtc_core.stats.tally import BOTH_ERRORS, SAMPLING_ERROR
from wtc_core.stats.trend import Trend

_LINES_AT_FIRST, _MOST_LINES = 3, 8


def is_it_changing(question: Question, labels: Labels, scope: Scope) -> None:
    row = controls()
    analysis = counted_analysis(question, labels, scope, row)
    with row:
        choose_date(question)
        if trend := analysis.trend():
            st.selectbox(
                "Per", format_func=str.capitalize, width=120, **saved(question, "period", trend.offered, trend.period)
            )
            trend = analysis.trend(choose_sentiment(labels))
        choose_base(question)
    if trend:
        undated = f" With no date: {trend.undated:,}." * bool(trend.undated)
        _over_time(question, labels, trend, analysis.base_note + undated)
        _this_against_last(question, labels, trend)
    elif saved_choices(question).date and not analysis.choices.date:
        notice("Some of these dates could have the day or the month first. Say which, above.")
    elif analysis.choices.date:
        notice("None of these texts has a date.")
    else:
        ask_for(question, "dates", "Choose the column that holds the dates.", "Your table has no column of dates.")


def _over_time(question: Question, labels: Labels, trend: Trend, base_note: str) -> None:
    changes = [change for change in (trend.latest, trend.drift) if change]
    has_changed = np.any([np.zeros(len(trend.topics)), *(change.marks for change in changes)], 0)
    titles = {f"All of {each.name}" if each.kind == "theme" else each.name: k for k, each in enumerate(trend.topics)}
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        hint(f"{_verdict(trend, int(has_changed.sum()))} Click a point to read its texts.")
        picked = st.multiselect(
            "Lines",
            titles,
            placeholder="Choose the lines",
            max_selections=_MOST_LINES,
            select_all=False,
            label_visibility="collapsed",
            width=420,
        )
        is_corrected = trend.checked is not None and st.checkbox("Corrected by the check")
    shown = [titles[title] for title in picked] or _lines_at_first(trend)
    figure = trend_figure(trend, shown, topic_colours(trend.topics, colours_of(question, labels)), is_corrected)
    errors = f"Periods with too few blind answers are not drawn. {BOTH_ERRORS}" if is_corrected else SAMPLING_ERROR
    note = (
        f"{base_note} The last date is {trend.last_date.day} {trend.last_date:%b %Y}. {errors} "
        f"A dotted line moves no more than chance would. {SMALL} A base under {SMALL_BASE}."
    )
    heading = f"What people {VERBS[trend.mentions.sentiment]}, by {trend.period}"
    if clicked := chart(figure, "trend", heading, note, takes_clicks=True):
        topic, period = clicked
        read_texts(
            question, labels, trend.rows(topic, period), f"{topic_title(trend.mentions, topic)} · {trend.names[period]}"
        )


def _lines_at_first(trend: Trend) -> list[int]:
    """The largest real changes, one to a theme, and then the largest themes."""
    moved = np.zeros(len(trend.topics))
    for change in filter(None, (trend.latest, trend.drift)):
        moved = np.fmax(moved, np.abs(change.marks * np.diff(change.tally.shares)[:, 0]))
    by_theme: dict[str, int] = {}
    for k in np.argsort(-moved, kind="stable").tolist():
        by_theme.setdefault(trend.topics[k].theme or trend.topics[k].name, k)
    return list(by_theme.values())[:_LINES_AT_FIRST]


def _verdict(trend: Trend, changed: int) -> str:
    if trend.latest is None:
        return f"All the dates are in one {trend.period}, so there is nothing to compare."
    if changed:
        return f"{changed} of the themes and classes changed by more than chance would give."
    return "Nothing changed by more than chance would give."


def _this_against_last(question: Question, labels: Labels, trend: Trend) -> None:
    if trend.latest is None:
        return
    headings = f"The latest {trend.period} against the one before", "The later half of the answers against the earlier"
    changes = [change for change in (trend.latest, trend.drift) if change]
    blocks = [
        Block(heading, change.names, change.tally, np.column_stack([0 * change.marks, change.marks]))
        for heading, change in zip(headings, changes, strict=False)
    ]
    shown = ranked(range(len(trend.topics)), trend.mentions)
    if clicked := grid("changes", trend.topics, shown, blocks, trend.mentions.is_weighted):
        block, topic, side = clicked
        rows, change = trend.mentions.rows(topic), changes[block]
        title = f"{topic_title(trend.mentions, topic)} · {change.names[side]}"
        read_texts(question, labels, rows[change.of_row[rows] == side], title)
    hint(
        f"{HIGHER} {LOWER} A rise or a fall beyond what sampling error explains, allowing for the number of "
        "comparisons. A change in who answers, or in what they were asked, shows as a change too."
    )
