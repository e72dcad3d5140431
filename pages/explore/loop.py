"""The loop that the user has drawn on a map. It selects texts for exactly as long as it can be seen."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from wtc_core.figures.colours import FITS_NONE_COLOUR
from wtc_core.project.derived import View

_LOOP, _CLEARED = "loop", "loops cleared"


@dataclass(frozen=True)
class Loop:
    run_id: int
    view: View
    rows: list[int]  # all inside it, highlighted or not
    outline: list[tuple[float, float]]  # empty after a click on one dot
    drawn_on: int  # the figure's hash


def current_loop(run_id: int, views: Collection[View]) -> Loop | None:
    loop = st.session_state.get(_LOOP)
    if loop and (loop.run_id != run_id or loop.view not in views):
        clear_loop()
    return st.session_state.get(_LOOP)


def has_loop() -> bool:
    return _LOOP in st.session_state


def clear_loop() -> None:
    st.session_state.pop(_LOOP, None)
    st.session_state[_CLEARED] = st.session_state.get(_CLEARED, 0) + 1  # a chart keeps its loop while it keeps its key


def with_loop(figure: go.Figure, run_id: int, view: View) -> dict[str, Any]:
    """The arguments that have a chart take a loop.

    The browser drops its own outline whenever the figure changes, so from then on the figure holds one.
    """
    key, loop = f"map-of-{view}-{st.session_state.get(_CLEARED, 0)}", st.session_state.get(_LOOP)
    if loop and loop.view == view:
        state = st.session_state.get(key)
        if not (state and state.selection.points and loop.drawn_on == hash(figure.to_json())):
            _draw(figure, loop)
    drawn_on = hash(figure.to_json())

    def keep() -> None:
        if not (state := st.session_state.get(key)):
            return
        if rows := sorted({int(np.ravel(point["customdata"])[0]) for point in state.selection.points}):
            outline = [xy for each in state.selection.lasso[-1:] for xy in zip(each["x"], each["y"], strict=True)]
            st.session_state[_LOOP] = Loop(run_id, view, rows, outline, drawn_on)
        else:
            st.session_state.pop(_LOOP, None)

    return {"key": key, "on_select": keep}


def _draw(figure: go.Figure, loop: Loop) -> None:
    for trace in figure.data:
        trace.selectedpoints = np.flatnonzero(np.isin(trace.customdata, loop.rows)).tolist()
    if loop.outline:
        path = "M" + "L".join(f"{x},{y}" for x, y in loop.outline) + "Z"
        figure.add_shape(type="path", path=path, line={"color": FITS_NONE_COLOUR, "width": 2, "dash": "dot"})
