"""The controls that the Results page's questions share. What shapes a figure is saved with the project."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from pages.components.actions import bound
from pages.components.breakdowns import offered_columns, pick_breakdowns
from pages.components.upload import column_titles
from pages.components.widgets import hint, notice
from wtc_core.figures.finding_figures import top_lines
from wtc_core.labels.sentiment import Sentiment
from wtc_core.project.analysis import analysis_table, change_choices, saved_choices
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.stats.columns import read_dates
from wtc_core.stats.mentions import Topic
from wtc_core.tables import AmbiguousDatesError

_SENTIMENTS = {"All mentions": None, "Praise": Sentiment.POSITIVE, "Complaints": Sentiment.NEGATIVE}
_DEPTHS = ("Themes", "Classes", "Both")


def controls() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")


def saved(question: Question, name: str, options: Sequence[Any] | None = None, value: Any = None) -> dict[str, Any]:
    """The arguments that tie a widget to one of the saved choices."""
    value = getattr(saved_choices(question), name) if value is None else value
    return bound(f"results {name}", value, lambda new: change_choices(question, **{name: new}), options)


def choose_groups(question: Question) -> None:
    def save(by: list[str]) -> None:
        change_choices(question, by=tuple(by))

    pick_breakdowns(question, "Compare the groups in", saved_choices(question).by, save, width=380, wrap=True)


def choose_date(question: Question) -> None:
    """Asks which way round the dates are, where the column does not settle it."""
    _choose_column(question, "date", "Dates", "dates")
    if not (column := saved_choices(question).date):
        return
    try:
        read_dates(analysis_table(question.rows()), column)
    except AmbiguousDatesError as error:
        ways = {None: "Choose…", True: "The day first", False: "The month first"}
        about = "For the dates that the rest of the column leaves in doubt."
        widget = saved(question, "day_first", list(ways))
        st.selectbox(f"{error.example} has", format_func=ways.__getitem__, help=about, width=170, **widget)


def choose_number(question: Question) -> None:
    _choose_column(question, "number", "Rating or other number", "numbers")


def choose_base(question: Question) -> None:
    """At the end of the row of controls."""
    st.space("stretch")
    is_weighted = bool(saved_choices(question).weight)
    with st.popover("Base: weighted" if is_weighted else "Base and weight", key="base"), st.container(width=340):
        st.checkbox("Count non-answers in the base", **saved(question, "with_non_answers"))
        hint("Such as “Nothing” and “n/a”. Empty cells are never counted.")
        _choose_column(question, "weight", "Weight by", "weights", 340)
        hint("These hold for every table and chart, and for the report.")


def choose_sentiment(labels: Labels) -> Sentiment | None:
    if not labels.final.has_sentiment:
        return None
    return _SENTIMENTS[_switch("Count", list(_SENTIMENTS), "All mentions")]


def choose_lines(topics: Sequence[Topic]) -> list[int]:
    has_themes = any(topic.kind == "theme" for topic in topics)
    depth = _switch("Show", _DEPTHS, "Both") if has_themes else "Both"
    if depth == "Themes":
        return top_lines(topics)
    return [k for k, topic in enumerate(topics) if depth == "Both" or topic.kind != "theme"]


def ask_for(question: Question, kind: str, prompt: str, missing: str) -> None:
    notice(prompt if offered_columns(question, kind) else missing)


def _switch(label: str, options: Sequence[str], default: str) -> str:
    key = f"results {label}"
    return st.segmented_control(label, options, default=default, required=True, key=key, persist_state="session")


def _choose_column(question: Question, choice: str, label: str, kind: str, width: int = 220) -> None:
    titles = column_titles(analysis_table(question.rows())) | {"": "None"}
    widget = saved(question, choice, ["", *offered_columns(question, kind)])
    st.selectbox(label, format_func=titles.__getitem__, width=width, **widget)
