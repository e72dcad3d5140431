"""What stands out?"""

from html import escape

import streamlit as st

from pages.components.widgets import counted, hint, notice
from pages.results.choosing import choose_base, choose_date, choose_groups, choose_number, controls
from pages.results.frame import counted_analysis
from pages.results.reading import read_texts
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope
from wtc_core.stats.findings import NOTHING_STANDS_OUT

_HEADINGS = {"group": "Between groups", "change": "Over time", "mean": "What goes with “{number}”"}


def what_stands_out(question: Question, labels: Labels, scope: Scope) -> None:
    row = controls()
    analysis = counted_analysis(question, labels, scope, row)
    with row:
        choose_groups(question)
        choose_date(question)
        choose_number(question)
        choose_base(question)
    if not (analysis.choices.by or analysis.choices.date or analysis.choices.number):
        notice("Choose groups, dates or a rating, and the largest real differences are put into words here.")
        return
    if not analysis.findings:
        notice(NOTHING_STANDS_OUT)
    for kind, heading in _HEADINGS.items():
        if found := [each for each in analysis.findings if each.kind == kind]:
            with st.container(border=True, gap="xsmall"):
                st.html(f'<p class="hint"><b>{escape(heading.format(number=found[0].column))}</b></p>')
                for place, each in enumerate(found):
                    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                        check = f'<p class="hint">{escape(each.check)}</p>' * bool(each.check)
                        st.html(f'<p class="finding">{escape(each.sentence)}</p>{check}')
                        if st.button(f"Read {counted(len(each.rows), 'text')}", f"{kind} {place}", width=150):
                            read_texts(question, labels, each.rows, each.sentence)
    unchecked = " An accuracy check would show whether the model's mistakes play a part." * (analysis.sample is None)
    hint(
        f"{analysis.base_note} Each difference is beyond what sampling error explains, allowing for every comparison "
        f"made here. The figures are the labels as exported.{unchecked}"
    )
