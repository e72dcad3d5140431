"""The Explore page's sweep over eta."""

import streamlit as st

from pages.components.actions import safely
from pages.components.chart import chart
from pages.components.jobs import watch
from pages.components.widgets import hint
from wtc_core.figures.run_figures import sweep_figure
from wtc_core.jobs.work import work
from wtc_core.project.derived import SWEEP_ETAS
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.views import sweep_measures


def sweep(question: Question, labels: Labels) -> None:
    run = labels.run
    st.subheader("How much does η matter?", anchor=False)
    hint(
        "For those who study the method: η is the strength of the regulariser, which pulls each class together. "
        f"Run {run.id} has η = {run.settings.eta:g}. The sweep trains copies of it at {len(SWEEP_ETAS)} strengths."
    )
    measures = sweep_measures(question, labels)
    if measures:
        chart(sweep_figure(SWEEP_ETAS, measures), "sweep", "The effect of η")
        if not question.known.column():
            hint("With a column of known labels, chosen on the Data page, this also shows accuracy.")
        return
    job = work(question).variants_job(run, SWEEP_ETAS)
    if job:
        watch(question, job)
    if not (job and job.is_active):
        st.button("Run the sweep", on_click=safely(work(question).variants), args=[run, SWEEP_ETAS], type="primary")
