"""The map of the texts, as a figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import plotly.graph_objects as go

from wtc_core.figures.charts import figure, literal, shortened, wrapped
from wtc_core.figures.colours import FITS_NONE_COLOUR
from wtc_core.figures.map_names import place_names
from wtc_core.labels.predictions import label_names
from wtc_core.words.classes import NO_CLASS

_FAINT = "rgba(140,146,156,0.35)"
_MOST_NAMED_ON_MAP = 12
_BORDER = 0.08
_UNSURE_TO_SURE = [[0, "#d1491f"], [0.5, "#e6b450"], [1, "#2f7ed8"]]


@dataclass(frozen=True)
class ByClass:
    """Colours points by class. `members` is points x classes; a second class rings its point."""

    names: Sequence[str]
    colours: Sequence[str]
    members: np.ndarray
    rest: str = NO_CLASS.capitalize()
    themes: Sequence[str] = ()  # of each class, if the legend is to list these in their place

    @property
    def legend_names(self) -> list[str]:
        return [theme or name for name, theme in zip_longest(self.names, self.themes)]


def map_figure(
    points: np.ndarray,
    rows: np.ndarray,
    colouring: ByClass | np.ndarray,
    texts: Sequence[str] | None = None,
    highlighted: np.ndarray | None = None,
    *,
    height: int = 520,
    legend: bool = True,
) -> go.Figure:
    """All arguments have an entry per point. An array as `colouring` is confidence.

    Each point carries its row as `customdata`. The traces are SVG, which needs no graphics card.
    """
    size = float(np.clip(260 / np.sqrt(max(len(points), 1)), 4, 9))
    lit = np.ones(len(points), bool) if highlighted is None else highlighted
    spans = np.array([points.min(0, initial=0) - _BORDER, points.max(0, initial=0) + _BORDER])
    hovers = np.array([""] * len(points) if texts is None else [f"<br>{wrapped(t)}" for t in texts], object)

    def trace(shown: np.ndarray, name: str, titles: np.ndarray | str, **marker: object) -> go.Scatter:
        return go.Scatter(
            x=points[shown, 0],
            y=points[shown, 1],
            customdata=rows[shown].tolist(),
            name=literal(name, 30),
            legendgroup=literal(name),
            showlegend=legend and bool(name),
            mode="markers",
            marker={"size": size if highlighted is None else size + 2, "opacity": 0.85} | marker,
            hovertext="<b>" + titles + "</b>" + hovers[shown],
            hoverinfo="text",
            unselected={"marker": {"opacity": 0.25}},
        )

    traces = [trace(~lit, "", "", color=_FAINT, size=size - 1)] if not lit.all() else []
    if isinstance(colouring, np.ndarray):
        titles = np.array([f"{value:.0%} sure" for value in colouring[lit]], object)
        bar = {"title": "Confidence", "tickformat": ".0%", "thickness": 10, "len": 0.6, "outlinewidth": 0}
        scale = {"colorscale": _UNSURE_TO_SURE, "cmin": 0, "cmax": 1, "colorbar": bar, "showscale": legend}
        traces.append(trace(lit, "", titles, color=colouring[lit], **scale))
        names = []
    else:
        members = colouring.members
        if (bare := lit & ~members.any(1)).any():
            traces.append(trace(bare, colouring.rest, colouring.rest, color=_FAINT))
        first, safe = members.argmax(1), [literal(name, 60) for name in colouring.names]
        for k in np.unique(first[lit & members.any(1)]):
            shown = lit & members[:, k] & (first == k)
            titles = label_names(members[shown], safe)
            ring = _ring(members[shown], colouring.colours)
            traces.append(trace(shown, colouring.legend_names[k], titles, color=colouring.colours[k], **ring))
        for name in set(colouring.legend_names):  # a theme has one entry, in its middle shade
            shades = [each for each in traces if each.legendgroup == literal(name)]
            for each in shades:
                each.showlegend = legend and each is shades[len(shades) // 2]
        names = _names_on_map(points[lit], members[lit], colouring, spans)
    return figure(
        traces,
        height,
        xaxis={"visible": False, "range": spans[:, 0].tolist()},
        yaxis={"visible": False, "range": spans[:, 1].tolist()},
        annotations=names,
        showlegend=legend,
        margin={"l": 8, "r": 8, "t": 24, "b": 8},
        legend={"itemsizing": "constant", "font": {"size": 12}, "y": 0.5, "yanchor": "middle", "tracegroupgap": 0},
        dragmode="lasso",
        newselection={"line": {"color": FITS_NONE_COLOUR, "width": 2}},
        hovermode="closest",
    )


def _ring(members: np.ndarray, colours: Sequence[str]) -> dict[str, object]:
    has_second = members.sum(1) > 1
    if not has_second.any():
        return {}
    second = (members.cumsum(1) > 1).argmax(1)
    return {"line": {"color": [colours[k] for k in second], "width": 2 * has_second.astype(int)}}


def _names_on_map(
    points: np.ndarray, members: np.ndarray, colouring: ByClass, spans: np.ndarray
) -> list[dict[str, object]]:
    """Names the largest classes, so that colour is never the only clue."""
    sizes = members.sum(0)
    largest = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    named = [k for k in largest if colouring.colours[k] != FITS_NONE_COLOUR][:_MOST_NAMED_ON_MAP]
    texts = [shortened(colouring.names[k], 24) for k in named]
    places = place_names(points, members[:, named], [len(text) for text in texts], spans)
    return [
        {
            "x": float(place.target[0]),
            "y": float(place.target[1]),
            "ax": float(place.middle[0]),
            "ay": float(place.middle[1]),
            "axref": "x",
            "ayref": "y",
            "arrowhead": 0,
            "arrowwidth": 1,
            "arrowcolor": colouring.colours[k],
            "text": literal(text),
            "font": {"size": 11, "color": "#1f2430"},
            "bgcolor": "rgba(255,255,255,0.85)",
            "bordercolor": colouring.colours[k],
            "borderpad": 2,
        }
        for k, text, place in zip(named, texts, places, strict=True)
        if place
    ]
