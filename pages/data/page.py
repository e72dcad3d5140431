"""The table: starting a project from a file, and later its files, questions and known labels."""

import streamlit as st

from pages.components.ignored import ignored_summary, show_ignored
from pages.components.known_labels import known_labels
from pages.components.setup import current_question, go_to, heading, show_tabs
from pages.components.upload import Upload, preview, upload_texts
from pages.components.widgets import counted, hint
from pages.data.files import show_files
from pages.data.questions import show_questions
from wtc_core.jobs.work import work
from wtc_core.project.library import create_project
from wtc_core.project.question import Question

_KNOWN_HELP = "If some rows are labelled already, the model is scored on them. It never learns from them."


@st.cache_resource(ttl=5, show_spinner="Saving the project…")
def created(upload_id: str, _upload: Upload, name: str, known: str | None) -> str:
    """Cached, so that a double click makes one project."""
    question = create_project(name, _upload.table, _upload.name, _upload.text_column).question()
    question.known.choose(known)
    work(question).prepare()
    return question.project_id


def start_project() -> None:
    def ask_more(upload: Upload) -> None:
        others = [name for name in upload.table.columns if name != upload.text_column]
        st.selectbox("Known labels (optional)", others, None, key="known", help=_KNOWN_HELP, placeholder="None")
        st.session_state["new name"] = st.text_input("Project name", upload.stem, 120).strip() or "Untitled"

    if upload := upload_texts("first-file", "Start with these texts", ask_more=ask_more):
        name, known = st.session_state["new name"], st.session_state["known"]
        go_to("pages/words/page.py", created(upload.id, upload, name, known))


def show_texts(question: Question) -> None:
    rows = question.rows()
    texts = int(rows.has_text.sum())
    empty = f", and {counted(len(rows) - texts, 'empty row')}" if texts < len(rows) else ""
    hint(f"{counted(texts, 'text')} in the column “{rows.column}”{empty}. These are the first rows.")
    ignored_summary(question)
    preview(rows.table, rows.column, height=425)


question = current_question()
if question is None:
    heading("New project", "Choose a file with one text to a row. It stays on this computer.")
    start_project()
else:
    heading("Data", "Add next month's file or another open question, or use labels that you already have.", question)
    views = {
        "Texts": show_texts,
        "Files": show_files,
        "Questions": show_questions,
        "Ignored": show_ignored,
        "Known labels": known_labels,
    }
    show_tabs("data", views, question, onward=("pages/words/page.py", "Next: classes and words"))
