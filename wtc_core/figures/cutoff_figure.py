"""The figure of the confidence cut-off."""

from collections.abc import Sequence

import plotly.graph_objects as go

from wtc_core.figures.charts import figure
from wtc_core.figures.colours import ACCENT, FITS_NONE_COLOUR, class_colour
from wtc_core.stats.cutoff import Kept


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
