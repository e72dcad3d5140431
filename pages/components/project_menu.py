"""Renaming, downloading and deleting a saved project."""

from functools import partial

import streamlit as st

from pages.components.actions import bound, delete_button
from pages.components.widgets import file_stem
from wtc_core.jobs.work import delete_project
from wtc_core.project.archive import SUFFIX, archive_bytes
from wtc_core.project.library import Summary, open_project


def project_menu(summary: Summary) -> None:
    if not summary.problem:
        with st.popover("More", key=f"more-{summary.id}"):
            st.text_input("Name", width=340, **bound(f"name {summary.id}", summary.name, partial(_rename, summary.id)))
            download_project(summary.id, summary.name)
    question = f"Delete “{summary.name}” with its texts, words, corrections and runs?"
    delete_button(summary.id, question, partial(_delete, summary.id), f"“{summary.name}” was deleted.")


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


def _delete(project_id: str) -> None:
    delete_project(project_id)
    if st.session_state.get("project") == project_id:
        del st.session_state["project"]
