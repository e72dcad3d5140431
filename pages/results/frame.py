"""What each of the Results page's questions starts from."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.components.widgets import notice
from pages.results.choosing import choose_base
from wtc_core.errors import WTCError
from wtc_core.project.analysis import analysis_of
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.mentions import Mentions


def counted_analysis(question: Question, labels: Labels, scope: Scope, controls: DeltaGenerator) -> Analysis:
    """With a weight that cannot serve, or nobody to count, the page ends here, with the means to put that right."""
    analysis = analysis_of(question, labels, scope)
    try:
        if not analysis.mentions().in_base.any():
            raise WTCError(f"There is nothing to count. {analysis.base_note}")
    except WTCError as error:
        notice(str(error), "error")
        with controls:
            choose_base(question)
        st.stop()
    return analysis


def ranked(shown: Sequence[int], mentions: Mentions) -> list[int]:
    """Classes that are shown without their themes go by their own size. A text with no class has no sentiment."""
    shown = [k for k in shown if mentions.topics[k].classes or not mentions.sentiment]
    if any(mentions.topics[k].kind == "theme" for k in shown):
        return list(shown)
    sizes = mentions.weights @ mentions.has
    return sorted(shown, key=lambda k: (not mentions.is_tested[k], -sizes[k]))
