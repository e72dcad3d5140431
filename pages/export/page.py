"""The user's table with the labels of every question, labels for a new file, and the project as one file."""

from dataclasses import replace

import streamlit as st

from pages.components.breakdowns import pick_breakdowns
from pages.components.cutoff import cut_off_slider
from pages.components.jobs import watch
from pages.components.needs import need_labels
from pages.components.project_menu import download_project
from pages.components.run_summary import run_warnings
from pages.components.setup import open_page, show_tabs
from pages.components.upload import preview
from pages.components.widgets import counted, hint, notice
from pages.export.downloads import downloads, export_options
from pages.export.new_file import label_new_file
from wtc_core.jobs.work import work
from wtc_core.project.analysis import change_choices, saved_choices
from wtc_core.project.export import Export
from wtc_core.project.labels import Labels
from wtc_core.project.library import open_project
from wtc_core.project.question import Question


def labelled_table(question: Question) -> None:
    project = open_project(question.project_id)
    questions, files = project.questions(), project.files.all()
    if question.runs.ids() or not any(each.runs.ids() for each in questions):
        need_labels(question)
    left, right = st.columns([1, 2], gap="large")
    with left:
        file = None
        if len(files) > 1:
            file = st.selectbox("Rows", files, None, lambda f: f"File {f.number}: {f.name}", placeholder="All files")
        export = Export(project, file)
        if question in export.labels:
            cut_off_slider(question)
            if len(questions) > 1:
                hint(f"This cut-off is that of “{question.column[:80]}”. Each question has its own.")
        options = export_options()
        by = saved_choices(question).by
        pick_breakdowns(question, "In Excel, a cross-tab by", by, lambda new: change_choices(question, by=new))
        if is_complete(export):
            # Made again on the click, so that it has what another tab has corrected since.
            run_ids = {each.id: labels.run.id for each, labels in export.labels.items()}
            downloads(
                project.name(),
                lambda suffix, exact: Export(project, file, run_ids).to_bytes(suffix, options, exact),
                (project.id, files.ids, file and file.id),
                export.original,
                export.added_columns(replace(options, probabilities=False, indicators=False)),
            )
        weight = saved_choices(question).weight
        hint(
            "Your rows in their order, plus the labels. Excel also gets the shares, the codebook and the cross-tab"
            + (f", weighted by “{weight}” as on Results." if weight else ".")
        )
    with right:
        for each in questions:
            state_of_labels(each, export.labels.get(each), f"“{each.column[:80]}”: " * (len(questions) > 1))
        top = export.table(options, most=100)
        added = top.columns[len(export.original.columns) :]
        order = []  # each question's labels beside its texts, the open one's first
        for each in sorted(export.labels, key=lambda each: each is not question):
            own = [name for name in added if len(questions) == 1 or name.startswith(f"{each.column}_")]
            order += [each.column, *own] if each.column in top.columns else own
        preview(top, order[0], tuple(order), 425)


def is_complete(export: Export) -> bool:
    """Whether every question's run has labelled every file. Until then, shows how far that is."""
    for question, labels in export.labels.items():
        work(question).prepare()
        if question.runs.unlabelled(labels.run):
            notice("Not every text has its label yet. The download appears when they do.", "warning")
            if job := work(question).label_added_files_job(labels.run):
                watch(question, job)
            return False
    return True


def state_of_labels(question: Question, labels: Labels | None, prefix: str) -> None:
    if labels is None:
        hint(f"{prefix}not trained yet, so it adds no columns.")
        return
    facts = [
        f"run {labels.run.id}",
        counted(len(labels.corrections), "correction"),
        *([f"{labels.is_assisted.sum():,} from the assistant"] if labels.is_assisted.any() else []),
        f"{labels.is_unsure.sum():,} unsure",
    ]
    changes = question.recipe().differences(labels.run.recipe)
    hint(f"{prefix or 'Labels of '}{', '.join(facts)}." + f" Changed since: {', '.join(changes)}." * bool(changes))
    sample = [f"Only a sample of {labels.run.sample_size:,} texts has labels so far."] if labels.run.is_sample else []
    run_warnings([prefix + note for note in (*sample, *labels.notes, *labels.run.warnings)])


def whole_project(question: Question) -> None:
    hint("One file with the texts, words, corrections and runs. Open it from the Home page on any computer.")
    download_project(question.project_id, open_project(question.project_id).name())


question = open_page("Export", "Take your table back, with a label and a confidence for every text.")
views = {"Labelled table": labelled_table, "Label a new file": label_new_file, "Project file": whole_project}
show_tabs("export", views, question)
