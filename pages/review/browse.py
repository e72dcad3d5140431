"""The Review page's list of texts: search, filters, and why each got its label."""

from dataclasses import replace
from html import escape
from typing import Any

import numpy as np
import streamlit as st

from pages.components.classes import Palette, class_filters
from pages.components.contrast import class_contrast
from pages.components.corrections import correct_control
from pages.components.ignored import WHY_NO_LABEL
from pages.components.stars import star_button
from pages.components.text_list import TEXTS_PER_PAGE, label_passages, text_list
from pages.components.widgets import counted, hint, notice, paged, quote
from wtc_core.discover.explain import explain
from wtc_core.labels.reasons import Reason, reason_counts
from wtc_core.labels.sentiment import Sentiment
from wtc_core.project.browse import Filter, column_values, filter_rows
from wtc_core.project.codebook import OTHER
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.words.classes import NO_CLASS
from wtc_core.words.index import WordIndex
from wtc_core.words.search import search_terms

_MOST_LISTED_VALUES = 500
_ORDERS = {"As in the file": 0, "Least sure first": 1, "Surest first": -1}
_SENTIMENTS = {each.label.capitalize(): each for each in Sentiment}
_SOURCES: dict[str, Any] = {"Anyone": None, "The model": "model", "You": "person", "The assistant": "assistant"}


def browse(project: Question, labels: Labels, index: WordIndex) -> None:
    wanted = _filter(project, labels)
    found = filter_rows(project, labels, index, wanted)
    marked = search_terms(wanted.search)
    listing, details = st.columns([3, 2], gap="medium")
    with listing:
        rows = _listing(project, labels, found, wanted, marked, index.language)
    with details:
        correct_control(project, labels, rows, "browse")
        star_button(project, rows, "browse")
        if len(rows) == 1 and (reason := labels.raw.reasons[rows[0]]):
            _why_no_label(project, rows[0], Reason(reason))
        elif len(rows) == 1:
            _explanation(project, labels, index, rows[0], marked)
        elif len(found):
            hint("Click a text to see why it got its label. Tick several, on any pages, to correct them together.")


def _listing(
    project: Question, labels: Labels, found: np.ndarray, wanted: Filter, marked: list[str], language: str
) -> list[int]:
    """Returns the rows that are selected. A correction ends the selection, so that a second click corrects no more."""
    if not len(found):
        notice("No text fits. Change the search or loosen a filter.")
        return []
    table, selection = st.container(), f"{wanted} {labels.run.id} {project.corrections.serial()}"
    with st.container(horizontal=True, vertical_alignment="center"):
        take_all = st.checkbox(f"Select all {counted(len(found), 'text')}", key=f"all-{selection}")
        st.space("stretch")
        shown = paged(found, TEXTS_PER_PAGE, f"texts of {wanted}")
    with table:
        ticks_for = None if take_all else selection
        ticked = text_list(project, labels, shown, 410, ticks_for=ticks_for, marked=marked, language=language)
    return found.tolist() if take_all else ticked


def _filter(project: Question, labels: Labels) -> Filter:
    offered = class_filters(project.classes.read(), labels)
    if OTHER not in labels.class_ids and (labels.several or labels.shares().counts[-1]):
        offered[NO_CLASS.capitalize()] = [OTHER]
    reasons = {f"({reason.label})": reason for reason in reason_counts(labels.final.reasons)}
    has_sentiment = labels.final.has_sentiment
    cells = list(st.columns([3, 3, *[1.9] * has_sentiment, 2.4, 2.2, 1.9], vertical_alignment="bottom"))
    sentiment = cells.pop(2).selectbox("Sentiment", _SENTIMENTS, None, placeholder="Any") if has_sentiment else None
    search = cells[0].text_input("Search", placeholder="A word or phrase", icon=":material/search:")
    picked = cells[1].multiselect("Class", [*offered, *reasons], placeholder="Any")
    least, most = cells[2].slider("Confidence", 0, 100, (0, 100), 5, "%d%%")
    order = cells[3].selectbox("Order", _ORDERS)
    values, contains = [], ""
    is_filtered = any(st.session_state.get(key) not in (None, "Anyone") for key in ("column", "labelled by"))
    with cells[4].popover("More filters" + " (on)" * is_filtered, width="stretch", key="more filters"):
        sources = list(_SOURCES)[: None if labels.is_assisted.any() else -1]
        source = st.segmented_control("Labelled by", sources, default="Anyone", required=True, key="labelled by")
        rows = project.rows()
        column = st.selectbox("A column of your table", rows.table.columns, None, key="column")
        if column is not None:
            choices = column_values(rows, column)[1]
            if len(choices) <= _MOST_LISTED_VALUES:
                values = st.multiselect("is one of", choices, format_func=lambda value: value or "(blank)")
            else:
                contains = st.text_input("contains")
    confidence = least / 100, most / 100
    class_ids = [class_id for each in picked for class_id in offered.get(each, [])]
    unread = [reasons[each] for each in picked if each in reasons]
    wanted = Filter(search, class_ids, confidence, _SOURCES[source], column, values, contains, _ORDERS[order], unread)
    return replace(wanted, sentiment=_SENTIMENTS[sentiment]) if sentiment else wanted


def _why_no_label(project: Question, row: int, reason: Reason) -> None:
    with st.container(border=True, height=410):
        text = quote(project.rows().texts[row], most=20_000)
        st.html(f'<p class="hint">Row {row + 1:,}</p><div class="whole-text">{text}</div>')
        hint(WHY_NO_LABEL[reason])


def _explanation(project: Question, labels: Labels, index: WordIndex, row: int, searched: list[str]) -> None:
    texts, meaning = project.rows().texts, project.derived.embeddings(labels.run.settings)
    classes, contrast = labels.trained_classes, class_contrast(labels, index)
    why = explain(row, texts, classes, labels.raw, contrast, meaning)
    palette, several = Palette(project.classes.read()), labels.several
    tags = {name: palette.tag(name, i) for name, i in zip(labels.names, labels.class_ids, strict=True)}
    matched = (f"{escape(', '.join(words))} → {tags[name]}" for name, words in why.matched.items())
    probabilities = labels.raw.probabilities[row]
    predicted = palette.tags(labels, labels.raw.chosen[row], probabilities, labels.raw.sentiment[row])
    answer = palette.tags(labels, labels.final.chosen[row], sentiment=labels.final.sentiment[row])
    runner_up = palette.tags(labels, np.array(labels.names) == why.runner_up, probabilities) if why.runner_up else ""
    facts = {
        "Your answer": answer if labels.is_corrected[row] else "",
        "The assistant says": answer if labels.is_assisted[row] else "",
        "The model says": f'<span class="each">{predicted}</span>',
        "Runner-up": runner_up,
        "Your words": "<br>".join(matched) or "None occurs, so it goes by meaning",
        "Your rules": "<br>".join(map(escape, why.rules)),
        "Telling words": escape(", ".join(why.telling)),
    }
    lines = (f'<span class="hint">{name}</span><span>{fact}</span>' for name, fact in facts.items() if fact)
    marked = [*(word for words in why.matched.values() for word in words), *searched]
    similar = (
        f'<p class="tags">{palette.tags(labels, labels.final.chosen[other])}</p>{quote(texts[other], most=160)}'
        for other in why.similar_rows
    )
    (passages,) = label_passages(project, labels, np.array([row]))
    text = quote(texts[row], marked, index.language, 20_000, passages, named=several)
    with st.container(border=True, height=410):
        st.html(
            f'<p class="hint">Row {row + 1:,}</p>'
            f'<div class="whole-text">{text}</div>'
            f'<div class="reasons">{"".join(lines)}</div>'
        )
        if why.similar_rows:
            st.html('<p class="hint">Similar texts</p>' + "".join(similar))
