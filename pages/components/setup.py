"""What every page starts with: its heading, its tabs and the open project."""

import gc
import sys
from collections.abc import Callable, Mapping
from functools import cache
from html import escape
from typing import NoReturn

import streamlit as st

from pages.components.actions import show_messages
from pages.components.jobs import background_work
from pages.components.widgets import alarm, notice
from wtc_core.errors import WTCError
from wtc_core.launch import app_folder
from wtc_core.project.library import list_projects, open_project
from wtc_core.project.project import Project

ASSETS = app_folder() / "assets"
NEW = "new"  # in place of a project's id, while the Data page makes one
_FOLLOW_LINK = """<script>
(function follow() {
  const link = document.querySelector(".st-key-going a");
  if (link) link.click();
  else if (document.querySelector(".st-key-going")) setTimeout(follow, 20);
})();
</script>"""


def run_page(page: st.Page) -> None:
    st.set_page_config(f"{page.title} · WTC Labeler", str(ASSETS / "logo.svg"), "wide")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    st.html(ASSETS / "style.css")
    show_messages()
    _freeze_heap(len(sys.modules))
    try:
        page.run()
    except WTCError as error:  # any other reaches `server.show_error`, and the terminal
        alarm(str(error))


def open_page(title: str, lead: str) -> Project:
    """Draws the heading and returns the open project. Without one, the page ends here."""
    project = current_project()
    heading(title, lead, project)
    if project is None:
        dead_end("No project is open yet.", "pages/home/page.py", "Start or open a project")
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


def go_to(page: str, project_id: str) -> None:
    """Has the browser follow a hidden link, which also stops the timers of this page's progress bars.

    After `st.switch_page`, a timer can still ask for the old page's bar, and that blanks the whole window.
    """
    with st.container(key="going"):
        st.page_link(page, label="Go on", query_params={"project": project_id})
        st.html(_FOLLOW_LINK, unsafe_allow_javascript=True)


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


def train_now(project: Project) -> None:
    project.work.train()
    go_to("pages/train/page.py", project.id)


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


def _remember(project_id: str) -> None:
    if st.session_state.get("project") != project_id:
        # Selections and filters are about the project that was open before.
        for key in [key for key in st.session_state if key != "messages"]:
            del st.session_state[key]
        st.session_state["project"] = project_id
    if st.query_params.get("project") != project_id:
        st.query_params["project"] = project_id
