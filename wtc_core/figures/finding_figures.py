"""Figures for the questions of the Results page. A point's `customdata` says which texts it stands for."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from wtc_core.figures.charts import figure, literal, named_axis
from wtc_core.figures.colours import ACCENT, FITS_NONE_COLOUR, class_colour
from wtc_core.stats.crosstab import HIGHER, LOWER, SMALL, Banner
from wtc_core.stats.findings import percent
from wtc_core.stats.intervals import Estimate
from wtc_core.stats.means import Means
from wtc_core.stats.mentions import Topic
from wtc_core.stats.overview import TONES, Overview
from wtc_core.stats.trend import Trend

# Blue against orange-red, which stay apart with any colour blindness.
TONE_COLOURS = dict(zip(TONES, ("#2f8fc7", "#a98aea", "#b4b9c2", "#dd5a36"), strict=True))
TONE_NAMES = dict(zip(TONES, ("Praise", "Both", "Neutral", "Complaint"), strict=True))
_INK = "#767d89"  # shows on a light and a dark page
_MARKS = {1: f" {HIGHER}", -1: f" {LOWER}", 0: ""}
_MOST_TICKS = 13


def topic_colours(topics: Sequence[Topic], class_colours: Sequence[str]) -> list[str]:
    """`class_colours` go by the labels' columns. A theme takes the middle one of its classes' shades."""
    return [
        class_colours[each.classes[len(each.classes) // 3]] if each.classes else FITS_NONE_COLOUR for each in topics
    ]


def top_lines(topics: Sequence[Topic]) -> list[int]:
    """The themes, the classes that have none, and the rest."""
    return [place for place, topic in enumerate(topics) if not topic.theme]


def interval_text(share: Estimate) -> str:
    return f"{percent(float(share.value))} ({percent(float(share.low))} to {percent(float(share.high))})"


def overview_figure(overview: Overview, colours: Sequence[str], shown: Sequence[int] | None = None) -> go.Figure:
    """Ranked bars, split by sentiment if there is any. `colours` go by topic. Points carry [topic, tone or -1]."""
    shown = list(range(len(overview.topics)) if shown is None else shown)
    places, shares = np.arange(len(shown)), overview.shares[shown]
    topics = [overview.topics[k] for k in shown]
    room = 1 if overview.checked is None else 0.62  # for an interval under each bar
    widths = [room * (0.56 if topic.theme and _has_themes(topics) else 0.76) for topic in topics]

    def bars(values: np.ndarray, counts: np.ndarray, tone: int, **style: Any) -> go.Bar:
        about = f", {style['name'].lower()}" if tone >= 0 else ""
        hover = [
            f"<b>{literal(topic.name)}</b>{about}<br>{value:.1%}, {count:,} of {overview.base:,}"
            for topic, value, count in zip(topics, values, counts, strict=True)
        ]
        return go.Bar(
            x=values, y=places, width=widths, orientation="h", **_points([[k, tone] for k in shown], hover), **style
        )

    if overview.tone_shares is None or overview.tone_counts is None:
        plain = {"marker_color": [colours[k] for k in shown], "showlegend": False}
        traces = [bars(shares.value, overview.counts[shown], -1, **plain)]
    else:
        is_rest = np.array([topic.kind == "rest" and not topic.classes for topic in topics])
        parts, counts = overview.tone_shares[shown] * ~is_rest[:, None], overview.tone_counts[shown]
        traces = [
            bars(parts[:, n], counts[:, n], n, name=TONE_NAMES[tone], marker_color=TONE_COLOURS[tone])
            for n, tone in enumerate(TONES)
            if parts[:, n].any()
        ]
        pale = {"marker_color": "rgba(128,128,128,0.25)", "showlegend": False}
        traces.append(bars(shares.value * is_rest, overview.counts[shown], -1, **pale))
    written = [f"<b>{percent(v)}</b>  {n:,}" for v, n in zip(shares.value, overview.counts[shown], strict=True)]
    ends = shares.value
    if overview.checked is not None:
        checked = overview.checked[shown]
        hover = [f"Corrected by the blind check: {interval_text(checked[n])}" for n in places]
        traces.append(
            go.Scatter(
                x=checked.value,
                y=places + np.array(widths) / 2 + 0.12,
                mode="markers",
                name="Corrected by the blind check, with its 95% interval",
                marker={"symbol": "diamond", "size": 8, "color": "#20242b", "line": {"color": "white", "width": 1}},
                error_x=_whiskers(checked, _INK),
                **_points([[k, -1] for k in shown], hover),
            )
        )
        ends = np.fmax(ends, checked.high)
        written = [
            text + ("" if np.isnan(checked.value[n]) else f"   ◆ {interval_text(checked[n])}")
            for n, text in enumerate(written)
        ]
    reach = max(np.nanmax(ends, initial=0), 0.01)
    return _down_the_page(
        [*traces, _written(ends, written)],
        topics,
        barmode="stack",
        legend_traceorder="normal",
        xaxis={"tickformat": ".0%", "range": [0, reach * (1.15 if overview.checked is None else 1.4)]},
    )


def groups_figure(banner: Banner, topic: int, colour: str) -> go.Figure:
    """One topic's share in each group of a column. Points carry [topic, group]."""
    shares, counted = banner.tally.sampling[topic], banner.tally
    places = range(len(banner.groups.names))
    hover = [
        f"<b>{literal(name)}</b><br>{interval_text(shares[k])}, {counted.counts[topic, k]:,} of {counted.bases[k]:,}"
        for k, name in enumerate(banner.groups.names)
    ]
    bars = go.Bar(
        x=shares.value,
        y=list(places),
        orientation="h",
        marker={"color": colour, "opacity": np.where(counted.is_small, 0.25, 0.65)},
        error_x=_whiskers(shares, _INK),
        **_points([[topic, k] for k in places], hover),
    )
    written = [f"<b>{percent(shares.value[k])}</b>{_MARKS[banner.marks[topic, k]]}" for k in places]
    names = named_axis(banner.groups.names, 40)
    names["ticktext"] = [
        f"{name} ({base:,}{SMALL * bool(is_small)})"
        for name, base, is_small in zip(names["ticktext"], counted.bases, counted.is_small, strict=True)
    ]
    # A tiny group's interval may run off the edge, or it would squeeze all the others.
    reach = max(shares.value.max(), shares.high[~counted.is_small].max(initial=0), 0.01)
    return figure(
        [bars, _written(np.minimum(shares.high, reach * 1.02), written)],
        height=50 + 32 * len(places),
        showlegend=False,
        xaxis={"tickformat": ".0%", "range": [0, reach * 1.15]},
        yaxis=names | {"range": [len(places) - 0.5, -0.5]},
    )


def trend_figure(trend: Trend, shown: Sequence[int], colours: Sequence[str], checked: bool = False) -> go.Figure:
    """Shares on a calendar axis, with their intervals and each period's base. Points carry [topic, period].

    A line joins only neighbouring periods whose bases are not small, and is dotted unless the change is real.
    """
    estimates = (trend.checked if checked else None) or trend.tally.sampling
    is_small, periods = trend.tally.is_small, trend.periods
    middles = periods.start_time + (periods.end_time - periods.start_time) / 2
    step = (periods[0].end_time - periods[0].start_time).round("D")
    is_joined = (np.diff(periods.asi8) == 1) & ~is_small[1:] & ~is_small[:-1]
    are_alike = len({trend.topics[k].theme or trend.topics[k].name for k in shown}) < len(shown)
    traces = []
    for n, k in enumerate(shown):
        share, colour = estimates[k], class_colour(n) if are_alike else colours[k]
        # Topics stand side by side within a period, so that their intervals do not hide each other.
        x = _dates(middles + step * 0.3 * ((n + 0.5) / len(shown) - 0.5))
        is_real = any(change.marks[k] for change in (trend.latest, trend.drift) if change)
        joins = [place for start in np.flatnonzero(is_joined) for place in (start, start + 1, None)]
        hover = [
            f"<b>{literal(trend.topics[k].name)}</b><br>{name}: {interval_text(share[p])}"
            f"<br>{trend.tally.counts[k, p]:,} of {trend.tally.bases[p]:,}"
            for p, name in enumerate(trend.names)
        ]
        line = go.Scatter(
            x=[None if p is None else x[p] for p in joins],
            y=[None if p is None else share.value[p] for p in joins],
            mode="lines",
            line={"color": colour, "width": 2.5 if is_real else 1.2, "dash": "solid" if is_real else "dot"},
            hoverinfo="skip",
            showlegend=False,
            legendgroup=str(n),
        )
        dots = go.Scatter(
            x=x,
            y=share.value,
            mode="markers",
            name=literal(trend.topics[k].name, 36) + ("" if is_real else " (no clear change)"),
            legendgroup=str(n),
            marker={
                "color": colour,
                "size": np.where(is_small, 6, 9),
                "opacity": np.where(is_small, 0.4, 1),
                "line_width": 0,
            },
            error_y=_whiskers(share, colour) | {"thickness": 1},
            **_points([[k, p] for p in range(len(periods))], hover),
        )
        traces += [line, dots]
    ticks = _spaced(periods.asi8)
    seen = estimates.high[list(shown)][:, slice(None) if is_small.all() else ~is_small]
    return figure(
        traces,
        height=430,
        showlegend=True,
        xaxis={
            "type": "date",
            "showgrid": False,
            "range": _dates(pd.DatetimeIndex([periods[0].start_time, periods[-1].end_time])),
            "tickvals": _dates(middles[ticks]),
            "ticktext": [
                f"{trend.names[p].removeprefix('Week of ')}<br>n = {trend.tally.bases[p]:,}{SMALL * bool(is_small[p])}"
                for p in ticks
            ],
        },
        yaxis={"tickformat": ".0%", "range": [0, min(1.08 * np.nanmax(seen, initial=0.02), 1.02)]},
    )


def means_figure(means: Means, shown: Sequence[int] | None = None) -> go.Figure:
    """Each topic's mean with its interval, against a line for everybody's. Points carry [topic, -1]."""
    shown = [k for k in (range(len(means.topics)) if shown is None else shown) if means.counts[k]]
    mean, marks, is_small = means.mean[shown], means.marks[shown], means.is_small[shown]
    topics = [means.topics[k] for k in shown]

    def number(value: Any, sign: str = "") -> str:
        return "–" if np.isnan(value) else f"{value:{sign},.{means.decimals}f}"

    hover = [
        f"<b>{literal(means.topics[k].name)}</b>, {means.counts[k]:,} answers"
        f"<br>Mean {number(means.mean.value[k])} ({number(means.mean.low[k])} to {number(means.mean.high[k])})"
        f"<br>Against {number(means.others[k])} for the rest: {number(means.gap.value[k], '+')} "
        f"({number(means.gap.low[k], '+')} to {number(means.gap.high[k], '+')})"
        for k in shown
    ]
    dots = go.Scatter(
        x=mean.value,
        y=np.arange(len(shown)),
        mode="markers",
        marker={
            "color": np.where(marks, ACCENT, FITS_NONE_COLOUR),
            "size": np.where(is_small, 7, 11),
            "opacity": 1,
            "line_width": 0,
        },
        error_x=_whiskers(mean, _INK),
        **_points([[k, -1] for k in shown], hover),
    )
    written = [
        f"<b>{number(means.mean.value[k])}</b>{_MARKS[means.marks[k]]}  rest {number(means.others[k])}"
        f"  n = {means.counts[k]:,}{SMALL * bool(means.is_small[k])}"
        for k in shown
    ]
    low, high = np.nanmin(mean.low, initial=means.overall), np.nanmax(mean.high, initial=means.overall)
    span = (high - low) or 1
    everybody = {"x": means.overall, "yref": "paper"}
    return _down_the_page(
        [dots, _written(np.full(len(shown), high + 0.02 * span), written)],
        topics,
        showlegend=False,
        has_guides=True,
        margin={"l": 8, "r": 8, "t": 26, "b": 8},
        shapes=[
            {
                "type": "line",
                "x0": means.overall,
                "x1": means.overall,
                "y0": 0,
                "y1": 1,
                "yref": "paper",
                "line": {"color": _INK, "width": 1, "dash": "dash"},
            }
        ],
        annotations=[
            everybody | {"y": 1, "yanchor": "bottom", "showarrow": False, "text": f"Everybody: {number(means.overall)}"}
        ],
        xaxis={
            "title": f"Mean of “{literal(means.wording, 80)}”",
            "showgrid": False,
            "range": [low - 0.05 * span, high + 0.34 * span],
        },
    )


def _has_themes(topics: Sequence[Topic]) -> bool:
    return any(topic.kind == "theme" for topic in topics)


def _down_the_page(
    traces: Sequence[Any], topics: Sequence[Topic], has_guides: bool = False, **layout: Any
) -> go.Figure:
    """A line per topic. Where themes stand above their classes, they are bold and a rule sets each apart."""
    axis, rules = named_axis([topic.name for topic in topics], 44), []
    if _has_themes(topics) and any(topic.theme for topic in topics):
        axis["ticktext"] = [
            name if topic.theme or topic.kind == "rest" else f"<b>{name}</b>"
            for name, topic in zip(axis["ticktext"], topics, strict=True)
        ]
        rule = {
            "type": "line",
            "xref": "paper",
            "x0": 0,
            "x1": 1,
            "line": {"color": "rgba(128,128,128,0.3)", "width": 1},
        }
        rules = [rule | {"y0": n - 0.5, "y1": n - 0.5} for n in top_lines(topics) if n and topics[n - 1].kind != "rest"]
    layout["shapes"] = [*layout.get("shapes", []), *rules]
    height = 80 + len(topics) * (36 if len(topics) <= 14 else 25)
    return figure(
        traces,
        height,
        yaxis=axis | {"range": [len(topics) - 0.4, -0.5], "showgrid": has_guides, "griddash": "dot"},
        **layout,
    )


def _points(keys: list[list[int]], hover: list[str]) -> Mapping[str, Any]:
    return {"customdata": keys, "hovertext": hover, "hoverinfo": "text"}


def _written(x: np.ndarray, texts: list[str]) -> go.Scatter:
    return go.Scatter(
        x=x,
        y=np.arange(len(texts)),
        mode="text",
        text=["  " + text for text in texts],
        textposition="middle right",
        cliponaxis=False,
        hoverinfo="skip",
        showlegend=False,
    )


def _whiskers(estimate: Estimate, colour: str) -> dict[str, Any]:
    above, below = estimate.high - estimate.value, estimate.value - estimate.low
    return {"array": above, "arrayminus": below, "color": colour, "thickness": 1.5, "width": 0}


def _dates(moments: pd.DatetimeIndex) -> list[str]:
    return moments.strftime("%Y-%m-%d %H:%M").tolist()


def _spaced(ordinals: np.ndarray) -> list[int]:
    """The periods to name on the axis: the latest, and as many before it as have room."""
    least, kept = (ordinals[-1] - ordinals[0] + 1) / _MOST_TICKS, [len(ordinals) - 1]
    for place in reversed(range(len(ordinals) - 1)):
        if ordinals[kept[-1]] - ordinals[place] >= least:
            kept.append(place)
    return kept[::-1]
