"""The report's breakdowns, and which of a column's values it may name."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wtc_core.discover.sampling import at_most
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.columns import read_column
from wtc_core.stats.crosstab import HIGHER, LOWER, SMALL, Banner, CrossTab
from wtc_core.stats.findings import percent
from wtc_core.stats.groups import ALL_OTHERS, Groups

FEWEST_IN_A_NAMED_GROUP = 10
_GROUPS_ACROSS, _MOST_LINES = 7, 24  # of a table on one printed page
_COMMONEST, _MOST_LISTED = 3, 5
_MARKS = {1: HIGHER, -1: LOWER, 0: ""}


@dataclass(frozen=True, eq=False)
class ReportAnalysis(Analysis):
    """A value that few rows share may be somebody's name or words, so those groups go together, unnamed."""

    @classmethod
    def of(cls, analysis: Analysis, secret: list[str] | None) -> "ReportAnalysis":
        """Without any breakdown by a column that repeats the `secret` texts."""
        by = tuple(name for name in analysis.choices.by if not (secret and _repeats_texts(analysis, name, secret)))
        choices = replace(analysis.choices, by=by)
        return cls(analysis.labels, analysis.classes, analysis.table, choices, analysis.members, analysis.sample)

    def groups(self, column: str) -> Groups:
        groups = super().groups(column)
        sizes = np.bincount(groups.of_row[self.mentions().in_base] + 1, minlength=len(groups.names) + 1)[1:]
        named = [k for k, name in enumerate(groups.names) if sizes[k] >= FEWEST_IN_A_NAMED_GROUP and name != ALL_OTHERS]
        places = np.array([*[len(named)] * len(sizes), -1])
        places[named] = range(len(named))
        return replace(groups, names=[*(groups.names[k] for k in named), ALL_OTHERS], of_row=places[groups.of_row])


def _repeats_texts(analysis: Analysis, name: str, texts: list[str]) -> bool:
    """As the text column does, a copy of it, or a column of passages or names that were taken from it."""
    column = read_column(analysis.table, name)
    rows = at_most(np.flatnonzero(column.of_row >= 0), 500)
    pairs = ((column.values[column.of_row[row]].lower(), texts[row].strip().lower()) for row in rows)
    # A code such as "F" is in most texts by chance.
    return 2 * sum(value in text if len(value.encode()) > 3 else value == text for value, text in pairs) > len(rows)


def breakdowns(analysis: Analysis) -> list[dict[str, Any]]:
    """For each column, what each group says most, and then tables: of praise and of complaints, or of mentions."""
    tables = [analysis.cross_tab(each) for each in analysis.sentiments[1:] or analysis.sentiments]
    return [
        {
            "wording": banner.groups.wording,
            "left_out": int(tables[0].total.bases[0] - banner.tally.bases[_shown(banner)].sum()),
            "groups": [
                _heading(banner, group) | {"lists": [_said_most(table.banners[n], group) for table in tables]}
                for group in _shown(banner)
            ],
            "grids": [grid for table in tables for grid in _grids(table, table.banners[n])],
        }
        for n, banner in enumerate(tables[0].banners)
        if len(_shown(banner))
    ]


def _shown(banner: Banner) -> np.ndarray:
    """Not even the unnamed group, if it is so small that its figures are somebody's answer."""
    return np.flatnonzero(banner.tally.bases >= FEWEST_IN_A_NAMED_GROUP)


def _heading(banner: Banner, group: int) -> dict[str, Any]:
    is_small = bool(banner.tally.is_small[group])
    base = f"{banner.tally.bases[group]:,}{SMALL * is_small}"
    return {"name": banner.groups.names[group], "base": base, "is_small": is_small}


def _cell(banner: Banner, topic: int, group: int) -> dict[str, Any]:
    mark = int(banner.marks[topic, group])
    return {"share": percent(banner.tally.shares[topic, group]), "mark": _MARKS[mark], "direction": mark}


def _said_most(banner: Banner, group: int) -> list[dict[str, Any]]:
    """The commonest classes, and any others in which the group stands out."""
    topics, counts = banner.mentions.topics, banner.tally.counts[:, group]
    ranked = [
        k
        for k in np.argsort(-banner.tally.shares[:, group], kind="stable")
        if topics[k].kind == "class" and counts[k] > 1
    ]
    listed = [k for place, k in enumerate(ranked) if place < _COMMONEST or banner.marks[k, group] > 0]
    return [{"name": topics[k].name} | _cell(banner, k, group) for k in listed[:_MOST_LISTED]]


def _grids(table: CrossTab, banner: Banner) -> list[dict[str, Any]]:
    """A wide table comes in even parts. A long one has only its themes, or its largest classes."""
    lines = [k for k, topic in enumerate(table.topics) if topic.kind != "rest"]
    is_cut = len(lines) > _MOST_LINES
    lines = [k for k in lines if not (is_cut and table.topics[k].theme)][:_MOST_LINES]
    groups = _shown(banner)
    return [
        {
            "sentiment": table.mentions.sentiment,
            "is_continued": bool(part[0]),
            "base": int(table.total.bases[0]),
            "groups": [_heading(banner, group) for group in part],
            "lines": [
                {
                    "topic": table.topics[k],
                    "is_head": table.topics[k].kind == "theme" and not is_cut,
                    "total": percent(table.total.shares[k, 0]),
                    "cells": [_cell(banner, k, group) for group in part],
                }
                for k in lines
            ],
        }
        for part in np.array_split(groups, -(-len(groups) // _GROUPS_ACROSS))
    ]
