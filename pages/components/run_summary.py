"""The latest run at a glance."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import streamlit as st

from pages.components.chart import chart
from pages.components.classes import colours_of
from pages.components.ignored import WHY_NO_LABEL
from pages.components.known_labels import unscored
from pages.components.needs import partial_labels_notice
from pages.components.widgets import counted, hint, notice
from wtc_core.discover.sampling import at_most
from wtc_core.figures.colours import FITS_NONE_COLOUR
from wtc_core.figures.run_figures import confusion_figure, loss_figure, sizes_figure
from wtc_core.labels.reasons import reason_counts
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.stats.scores import Scores
from wtc_core.words.classes import NO_CLASS

_MOST_WARNINGS = 3
_FEW_CLASSES = 20
_HEIGHT = 318


def run_summary(question: Question) -> None:
    labels = question.labels(question.runs.latest())
    if labels is None:
        return
    run, known = labels.run, question.known.read()
    scores = labels.scores(known) if known else None
    partial_labels_notice(question, labels)
    if not labels.raw.is_reached.any():
        return
    run_warnings([*labels.notes, *run.warnings])
    _figures(labels, scores)
    if known and (left_out := unscored(known)):
        hint(f"{left_out} Match them under Data, Known labels.")
    if run.settings.other and labels.book.other and not labels.final.chosen[:, -1].any():
        hint(f"No text went to “{labels.names[-1]}”. If some should, raise “How strict” under Settings.")
    sizes, examples = st.columns([2, 3], gap="large")
    with sizes:
        st.subheader(f"Texts per class in run {run.id}", anchor=False)
        with st.container(height=_HEIGHT if len(labels.names) > 9 else "content", border=False):
            _sizes(question, labels)
    with examples:
        st.subheader(f"Some labels of run {run.id}, at random", anchor=False)
        rows = at_most(np.flatnonzero(labels.is_labelled & ~labels.is_unsure), 50)
        names = [name or NO_CLASS.capitalize() for name in labels.names_of(rows)]
        texts_table(question, rows, {"Label": names, "Confidence": 100 * labels.final.confidence[rows]})
    if scores:
        with st.expander(f"Where run {run.id} differs from the known labels", len(labels.names) <= _FEW_CLASSES):
            if len(labels.names) > _FEW_CLASSES:
                _commonest_mistakes(labels.names, scores.confusion)
            if labels.several:
                hint("The row “No class” counts labels given on top of the right ones; the column, labels missed.")
            chart(
                confusion_figure(labels.names, scores.confusion),
                f"confusion-run-{run.id}",
                "Known labels against the model's",
            )
    with st.expander(f"How the training of run {run.id} went"):
        chart(loss_figure(run.losses), f"losses-run-{run.id}", "Loss during training")


def texts_table(question: Question, rows: Iterable[int], columns: dict[str, Sequence[object] | np.ndarray]) -> None:
    texts = question.rows().texts
    st.dataframe(
        pd.DataFrame({"Text": [texts[row][:2000] for row in rows], **columns}),
        height=_HEIGHT,
        hide_index=True,
        column_config={
            "Text": st.column_config.TextColumn(width=330),
            "Confidence": st.column_config.ProgressColumn(min_value=0, max_value=100, format="%.0f%%", width=110),
        },
    )


def _sizes(question: Question, labels: Labels) -> None:
    shares = labels.shares()
    bars = list(
        zip(
            [*labels.names, NO_CLASS.capitalize()],
            shares.counts,
            [*colours_of(question, labels), FITS_NONE_COLOUR],
            strict=True,
        )
    )
    bars = [bars[k] for k in shares.shown]
    chart(sizes_figure(*zip(*bars, strict=True)), f"sizes-run-{labels.run.id}", "Texts in each class")


def accuracy_title(labels: Labels) -> str:
    return "Texts with all labels right" if labels.several else "Accuracy"


def _figures(labels: Labels, scores: Scores | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        st.metric(
            f"Texts labelled by run {labels.run.id}",
            f"{np.count_nonzero(labels.is_counted & ~labels.is_unsure):,}",
            width="content",
        )
        for reason, count in reason_counts(labels.final.reasons).items():
            st.metric(reason.label.capitalize(), f"{count:,}", help=WHY_NO_LABEL[reason], width="content")
        if scores:
            on = f"On {counted(scores.texts, 'text')} with a known label."
            st.metric(accuracy_title(labels), f"{scores.accuracy:.1%}", help=on, width="content")
            about = (
                f"{on} A score per class, averaged. Every class counts equally, so a small one that is missed shows."
            )
            st.metric("Macro-F1", f"{scores.macro_f1:.1%}", help=about, width="content")
        else:
            about = "The model's own guess. For a figure that you can quote, do the check on the Results page."
            confidence = labels.raw.confidence[labels.is_labelled].mean()
            st.metric("Average confidence", f"{confidence:.0%}", help=about, width="content")
        with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            st.page_link("pages/words/page.py", label="Improve the words", icon=":material/edit_note:")


def _commonest_mistakes(names: list[str], confusion: np.ndarray) -> None:
    """Among many classes, these are hard to find in the matrix."""
    counts = pd.DataFrame(confusion[: len(names), : len(names)], names, names).stack()
    pairs = counts.rename_axis(["Known label", "Label given"]).reset_index(name="Texts")
    wrong = pairs[(pairs["Known label"] != pairs["Label given"]) & (pairs["Texts"] > 0)]
    st.dataframe(wrong.nlargest(8, "Texts"), hide_index=True)


def run_warnings(warnings: list[str]) -> None:
    with st.expander(f"{len(warnings)} things to look at") if warnings[_MOST_WARNINGS:] else st.container():
        for warning in warnings:
            notice(warning, "warning")
