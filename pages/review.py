import streamlit as st

from pages.components.browse import browse
from pages.components.queue import queue
from pages.components.setup import need_labels, need_word_index, next_step, open_page

project = open_page("Review", "Read the labels and put wrong ones right. The next run learns from you.")
labels, index = need_labels(project), need_word_index(project)

browse_tab, queue_tab = st.tabs(["Browse", "One at a time"], key="review", bind="query-params", on_change="rerun")
if browse_tab.open:
    with browse_tab:
        browse(project, labels, index)
else:
    with queue_tab:
        queue(project)
next_step("pages/results.py", "Next: check the results")
