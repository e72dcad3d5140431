"""What every page starts with: its heading, its tabs and the open question."""

import gc
import sys
from collections.abc import Callable, Mapping
from functools import cache
from html import escape
from typing import NoReturn

import streamlit as st

from pages.components.actions import bound, show_messages
from pages.components.jobs import background_work
from pages.components.upload import column_titles
from pages.components.widgets import alarm, notice
from wtc_core.errors import WTCError
from wtc_core.jobs.work import work
from wtc_core.launch import app_folder
from wtc_core.project.library import list_projects, open_project
from wtc_core.project.question import Question

ASSETS = app_folder() / "assets"
NEW = "new"  # in place of a project's id, while the Data page makes one
_KEPT = ("messages", "file added")
_GOING = "going to"
_REPORT_BACK = "export default ({ setTriggerValue }) => { setTriggerValue('ready', true); }"


def run_page(page: st.Page) -> None:
    st.set_page_config(f"{page.title} · WTC Labeler", str(ASSETS / "logo.svg"), "wide")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    st.html(ASSETS / "style.css")
    if _GOING in st.session_state:
        _switch_when_ready()
        return
    show_messages()
    _freeze_heap(len(sys.modules))
    try:
        page.run()
    except WTCError as error:  # any other reaches `server.show_error`, and the terminal
        alarm(str(error))


def open_page(title: str, lead: str) -> Question:
    """Draws the heading and returns the open question. Without a project, the page ends here."""
    question = current_question()
    heading(title, lead, question)
    if question is None:
        dead_end("No project is open yet.", "pages/home/page.py", "Start or open a project")
    return question


def heading(title: str, lead: str, question: Question | None = None) -> None:
    left, right = st.columns([5, 3])
    left.title(title, anchor=False)
    left.html(f'<p class="lead">{escape(lead)}</p>')
    if question:
        corner = right.container(key="project-corner", gap="xxsmall", horizontal_alignment="right")
        with corner:
            project, run = open_project(question.project_id), question.runs.in_use()
            facts = [f"{len(question.rows()):,} rows"]
            if run:
                facts.append(f"run {run.id}" + ", pinned" * bool(question.runs.pinned()))
            st.html(f'<p class="project"><b>{escape(project.name())}</b>{" · ".join(facts)}</p>')
            _question_switch(question, project.questions())
        background_work(question, corner)


def current_question() -> Question | None:
    """The address names it and its project, so that a refresh, a link and a second tab each keep their own."""
    wanted = st.query_params.get("project") or st.session_state.get("project")
    wanted = wanted or next((each.id for each in list_projects() if not each.problem), None)
    if wanted is None:
        return None
    if wanted == NEW:
        _remember(NEW)
        return None
    try:
        project = open_project(wanted)
    except WTCError as error:
        notice(str(error), "error")
        return None
    last = st.session_state.get("question") if st.session_state.get("project") == wanted else None
    questions = {str(each.id): each for each in project.questions()}
    question = questions.get(st.query_params.get("question", str(last))) or project.question()
    _remember(wanted, question.id, project.files.all().ids)
    if len(questions) > 1 or "question" in st.query_params:
        _put_in_address("question", str(question.id))
    return question


def switch_question(question_id: int) -> None:
    """For callbacks."""
    st.query_params["question"] = str(question_id)


def go_to(page: str, project_id: str, question_id: int | None = None) -> NoReturn:
    st.session_state[_GOING] = page, {"project": project_id} | ({"question": str(question_id)} if question_id else {})
    st.rerun()


def show_tabs(
    key: str, views: Mapping[str, Callable[..., None]], *arguments: object, onward: tuple[str, str] | None = None
) -> None:
    """Draws only the open tab, as `view(*arguments)`. `onward` is the next page and the label of a link to it."""
    with st.container(key="tabs"):
        if onward:
            with st.container(key="onward", width="content"):
                next_step(*onward)
        tabs = st.tabs(list(views), key=key, bind="query-params", on_change="rerun")
    for tab, view in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                view(*arguments)


def train_now(question: Question) -> None:
    work(question).train()
    go_to("pages/train/page.py", question.project_id)


def next_step(page: str, label: str) -> None:
    """A link that looks like a button."""
    with st.container(key=f"next-{page}", width="content"):
        st.page_link(page, label=label, icon=":material/arrow_forward:", icon_position="right")


def dead_end(message: str, page: str, label: str) -> NoReturn:
    with st.container(border=True, key="dead-end", horizontal_alignment="center"):
        st.text(message, text_alignment="center")
        next_step(page, label)
    st.stop()


@cache
def _freeze_heap(modules_loaded: int) -> None:
    """Streamlit collects garbage after every redraw, and walking the libraries' objects took longer than the pages."""
    gc.freeze()  # cached on `modules_loaded`, so it runs again only after an import


def _switch_when_ready() -> None:
    """A progress bar's timer that fires after `st.switch_page` asks for the old page, which blanks the window.

    So first comes a page without timers, and the switch only when the browser reports that it has drawn that.
    """
    if st.components.v2.component("report_back", js=_REPORT_BACK)(on_ready_change=lambda: None).ready:
        page, address = st.session_state.pop(_GOING)
        st.switch_page(page, query_params=address)


def _question_switch(current: Question, questions: list[Question]) -> None:
    if len(questions) > 1:
        titles = column_titles(current.rows().table)
        names = {each.id: f"Question: {titles[each.column]}" for each in questions}
        saved = bound("question switch", current.id, switch_question, names)
        st.selectbox("Question", format_func=names.__getitem__, label_visibility="collapsed", width=340, **saved)


def _remember(project_id: str, question_id: int | None = None, file_ids: tuple[int, ...] = ()) -> None:
    now = {"project": project_id, "question": question_id, "files": file_ids}
    if any(st.session_state.get(name) != value for name, value in now.items()):
        # Selections and filters are about other rows or classes.
        for key in [key for key in st.session_state if key not in _KEPT]:
            del st.session_state[key]
        st.session_state.update(now)
    _put_in_address("project", project_id)


def _put_in_address(name: str, value: str) -> None:
    if st.query_params.get(name) != value:
        st.query_params[name] = value
