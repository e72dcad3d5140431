"""The cross-tab as an Excel sheet. Every figure is a number: its mark is part of its format."""

from collections.abc import Iterator
from typing import Any

from wtc_core.figures.charts import shortened
from wtc_core.labels.sentiment import Sentiment
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.crosstab import HIGHER, KEY, LOWER, SMALL, CrossTab
from wtc_core.stats.mentions import Topic
from wtc_core.stats.tally import Tally
from wtc_core.tables.sheet import Cell, Sheet

COUNTED = {None: "Mentions", Sentiment.POSITIVE: "Praise", Sentiment.NEGATIVE: "Complaints"}
_AS_LABELLED = "Figures count the exported labels. The model's mistakes are in them, and the marks do not cover those."
_HEAD = {"bold": True, "bg_color": "#1f3a5f", "font_color": "#ffffff", "text_wrap": True, "border_color": "#ffffff"}
_GROUP = _HEAD | {"align": "center", "valign": "vcenter", "border": 1}
_NOTE = {"font_color": "#5b6575"}
_MARKS: dict[int, dict[str, Any]] = {
    0: {"num_format": "0%"},
    1: {"num_format": f'0%" {HIGHER}"', "bg_color": "#d3efe6", "bold": True},
    -1: {"num_format": f'0%" {LOWER}"', "bg_color": "#eddff7", "bold": True},
}
_GROUP_WIDTH, _LINE_HEIGHT = 13, 15


def crosstab_sheet(analysis: Analysis, question: str) -> Sheet:
    whole = analysis.cross_tab()
    columns = [
        Cell(shortened(b.groups.wording, 200), _GROUP, len(b.groups.names)) for b in whole.banners if b.groups.names
    ]
    groups = [Cell(shortened(name, 100), _GROUP) for banner in whole.banners for name in banner.groups.names]
    rows = [
        [Cell(shortened(question, 300), {"bold": True, "font_size": 14})],
        [Cell(None, _HEAD), Cell(None, _GROUP), *columns],
        [Cell(None, _HEAD), Cell("Total", _GROUP), *groups],
        *_bases(whole),
    ]
    frozen = len(rows), 2
    for sentiment in analysis.sentiments:
        table = analysis.cross_tab(sentiment)
        rows += _block(f"{COUNTED[sentiment]}, % of the base", table, in_percent=True)
    for sentiment in analysis.sentiments:
        rows += _block(f"{COUNTED[sentiment]}, unweighted counts", analysis.cross_tab(sentiment), in_percent=False)
    rows += [[], *([Cell(note, _NOTE)] for note in (analysis.base_note, KEY, _AS_LABELLED))]
    first = min(max(28, *(len(topic.name) + 4 for topic in whole.topics)), 60)
    return Sheet(rows, [first, *[_GROUP_WIDTH] * (len(groups) + 1)], frozen, {1: _height(columns), 2: _height(groups)})


def _groups(table: CrossTab) -> Iterator[tuple[Tally, int, Any, dict[str, Any]]]:
    """From left to right: each group's tally, its place in that, its marks and its style."""
    for tally, marks in [(table.total, None), *((banner.tally, banner.marks) for banner in table.banners)]:
        for group, is_small in enumerate(tally.is_small):
            style = {"align": "center", "left": int(group == 0), "left_color": "#c5ccd6"}
            style |= {"italic": True, "font_color": "#7b8494"} if is_small else {}
            yield tally, group, None if marks is None else marks[:, group], style


def _bases(table: CrossTab) -> Iterator[list[Cell]]:
    kinds = {"Unweighted base": "bases", "Weighted base": "weighted_bases", "Effective base": "effective_bases"}
    for title, kind in list(kinds.items())[: 3 if table.mentions.is_weighted else 2]:
        row = [Cell(title, _NOTE)]
        for tally, group, _, style in _groups(table):
            code = f'#,##0"{SMALL}"' if tally.is_small[group] else "#,##0"
            row.append(Cell(float(getattr(tally, kind)[group]), style | _NOTE | {"num_format": code}))
        yield row


def _block(title: str, table: CrossTab, in_percent: bool) -> list[list[Cell]]:
    groups = list(_groups(table))
    band = {"bold": True, "bg_color": "#e8ecf2"}
    rows = [[Cell(topic.name, _topic_style(topic) | {"indent": int(bool(topic.theme))})] for topic in table.topics]
    for tally, group, marks, style in groups:
        values = (tally.shares if in_percent else tally.counts)[:, group].tolist()
        for place, (row, topic) in enumerate(zip(rows, table.topics, strict=True)):
            look = _MARKS[0 if marks is None else marks[place]] if in_percent else {"num_format": "#,##0"}
            row.append(Cell(values[place], _topic_style(topic) | style | look))
    if table.mentions.sentiment:
        rows = [row for row, topic in zip(rows, table.topics, strict=True) if topic.classes]
    return [[], [Cell(title, band), *[Cell(None, band)] * len(groups)], *rows]


def _topic_style(topic: Topic) -> dict[str, Any]:
    return {"bold": True, "top": 1, "top_color": "#c5ccd6"} if topic.kind == "theme" else {}


def _height(cells: list[Cell]) -> float:
    lines = (len(str(cell.value)) // ((_GROUP_WIDTH - 2) * cell.span) + 1 for cell in cells)
    return _LINE_HEIGHT * min(max(lines, default=1), 6) + 4
