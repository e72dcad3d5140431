"""The texts behind a bar, a point or a cell."""

from html import escape

import numpy as np
import streamlit as st

from pages.components.text_list import TEXTS_PER_PAGE, text_list
from pages.components.widgets import counted, hint, paged
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.stats.mentions import Mentions

_ABOUT = {"positive": "praise", "negative": "complaints"}


def topic_title(mentions: Mentions, topic: int) -> str:
    name = mentions.topics[topic].name
    return f"{name}: {_ABOUT[mentions.sentiment.label]}" if mentions.sentiment else name


@st.dialog("What they wrote", width="large")
def read_texts(question: Question, labels: Labels, rows: np.ndarray, title: str) -> None:
    st.html(f'<p class="finding"><b>{escape(title)}</b></p>')
    listing = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        hint(f"{counted(len(rows), 'text')}, in random order, so that the first page is a fair sample.")
        st.space("stretch")
        shown = paged(np.random.default_rng(0).permutation(rows), TEXTS_PER_PAGE, f"read {title} {len(rows)}")
    if len(shown):
        with listing:
            text_list(question, labels, shown, 440)
