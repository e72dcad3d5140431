"""The Explore page's maps."""

import numpy as np
import streamlit as st

from pages.components.corrections import colours_of
from pages.components.jobs import watch
from pages.components.lasso import lasso_panel
from pages.components.widgets import counted, hint, safely
from wtc_core.insights.map_figure import ByClass, map_figure
from wtc_core.project.browse import search
from wtc_core.project.derived import TextMap, View
from wtc_core.project.labels import Labels
from wtc_core.project.project import Project
from wtc_core.project.views import Colouring, map_classes, predictions_in
from wtc_core.words.index import WordIndex

_VIEWS: dict[View, str] = {
    "original": "Before training",
    "twin": "Plain training (WTC-ST)",
    "learnt": "Full training (WTC-WBR)",
}
_VIEWS_HELP = (
    "Choose several to see them side by side. Full training is the run in use. Plain training leaves out the "
    "step that pulls each class together, and is done when you first ask for it."
)
_CONFIG = {
    "displaylogo": False,
    "modeBarButtons": [["lasso2d", "zoom2d", "pan2d", "resetScale2d", "toImage"]],
}


def need_map(project: Project, labels: Labels, view: View) -> TextMap | None:
    """Until the map is there, asks for it and shows the progress."""
    text_map = project.derived.map(labels.run, view)
    if text_map is None:
        job = project.work.map_job(labels.run, view)
        job = project.work.map(labels.run, view) if job is None or job.state == "done" else job
        watch(project, job)
        if not job.is_active:
            st.button(
                "Draw the map", f"map-{view}", on_click=safely(project.work.map), args=[labels.run, view]
            )
    return text_map


def maps(project: Project, labels: Labels, index: WordIndex) -> None:
    colourings: list[Colouring] = ["Label", "Confidence", "Word match"]
    if project.known.column():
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
        query = st.text_input("Highlight", placeholder="A word or phrase", icon=":material/search:")
    views = [view for view in _VIEWS if view in chosen] or ["learnt"]
    found = search(index, query) if query.strip() else None
    lassoed_in, lassoed = st.session_state.get("lasso", (None, []))

    cells = st.columns([3, 2], gap="medium") if len(views) == 1 else [*st.columns(len(views)), st.container()]
    for cell, view in zip(cells, views, strict=False):
        with cell:
            if len(views) > 1:
                st.markdown(f"**{_VIEWS[view]}**")
            if (text_map := need_map(project, labels, view)) is None:
                continue
            rows, texts = text_map.rows, project.batches.rows().texts
            lit = None if found is None else found[rows]
            if lit is None and lassoed and lassoed_in != view:
                lit = np.isin(rows, lassoed)
            colouring: ByClass | np.ndarray
            if colour_by == "Confidence":
                colouring = predictions_in(project, labels, view).confidence[rows]
            else:
                classes = map_classes(project, labels, index, view, rows, colour_by)
                colouring = ByClass(labels.names, colours_of(labels), *classes)
            figure = map_figure(
                text_map.points,
                rows,
                colouring,
                [texts[r] for r in rows],
                lit,
                height=410,
                legend=len(views) == 1,
            )
            key = f"map-of-{view}"
            st.plotly_chart(
                figure, key=key, config=_CONFIG, on_select=lambda v=view, k=key: _keep_lasso(v, k)
            )
            if view == views[0]:
                hint(_caption(len(rows), int(labels.is_labelled.sum()), lit if found is not None else None))
    with cells[-1]:
        lasso_panel(project, labels, index, lassoed)


def _keep_lasso(view: View, key: str) -> None:
    points = st.session_state[key].selection.points
    st.session_state["lasso"] = (
        view,
        sorted({int(np.ravel(p["customdata"])[0]) for p in points if "customdata" in p}),
    )


def _caption(drawn: int, labelled: int, found: np.ndarray | None) -> str:
    shown = (
        f"A random {drawn:,} of the {labelled:,} texts."
        if drawn < labelled
        else f"All {counted(drawn, 'text')}."
    )
    if found is not None:
        return f"{shown} Highlighted: {found.sum():,}."
    return f"{shown} Training tidies the map even where labels are wrong, so it is no proof of accuracy."
