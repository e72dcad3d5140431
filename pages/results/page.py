"""Accuracy, class shares, the cut-off and the report."""

import streamlit as st

from pages.components.cutoff import cutoff
from pages.components.needs import need_labels
from pages.components.setup import open_page, show_tabs
from pages.results.accuracy_check import accuracy_check
from pages.results.report import report
from pages.results.shares import shares
from wtc_core.project.samples import scopes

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
