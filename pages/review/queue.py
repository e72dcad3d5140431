"""The Review page's queue of the texts most worth a person's answer."""

import streamlit as st

from pages.components.actions import show_messages
from pages.components.answer_card import card_state, keys_hint, queue_card
from pages.components.corrections import new_corrections
from pages.components.setup import train_now
from pages.components.widgets import counted, hint, notice
from wtc_core.project.browse import next_in_queue
from wtc_core.project.codebook import OTHER
from wtc_core.project.question import Question
from wtc_core.words.classes import NO_CLASS

_REFILL_AT = 15


@st.fragment
def queue(question: Question) -> None:
    show_messages()
    labels = question.labels()
    embeddings = question.derived.embeddings(labels.run.settings) if labels else None
    if labels is None or embeddings is None:
        notice("The queue opens as soon as the texts are read.")
        return
    key = f"queue-{labels.run.id}"
    passed = card_state(key).skipped | set(question.checks.rows())
    rows = [r for r in st.session_state.get(f"{key}-rows", []) if r not in labels.corrections and r not in passed]
    if len(rows) < _REFILL_AT:
        rows += next_in_queue(question, labels, embeddings, [*passed, *rows])
    st.session_state[f"{key}-rows"] = rows
    fresh = new_corrections(question, labels)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        hint(f"The model can learn most from these texts, and a few dozen answers help. {keys_hint(question)}")
        label = f"Train with {counted(fresh, 'new answer')}" if fresh else "Train with your answers"
        if st.button(label, "train-with-answers", type="primary", disabled=not fresh):
            train_now(question)
    queue_card(question, labels, rows, key)
    settings = question.choices.settings()
    if (OTHER,) in labels.corrections.values() and not (settings.other or settings.multi_label):
        hint(f"To have it learn from “{NO_CLASS.capitalize()}”, tick “Some texts fit none” on the Words page.")
