"""Stars on the texts that the report is to quote."""

from collections.abc import Sequence

import streamlit as st

from pages.components.actions import safely
from wtc_core.project.question import Question

_MOST_AT_ONCE = 20


def star_button(question: Question, rows: Sequence[int], key: str) -> None:
    if not 0 < len(rows) <= _MOST_AT_ONCE:
        return
    are_starred = set(rows) <= set(question.report.starred.read())
    label = "Star for the report" if len(rows) == 1 else f"Star {len(rows)} for the report"
    st.button(
        f"Remove the star{'s' * (len(rows) > 1)}" if are_starred else label,
        f"{key}-star-{are_starred}",  # so that a second click does not take back the first
        on_click=safely(question.report.starred.mark),
        args=[rows, not are_starred],
        type="tertiary",
        icon=":material/star:",
    )
