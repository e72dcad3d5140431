"""Grouping classes into themes."""

from html import escape

import streamlit as st

from pages.components.actions import safely
from pages.components.classes import NO_THEME, by_theme, listed
from pages.components.widgets import counted, hint
from wtc_core.errors import WTCError
from wtc_core.project.codebook import Codebook
from wtc_core.project.question import Question


def theme_heading(question: Question, book: Codebook, theme: str) -> None:
    members = by_theme(book)[theme]
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False, key=f"theme-{members[0]}"):
        size = counted(len(members), "class", "classes")
        st.html(f'<b class="theme">{escape(theme or NO_THEME)}</b><span class="hint beside">{size}</span>')
        if theme:
            with st.popover("Edit theme", type="tertiary", size="small", key=f"edit-theme-{members[0]}"):
                _form(question, book, theme, members)


def new_theme(question: Question, book: Codebook) -> None:
    with st.popover("New theme", icon=":material/account_tree:", size="small", disabled=not book.ids):
        _form(question, book, "", [])


def _form(question: Question, book: Codebook, theme: str, members: list[int]) -> None:
    names = listed(book, {class_id: each.name for class_id, each in book.by_id.items()})
    key = f"theme form {theme} {members}"
    with st.form(key, clear_on_submit=not theme, border=False, width=380):
        st.text_input("Name of the theme", theme, key=f"{key} name", placeholder="e.g. Staff")
        st.multiselect("Its classes", names, members, names.__getitem__, f"{key} classes")
        hint("A theme groups its classes on every page and in the export. It changes no label.")
        st.form_submit_button("Save theme", on_click=_save, args=[question, members, key], type="primary")


@safely
def _save(question: Question, members: list[int], key: str) -> None:
    name, chosen = st.session_state[f"{key} name"], st.session_state[f"{key} classes"]
    if chosen and not name.strip():
        raise WTCError("Give the theme a name.")
    if name.strip() and not (chosen or members):
        raise WTCError("Choose the classes that belong to this theme.")
    question.classes.set_theme(chosen, name, without=[class_id for class_id in members if class_id not in chosen])
