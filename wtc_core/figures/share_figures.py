"""Figures of class shares and of the confidence cut-off. Whatever is unchecked is drawn hollow or hatched."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from wtc_core.figures.charts import figure, literal, named_axis
from wtc_core.figures.colours import ACCENT, FITS_NONE_COLOUR, class_colour
from wtc_core.stats.cutoff import Kept
from wtc_core.stats.shares import NO_CLASS, Shares


def share_text(shares: Shares, k: int) -> str:
    if shares.checked is None:
        return f"{shares.values[k]:.1%}, unchecked"
    return f"{shares.values[k]:.1%} ({shares.checked.low[k]:.1%} to {shares.checked.high[k]:.1%})"


def shares_figure(names: Sequence[str], colours: Sequence[str], shares: Shares) -> go.Figure:
    """A bar per class, largest first."""
    names, colours = [*names, NO_CLASS], [*colours, FITS_NONE_COLOUR]
    order = shares.shown[np.argsort(-shares.values[shares.shown], kind="stable")]
    places, values = list(range(len(order))), shares.values[order]
    ends = values if shares.checked is None else shares.checked.high[order]
    bars = go.Bar(
        x=values,
        y=places,
        orientation="h",
        marker={"color": [colours[k] for k in order], "opacity": 0.4 if shares.checked else 0.75},
        marker_pattern={"shape": "" if shares.checked else "/", "fillmode": "overlay", "fgcolor": "white"},
        hovertext=[f"{literal(names[k])}: {share_text(shares, k)}" for k in order],
        hoverinfo="text",
    )
    intervals = []
    if shares.checked:
        # A thin bar in the full colour shows both on the pale one and beyond it, on a light or a dark page.
        lows = shares.checked.low[order]
        thin = {"orientation": "h", "width": 0.16, "marker_color": bars.marker.color, "hoverinfo": "skip"}
        intervals = [go.Bar(base=lows, x=ends - lows, y=places, **thin)]
    written = go.Scatter(
        x=ends,
        y=places,
        mode="text",
        text=["  " + share_text(shares, k).removesuffix(", unchecked") for k in order],
        textposition="middle right",
        cliponaxis=False,
        hoverinfo="skip",
    )
    return figure(
        [bars, *intervals, written],
        height=50 + len(order) * (34 if len(order) <= 12 else 22),
        showlegend=False,
        bargap=0.3,
        barmode="overlay",
        xaxis={"tickformat": ".0%", "range": [0, 1.35 * max(ends.max(), 0.01)]},
        yaxis=named_axis([names[k] for k in order]) | {"range": [len(order) - 0.5, -0.5]},
    )


def cutoff_figure(curve: Sequence[Kept], cutoff: float) -> go.Figure:
    """How many texts stay, and how accurate they are, as the cut-off rises."""

    def line(name: str, points: list[tuple[float, float]], **style: object) -> go.Scatter:
        x, y = [point[0] for point in points], [point[1] for point in points]
        return go.Scatter(x=x, y=y, name=name, mode="lines", line=style, hovertemplate="%{y:.0%}")

    traces = [line("Texts that stay", [(kept.cutoff, kept.share) for kept in curve], color=ACCENT)]
    if checked := [(kept.cutoff, kept.accuracy) for kept in curve if kept.accuracy]:
        edge = [(x, float(e.high)) for x, e in checked] + [(x, float(e.low)) for x, e in checked[::-1]]
        band = line("", edge, width=0)
        band.update(fill="toself", fillcolor="rgba(230,149,0,0.18)", showlegend=False)
        band.update(hoverinfo="skip", hovertemplate=None)
        values = [(x, float(estimate.value)) for x, estimate in checked]
        traces += [band, line("Their accuracy, with its 95% interval", values, color=class_colour(1))]
    else:
        guess = [(kept.cutoff, kept.expected) for kept in curve]
        traces.append(line("Their accuracy as the model guesses it", guess, color=class_colour(1), dash="dot"))
    marker = {"type": "line", "x0": cutoff, "x1": cutoff, "y0": 0, "y1": 1}
    return figure(
        traces,
        height=320,
        hovermode="x unified",
        shapes=[marker | {"line": {"color": FITS_NONE_COLOUR, "dash": "dash", "width": 1.5}}],
        xaxis={"title": "Cut-off on confidence", "tickformat": ".0%", "range": [-0.01, 1], "showgrid": False},
        yaxis={"tickformat": ".0%", "range": [0, 1.03]},
    )
