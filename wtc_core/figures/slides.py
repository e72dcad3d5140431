"""A chart as it goes on a slide: 16:9, on white, in large type, with its title and its base."""

import textwrap
from typing import Any

import plotly.graph_objects as go

from wtc_core.figures.charts import literal

_WIDTH, _HEIGHT = 1280, 720
_NOTE_LETTERS, _NOTE_LINE = 165, 19


def slide(figure: go.Figure, title: str, note: str) -> go.Figure:
    """A copy."""
    copy = go.Figure(figure)
    changes = slide_layout(figure, title, note)
    return copy.update_layout(annotations=changes.pop("annotations"), overwrite=True).update_layout(changes)


def slide_layout(figure: go.Figure, title: str, note: str) -> dict[str, Any]:
    """What to change in the figure's layout. A chart with many lines gets a larger picture of the same shape."""
    lines = [literal(line) for line in textwrap.wrap(note, _NOTE_LETTERS)]
    top, bottom = 120, 96 + _NOTE_LINE * len(lines)
    zoom = max(1, (0.8 * (figure.layout.height or 0) + top + bottom) / _HEIGHT)
    place = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "xanchor": "right", "yanchor": "top", "yshift": -84}
    foot = {"text": "<br>".join(lines), "font": {"size": 13, "color": "#5b6575"}, "align": "right", "showarrow": False}
    heading = {"text": f"<b>{literal(title, 80)}</b>", "font": {"size": round(26 * zoom)}}
    return {
        "width": round(_WIDTH * zoom),
        "height": round(_HEIGHT * zoom),
        "paper_bgcolor": "white",
        "font": {"color": "#1c2330", "size": 17, "family": "Segoe UI, Helvetica, Arial, sans-serif"},
        "title": heading | {"x": 0.03, "y": 0.96, "yanchor": "top"},
        "margin": {"l": 60, "r": 40, "t": round(top * zoom), "b": bottom},
        "annotations": [*(each.to_plotly_json() for each in figure.layout.annotations), foot | place],
    }
