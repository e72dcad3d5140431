"""Renaming, downloading and deleting a saved project."""

from functools import partial

import streamlit as st

from pages.components.widgets import bound, file_stem, hint, safely, tell
from wtc_core.project.archive import SUFFIX, archive_bytes
from wtc_core.project.library import Summary, delete_project, open_project


def project_menu(summary: Summary) -> None:
    if not summary.problem:
        with st.popover("More", key=f"more-{summary.id}"):
            st.text_input("Name", width=340, **bound(f"name {summary.id}", summary.name, partial(_rename, summary.id)))
            download_project(summary.id, summary.name)
    with st.popover("Delete", key=f"delete-{summary.id}"), st.container(width=340):
        hint(f"Delete “{summary.name}” with its texts, words, corrections and runs? This cannot be undone.")
        st.button("Delete for good", f"sure-{summary.id}", type="primary", on_click=_delete, args=[summary])


def download_project(project_id: str, name: str) -> None:
    st.download_button(
        "Download the project",
        partial(_archive, project_id),
        file_stem(name) + SUFFIX,
        "application/zip",
        f"download-{project_id}",
        help="One file with the texts, words, corrections and runs, to keep or to open elsewhere.",
        on_click="ignore",
        icon=":material/download:",
    )


def _archive(project_id: str) -> bytes:
    return archive_bytes(open_project(project_id))


def _rename(project_id: str, name: str) -> None:
    open_project(project_id).rename(name)


@safely
def _delete(summary: Summary) -> None:
    delete_project(summary.id)
    if st.session_state.get("project") == summary.id:
        del st.session_state["project"]
    tell(f"“{summary.name}” was deleted.")
