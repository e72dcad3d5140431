"""A list of texts with their labels. Streamlit's own table cannot mark the words in a text."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from pages.components.classes import Palette, blank_tag
from pages.components.sources import component_sources
from pages.components.widgets import Passages, quote
from wtc_core.labels.reasons import Reason
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question

TEXTS_PER_PAGE = 50
_FEWEST_LINES, _LETTERS_PER_LINE = 3, 75
_ENDINGS = " \t\r\n.!?"
_KEY = "texts"
_SOURCES = component_sources(__file__)


def label_passages(question: Question, labels: Labels, rows: np.ndarray) -> list[Passages]:
    """For `quote`: the passages behind these rows' labels."""
    all_texts, palette = question.rows().texts, Palette(question.classes.read())
    texts, found = [all_texts[row] for row in rows], []
    predictions = labels.final.rearranged(lambda array: array[rows])
    for text, spans in zip(texts, labels.quoter.spans(predictions, texts), strict=True):
        passages: Passages = {}
        for k, span in spans.items():
            if text[slice(*span)].strip(_ENDINGS) != text.strip(_ENDINGS):  # one colour on all would say nothing
                passages.setdefault(span, []).append((labels.names[k], palette[labels.class_ids[k]]))
        found.append(passages)
    return found


def verdict(palette: Palette, labels: Labels, row: int) -> str:
    """HTML for a text's labels, and how sure they are."""
    final = labels.final
    if reason := final.reasons[row]:
        return blank_tag(Reason(reason).label)
    if labels.is_assisted[row]:
        return f'{palette.tags(labels, final.chosen[row])}<span class="hint">assistant</span>'
    if labels.several and not labels.is_corrected[row]:
        # The chance that a whole set is right is low among many classes, however sure each of its labels is.
        return palette.tags(labels, final.chosen[row], final.probabilities[row], final.sentiment[row])
    sure = "your answer" if labels.is_corrected[row] else f"{final.confidence[row]:.0%} sure"
    tags = palette.tags(labels, final.chosen[row], sentiment=final.sentiment[row])
    return f'{tags}<span class="hint">{sure}</span>'


def text_list(
    question: Question,
    labels: Labels,
    rows: np.ndarray,
    height: int,
    *,
    ticks_for: str | None = None,
    marked: Sequence[str] = (),
    language: str = "en",
) -> list[int]:
    """With `ticks_for`, returns the rows that are ticked. Ticks outlast a change of `rows` until it changes too."""
    texts, palette, items = question.rows().texts, Palette(question.classes.read()), []
    starred = set(question.report.starred.read())
    for row, passages in zip(rows.tolist(), label_passages(question, labels, rows), strict=True):
        box = f'<input type="checkbox" value="{row}" aria-label="Select row {row + 1}">' * (ticks_for is not None)
        lines = max(_FEWEST_LINES, int(labels.final.chosen[row].sum()))  # as many as its labels take
        text = quote(texts[row], marked, language, _LETTERS_PER_LINE * lines, passages)
        star = '<span class="star" title="Starred for the report">★</span>' * (row in starred)
        items.append(f'<li>{box}{star}{text}<div class="verdict">{verdict(palette, labels, row)}</div></li>')
    ticks = st.session_state.get(_KEY, {}).get("ticks")
    ticked = ticks["rows"] if ticks and ticks["for"] == ticks_for else []
    component = st.components.v2.component(
        "text_list", html='<ul class="text-list"></ul>', isolate_styles=False, **_SOURCES
    )
    data = {"html": "".join(items), "top": int(rows[0]), "height": height, "ticksFor": ticks_for, "ticked": ticked}
    component(key=_KEY, data=data, on_ticks_change=lambda: None)
    return ticked
