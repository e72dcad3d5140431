"""What both exports offer: extra columns, and the download buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pages.components.widgets import file_stem, hint, notice
from wtc_core.errors import WTCError
from wtc_core.project.label_columns import ExportOptions
from wtc_core.tables import Table, count_guarded
from wtc_core.tables.write import check_fits, guard_note

_MIME = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".csv": "text/csv",
    ".sav": "application/x-spss-sav",
}


def export_options() -> ExportOptions:
    return ExportOptions(
        st.checkbox("Add each class's probability", key="probabilities", persist_state="session"),
        st.checkbox("Add a 0/1 column per class, for pivot tables", key="indicators", persist_state="session"),
        st.checkbox("Add the passage behind each label", key="evidence", persist_state="session"),
    )


def downloads(name: str, build: Callable[..., bytes], key: object, table: Table, added: dict[str, Any]) -> None:
    """`build(suffix, exact=…)` makes a file of `table`, which `key` stands for, and the `added` columns."""
    problems, guarded = _look_over(key, table)
    guarded += count_guarded(Table(pd.DataFrame(added)))

    def button(label: str, suffix: str, exact: bool = False) -> None:
        st.download_button(
            label,
            partial(build, suffix, exact=exact),
            f"{file_stem(name)}-labelled{'-exact' * exact}{suffix}",
            _MIME[suffix],
            on_click="ignore",
            type="secondary" if exact or suffix == ".sav" else "primary",
            icon=":material/download:",
            disabled=suffix in problems,
        )

    with st.container(horizontal=True):
        button("Download Excel", ".xlsx")
        button("Download CSV", ".csv")
        button("Download SPSS", ".sav")
    for problem in problems.values():
        notice(problem, "warning")
    if guarded:
        hint(f"{guard_note(guarded)} The exact CSV has none: it is for other programs, not for Excel.")
        button("Download exact CSV", ".csv", exact=True)


@st.cache_resource(max_entries=8, show_spinner=False)
def _look_over(key: object, _table: Table) -> tuple[dict[str, str], int]:
    """Why a format cannot hold the table, and how many cells a CSV guards. A download cannot show a message."""
    problems = {}
    for suffix in _MIME:
        try:
            check_fits(_table, suffix)
        except WTCError as error:
            problems[suffix] = str(error)
    return problems, count_guarded(_table)
