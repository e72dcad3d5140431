"""What all figures have in common. They are transparent, so that they suit a light and a dark page."""

import html
import re
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from wtc_core.figures.colours import ACCENT

_LINE = re.compile(r".{1,60}(?: |$)|.{60}")
_GRID = "rgba(128,128,128,0.2)"


def literal(text: str, most: int = 200) -> str:
    """Users' text for a figure, which would otherwise read it as HTML, a template or a formula."""
    return _escaped(shortened(text, most))


def wrapped(text: str) -> str:
    """Literal text in lines short enough for a hover label."""
    return _escaped("\n".join(_LINE.findall(shortened(text, 240)))).replace("\n", "<br>")


def shortened(text: str, most: int) -> str:
    text = " ".join(text[: 2 * most].split())
    return text if len(text) <= most else text[: most - 1] + "…"


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def named_axis(names: Sequence[str], most: int = 32) -> dict[str, Any]:
    """An axis of positions that shows names, since plotly would read a class called "1" as a number."""
    return {
        "tickmode": "array",
        "tickvals": list(range(len(names))),
        "ticktext": [literal(name, most) for name in names],
        "ticklabelstandoff": 6,
        "showgrid": False,
    }


def figure(traces: Sequence[Any], height: int, **layout: Any) -> go.Figure:
    axis = {"gridcolor": _GRID, "zeroline": False, "automargin": True}
    shared = {
        "height": height,
        "template": "none",
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "modebar": {"bgcolor": "rgba(0,0,0,0)", "color": "#8c929c", "activecolor": ACCENT},
        "hoverlabel": {"align": "left"},
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1, "x": 0, "itemsizing": "constant"},
    }
    axes = {name: axis | layout.pop(name, {}) for name in ("xaxis", "yaxis")}
    return go.Figure(list(traces), shared | axes | layout)
