"""Showing what the worker is doing."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.components.actions import safely
from pages.components.chart import chart
from pages.components.widgets import literal, notice
from wtc_core.errors import WTCError
from wtc_core.figures.run_figures import loss_figure
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.queue import Job
from wtc_core.jobs.work import work
from wtc_core.project.question import Question


def watch(project: Question, job: Job) -> None:
    """Live progress with a Cancel button, and the page is drawn again when the job ends.

    For a job that has ended badly, says why.
    """
    if job.is_active:
        _live(project, job.id)
    elif job.state == "failed":
        notice(job.error, "error")
    elif job.state == "stopped":
        notice(f"{job.kind.value.title} stopped before it had finished. Your work is saved.", "warning")
    elif job.state == "cancelled":
        notice(f"{job.kind.value.title} was cancelled.")


@st.fragment(run_every=0.4)
def _live(project: Question, job_id: int) -> None:
    job = work(project).jobs.get(job_id)
    if job is None or not job.is_active:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        _bar(job)
        if job.kind != Kind.INDEX:
            stop = safely(work(project).cancel)
            st.button("Cancel", f"cancel-{job.id}", on_click=stop, args=[job], disabled=job.state == "cancelling")
    # Time left is known only of a training that lasts. A quick one would be slowed by a chart that nobody sees.
    if job.kind == Kind.TRAIN and len(job.losses) > 1 and job.seconds_left is not None:
        chart(loss_figure(job.losses), f"losses-{job.id}")


def background_work(project: Question, corner: DeltaGenerator) -> None:
    """Starts the work that the user need not ask for. Progress goes in `corner`, and trouble on the page."""
    trouble = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    try:
        work(project).prepare()
    except WTCError as error:
        with trouble:
            notice(str(error), "error")
    if active := {job.id for job in _unasked_jobs(project) if job.is_active}:
        with corner:
            _live_background(project, active)
    elif broken := background_failure(project):
        with trouble:
            watch(project, broken)
            st.button("Try again", "resume", on_click=safely(work(project).prepare), args=[True])


def background_failure(project: Question) -> Job | None:
    """The job whose trouble every page shows under its heading."""
    jobs = _unasked_jobs(project)
    if any(job.is_active for job in jobs):
        return None
    return next((job for job in jobs if job.state in ("failed", "stopped") and work(project).is_due(job)), None)


def _unasked_jobs(project: Question) -> list[Job]:
    return [job for kind in Kind if kind.value.is_unasked and (job := work(project).jobs.latest(kind))]


@st.fragment(run_every=1)
def _live_background(project: Question, job_ids: set[int]) -> None:
    jobs = [job for job in work(project).jobs.active() if job.id in job_ids]
    if len(jobs) < len(job_ids):
        st.rerun()
    _bar(max(jobs, key=lambda job: job.state == "running"))


def _bar(job: Job) -> None:
    text = "Cancelling" if job.state == "cancelling" else job.stage or job.kind.value.title
    if job.total:
        text += f": {job.done / job.total:.0%}"
    if job.seconds_left is not None:
        text += f", {_time_left(job.seconds_left)} left"
    st.progress(min(job.done / max(job.total, 1), 1.0), literal(text if job.total else f"{text}…"))


def _time_left(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(5, round(seconds / 5) * 5)} s"
    return f"about {round(seconds / 60)} min" if seconds < 5400 else f"about {seconds / 3600:.1f} h"
