"""Classes and their words, with what those words find."""

from functools import partial

import streamlit as st

from pages.components.actions import safely, tell
from pages.components.known_labels import offer_classes, texts_judged
from pages.components.needs import need_word_index
from pages.components.setup import open_page, train_now
from pages.components.train_settings import labelling_options
from pages.components.upload import read_upload
from pages.components.widgets import counted, hint, literal
from pages.words.class_cards import class_cards
from pages.words.drafts import draft_offer, draft_view, open_draft
from pages.words.themes import new_theme
from pages.words.word_advice import word_advice
from pages.words.word_coverage import coverage_summary, matching_texts, overlapping_texts
from wtc_core.jobs.work import work
from wtc_core.project.codebook import Codebook
from wtc_core.project.question import Question
from wtc_core.tables import table_bytes
from wtc_core.words.classes_file import classes_table, read_classes, split_words
from wtc_core.words.coverage import measure_coverage


@safely
def add_class(question: Question) -> None:
    name, words = st.session_state["new class"], split_words(st.session_state["new words"])
    if not (name or words):  # a second click
        return
    st.session_state["added class"] = question.classes.add(
        name, words, parent=st.session_state.get("theme shown") or ""
    )
    st.session_state.update({"new class": "", "new words": "", "find class": ""})


@safely
def import_classes(question: Question, book: Codebook, key: str) -> None:
    # A run that is cut short, as by a progress bar's timer, calls this again for the same upload.
    if (file := st.session_state.get(key)) and file.file_id != st.session_state.get("classes imported"):
        st.session_state["classes imported"] = file.file_id
        classes = read_upload(file, read_classes)
        question.classes.replace_all(classes, book)
        tell(f"{counted(len(classes), 'class', 'classes')} imported.")


def new_class_form(question: Question) -> None:
    with st.form("new", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        about = "Name it plainly: the model learns from the name too."
        st.text_input("New class", key="new class", placeholder="e.g. Delivery", help=about, width=190)
        st.text_input(
            "Its words, separated by commas",
            key="new words",
            placeholder="e.g. parcel, deliver*, never arrived",
            help="Whole words or phrases, in any letter case. `refund*` also finds refunds and refunded.",
        )
        st.form_submit_button("Add class", on_click=add_class, args=[question], icon=":material/add:")


def tools(question: Question, book: Codebook) -> None:
    st.button(
        "Undo",
        icon=":material/undo:",
        help=literal(f"Undo: {book.note}") if question.classes.can_undo() else None,
        disabled=not question.classes.can_undo(),
        on_click=safely(question.classes.undo),
        args=[book],
        size="small",
    )
    undone = question.classes.undone()
    st.button(
        "Redo",
        icon=":material/redo:",
        help=literal(f"Redo: {undone.note}") if undone else None,
        disabled=not undone,
        on_click=safely(question.classes.redo),
        args=[book],
        size="small",
    )
    new_theme(question, book)
    with st.popover("Import", icon=":material/upload:", size="small"), st.container(width=380):
        key = f"classes file {book.version}"
        st.file_uploader("Classes file", key=key, on_change=import_classes, args=[question, book, key])
        hint("A table with the columns “class”, “words” and, for themes, “parent”.")
        hint("It replaces these classes; you can undo that.")
    st.download_button(
        "Download",
        partial(table_bytes, classes_table(book.classes), ".csv"),
        "classes.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
        disabled=not book.ids,
        size="small",
    )


question = open_page("Words", "Give each class a few words that are typical of it. They need not find every text.")
index = need_word_index(question)
book, known = question.classes.read(), question.known.read()
if request := open_draft(question):
    draft_view(question, book, request, index.language)
    st.stop()
truth = known.matrix(book.ids) if known and book.ids else None
coverage = measure_coverage(index, book.classes, truth if truth is not None and truth.any() else None)

editor, panel = st.columns([3, 2], gap="large")
with editor:
    new_class_form(question)
    labelling_options(question)
    toolbar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    draw_advice = class_cards(question, book, coverage, texts_judged(question, known, book, index), toolbar)
    with toolbar:
        tools(question, book)
    if known and not book.ids:
        offer_classes(question, known)
with panel, st.container(key="sticky"):
    if book.ids:
        with st.container(border=True):
            coverage_summary(coverage, truth)
            obstacle = question.recipe().obstacle
            if st.button("Train on these words", type="primary", width="stretch", disabled=bool(obstacle)):
                train_now(question)
            if obstacle:
                hint(obstacle)
        examples, overlaps, ideas = st.tabs(["Examples", "Overlaps", "New classes"], key="tab", on_change="rerun")
        with examples if examples.open else overlaps if overlaps.open else ideas:
            if examples.open:
                matching_texts(question, book, index)
            elif overlaps.open:
                overlapping_texts(question, book, index, coverage)
            else:
                draft_offer(question, book)
    else:
        st.subheader("Not sure where to start?", anchor=False)
        draft_offer(question, book)
# Last, since it takes the longest: everything above is on the screen by now.
draw_advice(word_advice(question, book, index))
work(question).warm_up()
