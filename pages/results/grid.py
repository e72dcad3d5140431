"""A table of topics by groups, in which a click on a cell opens its texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
import streamlit as st

from pages.components.sources import component_sources
from wtc_core.figures.charts import shortened
from wtc_core.stats.crosstab import HIGHER, LOWER, SMALL
from wtc_core.stats.findings import percent
from wtc_core.stats.intervals import Estimate
from wtc_core.stats.mentions import Topic
from wtc_core.stats.tally import Tally

_SOURCES = component_sources(__file__)
_MARKS = {1: ("higher", f" {HIGHER}"), -1: ("lower", f" {LOWER}"), 0: ("", "")}


@dataclass(frozen=True)
class Block:
    """Columns under one heading. Arrays are topics x groups."""

    heading: str
    names: Sequence[str]
    tally: Tally
    marks: np.ndarray | None = None
    corrected: Estimate | None = None  # shown in place of the shares as labelled


def grid(
    key: str,
    topics: Sequence[Topic],
    shown: Sequence[int],
    blocks: Sequence[Block],
    is_weighted: bool,
    counts: bool = False,
) -> list[int] | None:
    """Returns the block, topic and group of a cell that has just been clicked."""
    has_themes = any(topics[k].kind == "theme" for k in shown) and any(topics[k].theme for k in shown)
    lines = []
    for k in shown:
        topic = topics[k]
        style = (
            "under" if has_themes and topic.theme else f"top {topic.kind if has_themes or topic.kind == 'rest' else ''}"
        )
        cells = (_cell(block, b, k, g, counts) for b, block in enumerate(blocks) for g in range(len(block.names)))
        lines.append(f'<tr class="{style}"><th scope="row"><bdi>{escape(topic.name)}</bdi></th>{"".join(cells)}</tr>')
    html = f"<table><thead>{_head(blocks, is_weighted)}</thead><tbody>{''.join(lines)}</tbody></table>"
    component = st.components.v2.component("grid", html='<div class="grid"></div>', isolate_styles=False, **_SOURCES)
    return component(key=key, data={"html": html}, on_clicked_change=lambda: None).clicked


def _head(blocks: Sequence[Block], is_weighted: bool) -> str:
    def title(text: str, most: int, attributes: str) -> str:
        return f'<th {attributes} title="{escape(text[:500])}"><bdi>{escape(shortened(text, most))}</bdi></th>'

    def bases(name: str, kind: str, is_flagged: bool) -> str:
        cells = (
            f'<td class="{"starts" * (g == 0)}">{base:,.0f}{SMALL * bool(is_flagged and block.tally.is_small[g])}</td>'
            for block in blocks
            for g, base in enumerate(getattr(block.tally, kind))
        )
        return f'<th scope="row">{name}</th>{"".join(cells)}'

    headings = (
        title(each.heading, 200, f'scope="colgroup" class="starts" colspan="{len(each.names)}"') for each in blocks
    )
    names = (
        title(name, 60, f'scope="col" class="{"starts" * (g == 0)}"')
        for each in blocks
        for g, name in enumerate(each.names)
    )
    lines = [f"<td></td>{''.join(headings)}", f"<td></td>{''.join(names)}", bases("Base", "bases", not is_weighted)]
    if is_weighted:
        lines += [bases("Weighted base", "weighted_bases", False), bases("Effective base", "effective_bases", True)]
    return "".join(f"<tr>{line}</tr>" for line in lines)


def _cell(block: Block, place: int, topic: int, group: int, counts: bool) -> str:
    count = block.tally.counts[topic, group]
    style, mark = _MARKS[0 if block.marks is None else block.marks[topic, group]]
    value, low, high = (end[topic, group] for end in (block.corrected or block.tally.sampling).ends)
    text = f"{count:,}" if counts else percent(value)
    about = f"{count:,} of {block.tally.bases[group]:,}"
    if not np.isnan(value):
        about += f". 95% interval: {percent(low)} to {percent(high)}"
        text += f" <small>{100 * low:.0f}–{100 * high:.0f}</small>" * bool(block.corrected)
    style += " starts" * (group == 0) + " small" * bool(block.tally.is_small[group])
    if not count:
        return f'<td class="{style}" title="{about}">{text}{mark}</td>'
    return (
        f'<td class="{style}" title="{about}" data-cell="[{place},{topic},{group}]"><button>{text}{mark}</button></td>'
    )
