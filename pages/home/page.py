"""The first page: try the sample, start a project, or open a saved one."""

from html import escape

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.components.assistant import connected
from pages.components.project_menu import project_menu
from pages.components.setup import ASSETS, NEW, go_to, heading
from pages.components.widgets import counted, hint, notice, paged, when
from wtc_core.errors import WTCError
from wtc_core.jobs.worker_link import WORKER
from wtc_core.project.archive import SUFFIX, read_archive
from wtc_core.project.example import example_project
from wtc_core.project.library import Summary, list_projects

_STEPS = {
    "Open a spreadsheet": "Survey answers, tickets or reviews, one to a row.",
    "Type a few words per class": "See at once how many texts they find.",
    "Train, look, adjust": "Every text gets a label, also where no word occurs.",
    "Check and export": "Your own table with labels, and figures you can defend.",
}


@st.cache_resource(max_entries=8, show_spinner="Opening the project…")
def imported(upload_id: str, _file: UploadedFile) -> str:
    """Cached, so that one upload makes one project however often the page is drawn."""
    return read_archive(_file).id


@st.cache_resource(ttl=2, show_spinner=False)
def sample_id() -> str:
    """Cached, so that a double click makes one project."""
    return example_project(ASSETS / "sample").id


def ways_in() -> None:
    sample, new, shared = st.columns(3, border=True)
    with sample:
        st.subheader("Try the sample", anchor=False)
        hint("A model-written survey of 600 hotel guests, with twelve classes ready to train.")
        if st.button("Try the sample", type="primary", icon=":material/play_arrow:"):
            go_to("pages/words/page.py", sample_id())
    with new:
        st.subheader("Label your own texts", anchor=False)
        hint("Start from a CSV or Excel file. You need no labels, only an idea of the classes.")
        if st.button("New project", type="primary", icon=":material/add:"):
            go_to("pages/data/page.py", NEW)
    with shared:
        st.subheader("Open a project file", anchor=False)
        hint(f"A {SUFFIX} file that you or a colleague downloaded from WTC Labeler, with its words and runs.")
        with st.popover("Open a file", icon=":material/folder_open:"):
            if file := st.file_uploader("Project file", [SUFFIX, ".zip"], width=380):
                try:
                    go_to("pages/words/page.py", imported(file.file_id, file))
                except WTCError as error:
                    notice(str(error), "error")


def saved_project(summary: Summary) -> None:
    facts = [counted(summary.rows, "row"), counted(summary.classes, "class", "classes")]
    facts += [f"{summary.questions} questions"] * (summary.questions > 1)
    facts += [counted(summary.runs, "run"), f"changed {when(summary.changed)}"]
    about = escape(summary.problem or " · ".join(facts))
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"saved-{summary.id}"):
        st.html(f'<span class="tag">{escape(summary.name)}</span><p class="hint">{about}</p>')
        if st.button("Open", f"open-{summary.id}", disabled=bool(summary.problem)):
            go_to("pages/words/page.py", summary.id)
        project_menu(summary)


assistant = connected()
but = f", but for what you send to the assistant on {assistant.host}" if assistant and not assistant.is_local else ""
heading("WTC Labeler", f"Label a spreadsheet of texts from a few words per class. Nothing leaves this computer{but}.")
ways_in()
if projects := list_projects():
    st.header("Your projects", anchor=False)
    listing = st.container(gap="xsmall")
    for each in paged(projects, 8, "projects"):
        with listing:
            saved_project(each)
else:
    st.header("How it works", anchor=False)
    steps = "".join(f'<li><b>{title}</b><p class="hint">{more}</p></li>' for title, more in _STEPS.items())
    st.html(f'<ol class="steps">{steps}</ol>')
WORKER.start()  # last, so that its warming up does not hold up this page
