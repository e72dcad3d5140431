"""The table: starting a project from a file, and later its files, known labels and other columns."""

from pathlib import PurePath

import pandas as pd
import streamlit as st

from pages.components.actions import tell
from pages.components.ignored import ignored_summary, show_ignored
from pages.components.known_labels import known_labels
from pages.components.setup import current_project, go_to, heading, show_tabs
from pages.components.upload import Upload, column_titles, preview, upload_texts
from pages.components.widgets import counted, hint, notice, when
from wtc_core.project.library import create_project, open_project, project_for_column
from wtc_core.project.project import Project
from wtc_core.tables import doubt_about_text_column

_KNOWN_HELP = "If some rows are labelled already, the model is scored on them. It never learns from them."


# These two are cached, so that a double click makes one project.
@st.cache_resource(ttl=5, show_spinner="Saving the project…")
def created(upload_id: str, _upload: Upload, name: str, known: str | None) -> str:
    project = create_project(name, _upload.table, _upload.name, _upload.text_column)
    project.known.choose(known)
    project.work.prepare()
    return project.id


@st.cache_resource(ttl=5, show_spinner="Saving the project…")
def copied(project_id: str, column: str) -> str:
    return project_for_column(open_project(project_id), column).id


def start_project() -> None:
    def ask_more(upload: Upload) -> None:
        others = [name for name in upload.table.columns if name != upload.text_column]
        st.selectbox("Known labels (optional)", others, None, key="known", help=_KNOWN_HELP, placeholder="None")
        stem = PurePath(upload.name.removesuffix(".gz")).stem
        st.session_state["new name"] = st.text_input("Project name", stem, 120).strip() or "Untitled"

    if upload := upload_texts("first-file", "Start with these texts", ask_more=ask_more):
        name, known = st.session_state["new name"], st.session_state["known"]
        go_to("pages/words/page.py", created(upload.id, upload, name, known))


def show_texts(project: Project) -> None:
    rows = project.batches.rows()
    column, texts = rows.batches[0].text_column, int(rows.has_text.sum())
    empty = f", and {counted(len(rows) - texts, 'empty row')}" if texts < len(rows) else ""
    hint(f"{counted(texts, 'text')} in the column “{column}”{empty}. These are the first rows.")
    ignored_summary(project)
    preview(rows.table, column, height=390)
    files = [(batch.name, f"{batch.size:,}", batch.text_column, when(batch.added)) for batch in rows.batches]
    st.dataframe(pd.DataFrame(files, columns=["File", "Rows", "Text column", "Added"]), hide_index=True)


def add_file(project: Project) -> None:
    run, batches = project.runs.in_use(), project.batches.all()
    labelled_by = (
        f"Run {run.id} will label it, unchanged, so that a trend reflects the texts and not a new model. "
        "Training again relabels every file."
        if run
        else "It will be labelled with the others when you train."
    )
    hint(f"Add next month's texts to this project. Words and corrections stay. {labelled_by}")
    if upload := upload_texts(
        f"file {len(batches) + 1}", "Add to the project", [each.text_column for each in batches[::-1]]
    ):
        batch = project.add_batch(upload.table, upload.name, upload.text_column)
        tell(f"{counted(batch.size, 'row')} added from “{batch.name}”.")
        st.rerun()


def another_column(project: Project) -> None:
    rows = project.batches.rows()
    hint("For a survey's other open questions: start a new project from the same table and the same classes.")
    others = [name for name in rows.table.columns if name != rows.batches[0].text_column]
    column = st.selectbox(
        "Column to label", others, None, column_titles(rows.table).__getitem__, width=600, placeholder="Choose a column"
    )
    doubt = column and doubt_about_text_column(rows.table, column)
    if doubt:
        notice(doubt, "warning")
    if st.button("Start it anyway" if doubt else "Start the project", type="primary", disabled=not column):
        go_to("pages/words/page.py", copied(project.id, str(column)))


project = current_project()
if project is None:
    heading("New project", "Choose a file with one text to a row. It stays on this computer.")
    start_project()
else:
    heading(
        "Data",
        "The texts of this project. Add next month's file, or use labels that you already have.",
        project,
    )
    views = {
        "Texts": show_texts,
        "Ignored": show_ignored,
        "Known labels": known_labels,
        "Add a file": add_file,
        "Another column": another_column,
    }
    show_tabs("data", views, project, onward=("pages/words/page.py", "Next: classes and words"))
