"""A chart on a page, with its note and its download for a slide."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from pages.components.sources import component_sources
from pages.components.widgets import file_stem
from wtc_core.figures.slides import slide_layout

_SOURCES = component_sources(__file__)


def chart(
    figure: go.Figure,
    key: str,
    title: str = "",
    note: str = "",
    *,
    tools: Sequence[str] = (),
    takes_clicks: bool = False,
    **options: Any,
) -> list[int] | None:
    """With a `title`, it can be saved for a slide. `options` are those of `st.plotly_chart`.

    If it `takes_clicks`, returns the `customdata` of a point that has just been clicked.
    """
    if takes_clicks:
        figure.update_layout(dragmode=False, xaxis_fixedrange=True, yaxis_fixedrange=True)
    config = {"displaylogo": False, "modeBarButtons": [list(tools)]} if tools else {"displayModeBar": False}
    st.plotly_chart(figure, key=key, config=config, **options)
    if not title:
        return None
    data = {
        "note": note,
        "layout": slide_layout(figure, title, note),
        "name": file_stem(title),
        "takesClicks": takes_clicks,
    }
    foot = st.components.v2.component("chart_foot", isolate_styles=False, **_SOURCES)
    return foot(key=f"foot of {key}", data=data, on_clicked_change=lambda: None).clicked
