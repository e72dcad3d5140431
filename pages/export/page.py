"""The user's table with its labels, and labels for a new file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pages.components.cutoff import cut_off_slider
from pages.components.jobs import watch
from pages.components.needs import need_labels
from pages.components.project_menu import download_project
from pages.components.run_history import pick_run
from pages.components.run_summary import run_warnings
from pages.components.setup import open_page, show_tabs
from pages.components.upload import preview, upload_texts
from pages.components.widgets import counted, file_stem, hint, notice
from wtc_core.errors import WTCError
from wtc_core.model.evidence import Quoter
from wtc_core.model.files import saved_classes
from wtc_core.project.export import export_bytes, export_table
from wtc_core.project.label_columns import ExportOptions, label_columns, unsure_rows
from wtc_core.project.labels import Labels
from wtc_core.project.project import Project
from wtc_core.project.views import quoter
from wtc_core.tables import Table, column_texts, count_guarded, table_bytes
from wtc_core.tables.excel_write import check_fits_excel
from wtc_core.tables.write import guard_note

_EVIDENCE = "Add the passage behind each label"
_MIME = {".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ".csv": "text/csv"}


@st.cache_resource(max_entries=8, show_spinner=False)
def look_over(key: object, _table: Table) -> tuple[str | None, int]:
    """Why Excel cannot hold the table, and how many cells a CSV guards. A download cannot show a message."""
    try:
        check_fits_excel(_table)
    except WTCError as error:
        return str(error), count_guarded(_table)
    return None, count_guarded(_table)


def downloads(name: str, build: Callable[..., bytes], key: object, table: Table, added: dict[str, Any]) -> None:
    """`build(suffix, exact=…)` makes a file of `table`, which `key` stands for, and the `added` columns."""
    problem, guarded = look_over(key, table)
    guarded += count_guarded(Table(pd.DataFrame(added)))

    def button(label: str, suffix: str, exact: bool = False) -> None:
        st.download_button(
            label,
            partial(build, suffix, exact=exact),
            f"{file_stem(name)}-labelled{'-exact' * exact}{suffix}",
            _MIME[suffix],
            on_click="ignore",
            type="secondary" if exact else "primary",
            icon=":material/download:",
            disabled=suffix == ".xlsx" and problem is not None,
        )

    with st.container(horizontal=True):
        button("Download Excel", ".xlsx")
        button("Download CSV", ".csv")
    if problem:
        notice(problem, "warning")
    if guarded:
        hint(f"{guard_note(guarded)} The exact CSV has none: it is for other programs, not for Excel.")
        button("Download exact CSV", ".csv", exact=True)


def export_options(project: Project) -> ExportOptions:
    cut_off = cut_off_slider(project)
    return ExportOptions(
        st.checkbox("Add each class's probability", key="probabilities", persist_state="session"),
        st.checkbox("Add a 0/1 column per class, for pivot tables", key="indicators", persist_state="session"),
        cut_off,
        st.checkbox(_EVIDENCE, key="evidence", persist_state="session"),
    )


def export_project(project: Project, labels: Labels) -> None:
    rows = project.batches.rows()
    left, right = st.columns([1, 2], gap="large")
    with left:
        batch = None
        if len(rows.batches) > 1:
            batch = st.selectbox(
                "Rows",
                rows.batches,
                None,
                lambda each: f"File {each.id}: {each.name}",
                placeholder="All files",
            )
        options = export_options(project)
        table = rows.batch_table(batch) if batch else rows.table
        if waiting := project.runs.unlabelled(labels.run) or labels.run.is_sample:
            notice("Not every text has its label yet. The download appears when they do.", "warning")
        if not waiting:
            build = partial(export_bytes, project, options=options, batch=batch, run_id=labels.run.id)
            part = slice(batch.rows.start, batch.rows.stop) if batch else slice(None)
            in_words = replace(options, probabilities=False, indicators=False)
            added = label_columns(labels.final.take(part), in_words, rows.texts[part], quoter(project, labels))
            downloads(project.name(), build, (project.id, rows.batches, batch), table, added)
        run_warnings(labels.run.warnings)
        hint("Your rows in their order, plus the labels. Excel also gets a sheet of class shares.")
        if changes := project.recipe().differences(labels.run.recipe):
            hint(f"The labels are from run {labels.run.id}. Changed since: {', '.join(changes)}.")
    with right:
        unsure = int(unsure_rows(labels.final, options.cut_off).sum())
        corrected = counted(len(labels.corrections), "correction")
        hint(f"The first rows. In the whole project: {corrected}, and {counted(unsure, 'text')} unsure.")
        top = export_table(project, labels, options, batch, most=100)
        preview(top, (batch or rows.batches[0]).text_column, tuple(top.columns[len(table.columns) :]), 425)


def label_new_file(project: Project, labels: Labels) -> None:
    hint("Label another file with a saved run. To follow it over time instead, add it on the Data page.")
    run = project.runs.get(pick_run("Label with", project.runs.all(), labels.run))
    result = st.container()
    trained_on = [batch.text_column for batch in project.batches.all()[: run.recipe.batches]]
    if upload := upload_texts("new file", "Label this file", trained_on):
        st.session_state["labelling"] = (
            project.work.label_file(run, upload.table, upload.text_column).id,
            run,
            upload,
        )
    if "labelling" not in st.session_state:
        return
    job_id, run, upload = st.session_state["labelling"]
    with result.container(border=True):
        job = project.jobs.get(job_id)
        predictions = job and project.work.file_predictions(job, run)
        if predictions:
            if job and (warning := project.work.file_warning(job)):
                notice(warning, "warning")
            probabilities, evidence = st.checkbox("Add each class's probability"), st.checkbox(_EVIDENCE)
            options = ExportOptions(probabilities, cut_off=project.cut_off(), evidence=evidence)
            texts = column_texts(upload.table, upload.text_column)
            added = label_columns(predictions, options, texts, Quoter(saved_classes(run.model_folder), run.language))
            table = upload.table.with_columns(added)
            hint(f"“{upload.name}”: {counted(len(table), 'row')}, labelled by run {run.id}.")
            preview(table, upload.text_column, tuple(table.columns[len(upload.table.columns) :]), 180)
            downloads(upload.name.split(".")[0], partial(table_bytes, table), upload.id, upload.table, added)
        elif job:
            watch(project, job)


def whole_project(project: Project, labels: Labels) -> None:
    hint("One file with the texts, words, corrections and runs. Open it from the Home page on any computer.")
    download_project(project.id, project.name())


project = open_page("Export", "Take your table back, with a label and a confidence for every text.")
labels = need_labels(project)
views = {"Labelled table": export_project, "Label a new file": label_new_file, "Project file": whole_project}
show_tabs("export", views, project, labels)
