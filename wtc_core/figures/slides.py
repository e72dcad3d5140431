"""A chart as it goes on a slide: 16:9, on white, in large type, with its title and its base."""

import textwrap

import plotly.graph_objects as go

from wtc_core.figures.charts import literal

_WIDTH, _HEIGHT = 1280, 720
_NOTE_LETTERS, _NOTE_LINE = 165, 19


def slide(figure: go.Figure, title: str, note: str) -> go.Figure:
    """A copy. A chart with many lines gets a larger picture of the same shape."""
    lines = [literal(line) for line in textwrap.wrap(note, _NOTE_LETTERS)]
    top, bottom = 120, 80 + _NOTE_LINE * len(lines)
    zoom = max(1, (0.8 * (figure.layout.height or 0) + top + bottom) / _HEIGHT)
    copy = go.Figure(figure).update_layout(
        width=round(_WIDTH * zoom),
        height=round(_HEIGHT * zoom),
        paper_bgcolor="white",
        font={"color": "#1c2330", "size": 17, "family": "Segoe UI, Helvetica, Arial, sans-serif"},
        title={"text": f"<b>{literal(title, 80)}</b>", "font_size": 26, "x": 0.03, "y": 0.95, "yanchor": "top"},
        margin={"l": 60, "r": 40, "t": top, "b": bottom},
    )
    place = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "xanchor": "right", "yanchor": "top", "yshift": -70}
    font = {"size": 13, "color": "#5b6575"}
    return copy.add_annotation(text="<br>".join(lines), font=font, align="right", showarrow=False, **place)
