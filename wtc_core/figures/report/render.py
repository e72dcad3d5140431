"""Puts the report together.

No rule can tell a name from a word in every language. So all that is drawn from the texts is gathered by
`_from_texts`, and a report without texts never calls it.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from importlib.resources import files
from typing import Any

import numpy as np
import plotly.graph_objects as go
from jinja2 import Environment
from plotly.offline import get_plotlyjs

from wtc_core.encoders.spec import EncoderSpec
from wtc_core.figures.crosstab_sheet import COUNTED
from wtc_core.figures.finding_figures import (
    TONE_COLOURS,
    means_figure,
    overview_figure,
    topic_colours,
    trend_figure,
)
from wtc_core.figures.report.groups import FEWEST_IN_A_NAMED_GROUP, ReportAnalysis, breakdowns
from wtc_core.figures.report.themes import heads, report_quotes, theme_figures
from wtc_core.figures.slides import slide
from wtc_core.labels.sentiment import Sentiment
from wtc_core.model.settings import Settings
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.check import Sample, check_accuracy
from wtc_core.stats.columns import wording_of
from wtc_core.stats.crosstab import KEY
from wtc_core.stats.findings import NOTHING_STANDS_OUT, percent
from wtc_core.stats.sentiment_check import check_sentiment
from wtc_core.stats.tally import BOTH_ERRORS, SAMPLING_ERROR

PLAIN_TITLE = "What people say"
_MOST_BARS, _MOST_TREND_LINES = 22, 4
_ON_PAPER = 0.8  # of a chart's height in the app
_VERBS = {None: "Mentioned most", Sentiment.POSITIVE: "Praised most", Sentiment.NEGATIVE: "Complained of most"}


@dataclass(frozen=True)
class ReportData:
    analysis: Analysis  # its classes have the words that the run had
    texts: list[str]
    column: str  # of the texts
    language: str
    colours: Sequence[str]  # of the labels
    settings: Settings
    encoders: Sequence[EncoderSpec]
    source: str = ""  # the name of the project or file
    # The next two were typed for the report, so they are in it with or without texts.
    title: str = ""
    lines: Mapping[str, str] = field(default_factory=dict)  # by theme
    starred: Sequence[int] = ()
    masks_starred: bool = True
    struck: Sequence[int] = ()  # rows that are not to be quoted
    checks: Mapping[str, Sample] = field(default_factory=dict)  # by the name of the rows that each is of
    scope: str = ""  # the name of the rows, if they are not all
    corrections: int = 0  # how many the run was trained with
    cautions: Sequence[str] = ()
    with_texts: bool = True


def render_report(data: ReportData) -> str:
    analysis = ReportAnalysis.of(data.analysis, None if data.with_texts else data.texts)
    context = _figures(data, analysis) | _method(data, analysis)
    if data.with_texts:
        context |= _from_texts(data, analysis)
    folder = files("wtc_core.figures.report")
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"count": "{:,}".format, "percent": percent}
    page = environment.from_string(folder.joinpath("page.html").read_text(encoding="utf-8"))
    return page.render(context, style=folder.joinpath("style.css").read_text(encoding="utf-8"), plotly=get_plotlyjs())


def _from_texts(data: ReportData, analysis: Analysis) -> dict[str, Any]:
    """With the names of files and of the text column, and the classes' words, which a click can take from a text."""
    quotes = report_quotes(analysis, data.texts, data.language, data.starred, data.masks_starred, data.struck)
    wording = wording_of(analysis.table, data.column)
    return {
        "with_texts": True,
        "source": data.source,
        "question": wording if " " in wording or not wording.isascii() else "",
        "starred": quotes.starred,
        "masks_starred": data.masks_starred or not quotes.starred,
        "quotes": quotes.found,
        "classes": analysis.classes,
        "cautions": data.cautions,
    }


def _figures(data: ReportData, analysis: Analysis) -> dict[str, Any]:
    overview = analysis.overview
    colours = topic_colours(overview.topics, data.colours)
    themes = {head: theme_figures(analysis, head, colours) for head in heads(overview.topics)}
    return {
        "title": data.title or PLAIN_TITLE,
        "today": f"{date.today().day} {date.today():%B %Y}",
        "scope": data.scope,
        "base_note": analysis.base_note,
        "is_checked": overview.checked is not None,
        "has_sentiment": analysis.labels.final.has_sentiment,
        "leaders": _leaders(analysis),
        "findings": analysis.findings,
        "is_compared": bool(analysis.choices.by or analysis.choices.date or analysis.choices.number),
        "nothing_stands_out": NOTHING_STANDS_OUT,
        "charts": _charts(analysis, colours) if overview.base else {},
        "breakdowns": breakdowns(analysis),
        "key": KEY,
        "counted": COUNTED,
        "themes": themes,
        "lines": data.lines,
        "tone_colours": TONE_COLOURS,
        "starred": {},
        "quotes": {},
    }


def _leaders(analysis: Analysis) -> dict[str, list[tuple[str, float]]]:
    """The three largest classes: of all mentions, of praise and of complaints."""
    leaders = {}
    for sentiment in analysis.sentiments:
        table = analysis.cross_tab(sentiment)
        shares = zip(table.topics, table.total.shares[:, 0], strict=True)
        classes = [(topic.name, share) for topic, share in shares if topic.kind == "class" and share > 0]
        if classes:
            leaders[_VERBS[sentiment]] = sorted(classes, key=lambda each: -each[1])[:3]
    return leaders


def _charts(analysis: Analysis, colours: Sequence[str]) -> dict[str, dict[str, Any]]:
    overview, charts = analysis.overview, {}
    shown = heads(overview.topics)[:_MOST_BARS]

    def add(name: str, figure: go.Figure, title: str, note: str) -> None:
        on_slide = json.loads(slide(figure, title, f"{note} {analysis.base_note}").to_json())
        drawn = json.loads(figure.update_layout(height=max(_ON_PAPER * figure.layout.height, 160)).to_json())
        charts[name] = {"title": title, "note": note, "figure": drawn, "slide": on_slide}

    rest = [k for k, topic in enumerate(overview.topics) if topic.kind == "rest"]
    note = "Share of the base, and number of people." + f" {BOTH_ERRORS}" * (overview.checked is not None)
    add("said", overview_figure(overview, colours, shown + rest), "What people talk about", note)
    # Where a finding is about time or a mean, the chart shows the same sentiment and topic.
    changes, gaps = ([each for each in analysis.findings if each.kind == kind] for kind in ("change", "mean"))
    sentiment = changes[0].mentions.sentiment if changes else None
    if (trend := analysis.trend(sentiment)) and len(trend.periods) > 1:
        lines = [each.topic for each in changes if each.mentions.sentiment == sentiment] or shown
        title = f"{COUNTED[sentiment]} by {trend.period}"
        add("trend", trend_figure(trend, lines[:_MOST_TREND_LINES], colours), title, SAMPLING_ERROR)
    sentiment = gaps[0].mentions.sentiment if gaps else None
    if (means := analysis.means(sentiment)) and means.counts[shown].any():
        tested = [k for k, topic in enumerate(overview.topics) if topic.kind != "rest"]
        title = f"{COUNTED[sentiment]} and “{means.wording}”"
        figure = means_figure(means, tested if len(tested) <= _MOST_BARS else shown)
        figure.update_layout(margin_r=50)  # for its figures, which were laid out for a wider page
        add("means", figure, title, f"{means.key} {SAMPLING_ERROR}".strip())
    return charts


def _method(data: ReportData, analysis: Analysis) -> dict[str, Any]:
    labels = analysis.labels
    results = {name: check_accuracy(labels.raw.chosen, s, data.settings.multi_label) for name, s in data.checks.items()}
    repeat = {"settings": data.settings.to_json(), "encoders": [asdict(spec) for spec in data.encoders]}
    return {
        "names": labels.names,
        "checks": {name: result for name, result in results.items() if result},
        "sentiment_checks": {name: check_sentiment(labels.raw, sample) for name, sample in data.checks.items()},
        "corrected": int(np.count_nonzero(labels.is_corrected & analysis.mentions().in_base)),
        "assisted": int(np.count_nonzero(labels.is_assisted & analysis.mentions().in_base)),
        "cut_off": labels.cut_off,
        "lacks_breakdown": analysis.choices.by != data.analysis.choices.by,
        "fewest": FEWEST_IN_A_NAMED_GROUP,
        "cautions": [_unquoted(each, data) for each in data.cautions],
        "settings": data.settings,
        "encoders": data.encoders,
        "corrections": data.corrections,
        "repeat": json.dumps(repeat, indent=2, ensure_ascii=False),
    }


def _unquoted(caution: str, data: ReportData) -> str:
    """Messages put all that comes from the user in quotation marks. Only classes and encoders may stay there."""
    allowed = "|".join(re.escape(name) for name in [*data.analysis.labels.names, *(e.name for e in data.encoders)])
    # Up to the last closing mark, since a text may hold such marks itself.
    return re.sub(f"(“(?:{allowed})”)|“.*”", lambda found: found[1] or "“…”", caution, flags=re.DOTALL)
