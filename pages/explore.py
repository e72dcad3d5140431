import streamlit as st

from pages.components.clouds import clouds
from pages.components.maps import maps
from pages.components.setup import need_labels, need_word_index, next_step, open_page
from pages.components.sweep import sweep

project = open_page("Explore", "See what the model made of your texts, and where it mixes classes up.")
labels, index = need_labels(project), need_word_index(project)

map_tab, cloud_tab, advanced_tab = st.tabs(
    ["Map", "Word clouds", "Advanced"], key="explore", bind="query-params", on_change="rerun"
)
if map_tab.open:
    with map_tab:
        maps(project, labels, index)
elif cloud_tab.open:
    with cloud_tab:
        clouds(project, labels, index)
else:
    with advanced_tab:
        sweep(project, labels)
next_step("pages/review.py", "Next: review the labels")
