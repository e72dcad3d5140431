"""The Review page's tab in which a language model takes over the answering."""

import streamlit as st

from pages.components.actions import safely, tell
from pages.components.assistant import connected, connection_form, connection_line
from pages.components.jobs import watch
from pages.components.setup import train_now
from pages.components.widgets import counted, hint, notice
from wtc_core.assistant.answering import MOST_TEXTS
from wtc_core.assistant.connection import Connection
from wtc_core.errors import WTCError
from wtc_core.jobs.assisting import material_of, remove_answers, start_assistant
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.queue import Job
from wtc_core.jobs.work import work
from wtc_core.project.question import Question


def assistant(question: Question) -> None:
    hint(
        "A language model that you run, in Ollama, llama.cpp or LM Studio, can answer the most useful texts for you. "
        "The model here learns from those answers and labels the rest. Your own answers always come first."
    )
    connection, job = connected(), work(question).jobs.latest(Kind.ASSIST)
    asking, answers = st.columns([3, 2], gap="medium")
    with asking.container(border=True):
        if connection:
            connection_line(connection, is_busy=bool(job and job.is_active))
        if job and job.is_active:
            watch(question, job)
            hint("Each answer is saved as it comes. You can use the other pages meanwhile.")
        elif connection:
            _start(question, connection, job)
        else:
            connection_form()
            hint("The address and key are kept in your own settings, and never in a project.")
    if question.assisted.count():
        with answers.container(border=True):
            _answers(question, is_busy=bool(job and job.is_active))


def _start(question: Question, connection: Connection, last: Job | None) -> None:
    if last:
        watch(question, last)
    try:
        material = material_of(question)
    except WTCError as error:
        notice(str(error))
        return
    answered = question.assisted.read()
    waiting = len(material.waiting(answered))
    if not waiting:
        notice("No text is left for the assistant.", "success")
        return
    is_unfinished = bool(answered and last and last.state != "done")
    usual = waiting - int(last.key) if last and is_unfinished else material.default_count
    most = min(waiting, MOST_TEXTS)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = f"Texts to answer, of {waiting:,}"
        count = st.number_input(label, 1, most, min(max(usual, 1), most), 50, width=220)
        verb = "Resume" if is_unfinished else "Answer more" if answered else "Start the assistant"
        # Not in a callback, whose arguments would miss a number that was typed just before the click.
        if st.button(verb, "start assistant", type="primary"):
            safely(start_assistant)(question, connection, count)
            st.rerun()
    hint("It is first tried on some clear texts, and is stopped if it does badly there.")


def _answers(question: Question, is_busy: bool) -> None:
    labels, current = question.labels(), len(question.assisted.read())
    training = [job for job in work(question).jobs.active() if job.kind == Kind.TRAIN]
    if is_busy:
        hint("Its answers so far are in Browse. The model learns from them when it has finished.")
    elif labels and current:
        st.metric("Texts labelled by the assistant", f"{labels.is_assisted.sum():,}")
        differing = (labels.final.chosen != labels.raw.chosen)[labels.is_assisted].any(1).sum()
        hint(f"On {differing:,} of them the model says otherwise. Read them in Browse, under More filters.")
    if outdated := question.assisted.count() - current:
        notice(f"{counted(outdated, 'answer')} came before the classes changed, and no longer count.", "warning")
    if training:
        watch(question, training[0])
    with st.container(horizontal=True):
        recipe, latest = question.recipe(), question.runs.latest()
        is_due = recipe.can_train and latest and recipe.assisted != latest.recipe.assisted
        if is_due and not (is_busy or training) and st.button("Train with its answers" if current else "Train again"):
            train_now(question)
        st.button("Remove its answers", on_click=_remove, args=[question])


@safely
def _remove(question: Question) -> None:
    remove_answers(question)
    tell("The assistant's answers are removed, and the model unlearns them. Your own stay.")
