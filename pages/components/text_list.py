"""A list of texts with their labels. Streamlit's own table cannot mark the words in a text."""

from collections.abc import Sequence
from html import escape

import numpy as np
import streamlit as st

from pages.components.sources import component_sources
from pages.components.widgets import NO_CLASS, Passages, class_tag, quote
from wtc_core.labels.reasons import Reason
from wtc_core.project.labels import Labels
from wtc_core.project.project import Project
from wtc_core.project.views import quoter

TEXTS_PER_PAGE = 50
_SOURCES = component_sources(__file__)


def class_tags(labels: Labels, chosen: np.ndarray) -> str:
    """HTML for one text's classes."""
    tags = [class_tag(labels.names[k], labels.class_ids[k]) for k in np.flatnonzero(chosen)]
    return " ".join(tags) or f'<span class="tag none"><i></i>{NO_CLASS}</span>'


def label_passages(project: Project, labels: Labels, rows: np.ndarray) -> list[Passages]:
    """For `quote`: the passages behind these rows' labels."""
    all_texts = project.batches.rows().texts
    texts, found = [all_texts[row] for row in rows], []
    said = labels.final.rearranged(lambda array: array[rows])
    for text, spans in zip(texts, quoter(project, labels).spans(said, texts), strict=True):
        passages: Passages = {}
        for k, span in spans.items():
            if labels.run.settings.multi_label or span != (0, len(text)):  # one colour on all would say nothing
                passages.setdefault(span, []).append((labels.names[k], labels.class_ids[k]))
        found.append(passages)
    return found


def text_list(
    project: Project,
    labels: Labels,
    rows: np.ndarray,
    height: int,
    *,
    can_pick: bool = False,
    marked: Sequence[str] = (),
    language: str = "en",
) -> list[int]:
    """Returns the rows that are picked: at first, the top one."""
    texts, items = project.batches.rows().texts, []
    for row, passages in zip(rows.tolist(), label_passages(project, labels, rows), strict=True):
        box = f'<input type="checkbox" value="{row}" aria-label="Select row {row + 1}">' * can_pick
        sure = "your answer" if labels.is_corrected[row] else f"{labels.final.confidence[row]:.0%} sure"
        verdict = f'{class_tags(labels, labels.final.chosen[row])}<span class="hint">{sure}</span>'
        if reason := labels.final.reasons[row]:
            verdict = f'<span class="tag none"><i></i>{Reason(reason).label.capitalize()}</span>'
        text = quote(texts[row], marked, language, 240, passages)
        names = escape(", ".join(labels.names[k] for k in np.flatnonzero(labels.final.chosen[row])))
        items.append(f'<li>{box}{text}<div class="verdict" title="{names}">{verdict}</div></li>')
    key = f"texts-{hash(rows.tobytes())}"
    picked = st.session_state.get(key, {}).get("picked")
    picked = rows[:1].tolist() if picked is None else picked
    component = st.components.v2.component(
        "text_list", html='<ul class="text-list"></ul>', isolate_styles=False, **_SOURCES
    )
    data = {"html": "".join(items), "height": height, "picked": picked}
    component(key=key, data=data, on_picked_change=lambda: None)
    return picked
