"""What the model does not read: boilerplate, which the user can overrule, and the texts that get no label."""

from functools import partial

import pandas as pd
import streamlit as st

from pages.components.actions import bound
from pages.components.widgets import counted, hint, notice, quote
from wtc_core.corpus.find_boilerplate import Block
from wtc_core.corpus.ignored import Ignored
from wtc_core.labels.reasons import Reason, counts_in_words
from wtc_core.project.question import Question

WHY_NO_LABEL = {
    Reason.NO_ANSWER: "A text that says nothing gets no label, and is left out of the shares. To count it under "
    "a class, add it to that class's words, or correct one such text, and train again.",
    Reason.BOILERPLATE: "A text that is all boilerplate, such as an automatic reply, gets no label. To have it "
    "read, untick its boilerplate on the Data page, under Ignored.",
    Reason.OTHER_LANGUAGE: "The encoder reads only English, so a text in another language gets no label. Correct "
    "it in Review. An encoder that reads many languages is used once one text in twenty needs it.",
    Reason.UNSURE: "The model is less sure of such a text than the cut-off asks, so it counts towards no class.",
}
_MOST_BLOCKS = 50


def ignored_summary(question: Question) -> None:
    if (ignored := question.derived.ignored()) is None:
        return
    counts, parts = _counts(ignored), []
    if ignored.boilerplate:
        parts.append(f"Ignoring {counted(len(ignored.boilerplate), 'piece')} of boilerplate.")
    if counts:
        parts.append(f"Texts that get no label, unless a class claims them: {counts_in_words(counts)}.")
    if parts:
        notice(" ".join([*parts, "See the Ignored tab."]))


def show_ignored(question: Question) -> None:
    if (ignored := question.derived.ignored()) is None:
        hint("Still looking through the texts.")
        return
    left, right = st.columns([3, 2], gap="large")
    with left:
        _boilerplate(question, ignored)
    with right:
        _unlabelled(ignored)


def _boilerplate(question: Question, ignored: Ignored) -> None:
    st.subheader("Boilerplate", anchor=False)
    blocks = sorted([*ignored.boilerplate, *ignored.kept], key=lambda block: (-block.share, block.text))
    if not blocks:
        hint("None found. Footers, quoted replies and automatic replies that many rows share would be listed here.")
        return
    hint("Many rows share this, so it steers no label, theme or cloud. Your export keeps the texts whole.")
    run = question.runs.in_use()
    if run and run.recipe.kept_boilerplate != question.choices.kept_boilerplate():
        notice("Train again for the labels to follow this.")
    for place, block in enumerate(blocks[:_MOST_BLOCKS]):
        with st.container(border=True, gap="xsmall"):
            save = partial(question.choices.ignore_boilerplate, block.id)
            saved = bound(f"ignore {question.project_id} {place} {block.id}", block not in ignored.kept, save)
            st.checkbox(_title(block), **saved)
            st.html(quote(block.text, most=600))


def _title(block: Block) -> str:
    what = "this" if block.telltale is None else "automatic replies like this"
    return f"Ignore {what} (about {max(block.share, 0.01):.0%} of the texts)"


def _unlabelled(ignored: Ignored) -> None:
    counts = _counts(ignored)
    if Reason.NO_ANSWER not in counts:
        st.subheader("No answer", anchor=False)
        hint("None found. Texts such as “n/a”, “-” and “don't know” would be counted here.")
    for reason, count in counts.items():
        if reason == Reason.BOILERPLATE:
            continue
        st.subheader(f"{reason.label.capitalize()}: {counted(count, 'text')}", anchor=False)
        hint(WHY_NO_LABEL[reason])
        table = pd.DataFrame(ignored.commonest[reason.label], columns=["Text", "Rows"])
        st.dataframe(table, hide_index=True, height=min(35 * len(table) + 38, 318))


def _counts(ignored: Ignored) -> dict[Reason, int]:
    return {reason: ignored.rows[reason.label] for reason in Reason if reason.label in ignored.rows}
