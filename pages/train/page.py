"""Training, its result, and earlier runs."""

import time

import streamlit as st

from pages.components.actions import safely
from pages.components.jobs import background_failure, watch
from pages.components.run_history import run_history
from pages.components.run_summary import run_summary
from pages.components.setup import current_question, dead_end, open_page, show_tabs
from pages.components.train_settings import method_settings
from pages.components.widgets import counted, hint, notice
from pages.train.run_comparison import compare_two_runs
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.work import work
from wtc_core.project.question import Question

# Most runs are over by then, and appear without a progress bar that flashes by.
_SHORT_WAIT = 1.5


def wait_a_moment(question: Question | None) -> None:
    job = question and work(question).jobs.latest(Kind.TRAIN)
    if question and job and job.is_active and question.derived.is_embedded(question.choices.settings()):
        work(question).wait(job, job.asked + _SHORT_WAIT - time.time())


def state_of_play(question: Question) -> tuple[str, bool]:
    """What Train would do, and whether it would do anything."""
    recipe, latest = question.recipe(), question.runs.latest()
    classes = counted(len(recipe.class_ids), "class", "classes")
    if recipe.obstacle:
        return f"{recipe.obstacle} You can do that on the Words page.", False
    if latest is None:
        return f"Ready to learn {classes} from your words, and to label every text.", True
    if changes := recipe.differences(latest.recipe):
        files = " Training relabels every file." if len(recipe.file_ids) > 1 else ""
        is_drawn = not latest.recipe.corrections.keys().isdisjoint(question.checks.rows())
        drawn = " Corrected texts that an accuracy check drew are left out from now on." * is_drawn
        return f"Changed since run {latest.id}: {', '.join(changes)}.{drawn}{files}", True
    if latest.is_sample:
        return "The other texts are on their way. You can change words and train again meanwhile.", False
    took = f"It took {latest.seconds:.{int(latest.seconds < 10)}f} s on the {latest.device}"
    return f"Run {latest.id} is up to date. {took}. Change words or settings to train again.", False


def train_button(question: Question) -> None:
    job = work(question).jobs.latest(Kind.TRAIN)
    is_busy = job is not None and job.is_active
    message, is_due = state_of_play(question)
    with st.container(border=is_busy, key="training"):
        if not is_busy:
            with st.container(horizontal=True, vertical_alignment="center"):
                start = safely(work(question).train)
                st.button("Train", type="primary", width=150, on_click=start, disabled=not is_due)
                hint(message)
        # How the last try ended matters only while Train would try the same again.
        if job and (is_busy or (is_due and job.state != "done" and job.key == question.recipe().digest)):
            above = background_failure(question)
            if not (job.error and above and above.error == job.error):
                watch(question, job)


def pin_notice(question: Question) -> None:
    pinned, latest = question.runs.pinned(), question.runs.latest()
    if pinned and latest and pinned != latest.id:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            notice(f"Run {pinned} is pinned, so the other pages and the export still use it.", "warning")
            st.button(f"Use run {latest.id}", on_click=safely(question.runs.pin), args=[None])
        # Such as that a file added since is in a language that this run cannot read.
        for warning in question.runs.get(pinned).warnings:
            if warning not in latest.warnings:
                notice(f"Run {pinned}: {warning}", "warning")


wait_a_moment(current_question())
question = open_page("Train", "The model learns from your words and corrections, then labels every text.")
latest = question.runs.latest()
if latest is None and (obstacle := question.recipe().obstacle):
    dead_end(obstacle, "pages/words/page.py", "Add classes and words")
train_button(question)
pin_notice(question)
if latest is None:
    method_settings(question)
else:
    views = {
        "Result": run_summary,
        "Compare": compare_two_runs,
        "All runs": run_history,
        "Settings": method_settings,
    }
    show_tabs("train", views, question, onward=("pages/explore/page.py", "Next: explore the labels"))
