"""Having the assistant name and describe a draft's classes."""

import streamlit as st

from pages.components.actions import safely
from pages.components.assistant import connected, connection_form, connection_line
from pages.components.jobs import watch
from pages.components.widgets import hint
from wtc_core.discover.drafts.drafted import DraftedClass
from wtc_core.jobs.assisting import naming_job, start_naming
from wtc_core.project.drafts import DraftRequest
from wtc_core.project.question import Question


def naming_button(question: Question, request: DraftRequest, drafted: list[DraftedClass]) -> None:
    job = naming_job(question, request)
    if all(each.description for each in drafted) or (job and job.is_active):
        return
    with st.popover("Better names", size="small", key="better names"), st.container(width=480):
        hint("A language model that you run can name and describe each class, from its words and examples.")
        if connection := connected():
            connection_line(connection)
            label = "Name the rest" if any(each.description for each in drafted) else "Name the classes"
            st.button(label, type="primary", on_click=safely(start_naming), args=[question, connection, request])
        else:
            connection_form()


def is_being_named(question: Question, request: DraftRequest) -> bool:
    """Shows how far that is, or why it ended early."""
    if job := naming_job(question, request):
        watch(question, job)
    return bool(job and job.is_active)
