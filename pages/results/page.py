"""Accuracy, class shares, the cut-off and the report."""

import streamlit as st

from pages.components.actions import bound
from pages.components.classes import colours_of
from pages.components.cutoff import cutoff
from pages.components.needs import need_labels, need_map
from pages.components.setup import open_page, show_tabs
from pages.components.widgets import hint, notice
from pages.results.accuracy_check import accuracy_check
from pages.results.shares import shares
from wtc_core.project.labels import Labels
from wtc_core.project.library import open_project
from wtc_core.project.question import Question
from wtc_core.project.report import question_report
from wtc_core.project.samples import Scope, scopes

_WITH_TEXTS = (
    "Adds typical texts, those on the map, word clouds and each class's words. Whoever gets the file can read them, "
    "with any names and numbers in them."
)
_WITHOUT_TEXTS = "The report holds figures and your classes' names, and no other word from your texts or files."


def report(project: Question, labels: Labels, scope: Scope) -> None:
    with st.container(border=True, width=760):
        st.subheader("A report to send to a colleague", anchor=False)
        hint(
            "One HTML file that opens in any browser, offline: the classes, their shares, accuracy, "
            f"the map and the settings of the run. It is on {scope.name}."
        )
        if not any(each.check and each.check.answers for each in scopes(project)):
            notice("Without an accuracy check, the report marks its figures as unchecked.", "warning")
        # Saved with the project: a box that forgot its tick would put the texts into the next download.
        saved = bound(f"report texts {project.project_id}", project.report_has_texts(), project.set_report_has_texts)
        with_texts = st.checkbox("Include texts and their words", **saved)
        hint(_WITH_TEXTS if with_texts else _WITHOUT_TEXTS)
        if need_map(project, labels, "learnt") and project.derived.embeddings(labels.run.settings) is not None:
            st.download_button(
                "Download the report",
                lambda: question_report(
                    open_project(project.project_id).name(),
                    project,
                    labels,
                    colours_of(project, labels),
                    project.report_has_texts(),
                    scope,
                ),
                "report.html" if with_texts else "report-without-texts.html",
                "text/html",
                type="primary",
                icon=":material/download:",
                on_click="ignore",
            )


project = open_page("Results", "Find out how far you can trust the labels, and get numbers that you can defend.")
labels, every_scope = need_labels(project), scopes(project)

scope = every_scope[0]
if len(every_scope) > 1:
    by_name = {each.name: each for each in every_scope}
    # Kept in the address too: a check of one file would otherwise look lost after a refresh.
    chosen = st.selectbox("Results for", by_name, key="for", width=380, bind="query-params", persist_state="session")
    scope = by_name[chosen]

views = {"Accuracy check": accuracy_check, "Class shares": shares, "Cut-off": cutoff, "Report": report}
show_tabs("results", views, project, labels, scope, onward=("pages/export/page.py", "Next: export"))
