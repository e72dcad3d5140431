"""The cut-off on confidence."""

import numpy as np
import streamlit as st

from pages.components.actions import bound
from pages.components.chart import chart
from pages.components.widgets import counted, hint
from wtc_core.figures.cutoff_figure import cutoff_figure
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope
from wtc_core.stats.check import Sample
from wtc_core.stats.cutoff import kept_at


def cut_off_slider(question: Question) -> float:
    """The one setting that the Results and Export pages share."""
    saved = bound("cut-off", round(100 * question.cut_off()), lambda percent: question.set_cut_off(percent / 100))
    about = "At 0% every text keeps its label. Your corrections always do."
    return st.slider("Export as “unsure” below this confidence", 0, 99, format="%d%%", help=about, **saved) / 100


def cutoff(question: Question, labels: Labels, scope: Scope) -> None:
    sample, source = scope.sample(labels), "blind answers"
    if not (sample and len(sample.rows)) and (known := question.known.read()):
        truth = known.matrix(labels.class_ids)
        rows = np.flatnonzero(truth.any(1))
        sample, source = Sample(rows, truth[rows]), "known labels"
    controls, figure = st.columns([2, 3], gap="large")
    with controls:
        hint("Keep only the labels that the model is sure of. Fewer stay, but more of them should be right.")
        level = cut_off_slider(question)
        members = scope.members(labels) & ~labels.is_corrected & ~labels.is_assisted
        levels = np.array([level, *np.linspace(0, 0.98, 50)])
        kept, *curve = kept_at(levels, labels.raw, members, sample, labels.several)
        stay, accuracy = st.columns(2, border=True)
        with stay:
            st.metric("Texts that stay", f"{kept.share:.0%}")
            hint(f"{kept.texts:,} stay, and {members.sum() - kept.texts:,} become unsure.")
        with accuracy:
            if kept.accuracy:
                st.metric("Their accuracy", f"{kept.accuracy.value:.0%}")
                hint(f"{kept.accuracy.low:.0%} to {kept.accuracy.high:.0%}, from {kept.answers:,} {source}.")
            else:
                st.metric("Their accuracy, unchecked", f"{kept.expected:.0%}" if kept.texts else "–")
                hint("The model's own guess. An accuracy check measures it.")
        if labels.corrections:
            hint(f"Not counted here: your {counted(len(labels.corrections), 'correction')}. Corrections always stay.")
        if labels.is_assisted.any():
            hint(f"The assistant's {counted(int(labels.is_assisted.sum()), 'answer')} stay too, and are not counted.")
    with figure:
        chart(cutoff_figure(curve, level), "cutoff", "Texts that stay, and their accuracy, at each cut-off")
