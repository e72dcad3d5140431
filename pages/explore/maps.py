"""The Explore page's maps."""

import numpy as np
import streamlit as st

from pages.components.chart import chart
from pages.components.classes import class_filters, colours_of
from pages.components.needs import need_map
from pages.components.widgets import counted, hint
from pages.explore.lasso import lasso_panel
from pages.explore.loop import current_loop, with_loop
from wtc_core.figures.map_figure import ByClass, map_figure
from wtc_core.project.derived import TextMap, View
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.views import Colouring, map_classes, predictions_in
from wtc_core.words.index import WordIndex
from wtc_core.words.search import search

_VIEWS: dict[View, str] = {
    "original": "Before training",
    "plain": "Plain training",
    "learnt": "Full training",
}
_VIEWS_HELP = (
    "Choose several to see them side by side. Full training (WTC-WBR) is the run in use. Plain training (WTC-ST) "
    "leaves out the step that pulls each class together, and is done when you first ask for it."
)
_MOST_IN_LEGEND = 20
_TOOLS = ("lasso2d", "zoom2d", "pan2d", "resetScale2d")


def maps(question: Question, labels: Labels, index: WordIndex) -> None:
    colourings: list[Colouring] = ["Label", "Confidence", "Word match"]
    if question.known.column():
        colourings.append("Known label")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.segmented_control(
            "Show",
            _VIEWS,
            selection_mode="multi",
            default=["learnt"],
            format_func=_VIEWS.__getitem__,
            help=_VIEWS_HELP,
        )
        colour_by = st.selectbox("Colour by", colourings, width=170)
        offered = class_filters(question.classes.read(), labels)
        only = st.selectbox("Highlight a class", offered, None, placeholder="Any")
        query = st.text_input("Highlight words", placeholder="A word or phrase", icon=":material/search:")
    views = [view for view in _VIEWS if view in chosen] or ["learnt"]
    found = search(index, query) if query.strip() else None
    coloured = np.isin(labels.class_ids, offered[only] if only and colour_by == "Label" else labels.class_ids)
    if only is not None:
        is_member = labels.final.chosen @ np.isin(labels.class_ids, offered[only])
        found = is_member if found is None else is_member & found
    loop = current_loop(labels.run.id, views)
    lassoed_in = loop and loop.view
    lassoed = [row for row in loop.rows if found is None or found[row]] if loop else []

    is_single = len(views) == 1
    cells = st.columns([5, 3], gap="medium") if is_single else [*st.columns(len(views)), st.container()]
    for cell, view in zip(cells, views, strict=False):
        with cell:
            if not is_single:
                below = " · the selected texts are listed below" * (bool(lassoed) and view == lassoed_in)
                st.markdown(f"**{_VIEWS[view]}**{below}")
            if text_map := need_map(question, labels, view):
                lit = None if found is None else found[text_map.rows]
                if lit is None and lassoed and lassoed_in != view:
                    lit = np.isin(text_map.rows, lassoed)
                _draw(question, labels, index, view, text_map, colour_by, coloured, lit, is_single)
                if view == views[0]:
                    hint(_caption(text_map.rows, labels, found))
    with cells[-1]:
        lasso_panel(question, labels, index, lassoed)


def _draw(
    question: Question,
    labels: Labels,
    index: WordIndex,
    view: View,
    text_map: TextMap,
    colour_by: Colouring,
    coloured: np.ndarray,  # of each class: a highlighted dot is not to take the colour of its other labels
    lit: np.ndarray | None,
    is_wide: bool,
) -> None:
    rows, texts = text_map.rows, question.rows().texts
    colouring: ByClass | np.ndarray
    if colour_by == "Confidence":
        colouring, legend = predictions_in(question, labels, view).confidence[rows], is_wide
    else:
        members, rest = map_classes(question, labels, index, view, rows, colour_by)
        if view == "learnt":  # plain training has labels of its own
            members = members & coloured
        book = question.classes.read()
        themes = [book.by_id[i].parent if i in book.by_id else "" for i in labels.class_ids]
        is_grouped = any(themes) and len(themes) > _MOST_IN_LEGEND
        colouring = ByClass(labels.names, colours_of(question, labels), members, rest, themes * is_grouped)
        legend = is_wide and len(set(colouring.legend_names)) <= _MOST_IN_LEGEND
    hovers = [texts[row] for row in rows]
    figure = map_figure(text_map.points, rows, colouring, hovers, lit, height=440, legend=legend)
    chart(figure, title="A map of the texts", tools=_TOOLS, **with_loop(figure, labels.run.id, view))


def _caption(rows: np.ndarray, labels: Labels, found: np.ndarray | None) -> str:
    labelled = int(labels.is_labelled.sum())
    shown = f"A random {len(rows):,} of the" if len(rows) < labelled else "All"
    remark = "Training tidies the map even where labels are wrong, so it is no proof of accuracy."
    if found is not None:
        remark = f"Highlighted: {found[rows].sum():,}."
    rings = " A ring shows a second class." * labels.several
    return f"{shown} {counted(labelled, 'text')}.{rings} {remark}"
