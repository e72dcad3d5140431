"""Figures about a training run."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from wtc_core.figures.charts import figure, literal, named_axis
from wtc_core.figures.colours import ACCENT, class_colour
from wtc_core.stats.scores import ratio
from wtc_core.words.classes import NO_CLASS

_LOSS_NAMES = {"self_training": "Fit to the labels", "barycenter": "Tightness of the classes"}


def sizes_figure(names: Sequence[str], sizes: Sequence[int] | np.ndarray, colours: Sequence[str]) -> go.Figure:
    """Texts per class, largest first."""
    order = np.argsort(-np.asarray(sizes), kind="stable")
    bars = go.Bar(
        x=[int(sizes[k]) for k in order],
        y=list(range(len(order))),
        orientation="h",
        marker_color=[colours[k] for k in order],
        texttemplate="%{x:,}",
        textposition="outside",
        cliponaxis=False,
        hovertext=[f"{literal(names[k])}: {sizes[k]:,} texts" for k in order],
        hoverinfo="text",
    )
    return figure(
        [bars],
        height=30 + len(names) * (32 if len(names) <= 12 else 22),
        xaxis={"visible": False, "range": [0, 1.15 * max(1, *sizes)]},
        yaxis=named_axis([names[k] for k in order]) | {"range": [len(names) - 0.5, -0.5]},
        bargap=0.3,
    )


def confusion_figure(names: Sequence[str], confusion: np.ndarray) -> go.Figure:
    """`confusion` is that of `Scores`. Each row is shaded by its own total, so that rare classes show."""
    every = [*names, NO_CLASS.capitalize()]
    rows = np.flatnonzero(confusion.any(1))
    columns = np.flatnonzero(confusion.any(0) | confusion.any(1))
    counts = confusion[np.ix_(rows, columns)]
    true_names, given_names = ([literal(every[k]) for k in places] for places in (rows, columns))
    is_small = len(columns) <= 20
    cells = go.Heatmap(
        z=ratio(counts, counts.sum(1, keepdims=True)),
        zmin=0,
        zmax=1,
        text=np.where(counts > 0, counts.astype(str), "") if is_small else None,
        texttemplate="%{text}" if is_small else None,
        hovertext=[
            [f"{n:,} × {true}<br>labelled {given}" if n else "" for n, given in zip(row, given_names, strict=True)]
            for row, true in zip(counts.tolist(), true_names, strict=True)
        ],
        hoverinfo="text",
        colorscale=[[0, "rgba(61,127,217,0.04)"], [0.1, "rgba(61,127,217,0.25)"], [1, ACCENT]],
        textfont={"color": "#808895"} if not is_small else None,
        showscale=False,
        xgap=1,
        ygap=1,
    )
    ticks = {"tickfont": {"size": 12 if is_small else 9}}
    return figure(
        [cells],
        height=150 + len(rows) * (32 if is_small else 12),
        xaxis=named_axis([every[k] for k in columns], 22) | ticks | {"title": "Label given"},
        yaxis=named_axis([every[k] for k in rows], 22) | ticks | {"title": "Known label", "autorange": "reversed"},
    )


def loss_figure(history: Sequence[Mapping[str, float]]) -> go.Figure:
    """A line per loss, each on its own scale."""
    lines = [
        go.Scatter(
            x=list(range(1, len(history) + 1)),
            y=[losses.get(key) for losses in history],
            name=name,
            mode="lines",
            line={"color": class_colour(k), "width": 2},
            yaxis="y2" if k else "y",
        )
        for k, (key, name) in enumerate(_LOSS_NAMES.items())
        if any(losses.get(key) for losses in history)
    ]
    second = {"overlaying": "y", "side": "right", "showgrid": False, "zeroline": False, "automargin": True}
    return figure(
        lines,
        height=240,
        showlegend=True,
        xaxis={"title": "Step", "showgrid": False, "dtick": 1 if len(history) < 12 else None},
        yaxis={"title": "Loss (lower is better)", "tickfont": {"color": class_colour(0)}},
        yaxis2=second | {"tickfont": {"color": class_colour(1)}, "tickmode": "auto"},
    )


def sweep_figure(etas: Sequence[float], measures: Mapping[str, Sequence[float]]) -> go.Figure:
    """A line per measure, each a share from 0 to 1, over the strengths of the regulariser."""
    lines = [
        go.Scatter(
            x=list(range(len(etas))),
            y=list(values),
            name=literal(name),
            mode="lines+markers",
            line={"color": class_colour(k)},
            hovertemplate="%{y:.1%}",
        )
        for k, (name, values) in enumerate(measures.items())
    ]
    return figure(
        lines,
        height=320,
        showlegend=True,
        xaxis=named_axis([f"{eta:g}" for eta in etas]) | {"title": "η, the strength of the regulariser"},
        yaxis={"tickformat": ".1%"},
    )
