"""Who says it?"""

import streamlit as st

from pages.components.chart import chart
from pages.components.classes import colours_of
from pages.components.widgets import hint
from pages.results.choosing import ask_for, choose_base, choose_groups, choose_lines, choose_sentiment, controls
from pages.results.frame import counted_analysis, ranked
from pages.results.grid import Block, grid
from pages.results.reading import read_texts, topic_title
from pages.results.regroup import edit_groups
from wtc_core.figures.finding_figures import groups_figure, topic_colours
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope
from wtc_core.stats.crosstab import KEY, Banner, CrossTab
from wtc_core.stats.shares import FEWEST_ANSWERS
from wtc_core.stats.tally import BOTH_ERRORS, SAMPLING_ERROR

_SHARES, _COUNTS, _CORRECTED = "Percentages", "Counts", "Corrected by the check"


def who_says_it(question: Question, labels: Labels, scope: Scope) -> None:
    row = controls()
    analysis = counted_analysis(question, labels, scope, row)
    with row:
        choose_groups(question)
        if analysis.choices.by and st.button("Edit groups"):
            edit_groups(question)
        sentiment = choose_sentiment(labels)
        table = analysis.cross_tab(sentiment)
        shown = ranked(choose_lines(table.topics), table.mentions)
        choose_base(question)
    if not analysis.choices.by:
        prompt = "Choose one or more columns, such as a region or an age, to set their groups side by side."
        ask_for(question, "groups", prompt, "Your table has no column that sorts people into groups.")
        return
    banners = [banner for banner in table.banners if banner.groups.names]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        blanks = (
            f" Blank or left out in “{each.groups.column}”: {each.left_out:,}."
            for each in table.banners
            if each.left_out
        )
        hint(f"{analysis.base_note}{''.join(blanks)} Click a cell to read its texts.")
        can_correct = not sentiment and analysis.overview.checked is not None
        cells = st.selectbox(
            "Cells", [_SHARES, _COUNTS, *[_CORRECTED] * can_correct], width=210, label_visibility="collapsed"
        )
    blocks = [
        Block(
            "",
            ["Total"],
            table.total,
            corrected=analysis.overview.checked[:, None] if cells == _CORRECTED and analysis.overview.checked else None,
        )
    ]
    for banner in banners:
        corrected = (banner.checked or banner.tally.sampling.blank()) if cells == _CORRECTED else None
        blocks.append(
            Block(
                banner.groups.wording, banner.groups.names, banner.tally, None if corrected else banner.marks, corrected
            )
        )
    clicked = grid("cross-tab", table.topics, shown, blocks, table.mentions.is_weighted, cells == _COUNTS)
    if cells == _CORRECTED:
        hint(f"Each group is corrected by its own blind answers, once it has {FEWEST_ANSWERS}. The {BOTH_ERRORS}")
    else:
        hint(f"{KEY} The marks take the labels as right.")
    if clicked and clicked[0]:
        _read(question, labels, banners[clicked[0] - 1], *clicked[1:])
    elif clicked:
        read_texts(question, labels, table.mentions.rows(clicked[1]), topic_title(table.mentions, clicked[1]))
    if banners:
        _charts(question, labels, table, banners, analysis.base_note)


def _charts(question: Question, labels: Labels, table: CrossTab, banners: list[Banner], base_note: str) -> None:
    titles = {f"All of {each.name}" if each.kind == "theme" else each.name: k for k, each in enumerate(table.topics)}
    topic = titles[st.selectbox("As a chart", titles, width=380)]
    colour = topic_colours(table.topics, colours_of(question, labels))[topic]
    for place, banner in enumerate(banners):
        title = f"{topic_title(table.mentions, topic)}, by {banner.groups.wording}"
        note = (
            f"{title}. Bases are in brackets. {SAMPLING_ERROR}"
            if len(banners) > 1
            else f"Bases are in brackets. {SAMPLING_ERROR}"
        )
        figure = groups_figure(banner, topic, colour)
        if clicked := chart(figure, f"groups-{place}", title, f"{base_note} {note} {KEY}", takes_clicks=True):
            _read(question, labels, banner, *clicked)


def _read(question: Question, labels: Labels, banner: Banner, topic: int, group: int) -> None:
    title = f"{topic_title(banner.mentions, topic)} · {banner.groups.column}: {banner.groups.names[group]}"
    read_texts(question, labels, banner.rows(topic, group), title)
