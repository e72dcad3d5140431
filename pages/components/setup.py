"""What every page starts with: its heading, the open project and, after training, the labels."""

from collections.abc import Callable, Mapping
from html import escape
from typing import NoReturn

import streamlit as st

from pages.components.jobs import background_work, watch
from pages.components.widgets import notice, show_messages
from wtc_core.errors import WTCError
from wtc_core.launch import app_folder
from wtc_core.project.labels import Labels
from wtc_core.project.library import list_projects, open_project
from wtc_core.project.project import Project
from wtc_core.words.index import WordIndex

ASSETS = app_folder() / "assets"
NEW = "new"  # in place of a project's id, while the Data page makes one


def run_page(page: st.Page) -> None:
    st.set_page_config(f"{page.title} · WTC Labeler", str(ASSETS / "logo.svg"), "wide")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    st.html(ASSETS / "style.css")
    show_messages()
    try:
        page.run()
    except WTCError as error:  # any other reaches `server.show_error`, and the terminal
        notice(str(error), "error")


def open_page(title: str, lead: str) -> Project:
    """Draws the heading and returns the open project. Without one, the page ends here."""
    project = current_project()
    heading(title, lead, project)
    if project is None:
        dead_end("No project is open yet.", "pages/home.py", "Start or open a project")
    return project


def heading(title: str, lead: str, project: Project | None = None) -> None:
    left, right = st.columns([5, 3])
    left.title(title, anchor=False)
    left.html(f'<p class="lead">{escape(lead)}</p>')
    if project:
        corner = right.container(key="project-corner", gap="xxsmall")
        with corner:
            run = project.runs.in_use()
            facts = [f"{len(project.batches.rows()):,} rows"]
            if run:
                facts.append(f"run {run.id}" + ", pinned" * bool(project.runs.pinned()))
            st.html(f'<p class="project"><b>{escape(project.name())}</b>{" · ".join(facts)}</p>')
        background_work(project, corner)


def current_project() -> Project | None:
    """The address names it, so that a refresh, a link and a second tab each keep their own."""
    wanted = st.query_params.get("project") or st.session_state.get("project")
    wanted = wanted or next((each.id for each in list_projects() if not each.problem), None)
    if wanted is None:
        return None
    _remember(wanted)
    if wanted == NEW:
        return None
    try:
        return open_project(wanted)
    except WTCError as error:
        notice(str(error), "error")
        return None


def go_to(page: str, project_id: str) -> NoReturn:
    st.switch_page(page, query_params={"project": project_id})


def need_labels(project: Project) -> Labels:
    """The labels of the run in use. Before the first run, the page ends here."""
    labels = project.labels()
    if labels is None:
        if training := [job for job in project.jobs.active() if job.kind == "train"]:
            watch(project, training[0])
            st.stop()
        if len(project.recipe().class_ids) < 2:
            dead_end("There are no labels yet. First name your classes.", "pages/words.py", "Go to Words")
        dead_end("There are no labels yet. Your words are ready to train on.", "pages/train.py", "Go to Train")
    partial_labels_notice(project, labels)
    return labels


def partial_labels_notice(project: Project, labels: Labels) -> None:
    if labels.run.is_sample:
        notice(
            f"These are first labels, for a random sample of {labels.run.sample_size:,} texts. "
            "The rest follow by themselves once all texts are read."
        )
    elif waiting := project.runs.unlabelled(labels.run):
        notice(f"“{waiting[0].name}” is still being labelled, so its texts are not counted yet.")


def need_word_index(project: Project) -> WordIndex:
    """Until the worker has built it, the page shows that and ends here."""
    index = project.derived.word_index()
    if index is None and (job := project.jobs.latest("index")):
        project.work.wait(job, 1)
        index = project.derived.word_index()
        if index is None:
            watch(project, job)
    if index is None:
        st.stop()
    return index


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


def train_now(project: Project) -> NoReturn:
    project.work.train()
    st.switch_page("pages/train.py")


def next_step(page: str, label: str) -> None:
    """A link that looks like a button."""
    with st.container(key=f"next-{page}", width="content"):
        st.page_link(page, label=label, icon=":material/arrow_forward:", icon_position="right")


def dead_end(message: str, page: str, label: str) -> NoReturn:
    with st.container(border=True, key="dead-end", horizontal_alignment="center"):
        st.text(message, text_alignment="center")
        next_step(page, label)
    st.stop()


def _remember(project_id: str) -> None:
    if st.session_state.get("project") != project_id:
        # Selections and filters are about the project that was open before.
        for key in [key for key in st.session_state if key != "messages"]:
            del st.session_state[key]
        st.session_state["project"] = project_id
    if st.query_params.get("project") != project_id:
        st.query_params["project"] = project_id
