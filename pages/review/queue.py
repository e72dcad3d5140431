"""The Review page's queue of the texts most worth a person's answer."""

import streamlit as st

from pages.components.actions import show_messages
from pages.components.answer_card import answer_card, sitting
from pages.components.corrections import new_corrections
from pages.components.setup import train_now
from pages.components.widgets import hint, notice
from wtc_core.project.browse import next_in_queue
from wtc_core.project.codebook import OTHER
from wtc_core.project.project import Project

_REFILL_AT = 15


@st.fragment
def queue(project: Project) -> None:
    show_messages()
    labels = project.labels()
    meaning = project.derived.meaning(labels.run.settings) if labels else None
    if labels is None or meaning is None:
        notice("The queue opens as soon as the texts are read.")
        return
    key = f"queue-{labels.run.id}"
    passed = sitting(key).skipped | set(project.checks.rows())
    rows = [r for r in st.session_state.get(f"{key}-rows", []) if r not in labels.corrections and r not in passed]
    if len(rows) < _REFILL_AT:
        rows += next_in_queue(project, labels, meaning, [*passed, *rows])
    st.session_state[f"{key}-rows"] = rows
    fresh = new_corrections(project, labels)

    card, side = st.columns([5, 2], gap="medium")
    with card:
        answer_card(project, project.corrections, rows, key, done=list(labels.corrections), guesses=labels)
    with side:
        st.subheader("Teach the model", anchor=False)
        hint("These texts are the ones that it can learn most from. Its own guess is highlighted.")
        if labels.run.settings.multi_label:
            hint("A number key turns a class on or off, and Enter confirms.")
        hint("Each answer is saved at once and wins in the export. A few dozen already help.")
        st.metric("New answers to learn from", f"{fresh:,}")
        settings = project.choices.settings()
        if (OTHER,) in labels.corrections.values() and not (settings.other or settings.multi_label):
            hint("To have it learn from “None of these”, tick “Some texts fit none” on the Words page.")
        if st.button("Train with them", type="primary", disabled=not fresh):
            train_now(project)
