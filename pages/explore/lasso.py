"""What can be done with the texts inside a lasso."""

import numpy as np
import streamlit as st

from pages.components.actions import safely, tell
from pages.components.corrections import correct_control
from pages.components.text_list import TEXTS_PER_PAGE, text_list
from pages.components.widgets import counted, hint, notice, paged, quote
from pages.explore.loop import clear_loop, has_loop
from wtc_core.discover.geometry import typical_rows
from wtc_core.discover.telling import Contrast
from wtc_core.project.codebook import OTHER
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.words.classes import split_words
from wtc_core.words.index import WordIndex

_WORDS = 5


def lasso_panel(question: Question, labels: Labels, index: WordIndex, rows: list[int]) -> None:
    if not has_loop():
        with st.container(border=True):
            st.subheader("Draw around some dots", anchor=False)
            hint("Each dot is a text, near those like it. Point at one to read it.")
            hint("Drag a loop around some to list them, correct them, or make a new class of them.")
            hint("Look for islands, and for places where colours mix.")
        return
    with st.container(key="loop-panel"):
        st.button("Clear", "clear-loop", on_click=clear_loop, icon=":material/close:", type="tertiary")
        listing, new_class = st.tabs(["Selected texts", "Make a class"], key="lasso-tab", on_change="rerun")
    with new_class if new_class.open else listing:
        if not new_class.open:
            correct_control(question, labels, rows, "lasso")
        if not rows:
            notice("No highlighted dot is inside the loop.")
        elif new_class.open:
            _new_class(question, labels, index, rows)
        else:
            texts = st.container()
            with st.container(horizontal=True, vertical_alignment="center"):
                hint(f"{counted(len(rows), 'text')} selected")
                shown = paged(np.array(rows), TEXTS_PER_PAGE, f"lasso-{len(rows)}")
            with texts:
                text_list(question, labels, shown, 290)


def _new_class(question: Question, labels: Labels, index: WordIndex, rows: list[int]) -> None:
    texts, embeddings = question.rows().texts, question.derived.embeddings(labels.run.settings)
    selected = np.array(rows)
    words = [found.word for found in Contrast(index, [selected]).telling_words(0, texts, _WORDS)]
    name = words[0][0].upper() + words[0][1:] if words else ""
    examples = selected if embeddings is None else typical_rows(embeddings, selected, 3)
    key = f"loop-class-{hash(tuple(rows))}"
    with st.form(key, border=False):
        st.text_input("Name of the class", name, key=f"{key}-name")
        st.text_input("Its words, separated by commas", ", ".join(words), key=f"{key}-words")
        label = f"Make a class of {counted(len(rows), 'text')}"
        st.form_submit_button(label, on_click=_make_class, args=[question, labels, rows, key], type="primary")
    kept = " They keep their other labels." * labels.several
    hint(f"These texts join it at once, as your corrections.{kept} The next run finds more like them.")
    st.html("".join(quote(texts[row], words, index.language, 140) for row in examples[:3]))


@safely
def _make_class(question: Question, labels: Labels, rows: list[int], key: str) -> None:
    if not has_loop():  # a second click
        return
    name = st.session_state[f"{key}-name"]
    class_id = question.classes.add(name, split_words(st.session_state[f"{key}-words"]))
    ids = np.array(labels.class_ids)
    is_kept = (ids != OTHER) & labels.several
    question.corrections.save({row: [*ids[labels.final.chosen[row] & is_kept].tolist(), class_id] for row in rows})
    clear_loop()
    tell(f"“{name}” is a class, with {counted(len(rows), 'text')}. Train again to find more like them.")
