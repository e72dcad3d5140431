"""What a page needs from the worker, and what it shows until that is there."""

import streamlit as st

from pages.components.actions import safely
from pages.components.jobs import watch
from pages.components.setup import dead_end
from pages.components.widgets import notice
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.work import work
from wtc_core.project.derived import TextMap, View
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.words.index import WordIndex


def need_labels(project: Question) -> Labels:
    """The labels of the run in use. Before the first run, the page ends here."""
    labels = project.labels()
    if labels is None:
        if training := [job for job in work(project).jobs.active() if job.kind == Kind.TRAIN]:
            watch(project, training[0])
            st.stop()
        if not project.recipe().can_train:
            dead_end("There are no labels yet. First name your classes.", "pages/words/page.py", "Go to Words")
        dead_end("There are no labels yet. Your words are ready to train on.", "pages/train/page.py", "Go to Train")
    partial_labels_notice(project, labels)
    if not labels.raw.is_reached.any():  # the only file was just replaced
        st.stop()
    return labels


def partial_labels_notice(project: Question, labels: Labels) -> None:
    if labels.run.is_sample:
        notice(
            f"These are first labels, for a random sample of {labels.run.sample_size:,} texts. "
            "The rest follow by themselves once all texts are read."
        )
    elif waiting := project.runs.unlabelled(labels.run):
        notice(f"“{waiting[0].name}” is still being labelled, so its texts are not counted yet.")


def need_word_index(project: Question) -> WordIndex:
    """Until the worker has built it, the page shows that and ends here."""
    index = project.derived.word_index()
    if index is None and (job := work(project).jobs.latest(Kind.INDEX)):
        work(project).wait(job, 1)
        index = project.derived.word_index()
        if index is None:
            watch(project, job)
    if index is None:
        st.stop()
    return index


def need_map(project: Question, labels: Labels, view: View) -> TextMap | None:
    """Until the map is there, asks for it and shows the progress."""
    text_map = project.derived.map(labels.run, view)
    if text_map is None:
        job = work(project).map_job(labels.run, view)
        job = work(project).map(labels.run, view) if job is None or job.state == "done" else job
        watch(project, job)
        if not job.is_active:
            st.button("Draw the map", f"map-{view}", on_click=safely(work(project).map), args=[labels.run, view])
    return text_map
