"""What can be done with the texts inside a lasso."""

import numpy as np
import streamlit as st

from pages.components.actions import safely, tell
from pages.components.corrections import correct_control
from pages.components.text_list import TEXTS_PER_PAGE, text_list
from pages.components.widgets import counted, hint, notice, paged, quote
from wtc_core.discover.themes import Theme, find_themes
from wtc_core.project.labels import Labels
from wtc_core.project.project import Project
from wtc_core.words.index import WordIndex


def lasso_panel(project: Project, labels: Labels, index: WordIndex, rows: list[int]) -> None:
    if not rows:
        with st.container(border=True):
            st.subheader("Draw around some dots", anchor=False)
            hint("Each dot is a text, near those like it. Point at one to read it.")
            hint("Drag a loop around some to list them, correct them, or make a new class of them.")
            hint("Look for islands, and for places where colours mix.")
        return
    listing, themes = st.tabs(
        [f"{counted(len(rows), 'text')} selected", "Suggest a class"], key="lasso-tab", on_change="rerun"
    )
    if themes.open:
        with themes:
            _themes(project, labels, index, np.array(rows))
    else:
        with listing:
            correct_control(project, labels, rows, "lasso")
            texts = st.container()
            shown = paged(np.array(rows), TEXTS_PER_PAGE, f"lasso-{len(rows)}")
            with texts:
                text_list(project, labels, shown, 290)


def _themes(project: Project, labels: Labels, index: WordIndex, rows: np.ndarray) -> None:
    texts, meaning = project.batches.rows().texts, project.derived.meaning(labels.run.settings)
    themes = [] if meaning is None else find_themes(index, texts, meaning, rows, most=3)
    if not themes:
        notice("No theme stands out here. Draw around more texts.")
    for number, theme in enumerate(themes):
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, wrap=False):
                key = f"theme-{number}-{hash(theme.words)}"
                st.text_input("Name of the class", theme.name, key=key, label_visibility="collapsed")
                st.button("Add class", f"add-{key}", on_click=safely(_add), args=[project, theme, key])
            hint(f"{counted(theme.texts, 'text')}: {', '.join(theme.words)}")
            st.html("".join(quote(texts[r], theme.words, index.language, 140) for r in theme.example_rows[:2]))


def _add(project: Project, theme: Theme, key: str) -> None:
    project.classes.add(st.session_state[key], theme.words)
    tell(f"Added the class “{st.session_state[key]}”. Train again to use it.")
