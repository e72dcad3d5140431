"""Does it matter?"""

from dataclasses import replace

import streamlit as st

from pages.components.actions import bound
from pages.components.chart import chart
from pages.components.widgets import hint, notice
from pages.results.choosing import ask_for, choose_base, choose_lines, choose_number, choose_sentiment, controls
from pages.results.frame import counted_analysis
from pages.results.reading import read_texts, topic_title
from pages.results.regroup import save_regrouping
from wtc_core.figures.finding_figures import means_figure
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.columns import read_column
from wtc_core.stats.crosstab import HIGHER, LOWER, SMALL
from wtc_core.stats.findings import VERBS
from wtc_core.stats.groups import Regrouping
from wtc_core.stats.significance import SMALL_BASE
from wtc_core.stats.tally import SAMPLING_ERROR

_VALUES_AT_EACH_END = 50


def does_it_matter(question: Question, labels: Labels, scope: Scope) -> None:
    row = controls()
    analysis = counted_analysis(question, labels, scope, row)
    with row:
        choose_number(question)
        if analysis.choices.number:
            _leave_out(question, analysis)
        means = analysis.means(choose_sentiment(labels))
        shown = choose_lines(analysis.mentions().topics)
        choose_base(question)
    if means is None:
        prompt = "Choose a rating or another number, to see its mean among those who mention each class."
        ask_for(question, "numbers", prompt, "Your table has no column of numbers or ratings.")
        return
    if not any(means.counts[k] for k in shown):
        notice("None of these texts has a number in that column.")
        return
    if not any(means.topics[k].kind == "theme" for k in shown) or not any(means.topics[k].theme for k in shown):
        shown.sort(
            key=lambda k: (
                not means.mentions.is_tested[k],
                means.is_small[k],
                -means.mean.value[k] if means.counts[k] else 0,
            )
        )
    hint(
        f"The mean among those who mention each, from {means.base:,} answers with a number. {means.key} "
        "A gap shows that the two go together, not that one causes the other. Click a dot to read its texts."
    )
    note = (
        f"{analysis.base_note} {means.key} {SAMPLING_ERROR} {HIGHER} {LOWER} Really higher or lower than for the rest, "
        f"allowing for the number of comparisons. {SMALL} A base under {SMALL_BASE}."
    )
    title = f"Mean of “{means.column}”, by what people {VERBS[means.mentions.sentiment]}"
    if clicked := chart(means_figure(means, shown), "means", title, note, takes_clicks=True):
        read_texts(question, labels, means.rows(clicked[0]), topic_title(means.mentions, clicked[0]))


def _leave_out(question: Question, analysis: Analysis) -> None:
    column = read_column(analysis.table, analysis.choices.number)
    regrouping = analysis.choices.regroupings.get(column.name, Regrouping())
    ends = [*column.order[:_VALUES_AT_EACH_END], *column.order[-_VALUES_AT_EACH_END:]]
    values = list(dict.fromkeys([*(column.values[k] for k in ends), *regrouping.left_out]))

    def save(left_out: list[str]) -> None:
        kept = {value: group for value, group in regrouping.groups.items() if group}
        save_regrouping(question, column.name, replace(regrouping, groups=kept | dict.fromkeys(left_out, "")))

    widget = bound(
        f"left out of {column.name}", [value for value, group in regrouping.groups.items() if not group], save
    )
    about = "Codes that are not on the scale, such as 99 for “Don't know”. They leave the cross-tab too."
    st.multiselect(
        "Leave out",
        values,
        widget.pop("value"),
        placeholder="No value",
        help=about,
        select_all=False,
        width=200,
        **widget,
    )
