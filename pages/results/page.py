"""The five questions, the accuracy check, the cut-off and the report."""

import streamlit as st

from pages.components.actions import bound
from pages.components.cutoff import cutoff
from pages.components.needs import need_labels
from pages.components.setup import open_page, show_tabs
from pages.results.accuracy_check import accuracy_check
from pages.results.changing import is_it_changing
from pages.results.matters import does_it_matter
from pages.results.report import report
from pages.results.said import what_people_say
from pages.results.stands_out import what_stands_out
from pages.results.who import who_says_it
from wtc_core.project.analysis import choose_scope, saved_scope
from wtc_core.project.samples import scopes

question = open_page("Results", "What people say, who says it, and how far you can trust the numbers.")
labels, scope = need_labels(question), saved_scope(question)

if len(by_name := {each.name: each for each in scopes(question)}) > 1:
    saved = bound("results for", scope.name, lambda name: choose_scope(question, by_name[name]), by_name)
    st.selectbox("Results for", width=380, **saved)

views = {
    "What do people say?": what_people_say,
    "Who says it?": who_says_it,
    "Is it changing?": is_it_changing,
    "Does it matter?": does_it_matter,
    "What stands out?": what_stands_out,
    "Accuracy check": accuracy_check,
    "Cut-off": cutoff,
    "Report": report,
}
show_tabs("results", views, question, labels, scope, onward=("pages/export/page.py", "Next: export"))
