"""The report's section on each theme: its figures, and apart from those its quotes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wtc_core.discover.quotes import Quote, QuoteFinder
from wtc_core.figures.finding_figures import TONE_COLOURS, interval_text
from wtc_core.labels.sentiment import Sentiment
from wtc_core.model.evidence import Quoter
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.findings import percent
from wtc_core.stats.mentions import Topic

_QUOTES = 3  # for each theme and sentiment
_LEAST_PART = 0.05  # of a theme's mentions; a rarer sentiment is mostly the model's mistakes
Quoted = tuple[Quote, str]  # with its class
Found = dict[Sentiment | None, list[Quoted]]


def heads(topics: Sequence[Topic]) -> list[int]:
    """The themes, and the classes that have none."""
    return [k for k, topic in enumerate(topics) if topic.kind != "rest" and not topic.theme]


def _classes_of(topics: Sequence[Topic], head: int) -> list[int]:
    if topics[head].kind != "theme":
        return [head]
    return [k for k, topic in enumerate(topics) if topic.theme == topics[head].name]


def theme_figures(analysis: Analysis, head: int, colours: Sequence[str]) -> dict[str, Any]:
    overview, topics = analysis.overview, analysis.overview.topics
    shares = overview.shares.value
    longest = shares[_classes_of(topics, head)].max() or 1

    def line(k: int) -> dict[str, Any]:
        parts = [(colours[k], shares[k])]
        if overview.tone_shares is not None:
            parts = list(zip(TONE_COLOURS.values(), overview.tone_shares[k], strict=True))
        is_checked = overview.checked is not None and np.isfinite(overview.checked.value[k])
        return {
            "name": topics[k].name,
            "share": percent(shares[k]),
            "count": int(overview.counts[k]),
            "checked": interval_text(overview.checked[k]) if overview.checked and is_checked else "",
            "tones": [percent(analysis.cross_tab(each).total.shares[k, 0]) for each in analysis.sentiments[1:]],
            "bar": [(colour, round(100 * share / longest, 1)) for colour, share in parts if share > 0],
        }

    classes = _classes_of(topics, head) if topics[head].kind == "theme" else []
    return line(head) | {"colour": colours[head], "classes": [line(k) for k in classes]}


@dataclass(frozen=True)
class Quotes:
    """Both go by a theme's place among the topics."""

    starred: dict[int | None, list[Quoted]]
    found: dict[int, Found]


def report_quotes(
    analysis: Analysis,
    texts: Sequence[str],
    language: str,
    starred: Sequence[int],
    masks_starred: bool,
    struck: Sequence[int],
) -> Quotes:
    """`struck` are rows that the user wants replaced."""
    finder = QuoteFinder(texts, analysis.labels.final, Quoter(analysis.classes, language), struck)
    placed = _starred_quotes(analysis, finder, starred, masks_starred)
    counts = {head: len(placed.get(head, ())) for head in heads(analysis.overview.topics)}
    return Quotes(placed, {head: _found_quotes(analysis, finder, head, count) for head, count in counts.items()})


def _starred_quotes(
    analysis: Analysis, finder: QuoteFinder, rows: Sequence[int], is_masked: bool
) -> dict[int | None, list[Quoted]]:
    """By the head of each text's likeliest label, or `None`. Those outside the report's rows are left out."""
    topics, final = analysis.overview.topics, analysis.labels.final
    head_of = {k: head for head in heads(topics) for k in topics[head].classes}
    placed: dict[int | None, list[Quoted]] = {}
    for row in rows:
        if analysis.members is None or analysis.members[row]:
            own = sorted(np.flatnonzero(final.chosen[row]).tolist(), key=lambda k: -final.probabilities[row, k])
            quoted = finder.starred(row, is_masked), ", ".join(final.classes[k] for k in own)
            placed.setdefault(head_of.get(own[0]) if own else None, []).append(quoted)
    return placed


def _found_quotes(analysis: Analysis, finder: QuoteFinder, head: int, starred: int) -> Found:
    """By sentiment. A theme's quotes go to its classes by their sizes, and starred ones take their place."""
    topics, found = analysis.overview.topics, {}
    sentiments = [
        each
        for each in analysis.sentiments[1:]
        if len(analysis.mentions(each).rows(head)) >= _LEAST_PART * analysis.overview.counts[head]
    ] or [None]
    wanted = _QUOTES - -(-starred // len(sentiments))
    # Complaints choose first: one that is also quoted as praise does more harm than the reverse.
    for sentiment in reversed(sentiments):
        rows = {k: analysis.mentions(sentiment).rows(k) for k in _classes_of(topics, head)}
        seats = sorted(((len(rows[k]) / 3**n, k) for k in rows for n in range(_QUOTES)), key=lambda seat: -seat[0])
        winners = [k for _, k in seats[: max(wanted, 0)]]
        found[sentiment] = [
            (quote, topics[k].name if k != head else "")
            for k in dict.fromkeys(winners)
            for quote in finder.best(topics[k].classes[0], rows[k], winners.count(k))
        ]
    return {sentiment: found[sentiment] for sentiment in sentiments if found[sentiment]}
