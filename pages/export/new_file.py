"""Labels for a file that does not join the project."""

from functools import partial

import streamlit as st

from pages.components.cutoff import cut_off_slider
from pages.components.jobs import watch
from pages.components.needs import need_labels
from pages.components.run_history import pick_run
from pages.components.upload import Upload, preview, upload_texts
from pages.components.widgets import counted, hint, notice
from pages.export.downloads import downloads, export_options
from wtc_core.jobs.work import work
from wtc_core.project.label_columns import label_columns
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.tables import column_texts, table_bytes

_JOB = "labelling"


def label_new_file(question: Question) -> None:
    in_use = need_labels(question).run
    hint("Label another file with a saved run. To follow it over time instead, add it on the Data page.")
    run = question.runs.get(pick_run("Label with", question.runs.all(), in_use))
    result, on_show = st.container(), list[Upload]()
    former = [own for file in question.files.all() for own, name in file.renamed if name == question.column]
    if upload := upload_texts("new file", "Label this file", [question.column, *former], on_show.append):
        job = work(question).label_file(run, upload.table, upload.text_column)
        st.session_state[_JOB] = (upload.id, run.id), job.id
    asked_for, job_id = st.session_state.get(_JOB, (None, 0))
    # Only ever the labels of the file and the run that are chosen now.
    if not (on_show and asked_for == (on_show[0].id, run.id) and (asked := work(question).jobs.get(job_id))):
        return
    with result.container(border=True):
        if predictions := work(question).file_predictions(asked, run):
            if warning := work(question).file_warning(asked):
                notice(warning, "warning")
            _result(question, on_show[0], question.labels_of_new_file(run, predictions))
        else:
            watch(question, asked)


def _result(question: Question, upload: Upload, labels: Labels) -> None:
    left, right = st.columns([1, 2], gap="large")
    with left:
        cut_off_slider(question)
        options, texts = export_options(), column_texts(upload.table, upload.text_column)
        columns = partial(label_columns, labels, texts=texts, quoter=labels.quoter, several=labels.book.several)
        added = columns(options)
        table = upload.table.with_columns(added)

        def build(suffix: str, exact: bool) -> bytes:
            return table_bytes(upload.table.with_columns(columns(options.for_file(suffix))), suffix, exact=exact)

        downloads(upload.stem, build, upload.id, upload.table, added)
    with right:
        unsure = f", of which {labels.is_unsure.sum():,} unsure" * bool(labels.cut_off)
        hint(f"“{upload.name}”: {counted(len(table), 'row')}, labelled by run {labels.run.id}{unsure}.")
        preview(table, upload.text_column, tuple(table.columns[len(upload.table.columns) :]), 215)
        for note in labels.notes:
            notice(note)
